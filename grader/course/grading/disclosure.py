"""What a student may do and see online, and when."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from grader.course.assignments.policy import Policy
from grader.course.grading.attempts import answers_to
from grader.course.grading.gradebook import StudentFile
from grader.course.model.sheets import Sheet, SheetEntry

Ending = Literal["released", "deadline", "finished", "seen", "attempts"]


@dataclass(frozen=True)
class Access:
    attempts_left: int  # 0 once the assignment is closed to the student
    closes: datetime | None
    marks: bool
    solutions: bool
    by_problem: Mapping[int, int]  # attempts left, by number. They differ after a reissue
    ending: Ending | None  # why there are no attempts left
    has_seen: bool  # the solutions, so that no extension can reopen these numbers
    may_reopen: bool = False  # by an extension, so nothing may give an answer away yet

    @property
    def may_answer(self) -> bool:
        """Whether the student can still answer, now or after an extension."""
        return bool(self.attempts_left) or self.may_reopen

    @property
    def spent(self) -> set[int]:
        """The numbers of the problems that have no attempts left."""
        return {number for number, left in self.by_problem.items() if not left}

    def short_of_solutions(self, policy: Policy) -> "Access":
        may_reopen = self.solutions and self.ending == "deadline" and not self.has_seen
        marks = self.marks and not (may_reopen and policy.web.marks == "with-solutions")
        return replace(self, solutions=False, marks=marks, may_reopen=may_reopen)


def is_visible(file: StudentFile) -> bool:
    """Releasing the solutions shows even an assignment that was only on paper."""
    entry = file.current_sheet
    return entry is not None and (
        file.book.policy.web.open or entry.serial <= file.record.decisions.released_through()
    )


def access_to(file: StudentFile, sheet: Sheet) -> Access:
    """What the student may do and see on a sheet. No key shows while anyone can still answer its numbers."""
    policy, web, entry = file.book.policy, file.book.policy.web, sheet.entry
    # A sheet issued after the solutions were released, such as a retake, has not been given away.
    released_through = file.record.decisions.released_through()
    is_released, closes = entry.serial <= released_through, _closing(policy, file.deadlines.due(entry))
    is_closed = is_released or _has_passed(closes)
    by_problem = _attempts_left(file, sheet)
    left = 0 if is_closed else max(by_problem.values())
    has_seen = {e.numbers_id for e in sheet.exercises} <= file.record.access.seen_by(file.keys)
    opens = {"after-deadline": is_closed or has_seen, "when-finished": not left, "when-released": is_released}
    solutions = opens[web.solutions]
    if entry.purpose == "version":  # whoever is handed one on paper need not be on the roster
        solutions = solutions and is_closed
    if solutions and _is_shared(sheet):
        solutions = not _is_open_to_anyone(file, sheet, released_through)
    marks = {"at-once": True, "when-finished": not left, "with-solutions": solutions}[web.marks]
    ending = None if left else _ending(file, sheet, is_released, is_closed)
    return Access(left, closes, marks, solutions, by_problem, ending, has_seen and solutions)


def _ending(file: StudentFile, sheet: Sheet, is_released: bool, is_closed: bool) -> Ending:
    if is_released:
        return "released"
    if is_closed:
        return "deadline"
    numbers, access = {exercise.numbers_id for exercise in sheet.exercises}, file.record.access
    if numbers & access.seen_by(file.keys):
        return "seen"
    return "finished" if numbers & access.finished_by(file.keys) else "attempts"


def sent_online(file: StudentFile, entry: SheetEntry) -> int:
    return sum(work.submission.channel == "web" and work.sheet == entry for work in file.counted)


def _closing(policy: Policy, due: datetime | None) -> datetime | None:
    return due + timedelta(days=policy.web.late_days) if due else None


def _has_passed(moment: datetime | None) -> bool:
    return bool(moment and datetime.now(UTC) > moment)


def _attempts_left(file: StudentFile, sheet: Sheet) -> dict[int, int]:
    """The attempts left, by problem number. They are spent on a problem's data, so a reissue gives none back."""
    policy, record = file.book.policy, file.record
    allowed = 1 if policy.keep == "first" else policy.web.attempts
    closed = record.access.seen_by(file.keys) | record.access.finished_by(file.keys)
    if policy.keep == "first" and file.history:  # an answer on paper came first too
        given = {e.numbers_id: answers_to(e, file.history[-1].standing).values() for e in sheet.exercises}
        closed |= {numbers for numbers in given if not all(answer.is_blank for answer in given[numbers])}
    sent = (work.sheet for work in file.counted if work.submission.channel == "web")
    used = Counter(numbers for entry in sent for numbers in record.sheets.numbers_on(entry))
    return {
        e.number: 0 if e.numbers_id in closed else max(allowed - used[e.numbers_id], 0)
        for e in sheet.exercises
    }


def _is_shared(sheet: Sheet) -> bool:
    return sheet.entry.purpose == "version" or any(exercise.template.is_fixed for exercise in sheet.exercises)


def _is_open_to_anyone(file: StudentFile, sheet: Sheet, released_through: int) -> bool:
    book, record = file.book, file.record
    for person, serial, due in list(record.access.sharing_numbers(sheet, released_through)):
        if not _has_passed(_closing(book.policy, datetime.fromisoformat(due) if due else None)):
            theirs = record.sheets.read(record.sheets.with_serial(serial))
            left = _attempts_left(book.file_of(record.people.get(person)), theirs)
            if theirs.entry.purpose == "version" or any(left.values()):
                return True
    return False
