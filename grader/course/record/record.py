"""Reading and writing the record: what was handed out, and what came back."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from grader.course.assignments.edition import Edition
from grader.course.model.decisions import Decision
from grader.course.model.sheets import COMBINED, Exercise, Sheet, SheetEntry, Student
from grader.course.model.submissions import Submission
from grader.course.record.database import connect, transaction
from grader.problems.statement import Statement
from grader.problems.variant import Variant

T = TypeVar("T")


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def encode(value: object) -> str:
    return _adapter(type(value)).dump_json(value, exclude_defaults=True).decode()


def decode(kind: type[T], body: str) -> T:
    value: T = _adapter(kind).validate_json(body)
    return value


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Record:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.execute = connection.execute

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self.connection)

    def editions(self) -> dict[int, Edition]:
        """Oldest first."""
        rows = self.execute("SELECT id, body FROM editions ORDER BY id")
        return {number: Edition.model_validate_json(body) for number, body in rows}

    def save_edition(self, number: int, edition: Edition) -> None:
        self.execute(
            "REPLACE INTO editions VALUES (?, ?)", (number, edition.model_dump_json(exclude_unset=True))
        )

    def students(self) -> list[Student]:
        return [
            decode(Student, body) for (body,) in self.execute("SELECT body FROM students ORDER BY position")
        ]

    def save_students(self, students: Iterable[Student]) -> None:
        rows = ((student.id, position, encode(student)) for position, student in enumerate(students))
        self.connection.executemany("REPLACE INTO students VALUES (?, ?, ?)", rows)

    def entries(self) -> list[SheetEntry]:
        """Oldest first."""
        rows = self.execute(
            "SELECT code, purpose, owner, edition, serial, issued FROM sheets ORDER BY serial"
        )
        return [SheetEntry(*row) for row in rows]

    def entry(self, code: str) -> SheetEntry | None:
        row = self.execute(
            "SELECT code, purpose, owner, edition, serial, issued FROM sheets WHERE code = ?", (code,)
        ).fetchone()
        return SheetEntry(*row) if row else None

    def identities(self) -> set[str]:
        return {identity for (identity,) in self.execute("SELECT identity FROM variants")}

    def add_sheet(self, sheet: Sheet) -> None:
        entry = sheet.entry
        self.execute(
            "INSERT INTO sheets (code, purpose, owner, edition, issued) VALUES (?, ?, ?, ?, ?)",
            (entry.code, entry.purpose, entry.owner, entry.edition, now()),
        )
        for exercise in sheet.exercises:
            variant = exercise.variant
            row = (entry.code, exercise.number, exercise.name, variant.numbers.identity, encode(variant))
            self.execute("INSERT INTO variants VALUES (?, ?, ?, ?, ?)", row)
        self.save_wording(sheet)

    def save_wording(self, sheet: Sheet) -> None:
        rows = ((sheet.entry.code, exercise.number, encode(exercise.words)) for exercise in sheet.exercises)
        self.connection.executemany("REPLACE INTO statements VALUES (?, ?, ?)", rows)

    def sheet(self, entry: SheetEntry, editions: Mapping[int, Edition], worded: bool = True) -> Sheet:
        if COMBINED in entry.code:
            sheets = (
                self.sheet(found, editions, worded)
                for found in map(self.entry, entry.code.split(COMBINED))
                if found
            )
            return Sheet(
                entry, tuple(sorted((e for sheet in sheets for e in sheet.exercises), key=lambda e: e.number))
            )
        templates, code = editions[entry.edition].by_name, (entry.code,)
        rows = self.execute(
            "SELECT number, problem, variants.body, statements.body FROM variants JOIN statements "
            "USING (code, number) WHERE code = ? ORDER BY number",
            code,
        )
        exercises = []
        for number, name, body, wording in rows:
            variant = decode(Variant, body)
            # Marking reads the words only of choices.
            needed = worded or any(part.options for part in variant.parts)
            statement = decode(Statement, wording) if needed else None
            exercises.append(Exercise(number, name, templates[name], variant, statement))
        return Sheet(entry, tuple(exercises))

    def submissions(self) -> dict[int, Submission]:
        """Oldest first."""
        rows = self.execute("SELECT id, body FROM submissions ORDER BY id")
        return {number: decode(Submission, body) for number, body in rows}

    def fingerprints(self) -> set[str]:
        return {fingerprint for (fingerprint,) in self.execute("SELECT fingerprint FROM submissions")}

    def add_submission(self, submission: Submission) -> int:
        row = (submission.fingerprint, encode(submission))
        return self.execute("INSERT INTO submissions (fingerprint, body) VALUES (?, ?)", row).lastrowid or 0

    def decisions(self) -> dict[int, Decision]:
        """Oldest first."""
        rows = self.execute("SELECT id, body FROM decisions ORDER BY id")
        return {number: decode(Decision, body) for number, body in rows}

    def add_decision(self, decision: Decision) -> int:
        return self.execute("INSERT INTO decisions (body) VALUES (?)", (encode(decision),)).lastrowid or 0

    def changes_by_others(self) -> int:
        """Differs from one call to the next if another connection has written in between."""
        return int(self.execute("PRAGMA data_version").fetchone()[0])

    def last_serial(self) -> int:
        return int(self.execute("SELECT coalesce(max(serial), 0) FROM sheets").fetchone()[0])

    def memo(self, name: str, default: T) -> T:
        """A small fact that one command leaves for the next, such as the scores last reported."""
        row = self.execute("SELECT body FROM memos WHERE name = ?", (name,)).fetchone()
        value: T = json.loads(row[0]) if row else default
        return value

    def save_memo(self, name: str, value: object) -> None:
        self.execute("REPLACE INTO memos VALUES (?, ?)", (name, json.dumps(value)))


@contextmanager
def open_record(folder: Path, create: bool = False) -> Iterator[Record]:
    with connect(folder, create) as connection:
        yield Record(connection)
