"""What each output file was made from, so that it is written again only when that has changed."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from grader.course.record.tables import Tables
from grader.files.disk import remove

CachedBatch = tuple[tuple[str, ...], int]  # the keys of its sheets, and the size of their source


class Outputs(Tables):
    def __init__(self, connection: sqlite3.Connection, assignment: int, folder: Path) -> None:
        super().__init__(connection, assignment)
        self.folder = folder

    def is_current(self, path: Path, inputs: str) -> bool:
        return path.is_file() and self._stored(path) == (inputs, _stamp(path))

    def made_from(self, path: Path) -> str | None:
        """The inputs from which a file was last written, even if it has been edited since."""
        stored = self._stored(path)
        return stored[0] if stored else None

    def note_written(self, path: Path, inputs: str) -> None:
        self.query("REPLACE INTO outputs VALUES (?1, ?2, ?3, ?4)", self._name(path), inputs, _stamp(path))

    def remove_if_stale(self, path: Path, inputs: str, is_stale_if_unknown: bool) -> bool:
        """Says whether the file was removed. A file from before the record's upgrade has unknown inputs."""
        if not path.is_file():
            return False
        stored = self._stored(path)
        if stored is None and not is_stale_if_unknown:
            self.note_written(path, inputs)
        elif stored is None or stored[0] != inputs:
            remove(path)
            return True
        return False

    def batches(self, path: Path | None = None) -> list[CachedBatch]:
        """The cached batches of one document, or of every document."""
        query = "SELECT pieces, size FROM batches WHERE assignment = ?1 AND ifnull(?2, path) = path"
        return [
            (tuple(pieces.split()), size) for pieces, size in self.query(query, path and self._name(path))
        ]

    def save_batches(self, path: Path, batches: Iterable[CachedBatch]) -> None:
        name = self._name(path)
        self.query("DELETE FROM batches WHERE assignment = ?1 AND path = ?2", name)
        self.each(
            "INSERT INTO batches VALUES (?, ?, ?, ?)",
            ((name, " ".join(keys), size) for keys, size in batches),
        )

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _stored(self, path: Path) -> tuple[str, str] | None:
        query = "SELECT inputs, stamp FROM outputs WHERE assignment = ?1 AND path = ?2"
        row: tuple[str, str] | None = self.query(query, self._name(path)).fetchone()
        return row


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"
