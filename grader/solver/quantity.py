"""A quantity: its formulas, and the traits that say how it is rounded, read and marked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, NamedTuple

from grader.solver.exact import Number
from grader.solver.formula import Formula


class Role(Enum):
    """How a student carries a quantity into the next step."""

    EXACT = "exact"  # never rounded
    COLUMN = "column"  # a value for each row of the data, never rounded
    INTERMEDIATE = "intermediate"  # at the working precision
    COEFFICIENT = "coefficient"  # at the working precision, or at the places asked for it


class Dimension(NamedTuple):
    """A quantity's unit, as powers of the units of x and y."""

    x: int = 0
    y: int = 0

    @property
    def measured_in(self) -> Literal["x", "y"] | None:
        """The variable whose unit the quantity has. For a rate, that is the variable above the line."""
        if self.y == 1 and self.x <= 0:
            return "y"
        return "x" if self.x == 1 and self.y <= 0 else None


SignWords = Literal["side", "change"]
NO_UNIT, X_UNIT, Y_UNIT = Dimension(), Dimension(x=1), Dimension(y=1)


@dataclass(frozen=True, eq=False)
class Quantity:
    """Something that is given or worked out. A quantity with no formulas is known only where it is given."""

    words: str
    symbol: str  # LaTeX, which Notation.symbol puts in the course's letters
    formulas: tuple[Formula, ...] = ()  # the key uses the first that applies
    role: Role = Role.INTERMEDIATE
    dimension: Dimension | None = None  # None where it is not known
    prefix: str = ""  # LaTeX before its symbol, on the line that works it out
    input_symbols: Mapping[str, str] = field(default_factory=dict)  # where its line calls an input otherwise
    uses_equation: bool = False  # it is worked from the line as written down
    bounds: tuple[int, int] | None = None  # nothing follows from an answer beyond these
    trivial: tuple[int, ...] = ()  # nor from one of these, which make the later arithmetic too easy
    spread: str = ""  # the quantity that measures how widely a guess at it could range
    labels: tuple[str, ...] = ()  # what students type before it, in lower case
    is_whole: bool = False  # so nothing is rounded, and one out is wrong
    is_size: bool = False  # so a minus sign or a ± before it means nothing
    is_share: bool = False  # it runs up to 1, and may be given as a percentage
    signed_by: SignWords | None = None  # words that may give its sign: "below the line", or "falls by"
    has_floor: bool = False  # a tiny one is reported as "< 0.001"
    restates_inputs: bool = False  # once they are known, it says nothing more about the data
    is_public: bool = False  # the manual offers it to authors' formulas
    is_secret: bool = False  # it is given to the solver, but never to the student

    @property
    def is_sum(self) -> bool:
        return self.role is Role.EXACT and any(formula.has_total for formula in self.formulas)

    def is_possible(self, value: Number) -> bool:
        return self.bounds is None or self.bounds[0] <= value <= self.bounds[1]


def quantity(words: str, symbol: str, *formulas: str | Formula, **traits: Any) -> Quantity:
    """A quantity whose formulas may be plain text."""
    return Quantity(words, symbol, tuple(Formula(f) if isinstance(f, str) else f for f in formulas), **traits)


def given(words: str, symbol: str, **traits: Any) -> Quantity:
    """A number that a problem states, and that is used as it stands."""
    return Quantity(words, symbol, role=Role.EXACT, **traits)


def by(method: str, text: str) -> Formula:
    """A formula that only one way of working uses."""
    return Formula(text, (method,))


def where(*given: str, use: str) -> Formula:
    """A formula that applies only where all of these are given."""
    return Formula(use, if_given=given)
