"""A marked class, for any output to present."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from grader.course.model.answers import Answer
from grader.course.model.sheets import SheetEntry, Student
from grader.course.model.submissions import Submission
from grader.course.submissions.assign_submissions import Held
from grader.marking.marks import Mark
from grader.problems.variant import Part
from grader.solver.exact import ZERO, Number, fixed, plain

SCORE_PLACES = 4
LONGEST_QUOTE = 2000  # characters of an answer that a document repeats
Status = Literal["handed in", "late", "missing", "excused"]


def points_text(points: Number | None) -> str:
    if points is None:
        return ""
    return str(points) if points.denominator == 1 else fixed(points, SCORE_PLACES).rstrip("0").rstrip(".")


def moment_text(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M %Z}"


@dataclass(frozen=True, slots=True)
class PartResult:
    label: str
    problem: str
    part: Part
    answer: Answer
    mark: Mark
    out_of: Number
    key: str  # empty where the answer is correct

    @property
    def points(self) -> Number:
        return self.mark.credit * self.out_of

    @property
    def typed(self) -> str:
        return self.answer.text

    @property
    def scan(self) -> int:
        return self.answer.scan

    @property
    def doubt(self) -> str:
        return self.answer.doubt

    @property
    def is_unconfirmed(self) -> bool:
        return self.answer.unconfirmed and self.mark.verdict == "review"


def correct_numbers(parts: Iterable[PartResult]) -> int:
    """How well answers fit a sheet. Choices and refusals say too little to count."""
    return sum(finding.verdict == "correct" for part in parts for finding in part.mark.findings)


@dataclass(frozen=True, slots=True)
class Attempt:
    number: int  # of the submission, in the record
    submission: Submission
    sheet: SheetEntry
    parts: tuple[PartResult, ...]
    late: bool = False

    @property
    def score(self) -> Number:
        return sum((part.points * (1 - part.answer.penalty) for part in self.parts), ZERO)

    @property
    def out_of(self) -> Number:
        return sum((part.out_of for part in self.parts), ZERO)


@dataclass(frozen=True, slots=True)
class StudentResult:
    student: Student
    sheet: SheetEntry | None  # the one marked, or else the one that they hold
    attempt: Attempt | None  # the one that counts
    score: Number | None  # None for missing work, until it is overdue
    out_of: Number
    status: Status
    attempts: int = 0
    unanswered: tuple[
        tuple[str, Part], ...
    ] = ()  # the problem and part of each question, where nothing came in

    @property
    def parts(self) -> tuple[PartResult, ...]:
        return self.attempt.parts if self.attempt else ()

    @property
    def to_review(self) -> int:
        return sum(part.mark.verdict == "review" for part in self.parts)

    def remarks(self) -> list[str]:
        """Sentences for the student on the work as a whole."""
        if self.attempt is None:
            return []
        submission, remarks = self.attempt.submission, []
        if submission.when and submission.when != submission.received:
            remarks.append(f"Handed in {submission.when}.")
        if submission.received:
            received = moment_text(datetime.fromisoformat(submission.received).astimezone())
            remarks.append(f"Recorded {received}, from {submission.source}.")
        if self.attempts > 1:
            remarks.append(f"Of your {self.attempts} submissions, this is the one that counts.")
        for penalty in sorted({part.answer.penalty for part in self.parts if part.typed} - {ZERO}):
            labels = ", ".join(
                part.label for part in self.parts if part.typed and part.answer.penalty == penalty
            )
            remarks.append(
                f"Late answers ({labels}) lose {plain(100 * penalty)}% of their points in the total."
            )
        if self.to_review:
            remarks.append(
                "Answers that await your instructor's review have no points yet, so your score may rise."
            )
        return remarks


@dataclass(frozen=True, slots=True)
class Flag:
    student: str
    matches: str  # the classmate whose data the answers fit
    parts: tuple[str, ...]
    chance: float  # how many classmates would be expected to fit as well by accident


@dataclass(frozen=True)
class ClassResults:
    students: list[StudentResult] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def handed_in(self) -> list[StudentResult]:
        return [result for result in self.students if result.attempt]
