"""Typesetting with Typst."""

import io
import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from grader.classroom.assignment import AssignmentFile
from grader.classroom.paper import Printing, Spot
from grader.documents.page_marks import GEOMETRY
from grader.documents.typst_source import Source, content, value
from grader.files.disk import remove, write_bytes
from grader.resources import TEMPLATES

# Typst holds a whole document in memory, so a large class is set in batches of this much source and joined.
BATCH_CHARACTERS = 4_000_000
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
            "lettered": self.lettered,
        }
        body = "".join(f"#{call}\n" for call in calls)
        return f"#let settings = {value(shared)}\n#let marks = {value(GEOMETRY)}\n{_layout(layout)}\n{body}".encode()

    def pdf(self, layout: str, calls: Iterable[Source]) -> bytes:
        batches = [self._compiled(layout, batch) for batch in _batches(calls)]
        return batches[0] if len(batches) == 1 else joined(batches)

    def _compiled(self, layout: str, calls: list[Source]) -> bytes:
        # The compiler can report positions only in a file, and can read nothing outside that file's folder.
        with TemporaryDirectory() as scratch:
            main = Path(scratch, "main.typ")
            main.write_bytes(self.source(layout, calls))
            compiler = typst.Compiler(main, font_paths=_fonts())
            pdf = compiler.compile(format="pdf")
            if layout == "worksheet" and self.on_printed:
                self.on_printed(_printings(json.loads(compiler.eval(_FIND_SPOTS)), self.settings.paper))
        assert isinstance(pdf, bytes)
        return pdf

    def write(self, path: Path, layout: str, calls: Iterable[Source]) -> Path:
        return write_bytes(path, self.pdf(layout, calls))

    def write_each(self, folder: Path, layout: str, calls: Iterable[tuple[str, Source]]) -> Path:
        """One file for each named call. Files of ours that are not among them are out of date."""
        written = {self.write(folder / name, layout, [call]) for name, call in calls}
        for stale in set(folder.glob("*-???-???.pdf")) - written:
            remove(stale)
        return folder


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


def _batches(calls: Iterable[Source]) -> Iterator[list[Source]]:
    batch: list[Source] = []
    size = 0
    for call in calls:
        if batch and size + len(call) > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(call)
        size += len(call)
    yield batch


def joined(files: list[bytes]) -> bytes:
    from pypdfium2 import PdfDocument

    whole, saved = PdfDocument.new(), io.BytesIO()
    for file in files:
        whole.import_pages(PdfDocument(file))
    whole.save(saved)
    return saved.getvalue()
