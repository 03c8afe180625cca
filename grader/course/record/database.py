"""The format of record.sqlite, and opening it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.errors import InputError

FILE_NAME = "record.sqlite"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"GRDR")
WAIT_SECONDS = 60

_TABLES = (
    "editions (id INTEGER PRIMARY KEY, body TEXT NOT NULL)",
    "students (id TEXT PRIMARY KEY, position INTEGER NOT NULL, body TEXT NOT NULL)",
    """sheets (
        serial INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, purpose TEXT NOT NULL, owner TEXT NOT NULL,
        edition INTEGER NOT NULL REFERENCES editions, issued TEXT NOT NULL)""",
    """variants (
        code TEXT NOT NULL REFERENCES sheets (code), number INTEGER NOT NULL, problem TEXT NOT NULL,
        identity TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (code, number))""",
    """statements (
        code TEXT NOT NULL REFERENCES sheets (code), number INTEGER NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (code, number))""",
    "submissions (id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL, body TEXT NOT NULL)",
    "decisions (id INTEGER PRIMARY KEY, body TEXT NOT NULL)",
    "printings (code TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (code, name))",
    "pages (id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL, body TEXT NOT NULL)",
    "crops (page INTEGER NOT NULL REFERENCES pages, label TEXT NOT NULL, picture BLOB NOT NULL, UNIQUE (page, label))",
    "memos (name TEXT PRIMARY KEY, body TEXT NOT NULL)",
)
_APPEND_ONLY = ("sheets", "variants", "submissions", "decisions", "pages", "crops")


@contextmanager
def connect(folder: Path, create: bool = False) -> Iterator[sqlite3.Connection]:
    path = folder / FILE_NAME
    if not create and not path.is_file():
        raise not_built(folder)
    try:
        with closing(
            sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        ) as connection:
            _prepare(connection, path)
            yield connection
    except sqlite3.DatabaseError as error:
        cause = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").split("_")[0]
        if cause not in _REMEDIES:
            raise
        raise InputError(f"{path}: {error}. {_REMEDIES[cause]}") from None


def not_built(folder: Path) -> InputError:
    return InputError(
        f"{folder}: no worksheets have been built here. Check the folder, or run 'grader build'."
    )


_REMEDIES = {
    **dict.fromkeys(
        ["FULL", "IOERR"], "Nothing was changed. Free some disk space and run the command again."
    ),
    **dict.fromkeys(["BUSY", "LOCKED"], "Close the program that is using it and run the command again."),
    **dict.fromkeys(["READONLY", "CANTOPEN", "PERM"], "Make it and its folder writable."),
    **dict.fromkeys(["NOTADB", "CORRUPT"], "It is damaged. Restore it from a backup."),
}


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> int:
        return int(connection.execute(f"PRAGMA {name}").fetchone()[0])

    if pragma("schema_version") == 0:
        with transaction(connection):
            if pragma("schema_version") == 0:  # unless another command got here first
                _create(connection)
    if pragma("application_id") != APPLICATION_ID:
        raise InputError(f"{path}: was not made by grader. Move it out of the folder.")
    if (version := pragma("user_version")) > FORMAT_VERSION:
        raise InputError(f"{path}: has format {version}, from a newer grader than this. Upgrade grader.")


def _create(connection: sqlite3.Connection) -> None:
    for table in _TABLES:
        connection.execute(f"CREATE TABLE {table}")
    connection.execute("CREATE INDEX pages_by_fingerprint ON pages (fingerprint)")
    for table in _APPEND_ONLY:
        for action in ("UPDATE", "DELETE"):
            connection.execute(
                f"CREATE TRIGGER {table}_no_{action.lower()} BEFORE {action} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, '{table} are only ever appended'); END"
            )
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
