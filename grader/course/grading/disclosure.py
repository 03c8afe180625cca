"""What a student may do and see online, and when. Pages are given nothing beyond what passes through here."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from grader.course.assignments.policy import Policy
from grader.course.grading.attempts import answers_to
from grader.course.grading.gradebook import StudentFile
from grader.course.model.results import PartResult, points_text
from grader.course.model.sheets import Sheet, SheetEntry
from grader.topics.catalogue import MISTAKES
from grader.topics.model.specs import PartSpec

Ending = Literal["released", "deadline", "finished", "seen", "attempts"]
_ROUNDING = "It is close: check how you rounded, and keep more places in your working."
_FOLLOWS = "It does follow from an earlier answer of yours: check that one."


@dataclass(frozen=True)
class Access:
    attempts_left: int  # 0 once the assignment is closed to the student
    closes: datetime | None
    marks: bool
    solutions: bool
    spent: frozenset[int]  # the numbers of problems that are closed, though others are not
    ending: Ending | None  # why there are no attempts left
    has_seen: bool  # the solutions, so that no extension can reopen these numbers


def is_visible(file: StudentFile) -> bool:
    """Releasing the solutions shows even an assignment that was only on paper."""
    entry = file.current_sheet
    return entry is not None and (
        file.book.policy.web.open or entry.serial <= file.record.decisions.released_through()
    )


def access_to(file: StudentFile, sheet: Sheet) -> Access:
    """No key shows while anyone can still answer the same numbers."""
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
    spent = frozenset(number for number in by_problem if not by_problem[number])
    ending = (
        None if left else "released" if is_released else "deadline" if is_closed else _ending(file, sheet)
    )
    return Access(left, closes, marks, solutions, spent, ending, has_seen and solutions)


def _ending(file: StudentFile, sheet: Sheet) -> Ending:
    numbers, access = {exercise.numbers_id for exercise in sheet.exercises}, file.record.access
    return (
        "seen"
        if numbers & access.seen_by(file.keys)
        else "finished"
        if numbers & access.finished_by(file.keys)
        else "attempts"
    )


def sent_online(file: StudentFile, entry: SheetEntry) -> int:
    return sum(work.submission.channel == "web" and work.sheet == entry for work in file.counted)


def _closing(policy: Policy, due: datetime | None) -> datetime | None:
    return due + timedelta(days=policy.web.late_days) if due else None


def _has_passed(moment: datetime | None) -> bool:
    return bool(moment and datetime.now(UTC) > moment)


def _attempts_left(file: StudentFile, sheet: Sheet) -> dict[int, int]:
    """By each problem's number. Attempts are spent on a problem's numbers, so a reissue gives none back."""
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


@dataclass(frozen=True)
class ShownMark:
    style: str  # a verdict, or empty
    words: str
    why: str = ""
    lesson: str = ""  # on the mistake that was made, if the student may be told

    @property
    def is_missed(self) -> bool:
        return self.style in ("wrong", "partial", "rounding")


def shown_mark(result: PartResult, spec: PartSpec, access: Access, hints: bool) -> ShownMark | None:
    if result.is_dropped:
        return ShownMark("", "Not counted", result.mark.feedback)
    shown = _shown_mark(result, spec, access, hints)
    if shown and access.marks and result.comment not in shown.why:
        return replace(shown, why=f"{shown.why} Your instructor says: {result.comment}".strip())
    return shown


def _shown_mark(result: PartResult, spec: PartSpec, access: Access, hints: bool) -> ShownMark | None:
    mark = result.mark
    if mark.verdict == "blank" and not access.solutions:
        return None
    if not access.marks:
        return ShownMark("", "Saved")
    points = f"{points_text(result.points)} of {points_text(result.out_of)}"
    if mark.by_instructor or (mark.credit and not result.typed):
        return ShownMark(mark.verdict, points, mark.feedback)
    is_withheld = access.attempts_left and result.part.answer.has_few_answers
    if mark.verdict == "review" and not is_withheld:  # whether it is held may depend on the key
        return ShownMark("review", "Your instructor will mark this")
    own = spec.mistake_labels().get(mark.mistake)
    known = None if own else MISTAKES.get(mark.mistake)
    hint = own.feedback if own else known.lesson if known else ""
    if not access.attempts_left:
        lesson = (hint or _ROUNDING * (mark.verdict == "rounding")) if hints or access.solutions else ""
        if access.solutions:  # the usual sentence may quote the key
            return ShownMark(mark.verdict, points, mark.feedback, lesson)
        return ShownMark(mark.verdict, f"{mark.verdict.capitalize()}: {points}", lesson, lesson)
    # With few possible answers, a mark would let a student find the right one by elimination.
    if is_withheld:
        return ShownMark("", "Saved", "This part is marked when you finish.")
    if mark.verdict == "correct":
        return ShownMark("correct", "Correct")
    if mark.verdict == "follow-through":
        return ShownMark("partial", "Not yet", _FOLLOWS if hints else "")
    if mark.verdict == "rounding":
        hint = _ROUNDING
    lesson = hint if hints and not (known and known.gives_away) else ""
    return ShownMark("wrong", "Not yet", lesson, lesson)


def practice_mark(result: PartResult) -> ShownMark:
    """Nobody reviews practice, so where an instructor would judge, the student does."""
    mark = result.mark
    if mark.verdict == "review":
        return ShownMark("review", "Not marked", "Compare yours with the answer below.")
    words = {"blank": "No answer", "wrong": "Not right", "partial": "Partly right"}.get(mark.verdict)
    return ShownMark(mark.verdict, words or mark.verdict.capitalize(), mark.feedback if result.typed else "")
