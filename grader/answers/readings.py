"""What a typed answer was understood to say."""

from dataclasses import dataclass

from grader.solver.exact import Number


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The words of one problem, which students may use as variables, labels and units."""

    x_name: str = "x"
    y_name: str = "y"
    x_unit: str = ""
    y_unit: str = ""
    notation: str = "mx+b"
    at: Number | None = None  # the x value in the question, which an answer may repeat


@dataclass(frozen=True, slots=True)
class Figure:
    """One reading of one number."""

    value: Number
    places: int | None  # decimal places of `value` as typed; None for a fraction or worked arithmetic
    percent: bool = False  # typed with a percent sign, so `value` is the typed number over 100


# Every way to read one number, likeliest first: "25,712" has two.
Candidates = tuple[Figure, ...]


@dataclass(frozen=True, slots=True)
class Blank:
    """Nothing was typed."""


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


Reading = Blank | Doubtful | Numbers | NotMeaningful | Chosen
