"""Typesetting with Typst."""

import io
import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from grader.course.assignments.assignment import AssignmentFile
from grader.course.model.pages import Printing, Spot
from grader.documents.batches import Batch, BatchCache, Document, batches
from grader.documents.page_marks import GEOMETRY
from grader.documents.typst_source import content, value
from grader.files.disk import NotWritten, write_bytes
from grader.parallel import in_threads
from grader.progress import Progress, silent
from grader.resources import TEMPLATES

Typeset = tuple[Batch, bytes, dict[str, Printing]]  # with its PDF, and where each sheet's boxes fell

_FIND_SPOTS = """query(selector(<sheet>).or(<spot>)).map(found => {
  let at = found.location().position()
  (found.value, at.page, at.x.mm(), at.y.mm())
})"""


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


@cache
def _layout(name: str) -> str:
    return "".join(
        (TEMPLATES / "pdf" / f"{file}.typ").read_text(encoding="utf-8") for file in ("common", name)
    )


@dataclass(frozen=True)
class Typesetter:
    settings: AssignmentFile
    lettered: bool = True  # false for a lone version, which needs no big letter
    on_printed: Callable[[dict[str, Printing]], None] | None = None  # is told where each sheet's boxes fell

    def source(self, layout: str, calls: Iterable[str]) -> bytes:
        settings = self.settings
        shared = {
            "title": settings.title,
            "course": settings.course,
            "instructions": content(settings.instructions) if settings.instructions else None,
            "paper": "a4" if settings.paper == "a4" else "us-letter",
            "double-sided": settings.double_sided,
            "large-print": settings.large_print and layout != "key",
            "lettered": self.lettered,
        }
        body = "".join(f"#{call}\n" for call in calls)
        return f"#let settings = {value(shared)}\n#let marks = {value(GEOMETRY)}\n{_layout(layout)}\n{body}".encode()

    def pdf(self, layout: str, calls: Iterable[str]) -> bytes:
        return self._compiled(layout, self.source(layout, calls), is_whole=True)[0]

    def pictures(self, layout: str, calls: Iterable[str]) -> list[bytes]:
        """Each page as SVG."""
        with _scratch_file(self.source(layout, calls)) as main:
            pages = typst.Compiler(main, font_paths=_fonts()).compile(format="svg")
        assert pages is not None
        return pages if isinstance(pages, list) else [pages]

    def write(self, documents: Sequence[Document], cache: BatchCache, progress: Progress = silent) -> None:
        """Later batches are laid out here while earlier ones are set on the other cores."""

        def typeset(batch: Batch) -> Typeset:
            if not batch.calls:
                return batch, cache.read(batch), {}
            layout = batch.document.layout
            return batch, *self._compiled(layout, self.source(layout, batch.calls), batch.is_whole)

        planned = (batch for document in documents for batch in batches(document, cache.known(document)))
        done = _counted(
            in_threads(typeset, planned), sum(len(document.pieces) for document in documents), progress
        )
        files, used, sheets = [], [], 0
        for batch, pdf, printings in done:
            if printings and self.on_printed:
                self.on_printed(printings)
            files.append(pdf)
            used += [] if batch.is_whole else [cache.keep(batch, pdf)]
            sheets += len(batch.keys)
            if sheets == len(batch.document.pieces):  # it need not wait for the next document's first batch
                write_bytes(batch.document.path, files[0] if len(files) == 1 else joined(files))
                cache.note_written(batch.document, used)
                files, used, sheets = [], [], 0
        cache.prune()

    def _compiled(self, layout: str, source: bytes, is_whole: bool) -> tuple[bytes, dict[str, Printing]]:
        # The compiler can report positions only in a file, and can read nothing outside that file's folder.
        with _scratch_file(source) as main:
            compiler = typst.Compiler(main, font_paths=_fonts())
            pdf = _accessible(compiler) if is_whole else compiler.compile(format="pdf", pdf_tags=False)
            spots = (
                json.loads(compiler.eval(_FIND_SPOTS)) if layout == "worksheet" and self.on_printed else []
            )
        assert isinstance(pdf, bytes)
        return pdf, _printings(spots, self.settings.paper)


@contextmanager
def _scratch_file(source: bytes) -> Iterator[Path]:
    try:
        with TemporaryDirectory() as scratch:
            main = Path(scratch, "main.typ")
            main.write_bytes(source)
            yield main
    except OSError as error:
        raise NotWritten("Nothing could be typeset in the temporary folder", error) from None


def _counted(results: Iterable[Typeset], sheets: int, progress: Progress) -> Iterator[Typeset]:
    """Progress goes by sheets, since nobody knows beforehand how many batches there will be."""
    ticks = iter(progress(range(sheets), sheets, "Typesetting"))
    for result in results:
        for _ in result[0].keys:
            next(ticks)
        yield result
    next(ticks, None)


def _accessible(compiler: typst.Compiler) -> object:
    try:
        return compiler.compile(format="pdf", pdf_standards="ua-1")
    except typst.TypstError:
        # PDF/UA forbids a character that no font has. That name still gets its sheet, tagged but not certified.
        return compiler.compile(format="pdf")


def _printings(found: list[list[Any]], paper: str) -> dict[str, Printing]:
    """Each sheet's code is followed by its boxes. Their pages are counted from the sheet's first."""
    starts = [(page, mark) for mark, page, _, _ in found if isinstance(mark, str)]
    spots: dict[str, list[Spot]] = {code: [] for _, code in starts}
    for mark, page, x, y in found:
        if not isinstance(mark, str):
            first, code = starts[bisect_right(starts, page, key=lambda start: start[0]) - 1]
            label, kind, width, height = mark
            spots[code].append(
                Spot(label, kind, page - first + 1, *(round(n, 2) for n in (x, y, width, height)))
            )
    return {code: Printing(paper, tuple(own)) for code, own in spots.items()}


def joined(files: list[bytes]) -> bytes:
    """Empties `files` as it goes, to keep memory down."""
    from pypdfium2 import PdfDocument

    saved = io.BytesIO()
    with PdfDocument.new() as whole:
        while files:
            with PdfDocument(files.pop(0)) as part:
                whole.import_pages(part)
        whole.save(saved)
    return saved.getvalue()
