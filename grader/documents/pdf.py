"""Typesetting with Typst."""

import io
import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import typst

from grader.course.assignments.assignment import AssignmentFile
from grader.course.record.scans import Printing, Spot
from grader.documents.page_marks import GEOMETRY
from grader.documents.typst_source import Source, content, value
from grader.files.disk import remove, write_bytes
from grader.parallel import in_threads
from grader.resources import TEMPLATES

Name = TypeVar("Name")
Document = tuple[Name, str, Iterable[Source]]  # its name, its layout, and a call for each sheet

# In characters of source. Typst needs about 400 bytes of memory for each, so a longer document is set in
# batches and joined, which tags do not survive.
LONGEST_TAGGED = 1_300_000
BATCH_CHARACTERS = 60_000
_PER_SHEET = 4000  # what the layout adds, which is most of the cost of a key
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

    def source(self, layout: str, calls: Iterable[Source]) -> bytes:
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

    def pdfs(self, documents: Iterable[Document[Name]]) -> Iterator[tuple[Name, bytes]]:
        """In order. Later ones are laid out here while earlier ones are set on the other cores."""
        batches = (
            (name, layout, self.source(layout, batch), is_whole)
            for name, layout, calls in documents
            for batch, is_whole in _batches(calls)
        )
        for name, compiled in groupby(in_threads(self._compiled, batches), lambda result: result[0]):
            files = []
            for _, pdf, printings in compiled:
                files.append(pdf)
                if printings and self.on_printed:
                    self.on_printed(printings)
            yield name, files[0] if len(files) == 1 else joined(files)

    def _compiled(self, batch: tuple[Name, str, bytes, bool]) -> tuple[Name, bytes, dict[str, Printing]]:
        name, layout, source, is_whole = batch
        # The compiler can report positions only in a file, and can read nothing outside that file's folder.
        with TemporaryDirectory() as scratch:
            main = Path(scratch, "main.typ")
            main.write_bytes(source)
            compiler = typst.Compiler(main, font_paths=_fonts())
            pdf = _accessible(compiler) if is_whole else compiler.compile(format="pdf", pdf_tags=False)
            spots = (
                json.loads(compiler.eval(_FIND_SPOTS)) if layout == "worksheet" and self.on_printed else []
            )
        assert isinstance(pdf, bytes)
        return name, pdf, _printings(spots, self.settings.paper)

    def write(self, documents: Iterable[Document[Path]]) -> list[Path]:
        return [write_bytes(path, pdf) for path, pdf in self.pdfs(documents)]

    def write_each(self, folder: Path, layout: str, calls: Iterable[tuple[str, Source]]) -> Path:
        """One file for each named call. Files of ours that are not among them are out of date."""
        written = self.write((folder / name, layout, [call]) for name, call in calls)
        for stale in set(folder.glob("*-???-???.pdf")) - set(written):
            remove(stale)
        return folder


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


def _batches(calls: Iterable[Source]) -> Iterator[tuple[list[Source], bool]]:
    """Each with whether it is the whole document."""
    remaining = iter(calls)
    start = _take(remaining, LONGEST_TAGGED)
    if not (more := _take(remaining, 1)):
        yield start, True
        return
    remaining = chain(start, more, remaining)
    while batch := _take(remaining, BATCH_CHARACTERS):
        yield batch, False


def _take(calls: Iterator[Source], characters: int) -> list[Source]:
    taken = []
    while characters > 0 and (call := next(calls, None)):
        taken.append(call)
        characters -= len(call) + _PER_SHEET
    return taken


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
