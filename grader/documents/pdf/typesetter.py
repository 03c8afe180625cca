"""Typesetting with Typst."""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from grader.course.assignments.assignment import AssignmentFile
from grader.course.model.pages import Printing, Spot
from grader.documents.page_marks import GEOMETRY, PAPERS
from grader.documents.pdf.batches import Batch, BatchCache, Document, batches
from grader.documents.pdf.joining import Joiner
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
        is_one_side = self._is_halved(layout) or (layout == "feedback" and settings.feedback == "brief")
        shared = {
            "title": settings.title,
            "course": settings.course,
            "instructions": content(settings.instructions) if settings.instructions else None,
            "paper": PAPERS[settings.page_size if layout == "worksheet" else settings.paper],
            "half-page": self._is_halved(layout),
            "double-sided": settings.double_sided and not is_one_side,
            "scan-marks": settings.scan_marks,
            "answer-sheet": settings.answer_sheet,
            "brief": settings.feedback == "brief",
            "large-print": settings.large_print and layout != "key",
            "lettered": self.lettered,
        }
        body = "".join(f"#{call}\n" for call in calls)
        return f"#let settings = {value(shared)}\n#let marks = {value(GEOMETRY)}\n{_layout(layout)}\n{body}".encode()

    def _is_halved(self, layout: str) -> bool:
        return layout == "worksheet" and self.settings.page_size != self.settings.paper

    def pdf(self, layout: str, calls: Iterable[str]) -> bytes:
        return self._compiled(layout, self.source(layout, calls))[0]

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
            return batch, *self._compiled(layout, self.source(layout, batch.calls))

        planned = (batch for document in documents for batch in batches(document, cache.known(document)))
        done = _counted(
            in_threads(typeset, planned), sum(len(document.pieces) for document in documents), progress
        )
        for document, typeset_batches in groupby(done, lambda result: result[0].document):
            self._join(document, typeset_batches, cache)
        cache.prune()

    def _join(self, document: Document, done: Iterable[Typeset], cache: BatchCache) -> None:
        joiner = Joiner(two_to_a_sheet=self._is_halved(document.layout) and len(document.pieces) > 1)
        used = []
        for batch, pdf, printings in done:
            if printings and self.on_printed:
                self.on_printed(printings)
            if len(document.pieces) == 1:
                write_bytes(document.path, pdf)
                break
            joiner.add(pdf)
            used.append(cache.keep(batch, pdf))
            # A document is written at its last batch, without waiting for the next document's first.
            if batch.keys[-1] == document.pieces[-1].key:
                write_bytes(document.path, joiner.finished())
                break
        cache.note_written(document, used)

    def _compiled(self, layout: str, source: bytes) -> tuple[bytes, dict[str, Printing]]:
        # The compiler can report positions only in a file, and can read nothing outside that file's folder.
        with _scratch_file(source) as main:
            compiler = typst.Compiler(main, font_paths=_fonts())
            pdf = _accessible(compiler)
            spots = (
                json.loads(compiler.eval(_FIND_SPOTS)) if layout == "worksheet" and self.on_printed else []
            )
        assert isinstance(pdf, bytes)
        return pdf, _printings(spots, self.settings.page_size)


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
            label, kind, *lengths = mark
            spots[code].append(Spot(label, kind, page - first + 1, *(round(n, 2) for n in (x, y, *lengths))))
    return {code: Printing(paper, tuple(own)) for code, own in spots.items()}
