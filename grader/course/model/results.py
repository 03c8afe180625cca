"""A marked class, for any output to present."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from grader.answers.marks import Mark, lost
from grader.answers.types.base import AnswerType
from grader.course.model.answers import HANDWRITTEN, Answer
from grader.course.model.sheets import SheetEntry
from grader.course.model.students import Student
from grader.course.model.submissions import Work
from grader.solver.exact import ZERO, Number, fixed, plain
from grader.topics.catalogue import ASKS

SCORE_PLACES = 4
LONGEST_QUOTE = 2000  # characters of an answer that a document repeats
Status = Literal["handed in", "late", "missing", "held", "excused"]


def points_text(points: Number | None) -> str:
    if points is None:
        return ""
    return str(points) if points.denominator == 1 else fixed(points, SCORE_PLACES).rstrip("0").rstrip(".")


def signed(points: Number) -> str:
    return f"{'+' if points > 0 else '−'}{points_text(abs(points))}"


def moment_text(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M %Z}"


@dataclass(frozen=True, slots=True)
class Asked:
    """What is known of a part without reading the student's numbers."""

    id: int
    variant_id: int
    index: int  # among the template's parts
    ask: str
    refusal: str  # why the answer is "not meaningful", if it is

    @property
    def answer(self) -> AnswerType:
        return ASKS[self.ask].answer


@dataclass(frozen=True, slots=True)
class PartResult:
    label: str
    problem: str
    part: Asked
    answer: Answer
    mark: Mark
    out_of: Number
    key: str  # empty where a number or a choice is correct
    comment: str = ""  # the instructor's, on this answer or on the part
    is_dropped: bool = False

    @property
    def points(self) -> Number:
        return self.mark.credit * self.out_of

    @property
    def typed(self) -> str:
        return self.answer.text

    @property
    def likeness(self) -> str:
        return self.mark.likeness

    @property
    def scan(self) -> int:
        return self.answer.scan

    @property
    def doubt(self) -> str:
        return self.answer.doubt

    @property
    def is_unconfirmed(self) -> bool:
        """A sentence has no reading to confirm, so it goes straight to review."""
        return self.answer.unconfirmed and self.mark.verdict == "review" and self.typed != HANDWRITTEN

    @property
    def mistakes(self) -> list[tuple[str, str]]:
        """The mistakes and lost components, as (problem, name). The problem is empty for a built-in name."""
        mark = self.mark
        named = [(self.problem if mark.by_author else "", mark.mistake)] if mark.mistake else []
        if mark.verdict == "review":
            return named
        if ASKS[self.part.ask].rubric:
            return [("", f"{self.part.ask}/{component.name}") for component in lost(mark.components)]
        return named + [(self.problem, component.name) for component in lost(mark.components)]


def totals(parts: Iterable[PartResult]) -> tuple[Number, Number]:
    """The points before any late penalty, and after it."""
    raw = deducted = ZERO
    for part in parts:
        points = part.points
        raw += points
        deducted += points * part.answer.penalty
    return raw, raw - deducted


@dataclass(frozen=True, slots=True)
class Attempt:
    """A student's answers as they stood after one submission, with their marks."""

    number: int  # of that submission; 0 where there are only the instructor's marks
    source: str
    when: str
    received: str
    sheet: SheetEntry
    parts: tuple[PartResult, ...]

    @property
    def raw(self) -> Number:
        """The points before any late penalty."""
        return totals(self.parts)[0]

    @property
    def score(self) -> Number:
        return totals(self.parts)[1]

    @property
    def out_of(self) -> Number:
        return sum((part.out_of for part in self.parts), ZERO)

    @property
    def is_late(self) -> bool:
        return any(part.answer.is_late for part in self.parts)


@dataclass(frozen=True, slots=True)
class StudentResult:
    student: Student
    sheet: SheetEntry | None  # the one marked, or else the one that they hold
    attempt: Attempt | None  # the one that counts
    score: Number | None  # None for missing work, until it is overdue and no held work could be theirs
    out_of: Number
    status: Status
    attempts: int = 0
    to_review: int = 0
    notes: tuple[str, ...] = ()  # for the instructor
    current_sheet: int = 0  # the serial of the one that they hold
    due: datetime | None = None  # of that sheet
    may_own_held: bool = False
    adjustment: Number = ZERO  # points that the instructor has added, which are in the score
    adjustment_comment: str = ""

    @property
    def parts(self) -> tuple[PartResult, ...]:
        return self.attempt.parts if self.attempt else ()

    def is_overdue(self, now: datetime) -> bool:
        return is_overdue(self.status, self.due, now)

    def remarks(self) -> list[str]:
        """Sentences for the student on the work as a whole."""
        attempt, remarks = self.attempt, []
        if attempt is None:
            return []
        if attempt.when and attempt.when != attempt.received:
            remarks.append(f"Handed in {attempt.when}.")
        if attempt.received:
            received = moment_text(datetime.fromisoformat(attempt.received).astimezone())
            remarks.append(f"Recorded {received}.")
        if self.attempts > 1:
            remarks.append(f"These are the answers that count, from your {self.attempts} submissions.")
        return remarks + self.score_remarks()

    def score_remarks(self) -> list[str]:
        """Why the score is not simply the sum of the marks, or may change."""
        remarks = late_remarks(self.parts)
        if self.adjustment:
            comment = f": {self.adjustment_comment}" if self.adjustment_comment else "."
            remarks.append(f"Your instructor adjusted the total by {signed(self.adjustment)}{comment}")
        if self.to_review:
            remarks.append(
                "Answers that await your instructor's review have no points yet, so your score may rise."
            )
        return remarks


def late_remarks(parts: Sequence[PartResult]) -> list[str]:
    labels = defaultdict(list)
    for part in parts:
        if part.typed and part.answer.penalty:
            labels[part.answer.penalty].append(part.label)
    return [
        f"Late answers ({', '.join(labels[penalty])}) lose {plain(100 * penalty)}% of their points in the total."
        for penalty in sorted(labels)
    ]


def is_overdue(status: Status, due: datetime | None, now: datetime) -> bool:
    return status in ("missing", "held") and due is not None and due < now


class Score(NamedTuple):
    """A result without its marks, which is quick to read for a whole course."""

    points: Number | None
    out_of: Number
    status: Status
    due: datetime | None
    to_review: int
    raw: Number | None  # None where nothing is handed in
    penalty: Number
    adjustment: Number
    may_own_held: bool = False

    @property
    def share(self) -> Number | None:
        """The share of the points earned, or None where the score does not count towards the course."""
        counts = self.out_of > 0 and self.status != "excused"
        return self.points / self.out_of if self.points is not None and counts else None

    @property
    def is_provisional(self) -> bool:
        return bool(self.to_review) or self.may_own_held


@dataclass(frozen=True, slots=True)
class Flag:
    student: str
    matches: str  # the classmate whose data the answers fit; empty where that is a shared version's
    parts: tuple[str, ...]
    chance: float  # how many classmates would be expected to fit as well by accident
    version: str = ""


@dataclass(frozen=True)
class ClassResults:
    students: list[StudentResult] = field(default_factory=list)
    held: list[Work] = field(default_factory=list)

    @property
    def handed_in(self) -> list[StudentResult]:
        return [result for result in self.students if result.attempt]

    @property
    def notes(self) -> list[str]:
        return [note for result in self.students for note in result.notes]
