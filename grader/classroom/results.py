"""A marked class, for any output to present."""

from dataclasses import dataclass
from datetime import datetime

from grader.classroom.placement import Held
from grader.classroom.sheets import SheetEntry, Student
from grader.classroom.submissions import Submission
from grader.marking.marks import Mark
from grader.solver.exact import ZERO, Number, fixed

SCORE_PLACES = 4


def points_text(points: Number | None) -> str:
    return "" if points is None else fixed(points, SCORE_PLACES).rstrip("0").rstrip(".")


@dataclass(frozen=True, slots=True)
class PartResult:
    label: str
    ask: str
    typed: str
    mark: Mark
    out_of: Number

    @property
    def points(self) -> Number:
        return self.mark.credit * self.out_of


@dataclass(frozen=True, slots=True)
class Attempt:
    number: int  # of the submission, in the record
    submission: Submission
    sheet: SheetEntry
    parts: tuple[PartResult, ...]

    @property
    def score(self) -> Number:
        return sum((part.points for part in self.parts), ZERO)


@dataclass(frozen=True, slots=True)
class StudentResult:
    student: Student
    attempt: Attempt | None  # the one that counts
    out_of: Number

    @property
    def score(self) -> Number | None:
        return self.attempt.score if self.attempt else None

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
        submission = self.attempt.submission
        received = f"{datetime.fromisoformat(submission.received).astimezone():%Y-%m-%d %H:%M %Z}"
        handed_in = f"Handed in {submission.when}. " if submission.when else ""
        remarks = [f"{handed_in}Recorded {received}, from {submission.source}."]
        if self.to_review:
            remarks.append(
                "Answers that await your instructor's review have no points yet, so your score may rise."
            )
        return remarks


@dataclass(frozen=True)
class ClassResults:
    students: list[StudentResult]
    held: list[Held]
    notes: list[str]

    @property
    def handed_in(self) -> list[StudentResult]:
        return [result for result in self.students if result.attempt]
