"""What a typed answer was understood to say."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.answers.units import Unit
from grader.solver.exact import ZERO, Number, Precision, plain
from grader.solver.quantity import SignWords

NO_NAMED_UNIT = Unit()


class Vocabulary(NamedTuple):
    """What a student can see of one part, by which their answer is read."""

    x_name: str = "x"
    y_name: str = "y"
    x_unit: str = ""
    y_unit: str = ""
    notation: str = "mx+b"
    at: Number | None = None  # the x value in the question, which an answer may repeat
    unit: Unit = NO_NAMED_UNIT
    at_unit: Unit = NO_NAMED_UNIT  # of the variable that predicts
    is_rate: bool = False  # the answer is a change for each `at_unit`
    largest: Number = ZERO  # about the largest value of the variable that has the unit, if that is known
    precision: Precision | None = None  # as asked
    labels: tuple[str, ...] = ()  # of the quantity asked for
    other_labels: tuple[str, ...] = ()  # of the statistics that may be quoted beside it
    is_size: bool = False  # this and the next three are traits of the quantity asked for
    is_share: bool = False
    signed_by: SignWords | None = None
    has_floor: bool = False
    decimal_commas: bool = False  # the student is taken to write 0,24 for 0.24
    letters: tuple[str, str] = ("x", "y")
    logs: tuple[str, str] = ("", "")  # "log" or "ln", for each variable whose logarithm the line is fitted to
    guides: tuple[Number, ...] = ()  # the values of x at which a drawn line is read
    options: tuple[str, ...] = ()  # of a choice, as plain text
    short_forms: tuple[tuple[str, ...], ...] = ()  # for each option, the phrases that stand for it


@dataclass(frozen=True, slots=True)
class Figure:
    """One reading of one number."""

    value: Number
    places: int | None  # decimal places of `value` as typed; None for a fraction or worked arithmetic
    percent: bool = False  # typed with a percent sign, so `value` is the typed number over 100
    is_bound: bool = False  # typed as "< 0.001"
    # Factors by which the student may have meant it otherwise, each with a sentence. They earn only a review.
    rivals: tuple[tuple[Number, str], ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return f"{'< ' if self.is_bound else ''}{plain(self.value, 15)}"


# Every way to read one number, likeliest first: "25,712" has two.
Candidates = tuple[Figure, ...]


@dataclass(frozen=True, slots=True)
class Blank:
    """Nothing was typed."""


@dataclass(frozen=True, slots=True)
class GaveUp:
    """Words such as "idk", which offer no answer."""

    may_refuse: bool = False  # "N/A" could also mean "not meaningful"


@dataclass(frozen=True, slots=True)
class Doubtful:
    """No reading is safe, so the instructor decides."""

    why: str


@dataclass(frozen=True, slots=True)
class Numbers:
    """One number, a line's slope and intercept, or an interval's lower and upper ends."""

    entries: tuple[Candidates, ...]


@dataclass(frozen=True, slots=True)
class NotMeaningful:
    """A refusal to predict, or a number with a caution."""

    number: Candidates = ()


@dataclass(frozen=True, slots=True)
class Chosen:
    """One option of a choice, counted from 0."""

    index: int


@dataclass(frozen=True, slots=True)
class Prose:
    """Words that are for a rubric to judge."""


Reading = Prose | Blank | GaveUp | Doubtful | Numbers | NotMeaningful | Chosen
