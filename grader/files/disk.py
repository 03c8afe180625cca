"""Whole files in and out. An output is either complete or left as it was."""

import csv
import errno
import io
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from grader.errors import Fault, InputError

MEGABYTE = 1_000_000
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_FORMULA = re.compile(r"'*\s*[-+=@]|[\t\r]")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError.at(
            path, "unreadable-file", "there is no such file. Check the name and the folder."
        ) from None
    except OSError as error:
        raise InputError.at(
            path, "unreadable-file", f"cannot be read ({error.strerror}). Give a file that you can open."
        ) from None
    if len(content) > limit:
        raise InputError.at(
            path,
            "over-limit",
            f"is over the limit of {limit / MEGABYTE:g} MB. Check that it is the right file.",
        )
    return content


class NotWritten(InputError):
    """An output that could not be written or removed."""

    def __init__(self, what: str, error: OSError) -> None:
        self.advice = f"{what}. {_mending(error)}"
        super().__init__(Fault("not-written", self.advice, remedy="and run the command again."))


def write_bytes(path: Path, content: bytes) -> Path:
    """A file that already says this is left alone."""
    partial = path.with_name(f".{path.name}.part")
    try:
        if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
            return path
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise NotWritten(f"{path}: was not written", error) from None
    return path


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise NotWritten(f"{path}: is out of date, but was not removed", error) from None


def move(path: Path, target: Path) -> Path:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(target)
    except OSError as error:
        raise NotWritten(f"{path}: was not moved", error) from None


def remedy_for(error: OSError) -> str:
    return f"{_mending(error)} and run the command again."


def _mending(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return "It is open in another program, or read-only. Close it"
    if error.errno == errno.ENOSPC:
        return "The disk is full. Free some space"
    return f"{error.strerror}. Mend that"


def write_text(path: Path, text: str) -> Path:
    return write_bytes(path, text.encode("utf-8"))


def as_text_cell(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def from_text_cell(cell: str) -> str:
    """Undoes `as_text_cell`, and the ="..." in which other programs wrap text."""
    if cell.startswith("'") and _FORMULA.match(cell[1:]):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_text_cell, header))
    writer.writerows(map(as_text_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> Path:
    return write_bytes(path, csv_bytes(header, rows))
