"""What a written answer is marked against."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.answers.windows import Span
from grader.solver.exact import Number

Form = Literal["straight", "curved"]


@dataclass(frozen=True)
class Truth:
    """One student's numbers: as they are, or as the student's own earlier answers have them."""

    # Each range of valid values of a quantity, by its name. There is none where it cannot be worked out.
    spans: Callable[[str], Sequence[Span]]
    # The least and greatest that any mixture of roundings could give.
    bounds: Callable[[str], Sequence[Span]] = lambda name: ()
    points: Sequence[tuple[Number, Number]] = ()
    # For a description of the plot. Each is None where people could disagree.
    form: Form | None = None
    has_outlier: bool | None = None
    # For a prediction: whether r is not significant, and whether the sheet says that this forbids one.
    is_weak: bool = False
    is_weakness_fatal: bool = False

    def value(self, name: str) -> Number:
        return self.spans(name)[0][0]

    def signs(self, name: str) -> set[int]:
        """The signs that a quantity may have: both, where valid ways of rounding disagree."""
        return {1 if low > 0 else -1 for low, _ in self.spans(name)}

    @property
    def is_outside(self) -> bool:
        """Whether the x to predict at is outside the range of the data."""
        return not self.value("x_min") <= self.value("at") <= self.value("x_max")

    @property
    def is_significant(self) -> bool:
        """Whether the slope is significant at the level α."""
        return bool(self.value("p_value") < self.value("alpha"))
