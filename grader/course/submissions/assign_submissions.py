"""Placing each submission: whose it is, and which sheet it answers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from grader.course.model.decisions import Decision
from grader.course.model.sheets import COMBINED, SheetEntry, Student
from grader.course.model.submissions import Submission
from grader.course.roster.headers import fold
from grader.course.roster.matching import Directory, code_key
from grader.course.roster.reading import KINDS


@dataclass(frozen=True, slots=True)
class Placed:
    number: int  # of the submission, in the record
    submission: Submission
    sheets: tuple[SheetEntry, ...]  # several where a student holds several, newest first, and gave no code
    signed_in: bool


@dataclass(frozen=True, slots=True)
class Held:
    """A submission that is kept, but cannot be marked yet."""

    number: int
    submission: Submission
    reason: str

    def __str__(self) -> str:
        return f"row {self.number}, {self.submission.source} ({self.submission.sender}): {self.reason}."


class Unplaced(Exception):
    pass


@dataclass
class Placement:
    directory: Directory
    entries: Sequence[SheetEntry]
    decided: Mapping[int, Decision]  # rows that the instructor has assigned or set aside
    placed: dict[str, list[Placed]] = field(default_factory=lambda: defaultdict(list))
    held: list[Held] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._owned: dict[tuple[bool, str], list[SheetEntry]] = defaultdict(list)
        for entry in self.entries:
            if entry.purpose != "lms":
                self._owned[entry.purpose == "version", entry.owner].append(entry)
        self._has_roster = any(student.enrolled for student in self.directory.students.values())
        self.versions = [owner for shared, owner in self._owned if shared]

    def current_sheet(self, student: str) -> SheetEntry | None:
        """The student's own newest sheet, or else the shared version that they get online."""
        if own := self._owned.get((False, student)):
            return own[-1]
        letter = self.directory.students[student].version if student in self.directory.students else ""
        return (
            self.version(letter if letter in self.versions else self.versions[0]) if self.versions else None
        )

    def version(self, letter: str) -> SheetEntry:
        return self._owned[True, letter][-1]

    def place(self, submissions: Mapping[int, Submission]) -> "Placement":
        for number, submission in submissions.items():
            decision = self.decided.get(number)
            try:
                if decision is None:
                    if submission.fault:
                        raise Unplaced(submission.fault)
                    student, signed_in = self._student(submission)
                    sheets = self._sheets(submission, student)
                elif decision.action == "assign":
                    student, signed_in = decision.student, True
                    sheets = self._sheets(submission, student, decision)
                else:
                    continue
                self.placed[student].append(Placed(number, submission, sheets, signed_in))
            except Unplaced as reason:
                self.held.append(Held(number, submission, str(reason)))
        self._drop_mended()
        return self

    def _student(self, submission: Submission) -> tuple[str, bool]:
        match = self.directory.match(submission.claims)
        if match.student:
            return match.student, match.signed_in
        named = {
            claim.kind: claim.value
            for claim in submission.claims
            if claim.kind not in ("code", "version", "sheet")
        }
        is_open = self.versions or (self._dealt(submission) and not self._has_roster)
        if match.doubt or not named or not is_open:
            raise Unplaced(match.doubt or "matches no student")
        if similar := self.directory.resembling(named.get("name") or named.get("id", "")):
            raise Unplaced(f"matches no student, but is close to {similar}")
        # Shared versions and an LMS's variants need no roster: whoever hands one in is in the class.
        identifiers = {kind: named[kind] for kind in KINDS if kind in named}
        student = Student(
            next(iter((identifiers or named).values())), named.get("name", ""), identifiers, enrolled=False
        )
        self.directory.admit(student)
        return student.id, False

    def _dealt(self, submission: Submission) -> list[SheetEntry]:
        """The variants that an LMS gave the student."""
        found = [
            self.directory.codes.get(code_key(code)) for code in submission.claimed("code").split(COMBINED)
        ]
        entries = [entry for entry in found if entry and entry.purpose == "lms"]
        if len({entry.problem_number for entry in entries}) < len(entries):
            raise Unplaced(
                "answers two variants of one problem, so the quiz took more than one from a category"
            )
        return entries

    def _sheets(
        self, submission: Submission, student: str, decision: Decision | None = None
    ) -> tuple[SheetEntry, ...]:
        if printed := submission.claimed(
            "sheet"
        ):  # paper is marked on the numbers printed on it, whoever holds it
            return (self.directory.sheet(printed),)
        if dealt := self._dealt(submission):
            # Problems that came in an earlier report, from a quiz of their own, stay on the sheet.
            earlier = [
                p.sheets[0].code for p in self.placed.get(student, ()) if p.sheets[0].purpose == "lms"
            ][-1:]
            codes = [self.directory.sheet(code) for found in earlier for code in found.split(COMBINED)]
            by_place = {entry.problem_number: entry.code for entry in [*codes, *dealt]}
            return (
                replace(dealt[-1], code=COMBINED.join(by_place[n] for n in sorted(by_place)), owner=student),
            )
        for claim in submission.claims:
            if coded := self.directory.codes.get(code_key(claim.value)):
                if coded.purpose in ("student", "retake") and coded.owner != student and decision is None:
                    raise Unplaced(f"is from {student}, but gives the code of {coded.owner}'s sheet")
                return (coded,)
        letter = (
            fold(submission.claimed("version") or submission.claimed("code"))
            .removeprefix("version")
            .strip()
            .upper()
        )
        letter = (decision and decision.answer) or letter
        own = self._owned.get((False, student))
        if letter in self.versions or (not own and not letter and len(self.versions) == 1):
            own = self._owned[True, letter or self.versions[0]] + (own or [])
        if not own and self.versions:
            raise Unplaced(
                f"needs its version ({', '.join(self.versions)}) or its code: give it with 'grader "
                "override --row N --student ID --version A'"
            )
        if not own:
            raise Unplaced(f"{student} has no worksheet yet, so run 'grader build'")
        held_then = [entry for entry in own if entry.serial <= submission.last_serial] or own[:1]
        return tuple(reversed(held_then))

    def _drop_mended(self) -> None:
        """A held row needs no more attention once it has been corrected in its file, and placed."""
        later = defaultdict(list)
        for placed in self.placed.values() if self.held else ():
            for entry in placed:
                later[entry.submission.source].append(entry)

        def is_mended(held: Held) -> bool:
            old = held.submission
            newer = (entry.submission for entry in later[old.source] if entry.number > held.number)
            return any(
                new.claims[:1] == old.claims[:1]
                or (new.answers == old.answers and _alike(new.sender, old.sender))
                for new in newer
            )

        self.held = [held for held in self.held if not is_mended(held)]


def _alike(first: str, second: str) -> bool:
    return SequenceMatcher(None, first.casefold(), second.casefold()).ratio() >= 0.5 or "nobody named" in (
        first,
        second,
    )
