"""Finding whose a submission is. An ambiguous match is reported, never guessed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from grader.course.model.sheets import SheetEntry, Student
from grader.course.model.submissions import Claim
from grader.course.roster.headers import fold


def _strict(identifier: str) -> str:
    return " ".join(unicodedata.normalize("NFC", identifier).casefold().split())


def loose(identifier: str) -> str:
    """Without the zeros that a spreadsheet drops from a number or adds to it."""
    number = re.fullmatch(r"#?0*(\d+?)([.,]0+)?", identifier)
    return number[1] if number else _strict(identifier)


def name_key(name: str) -> str:
    return " ".join(sorted(fold(name).split()))


def code_key(code: str) -> str:
    return re.sub(r"[\s\-–]", "", code).upper()


@dataclass(frozen=True, slots=True)
class Match:
    student: str | None
    signed_in: bool = False
    doubt: str = ""  # why several students fit


class Directory:
    def __init__(self, students: Iterable[Student], entries: Iterable[SheetEntry]) -> None:
        self.students = {student.id: student for student in students}
        self.codes = {code_key(entry.code): entry for entry in entries}
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        for student in self.students.values():
            self._add(student)

    def _add(self, student: Student) -> None:
        keys = [
            ("id", _strict(student.id)),
            ("name", _strict(student.name)),
            ("folded", name_key(student.name)),
        ]
        for kind, value in (("id", student.id), *student.identifiers.items()):
            keys += [(kind, _strict(value)), ("any", _strict(value)), ("loose", loose(value))]
            if "@" in value:
                keys.append(("mailbox", _strict(value).partition("@")[0]))
        for key in keys:
            if key[1]:
                self._index[key].add(student.id)

    def sheet(self, code: str) -> SheetEntry:
        return self.codes[code_key(code)]

    def resembling(self, name: str) -> Student | None:
        """Someone on the roster whose name this could be a slip for."""
        names = {name_key(student.name): student for student in self.students.values() if student.enrolled}
        return next(
            (names[close] for close in get_close_matches(name_key(name), names, 1, 0.85) if close), None
        )

    def admit(self, student: Student) -> None:
        self.students[student.id] = student
        self._add(student)

    def candidates(self, claim: Claim) -> set[str]:
        """From the closest spelling that fits anybody."""
        value = _strict(claim.value)
        if claim.kind == "record":  # our own id for the student, which needs no interpreting
            return {claim.value} & self.students.keys()
        if claim.kind in ("version", "sheet"):
            return set()
        if claim.kind != "code":
            for key in self._spellings(claim, value):
                if found := self._index.get(key):
                    return found
        entry = self.codes.get(code_key(value))
        if entry and entry.owner in self.students and entry.purpose in ("student", "retake"):
            return {entry.owner}
        return set()

    def _by_mailbox(self, claims: Sequence[Claim]) -> set[str]:
        """Students with no address on the roster, whose login is the mailbox. Anyone can get such an address."""
        mailboxes = (_strict(claim.value).partition("@")[0] for claim in claims if "@" in claim.value)
        logins = {found for mailbox in mailboxes for found in self._index.get(("any", mailbox), ())}
        return {found for found in logins if "email" not in self.students[found].identifiers}

    @staticmethod
    def _spellings(claim: Claim, value: str) -> Iterable[tuple[str, str]]:
        yield claim.kind, value
        if claim.kind != "lms":  # an LMS's own number may equal another student's university number
            yield from (("any", value), ("loose", loose(value)), ("mailbox", value), ("name", value))
            yield "folded", name_key(value)

    def match(self, claims: Sequence[Claim]) -> Match:
        found = [(claim, fits) for claim in claims if (fits := self.candidates(claim))]
        signed = [(claim, fits) for claim, fits in found if claim.signed_in and claim.kind != "name"]
        evidence = [fits for _, fits in signed or found]
        if not signed and (logins := self._by_mailbox(claims)):
            if not evidence and any(claim.kind in ("name", "id") for claim in claims):
                return Match(
                    None, doubt=f"has the address of {self.students[min(logins)]}, but another name or ID"
                )
            evidence.append(logins)
        if not evidence:
            return Match(None)
        if len(agreed := set.intersection(*evidence)) == 1:
            return Match(agreed.pop(), bool(signed))
        names = " or ".join(str(self.students[found]) for found in sorted(agreed or set.union(*evidence)))
        return Match(None, doubt=f"could be {names}")
