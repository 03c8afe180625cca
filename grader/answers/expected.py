"""What a part expects of a student, as it was worked out when the sheet was drawn."""

from dataclasses import dataclass
from typing import Literal

from grader.answers.windows import ValidValues
from grader.solver.exact import ZERO, Number, Precision
from grader.solver.routes import KeyCarry

Obstacle = Literal["outside", "not-significant"]


@dataclass(frozen=True, slots=True)
class Target:
    """One number that a student must find."""

    quantity: str
    precision: Precision
    exact: Number
    keys: dict[KeyCarry, Number]
    valid: ValidValues
    bounds: tuple[Number, Number]  # of everything that freely mixed precisions can give
    packed_mistakes: str  # a line of "value label" for each, unpacked only for an answer that is not correct
    slack: Number = ZERO  # how far out an estimate read off a plot may be

    @property
    def mistakes(self) -> list[tuple[str, Number]]:
        pairs = (line.split(" ", 1) for line in self.packed_mistakes.split("\n") if line)
        return [(label, Number(value)) for value, label in pairs]


@dataclass(frozen=True, slots=True)
class Option:
    key: str  # among its choice's options
    why: str = ""  # why the option is wrong; empty for the right one
    mistake: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Expected:
    targets: tuple[Target, ...] = ()
    refusal: Obstacle | None = None  # why the answer is "not meaningful"
    caution: bool = False  # the answer is a number with a warning of extrapolation
    by_mean: bool = False  # the mean stands in for the line's prediction
    options: tuple[Option, ...] = ()  # of a choice, in this student's order
    correct: int = 0  # among the options
