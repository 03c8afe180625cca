"""Connections that serve a rush of requests, since opening one costs as much as the rest of a request's queries."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock, Timer

from grader.course.record.database import open_connection

KEPT_SECONDS = 1  # on Windows an open record cannot be moved or replaced


class KeptConnections:
    def __init__(self) -> None:
        self.turn = RLock()  # threads queue here more fairly than they would on the record's own lock
        self._idle: dict[Path, tuple[sqlite3.Connection, object]] = {}
        self._closing: Timer | None = None

    @contextmanager
    def to(self, path: Path) -> Iterator[sqlite3.Connection]:
        """The kept connection to a record, or a new one if anything else, such as a sync program, changed the file."""
        with self.turn:
            connection, stamp = self._idle.pop(path, (None, None))
            if connection and stamp != _stamp(path):
                connection.close()
                connection = None
            inode = path.stat().st_ino
            connection = connection or open_connection(path)
            try:
                yield connection
                self._idle[path] = connection, (inode, *_stamp(path)[1:])
            except BaseException:
                connection.close()
                raise
            if self._closing is None:
                self._closing = Timer(KEPT_SECONDS, self._close)
                self._closing.start()

    def _close(self) -> None:
        with self.turn:
            while self._idle:
                _, (connection, _) = self._idle.popitem()
                connection.close()
            self._closing = None


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size
