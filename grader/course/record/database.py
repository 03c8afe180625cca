"""Opening record.sqlite, and bringing an older one up to this format."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime
from importlib import import_module
from itertools import count
from pathlib import Path

from grader.course.assignments.course import RECORD_FILE
from grader.errors import InputError
from grader.files.disk import remedy_for

BACKUPS = "backups"
FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"GRDR")
WAIT_SECONDS = 60
# Gives a connection to the record at a path.
Source = Callable[[Path], AbstractContextManager[sqlite3.Connection]]

_REMEDIES = {
    **dict.fromkeys(["FULL", "IOERR"], "Free some disk space and run the command again."),
    **dict.fromkeys(["BUSY", "LOCKED"], "Close the program that is using it and run the command again."),
    **dict.fromkeys(["READONLY", "CANTOPEN", "PERM"], "Make it and its folder writable."),
    **dict.fromkeys(["NOTADB", "CORRUPT"], "It is damaged. Restore it from a backup."),
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def not_built(folder: Path) -> InputError:
    return InputError.at(
        folder, "not-built", "no worksheets have been built here.", "Check the folder, or run 'grader build'."
    )


@contextmanager
def fresh_connection(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(open_connection(path)) as connection:
        yield connection


def open_connection(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        _prepare(connection, path)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA cache_spill = OFF")  # or a long change would shut readers out
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def connect(
    folder: Path, create: bool = False, source: Source = fresh_connection
) -> Iterator[sqlite3.Connection]:
    path = folder / RECORD_FILE
    if not create and not path.is_file():
        raise not_built(folder)
    try:
        with source(path) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        cause = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").split("_")[0]
        if cause not in _REMEDIES:
            raise
        raise InputError.at(path, "bad-record", f"{error}. {_REMEDIES[cause]}") from None


@contextmanager
def transaction(connection: sqlite3.Connection, lock: str = "IMMEDIATE") -> Iterator[None]:
    """Runs a block in a transaction, or as part of the one that is already open."""
    if connection.in_transaction:
        yield
        return
    connection.execute(f"BEGIN {lock}")
    with connection:
        yield


def other_records(folder: Path) -> list[Path]:
    """Files named like the record, as a program that syncs folders names a conflicted copy."""
    found = (path for path in folder.glob("*record*") if ".sqlite" in path.name and path.name != RECORD_FILE)
    return sorted(path for path in found if not path.name.endswith(("-journal", "-wal", "-shm")))


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    if _format(connection, path) == FORMAT_VERSION:
        return
    with transaction(connection):
        version = _format(connection, path)  # another command may have got here first
        if version == 0:
            import_module(f"{__package__}.migrations.format_{FORMAT_VERSION}").create(connection)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        elif version < FORMAT_VERSION:
            _back_up(path, version)
            for step in range(version, FORMAT_VERSION):
                import_module(f"{__package__}.migrations.from_{step}_to_{step + 1}").migrate(
                    connection, path.parent
                )
            assert not connection.execute("PRAGMA foreign_key_check").fetchone()
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _format(connection: sqlite3.Connection, path: Path) -> int:
    """The record's format version, or 0 for an empty file."""
    if _pragma(connection, "schema_version") == 0:
        return 0
    if _pragma(connection, "application_id") != APPLICATION_ID:
        raise InputError.at(path, "bad-record", "was not made by grader. Move it out of the folder.")
    if (version := _pragma(connection, "user_version")) > FORMAT_VERSION:
        raise InputError.at(
            path, "bad-record", f"has format {version}, from a newer grader than this. Upgrade grader."
        )
    return version


def _back_up(path: Path, version: int) -> None:
    """Copies the record into the backups folder, never over an earlier backup."""
    names = (f"record-format-{version}{f'-{n}' if n > 1 else ''}.sqlite" for n in count(1))
    backup = next(found for name in names if not (found := path.parent / BACKUPS / name).exists())
    partial = backup.with_name(f".{backup.name}.part")
    try:
        backup.parent.mkdir(exist_ok=True)
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        partial.replace(backup)
    except OSError as error:
        raise InputError.at(
            backup, "not-written", f"was not written, so the record was not upgraded. {remedy_for(error)}"
        ) from None
