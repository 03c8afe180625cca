"""Creating the tables of format 2."""

import sqlite3
from pathlib import Path

APPEND_ONLY = ("sheets", "sheet_problems", "variants", "submissions", "decisions", "pages", "crops")


def create(connection: sqlite3.Connection) -> None:
    # One at a time, since running a script would end the transaction.
    for statement in Path(__file__).with_suffix(".sql").read_text(encoding="utf-8").split("\n\n"):
        connection.execute(statement)
    for table in APPEND_ONLY:
        for action in ("UPDATE", "DELETE"):
            connection.execute(
                f"CREATE TRIGGER IF NOT EXISTS {table}_no_{action.lower()} BEFORE {action} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, '{table} are only ever appended'); END"
            )
