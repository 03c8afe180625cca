"""Marking everything in the record, and choosing the attempt that counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

from grader.course.assignments.assignment import Assignment
from grader.course.grading.deadlines import Deadlines
from grader.course.grading.scoring import Known, mark_ahead, mark_sheet, sheet_total
from grader.course.model.answers import Answers, answers_of, charged, overlay
from grader.course.model.decisions import Rulings, standing
from grader.course.model.results import Attempt, Status, StudentResult, correct_numbers
from grader.course.model.sheets import COMBINED, Sheet, SheetEntry, Student
from grader.course.model.submissions import Claim, Submission
from grader.course.record.record import Record, now
from grader.course.roster.matching import Directory
from grader.course.submissions.assign_submissions import Placed, Placement
from grader.errors import InputError
from grader.parallel import in_processes
from grader.solver.exact import ZERO, Number

Ahead = tuple[Sheet, Known]


class Grader:
    """The record as it stands, under the assignment's settings as they are now."""

    def __init__(self, record: Record, assignment: Assignment) -> None:
        self.record, self.assignment, self.policy = record, assignment, assignment.settings
        self.editions = {n: edition.marked_as(assignment.edition) for n, edition in record.editions().items()}

    @cached_property
    def rulings(self) -> Rulings:
        return Rulings(standing(self.record.decisions()).values())

    @cached_property
    def submissions(self) -> dict[int, Submission]:
        return self.record.submissions()

    @cached_property
    def placement(self) -> Placement:
        entries = self.record.entries()
        placement = Placement(Directory(self.record.students(), entries), entries, self.rulings.rows)
        return placement.place(self.submissions)

    @cached_property
    def deadlines(self) -> Deadlines:
        return Deadlines(self.policy, self.placement.directory, self.submissions.values())

    @property
    def students(self) -> list[Student]:
        placed = self.placement.placed
        return [s for s in self.placement.directory.students.values() if s.enrolled or placed.get(s.id)]

    def receive(self, submission: Submission) -> None:
        """Records one submission, and places it without reading the others again."""
        placement = self.placement
        submission = replace(
            submission, received=submission.received or now(), last_serial=self.record.last_serial()
        )
        number = self.record.add_submission(submission)
        self.submissions[number] = submission
        placement.place({number: submission})

    def named(self, who: str) -> Student:
        match = self.placement.directory.match([Claim("id", who)])
        if match.student is None:
            raise InputError(
                f"'{who}' {match.doubt or 'matches no student'}. Give their ID as the roster has it."
            )
        return self.placement.directory.students[match.student]

    def claim_for(self, who: str) -> Claim:
        """The instructor's word on whose work it is. With shared versions, `who` need not be on a roster."""
        match = self.placement.directory.match([Claim("id", who)])
        if self.placement.versions and who.strip() and not (match.student or match.doubt):
            return Claim("name", who.strip())
        student = self.named(who)
        return Claim("record", student.id, signed_in=True) if student.enrolled else Claim("id", student.id)

    def sheet(self, entry: SheetEntry, worded: bool = False) -> Sheet:
        return self.record.sheet(entry, self.editions, worded)

    def mark_ahead(self, students: list[Student]) -> Iterator[tuple[Student, Ahead | None]]:
        """Each student's latest submission, marked on every core."""
        latest = {s.id: placed[-1] for s in students if (placed := self.placement.placed.get(s.id))}
        work = [
            (self.sheet(placed.sheets[0]), answers_of(placed.submission, self.rulings.confirmed))
            for placed in latest.values()
        ]
        marked = zip(
            (sheet for sheet, _ in work), in_processes(lambda job: mark_ahead(*job), work, 100), strict=True
        )
        return ((student, next(marked) if student.id in latest else None) for student in students)

    def mark_student(self, student: Student, ahead: Ahead | None = None) -> StudentResult:
        attempts = self.attempts(student, ahead)
        excused = student.id in self.deadlines.excused
        if attempts:
            kept = self.kept(attempts)
            status: Status = "excused" if excused else "late" if kept.late else "handed in"
            return StudentResult(student, kept.sheet, kept, kept.score, kept.out_of, status, len(attempts))
        entry = self.placement.current_sheet(student.id)
        sheet, due = self.sheet(entry) if entry else None, self.deadlines.due(student, entry)
        score = ZERO if due and due < datetime.now(UTC) and not excused else None
        out_of = sheet_total(sheet, self.rulings) if sheet else self.editions[max(self.editions)].points
        parts = tuple((e.name, part) for e in sheet.exercises for part in e.variant.parts) if sheet else ()
        return StudentResult(
            student, entry, None, score, out_of, "excused" if excused else "missing", 0, parts
        )

    def attempts(self, student: Student, ahead: Ahead | None = None) -> list[Attempt]:
        """Earliest first, each with the earlier answers that it leaves standing."""
        placed: Sequence[Placed] = self.placement.placed.get(student.id) or self._marked_by_hand(student)
        attempts: list[Attempt] = []
        standing: dict[str, Answers] = {}  # by sheet
        for entry, moment in self.deadlines.timed(student, placed):
            tried = [self._attempt(student, entry, sheet, moment, standing, ahead) for sheet in entry.sheets]
            # With no code to go by, the answers show which of the student's sheets they were worked from.
            attempt, answers = max(tried, key=lambda pair: _fit(pair[0])) if len(tried) > 1 else tried[0]
            standing[attempt.sheet.code] = answers
            # The pages of one worksheet make one attempt.
            if (
                attempts
                and entry.submission.scan
                and attempts[-1].submission.scan
                and attempts[-1].sheet == attempt.sheet
            ):
                attempts.pop()
            attempts.append(attempt)
        return attempts

    def _marked_by_hand(self, student: Student) -> list[Placed]:
        """Points for work on paper count even where no answers were typed in."""
        decided = [d for d in self.rulings.for_student.get(student.id, {}).values() if not d.typed]
        if not decided:
            return []
        blank = Submission("the instructor's marks", (), {}, received=decided[0].when)
        return [Placed(0, blank, (self.placement.directory.sheet(decided[-1].code),), True)]

    def _attempt(
        self,
        student: Student,
        placed: Placed,
        entry: SheetEntry,
        moment: datetime | None,
        standing: dict[str, Answers],
        ahead: Ahead | None,
    ) -> tuple[Attempt, Answers]:
        new, earlier = answers_of(placed.submission, self.rulings.confirmed), self._earlier(entry, standing)
        due = self.deadlines.due(student, entry) if moment else None
        if is_late := bool(moment and due and moment > due):
            assert moment and due
            new = charged(new, earlier, self.policy.late_penalty.share(moment - due))
        # Under `first`, a later submission can only add what the earlier ones left out.
        answers = overlay(new, earlier) if self.policy.keep == "first" else overlay(earlier, new)
        sheet, known = ahead if ahead and ahead[0].entry == entry else (self.sheet(entry), {})
        parts = mark_sheet(sheet, answers, student.id, self.rulings, known)
        return Attempt(
            placed.number, placed.submission, entry, parts, is_late and answers != earlier
        ), answers

    def _earlier(self, entry: SheetEntry, standing: dict[str, Answers]) -> Answers:
        if entry.purpose != "lms":
            return standing.get(entry.code, {})
        # An LMS deals each problem afresh, so only the answers to a variant that the student still has stand.
        sheet = self.placement.directory.sheet
        return {
            label: answer
            for code, answers in standing.items()
            for shared in set(code.split(COMBINED)) & set(entry.code.split(COMBINED))
            for label, answer in answers.items()
            if int(label[:-1]) == sheet(shared).problem_number
        }

    def kept(self, attempts: list[Attempt]) -> Attempt:
        if self.policy.keep == "best":
            # One that could be the best once its answers are reviewed is kept, so that they are.
            return max(attempts, key=lambda attempt: (attempt.score + _pending(attempt), attempt.score))
        # A retake replaces the work before it, whatever the order in which they were typed in.
        retakes = [attempt.sheet.serial for attempt in attempts if attempt.sheet.purpose == "retake"]
        attempts = [attempt for attempt in attempts if attempt.sheet.serial >= max(retakes, default=0)]
        if self.policy.keep == "last":
            return attempts[-1]
        same_sheet = [attempt for attempt in attempts if attempt.sheet == attempts[0].sheet]
        return max(same_sheet, key=lambda attempt: sum(bool(part.typed) for part in attempt.parts))


def _pending(attempt: Attempt) -> Number:
    return sum((part.out_of for part in attempt.parts if part.mark.verdict == "review"), ZERO)


def _fit(attempt: Attempt) -> int:
    return correct_numbers(attempt.parts)
