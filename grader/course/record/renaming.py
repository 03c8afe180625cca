"""Which of a record's assignments is in which folder. Folders may be renamed, and are then known by their seeds."""

import secrets
import sqlite3
from functools import lru_cache
from pathlib import Path

from grader.course.assignments.course import ASSIGNMENT_FILE, Course
from grader.course.record.database import transaction
from grader.errors import InputError
from grader.files.yaml_files import read_yaml

# Each assignment's key and folder, and the seed that it was last issued with.
_ASSIGNMENTS = """
    SELECT id, folder, (
        SELECT json_extract(body, '$.seed') FROM editions WHERE assignment = assignments.id ORDER BY id DESC
    ) FROM assignments
"""


def assignment_in(connection: sqlite3.Connection, course: Course, name: str, create: bool) -> int:
    """The key of the assignment in the named folder. If there is none, it is created or the key is 0."""
    folder = course.path / name
    row = _row(connection, name)
    if row and _seed_in(folder) in (row[2], None):
        return int(row[0])
    folders = course.folders()
    # Some disks take "HW1" for "hw1".
    name = next((course.name_of(f) for f in folders if folder.exists() and f.samefile(folder)), name)
    _follow(connection, {course.name_of(folder): _seed_in(folder) for folder in folders})
    if create:
        new = "INSERT OR IGNORE INTO assignments (folder, secret) VALUES (?, ?)"
        connection.execute(new, (name, secrets.token_hex(32)))
    row = _row(connection, name)
    return int(row[0]) if row else 0


def _row(connection: sqlite3.Connection, name: str) -> tuple[int, str, str | None] | None:
    row: tuple[int, str, str | None] | None = connection.execute(
        f"{_ASSIGNMENTS} WHERE folder = ?", (name,)
    ).fetchone()
    return row


def _follow(connection: sqlite3.Connection, seeds: dict[str, str | None]) -> None:
    """An assignment whose folder is gone, or has another seed, has moved to any free folder that has its own."""
    issued = [row for row in connection.execute(_ASSIGNMENTS) if row[2] is not None]
    in_place = {name for _, name, seed in issued if name in seeds and seeds[name] in (seed, None)}
    free = {name: seed for name, seed in seeds.items() if name not in in_place}
    moves = {}
    for key, old, seed in issued:
        if old not in in_place and (new := next((name for name in free if free[name] == seed), None)):
            moves[key] = old, new
            del free[new]
    if not moves:
        return
    with transaction(connection):
        for key, (old, new) in moves.items():
            # Whatever had that name makes way, under one that no folder can have.
            connection.execute("UPDATE assignments SET folder = '/' || id WHERE folder = ?", (new,))
            moved = "UPDATE assignments SET former_folder = ?, folder = ? WHERE id = ?"
            connection.execute(moved, (old, new, key))


def _seed_in(folder: Path) -> str | None:
    """The seed in a folder's assignment.yaml, or None where that file is gone or has a fault."""
    try:
        path = folder / ASSIGNMENT_FILE
        return _seed(path, path.read_bytes())
    except (OSError, InputError):
        return None


@lru_cache(maxsize=256)
def _seed(path: Path, content: bytes) -> str | None:
    seed = read_yaml(path).data.get("seed")
    return seed if isinstance(seed, str) else None
