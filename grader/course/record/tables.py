"""What every group of tables shares."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

# With `as_json(keys)` as ?2, so that the query is compiled once however the keys differ.
IN_KEYS = "IN (SELECT value FROM json_each(?2))"


class Tables:
    """Queries about one assignment, whose key is the parameter ?1 in each."""

    def __init__(self, connection: sqlite3.Connection, assignment: int) -> None:
        self.connection, self.assignment = connection, assignment

    def query(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, (self.assignment, *values))

    def column(self, sql: str, *values: object) -> list[Any]:
        return [value for (value,) in self.query(sql, *values)]

    def each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self.connection.executemany(sql, ((self.assignment, *row) for row in rows))

    def insert(self, sql: str, *values: object) -> int:
        return self.query(sql, *values).lastrowid or 0

    def note_changed(self) -> None:
        """Notes that the files in results/ are out of date."""
        self.query("UPDATE assignments SET has_changed = 1 WHERE id = ?1 AND NOT has_changed")


def listed(keys: Iterable[int]) -> str:
    """Whole numbers, to follow IN."""
    return f"({', '.join(str(int(key)) for key in keys)})"


def as_json(keys: Iterable[int]) -> str:
    return json.dumps(list(keys))
