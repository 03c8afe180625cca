"""Typesetting with Typst."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import typst

from grader.classroom.assignment import AssignmentFile
from grader.documents.typst_source import Source, content, value
from grader.files.disk import remove, write_bytes
from grader.resources import TEMPLATES

# Typst holds a whole document in memory, so a large class is set in batches of this much source and joined.
BATCH_CHARACTERS = 4_000_000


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
        return f"#let settings = {value(shared)}\n{_layout(layout)}\n{body}".encode()

    def pdf(self, layout: str, calls: Iterable[Source]) -> bytes:
        batches = [
            typst.compile(self.source(layout, batch), font_paths=_fonts()) for batch in _batches(calls)
        ]
        return batches[0] if len(batches) == 1 else joined(batches)

    def write(self, path: Path, layout: str, calls: Iterable[Source]) -> Path:
        return write_bytes(path, self.pdf(layout, calls))

    def write_each(self, folder: Path, layout: str, calls: Iterable[tuple[str, Source]]) -> Path:
        """One file for each named call. Files of ours that are not among them are out of date."""
        written = {self.write(folder / name, layout, [call]) for name, call in calls}
        for stale in set(folder.glob("*-???-???.pdf")) - written:
            remove(stale)
        return folder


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
