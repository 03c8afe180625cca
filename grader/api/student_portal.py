"""Students answering online, one request at a time, against a record that stays open."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock

from grader.course.assignments.assignment import FILE_NAME, Assignment, load_assignment
from grader.course.grading.disclosure import Access, ShownMark, shown_mark
from grader.course.grading.gradebook import Grader
from grader.course.grading.scoring import reading_of
from grader.course.model.results import Attempt, points_text
from grader.course.model.sheets import Sheet, SheetEntry, Student
from grader.course.model.submissions import Claim, Submission
from grader.course.record.database import not_built
from grader.course.record.links import Links
from grader.course.record.record import Record, open_record
from grader.errors import InputError
from grader.marking.echo import Echo, echo
from grader.problems.bank import is_path

SOURCE = "the web page"


class Closed(Exception):
    """The student has no attempt left."""


@dataclass(frozen=True)
class Standing:
    """Where one student stands."""

    assignment: Assignment
    student: Student
    sheet: Sheet
    access: Access
    due: datetime | None
    used: int
    typed: dict[str, str] = field(default_factory=dict)  # their latest answers
    marks: dict[str, ShownMark] = field(default_factory=dict)
    score: str = ""


def echoes(sheet: Sheet, answers: Mapping[str, str]) -> dict[str, Echo]:
    return {
        label: echo(reading_of(exercise, position, answers[label]), part, spec)
        for exercise in sheet.exercises
        for position, (label, part, spec) in enumerate(exercise.parts())
        if label in answers
    }


class StudentPortal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock, self._open = RLock(), ExitStack()
        self._record: Record | None = None
        self._grader: Grader | None = None
        self._state: object = None
        self._students: dict[str, Student] = {}  # by token
        self.identities: set[str] = set()  # of all the data that is graded

    def close(self) -> None:
        self._open.close()

    @contextmanager
    def _current(self) -> Iterator[Grader]:
        """Reads everything again if another command, or an edit, has changed it."""
        with self._lock:
            self._record = self._record or self._open.enter_context(open_record(self.folder))
            if self._grader is None or self._state != self._stamp(self._record):
                self._load(self._record)
            assert self._grader is not None
            yield self._grader

    def _stamp(self, record: Record) -> object:
        own = filter(is_path, self._grader.assignment.edition.templates if self._grader else ())
        paths = (self.folder / name for name in (FILE_NAME, *own))
        return record.changes_by_others(), [path.stat().st_mtime_ns for path in paths if path.exists()]

    def _load(self, record: Record) -> None:
        state, issued = self._stamp(record), next(reversed(record.editions().values()), None)
        if issued is None:
            raise not_built(self.folder)
        # A slip in an edited file must not shut the class out: the last sound settings stand.
        grader = Grader(record, self._grader.assignment) if self._grader else None
        with suppress(InputError) if grader else ExitStack():
            edited = Grader(record, load_assignment(self.folder, issued, to_draw=False))
            grader = edited if edited.deadlines else grader
        links, students = Links(record), [student for student in record.students() if student.enrolled]
        self._students = {links.token(student): student for student in students}
        self._grader, self._state, self.identities = grader, state, record.identities()

    def student(self, token: str) -> Student | None:
        with self._current():
            return self._students.get(token)

    def sheet(self, student: Student) -> Sheet:
        with self._current() as grader:
            return grader.sheet(self._entry(grader, student), worded=True)

    def _entry(self, grader: Grader, student: Student) -> SheetEntry:
        placement = grader.placement
        entry = placement.current_sheet(student.id)
        if entry is None:
            raise InputError("Your worksheet has not been made yet. Ask your instructor.")
        placed = placement.placed.get(student.id)
        return (
            placed[-1].sheets[0]
            if placed and placed[-1].sheets[0].purpose == entry.purpose == "version"
            else entry
        )

    def standing(self, student: Student) -> Standing:
        with self._current() as grader:
            entry = self._entry(grader, student)
            sheet, attempts = grader.sheet(entry, worded=True), grader.attempts(student)
            access, due, used = self._access(grader, student, sheet)
            if access.solutions:
                # No later extension or reissue may reopen numbers whose solutions have been seen.
                _remember(grader.record, f"seen:{student.id}", [e.variant.seed for e in sheet.exercises])
            latest = next((attempt for attempt in reversed(attempts) if attempt.sheet == entry), None)
            if latest is None:
                return Standing(grader.assignment, student, sheet, access, due, used)
            specs, hints = {label: spec for label, _, spec in sheet.parts()}, grader.policy.web.hints
            marks = {
                p.label: mark for p in latest.parts if (mark := shown_mark(p, specs[p.label], access, hints))
            }
            typed = {part.label: part.typed for part in latest.parts}
            score = _score(grader.kept(attempts)) if access.marks and not access.attempts_left else ""
            return Standing(grader.assignment, student, sheet, access, due, used, typed, marks, score)

    def _access(self, grader: Grader, student: Student, sheet: Sheet) -> tuple[Access, datetime | None, int]:
        entry, record = sheet.entry, grader.record
        due, used = grader.deadlines.due(student, entry), len(self._sent(grader, student, entry))
        # A sheet issued after the solutions were released, such as a retake, has not been given away.
        released = entry.serial <= record.memo("released", 0)
        seen = set(record.memo(f"seen:{student.id}", [""])) & {
            exercise.variant.seed for exercise in sheet.exercises
        }
        finished = bool(seen) or entry.code in record.memo(f"finished:{student.id}", [""])
        shared = entry.purpose == "version"
        return (
            Access.of(grader.policy, used, due, released=released, finished=finished, shared=shared),
            due,
            used,
        )

    @staticmethod
    def _sent(grader: Grader, student: Student, entry: SheetEntry) -> list[Submission]:
        placed = grader.placement.placed.get(student.id, ())
        return [p.submission for p in placed if p.submission.source == SOURCE and entry in p.sheets]

    def submit(self, student: Student, code: str, answers: Mapping[str, str], finish: bool = False) -> None:
        """Once this returns, the submission is on disk. Sending the same answers again costs no attempt."""
        with self._current() as before:
            try:
                # The count of attempts is checked inside the transaction that adds to it.
                with before.record.transaction(), self._current() as grader:
                    self._receive(grader, student, code, dict(answers))
                    _remember(grader.record, f"finished:{student.id}", [code] if finish else [])
            except Closed:
                raise
            except BaseException:
                self._state = None  # what is held in memory may not have reached the record
                raise

    def _receive(self, grader: Grader, student: Student, code: str, answers: dict[str, str]) -> None:
        entry, moment = self._entry(grader, student), datetime.now(UTC).isoformat(timespec="seconds")
        if entry.code != code:
            raise Closed("You have been given a new sheet since you opened that page. Nothing was sent.")
        if any(sent.answers == answers for sent in self._sent(grader, student, entry)[-1:]):
            return
        if not self._access(grader, student, grader.sheet(entry))[0].attempts_left:
            raise Closed("This assignment is closed to you, so those answers were not taken.")
        claims = (Claim("record", student.id, signed_in=True), Claim("code", entry.code))
        grader.receive(Submission(SOURCE, claims, answers, when=moment, received=moment))


def _remember(record: Record, name: str, items: list[str]) -> None:
    if items and not set(items) <= set(known := record.memo(name, list[str]())):
        record.save_memo(name, sorted({*known, *items}))


def _score(attempt: Attempt) -> str:
    return f"{points_text(attempt.score)} of {points_text(attempt.out_of)}"


def release_solutions(folder: Path, released: bool = True) -> None:
    """Opens the solutions to every sheet issued so far, which closes those sheets to further attempts."""
    with open_record(folder) as record:
        record.save_memo("released", record.last_serial() if released else 0)
