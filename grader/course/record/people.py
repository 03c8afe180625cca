"""The people of a course, and their private links."""

import secrets
import sqlite3
from base64 import b32encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from grader.course.model.students import Student
from grader.course.record.tables import listed

TOKEN_BYTES = 15
_STANDING_LINKS = """
    SELECT person, token FROM links
    WHERE (decision IS NULL OR decision IN (SELECT id FROM standing_decisions WHERE action = 'new-link'))"""


class People:
    """Someone who has been merged into another person is known by that person's key."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection, self.execute = connection, connection.execute

    @cached_property
    def _merged_into(self) -> dict[int, int]:
        return dict(
            self.execute("SELECT other_person, person FROM standing_decisions WHERE action = 'merge'")
        )

    def known_as(self, key: int) -> int:
        while key in self._merged_into:
            key = self._merged_into[key]
        return key

    def keys_of(self, key: int) -> list[int]:
        """The person's own key, then those of everyone merged into them."""
        return [key, *(other for other in self._merged_into if self.known_as(other) == key)]

    def unmerged(self, keys: Iterable[int] | None = None) -> list[Student]:
        """People as the rosters had them, before any merging, in the roster's order."""
        among = "" if keys is None else f"WHERE {{}} IN {listed(keys)}"
        current: dict[int, dict[str, str]] = defaultdict(dict)
        former: dict[int, list[tuple[str, str]]] = defaultdict(list)
        facts = f"SELECT person, kind, value, is_former FROM identifiers {among.format('person')}"
        for person, kind, value, is_former in self.execute(facts):
            if is_former:
                former[person].append((kind, value))
            else:
                current[person][kind] = value
        people = (
            f"SELECT id, name, section, enrolled, key FROM people {among.format('key')} ORDER BY position"
        )
        return [
            Student(
                goes_by, name, current[key], section, bool(enrolled), key, tuple(sorted(former.get(key, ())))
            )
            for goes_by, name, section, enrolled, key in self.execute(people)
        ]

    def all(self, keys: Iterable[int] | None = None) -> list[Student]:
        wanted = None if keys is None else [own for key in keys for own in self.keys_of(self.known_as(key))]
        found = {student.key: student for student in self.unmerged(wanted)}
        for other in [found.pop(key) for key in self._merged_into if key in found]:
            student = found[self.known_as(other.key)]
            known = (*other.identifiers.items(), *other.former, ("id", other.id), ("name", other.name))
            found[student.key] = replace(
                student, enrolled=student.enrolled or other.enrolled, former=(*student.former, *known)
            )
        return list(found.values())

    def get(self, key: int) -> Student:
        (student,) = self.all([key])
        return student

    def going_by(self, goes_by: str) -> Student | None:
        row = self.execute("SELECT key FROM people WHERE id = ?", (goes_by,)).fetchone()
        return self.get(row[0]) if row else None

    def has_roster(self) -> bool:
        return bool(self.execute("SELECT 1 FROM people WHERE enrolled").fetchone())

    def with_work_or_sheets(self) -> set[int]:
        """The keys of the people who have a result or a sheet, but are not on the roster."""
        having = "SELECT person FROM results UNION SELECT person FROM sheets"
        rows = self.execute(f"SELECT key FROM people WHERE NOT enrolled AND key IN ({having})")
        return {key for (key,) in rows}

    def sections(self) -> set[str]:
        return {section for (section,) in self.execute("SELECT DISTINCT section FROM people")}

    def add(self, student: Student) -> Student:
        """Puts a new person at the end of the list, with a link of their own."""
        added = self.execute(
            "INSERT INTO people (id, name, section, enrolled, position) "
            "VALUES (?, '', '', 0, (SELECT ifnull(max(key), 0) FROM people))",
            (student.id,),
        )
        student = replace(student, key=added.lastrowid or 0)
        self._update(student)
        self.add_link(student.key)
        return student

    def save(self, students: Sequence[Student]) -> None:
        """Takes everyone in the course, in order, and writes those who are new or changed."""
        before = {student.key: student for student in self.unmerged()}
        keys = []
        for student in students:
            if student.key and student != before[student.key]:
                self._update(student)
            keys.append(student.key or self.add(student).key)
        if keys != list(before):
            self.connection.executemany("UPDATE people SET position = ? WHERE key = ?", enumerate(keys))

    def _update(self, student: Student) -> None:
        key = student.key
        row = (student.id, student.name, student.section, student.enrolled, key)
        self.execute("UPDATE people SET id = ?, name = ?, section = ?, enrolled = ? WHERE key = ?", row)
        self.execute("DELETE FROM identifiers WHERE person = ?", (key,))
        facts = [
            *((*fact, False) for fact in student.identifiers.items()),
            *((*fact, True) for fact in student.former),
        ]
        self.connection.executemany(
            "INSERT INTO identifiers VALUES (?, ?, ?, ?)", ((key, *fact) for fact in facts)
        )
        self.changed(key)

    def changed(self, key: int) -> None:
        """Every assignment must mark the person again, and look up the names in its settings afresh."""
        self.execute("INSERT OR IGNORE INTO unmarked SELECT id, ? FROM assignments", (key,))
        self.execute("UPDATE assignments SET read_from = '' WHERE read_from != ''")

    def add_link(self, key: int, decision: int | None = None, token: str = "") -> None:
        token = token or b32encode(secrets.token_bytes(TOKEN_BYTES)).decode().lower()
        self.execute("REPLACE INTO links VALUES (?, ?, ?)", (token, key, decision))

    def tokens(self, keys: Iterable[int] | None = None) -> dict[int, str]:
        """The secret part of each person's newest link."""
        among = "" if keys is None else f"AND person IN {listed(keys)}"
        return dict(self.execute(f"{_STANDING_LINKS} {among} ORDER BY ifnull(decision, 0)"))

    def owner_of(self, token: str) -> int:
        """The key of the person whose link has or once had this token, or 0 if there is nobody."""
        row = self.execute("SELECT person FROM links WHERE token = ?", (token,)).fetchone()
        return int(row[0]) if row else 0

    def with_token(self, token: str) -> Student | None:
        """The student whom a link admits. A new link also ends the links of anyone merged into its owner."""
        owner = self.owner_of(token)
        if not owner or self.tokens([owner]).get(owner) != token:
            return None
        student = self.get(owner)
        replaced = self.execute(f"{_STANDING_LINKS} AND person = ? AND decision", (student.key,)).fetchone()
        return None if student.key != owner and replaced else student
