"""The sheets that have been issued, with their numbers and wording."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from grader.course.model.sheets import COMBINED, Exercise, Sheet, SheetEntry
from grader.course.record.database import now
from grader.course.record.editions import Editions
from grader.course.record.stored.statements import read_statement, write_statement
from grader.course.record.stored.variants import read_variant, write_variant
from grader.course.record.tables import IN_KEYS, Tables, as_json, listed
from grader.problems.drawing.options import with_stated_answers
from grader.problems.wording.figures import pictures
from grader.problems.wording.statement import Statement

# To follow SELECT, in a query that has `sheets` and then ENTRY_JOINS.
ENTRY_COLUMNS = """
    sheets.code, sheets.purpose, ifnull(holder.id, sheets.label), sheets.edition, sheets.serial, sheets.issued,
    ifnull(sheets.person, 0), ifnull(sheets.retake, 0), withdrawal.id"""
ENTRY_JOINS = """
    LEFT JOIN people AS holder ON holder.key = sheets.person
    LEFT JOIN decisions AS withdrawal ON withdrawal.undoes = sheets.retake"""

# Some are kept, since a student's are read at each of their requests, and a version's for every student.
_read_variant = lru_cache(maxsize=1024)(read_variant)
_read_statement = lru_cache(maxsize=1024)(read_statement)


def entry_from(row: Sequence[Any]) -> SheetEntry | None:
    code, purpose, owner, edition, serial, issued, person, retake, withdrawal = row
    return (
        SheetEntry(code, purpose, owner, edition, serial, issued, person, retake, bool(withdrawal))
        if code
        else None
    )


class Sheets(Tables):
    def __init__(self, connection: sqlite3.Connection, assignment: int, editions: Editions) -> None:
        super().__init__(connection, assignment)
        self.editions = editions

    def _entries(self, condition: str, *values: object) -> list[SheetEntry]:
        """The sheets that meet an SQL condition, oldest first."""
        rows = self.query(
            f"SELECT {ENTRY_COLUMNS} FROM sheets {ENTRY_JOINS} "
            f"WHERE sheets.assignment = ?1 AND {condition} ORDER BY +serial",
            *values,
        )
        return list(filter(None, map(entry_from, rows)))

    def all(self) -> list[SheetEntry]:
        return self._entries("1")

    def of_people(self, keys: Iterable[int]) -> list[SheetEntry]:
        return self._entries(f"sheets.person {IN_KEYS}", as_json(keys))

    def with_code(self, code: str) -> SheetEntry | None:
        return next(iter(self._entries("code = ?2", code)), None)

    def with_serial(self, serial: int) -> SheetEntry:
        return self._entries("serial = ?2", serial)[0]

    @cached_property
    def versions(self) -> dict[str, list[SheetEntry]]:
        """Each letter's sheets, oldest first."""
        found: dict[str, list[SheetEntry]] = {}
        for entry in self._entries("sheets.person IS NULL AND purpose = 'version'"):
            found.setdefault(entry.owner, []).append(entry)
        return found

    def codes(self) -> dict[str, int]:
        """Every code, with the person whose own sheet it is, or 0."""
        return dict(self.query("SELECT code, ifnull(person, 0) FROM sheets WHERE assignment = ?1"))

    def retakes(self) -> dict[int, int]:
        """The decision that each retake was issued under, by its serial."""
        return dict(
            self.query("SELECT serial, retake FROM sheets WHERE retake IS NOT NULL AND +assignment = ?1")
        )

    def identities(self) -> set[str]:
        """The identity of every data set in the course, since no assignment may give away another's solutions."""
        return {identity for (identity,) in self.connection.execute("SELECT identity FROM numbers")}

    def in_the_course(self) -> int:
        """How many sheets there are in all the course's assignments."""
        return int(self.connection.execute("SELECT count(*) FROM sheets").fetchone()[0])

    def last_serial(self) -> int:
        newest = self.column("SELECT serial FROM sheets WHERE +assignment = ?1 ORDER BY serial DESC LIMIT 1")
        return int(newest[0]) if newest else 0

    def read(self, entry: SheetEntry, worded: bool = False) -> Sheet:
        rows = self.connection.execute(
            "SELECT number, variant FROM sheet_problems WHERE sheet = ? ORDER BY number", (entry.serial,)
        )
        return Sheet(
            entry, tuple(self.exercise(variant, number, worded) for number, variant in rows.fetchall())
        )

    def exercise(self, variant_id: int, number: int, worded: bool = False) -> Exercise:
        execute, key = self.connection.execute, (variant_id,)
        row = execute("SELECT numbers, edition, problem, body FROM variants WHERE id = ?", key).fetchone()
        numbers_id, edition_number, name, body = row
        edition, variant, words = self.editions[edition_number], _read_variant(body), None
        if worded or any(part.options for part in variant.parts):  # marking reads the words only of choices
            words = _read_statement(
                execute("SELECT body FROM statements WHERE variant = ?", key).fetchone()[0]
            )
        template, part_ids = edition.by_name[name], edition.part_ids[name]
        variant = with_stated_answers(template, variant)
        if words and template.pictures:
            words = replace(words, pictures=pictures(template))
        return Exercise(
            number, name, template, variant, words, numbers_id, variant_id, edition_number, part_ids
        )

    def numbers_on(self, entry: SheetEntry) -> list[int]:
        query = "SELECT numbers FROM sheet_problems JOIN variants ON id = variant WHERE sheet = ?"
        return [numbers for (numbers,) in self.connection.execute(query, (entry.serial,))]

    def variants_of(self, edition: int, problem: str) -> list[int]:
        rows = self.connection.execute(
            "SELECT id FROM variants WHERE edition = ? AND problem = ?", (edition, problem)
        )
        return [variant for (variant,) in rows]

    def add(self, sheet: Sheet, person: int = 0, retake: int = 0) -> SheetEntry:
        variants = {exercise.number: self._add_variant(exercise) for exercise in sheet.exercises}
        return self._add_entry(replace(sheet.entry, person=person, retake=retake), variants)

    def combined(self, dealt: Sequence[SheetEntry]) -> SheetEntry:
        """The sheet that is made of these variants for an LMS, a problem each."""
        code = COMBINED.join(entry.code for entry in dealt)
        problems = (
            f"SELECT number, variant FROM sheet_problems WHERE sheet IN {listed(e.serial for e in dealt)}"
        )
        return self.with_code(code) or self._add_entry(
            SheetEntry(code, "lms", "", max(entry.edition for entry in dealt)),
            dict(self.connection.execute(problems)),
        )

    def reword(self, variant_id: int, words: Statement) -> None:
        self.connection.execute("REPLACE INTO statements VALUES (?, ?)", (variant_id, write_statement(words)))

    def _add_variant(self, exercise: Exercise) -> int:
        numbers_id = exercise.numbers_id or self.insert(
            "INSERT INTO numbers (assignment, identity) VALUES (?1, ?2)", exercise.variant.numbers.identity
        )
        row = (
            numbers_id,
            exercise.edition,
            exercise.name,
            write_variant(exercise.variant, exercise.template),
        )
        variant_id = (
            self.connection.execute("INSERT INTO variants VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0
        )
        self.reword(variant_id, exercise.words)
        return variant_id

    def _add_entry(self, entry: SheetEntry, variants: Mapping[int, int]) -> SheetEntry:
        issued = now()
        serial = self.insert(
            "INSERT INTO sheets VALUES (NULL, ?1, ?2, ?3, nullif(?4, 0), ?5, ?6, ?7, nullif(?8, 0))",
            entry.code,
            entry.purpose,
            entry.person,
            "" if entry.person else entry.owner,
            entry.edition,
            issued,
            entry.retake,
        )
        rows = ((serial, number, variant) for number, variant in variants.items())
        self.connection.executemany("INSERT INTO sheet_problems VALUES (?, ?, ?)", rows)
        if entry.purpose == "version":
            vars(self).pop("versions", None)
        return replace(entry, serial=serial, issued=issued)
