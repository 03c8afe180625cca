"""A spreadsheet of ours that a teacher has typed in is put aside, and never written over."""

from collections.abc import Iterable, Sequence
from hashlib import blake2s
from itertools import count
from pathlib import Path

from grader.course.assignments.folder import Folder
from grader.files.disk import csv_bytes, move, write_bytes


def unused_name(path: Path, why: str) -> Path:
    names = (path.with_stem(f"{path.stem}-{why}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """Writes a CSV file in a folder's results/. Returns a note if an edited one was put aside."""
    notes, content = put_aside_if_edited(path), csv_bytes(header, rows)
    # Forgotten first, or a kill between these steps would make our own file look edited.
    _digest_file(path).unlink(missing_ok=True)
    write_bytes(path, content)
    write_bytes(_digest_file(path), blake2s(content).digest())
    return notes


def put_aside_if_edited(path: Path) -> list[str]:
    written = _digest_file(path)
    if (
        not (path.is_file() and written.is_file())
        or blake2s(path.read_bytes()).digest() == written.read_bytes()
    ):
        return []
    kept = move(path, unused_name(path, "edited"))
    return [f"{path} had been edited, so it was kept as {kept.name}. Editing it changes no mark."]


def _digest_file(path: Path) -> Path:
    return Folder(path.parent.parent).cache / f"{path.name}.digest"
