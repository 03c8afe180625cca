"""The checker's marks. They are kept for good, so that no new release can change one unasked."""

import sqlite3
from collections.abc import Mapping

from grader.answers.marks import Mark
from grader.course.model.answers import Answer
from grader.course.model.sheets import Exercise
from grader.course.record.stored.marks import read_marks, write_answers, write_marks, write_rules
from grader.course.record.tables import Tables
from grader.digests import release

_OWN = "numbers IN (SELECT id FROM numbers WHERE assignment = ?1)"


class Judgements(Tables):
    def __init__(self, connection: sqlite3.Connection, assignment: int) -> None:
        super().__init__(connection, assignment)
        self._rules: dict[tuple[int, str], int] = {}  # by edition and problem

    def find(self, exercise: Exercise, answers: Mapping[int, Answer]) -> dict[int, Mark] | None:
        """The stored marks by part, or None unless these answers have been marked under these rules."""
        query = "SELECT marks FROM judgements WHERE numbers = ? AND rules = ? AND answers = ?"
        row = self.connection.execute(query, self._key(exercise, answers)).fetchone()
        return read_marks(row[0]) if row else None

    def save(self, exercise: Exercise, answers: Mapping[int, Answer], marks: dict[int, Mark]) -> None:
        row = (*self._key(exercise, answers), release(), write_marks(marks))
        self.connection.execute("INSERT OR IGNORE INTO judgements VALUES (?, ?, ?, ?, ?)", row)

    def _key(self, exercise: Exercise, answers: Mapping[int, Answer]) -> tuple[int, int, str]:
        return exercise.numbers_id, self._rules_of(exercise), write_answers(answers)

    def _rules_of(self, exercise: Exercise) -> int:
        if (exercise.edition, exercise.name) not in self._rules:
            execute, body = self.connection.execute, (write_rules(exercise),)
            row = execute("SELECT id FROM marking_rules WHERE body = ?", body).fetchone()
            number = row[0] if row else execute("INSERT INTO marking_rules (body) VALUES (?)", body).lastrowid
            self._rules[exercise.edition, exercise.name] = number or 0
        return self._rules[exercise.edition, exercise.name]

    def has_older(self) -> bool:
        """Whether any stored mark was made by another release."""
        query = f"SELECT 1 FROM judgements WHERE (release < ?2 OR release > ?2) AND +{_OWN} LIMIT 1"
        return bool(self.column(query, release()))

    def forget_all(self) -> None:
        self.query(f"DELETE FROM judgements WHERE {_OWN}")

    def endorse(self, by: str = "") -> None:
        """Notes that this release, or the one named, would give the same marks."""
        self.query(f"UPDATE judgements SET release = ?2 WHERE {_OWN}", by or release())
