"""A number in a sentence, and whether it is a fair statement of a value."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from grader.answers.windows import Span
from grader.sentences.vocabulary.measures import PERCENT, Measure
from grader.solver.exact import HALF, Number, magnitude, power_of_ten

ONE = Number(1)
NEARLY = Number(1, 25)  # a value that is out by no more than this share may be a slip of rounding
NEARLY_CONVERTED = Number(1, 8)  # tons and gallons come in two sizes


class Fit(IntEnum):
    NONE = 0
    NEAR = 1  # too coarse or a little out, which is for the instructor to judge
    RIGHT = 2


@dataclass(frozen=True)
class Scale:
    """What a variable's values are measured in."""

    letter: str  # X or Y, or empty for a pure number
    measure: Measure | None = None  # None for what is counted, or is in a unit that cannot be converted
    exponent: int = 0  # 3 for thousands of it


PURE = Scale("")


@dataclass(frozen=True)
class Amount:
    value: Number  # with its sign, and any "thousand"
    step: Number  # one in its last digit that is not a trailing zero
    size: Number = ONE  # 1000 if it was followed by "thousand"
    measure: Measure | None = None
    units: str = ""  # the letters of the variables whose own unit follows it
    has_unclear_comma: bool = False  # 1,785

    @property
    def is_sized(self) -> bool:
        return self.size != 1

    def factors(self, scale: Scale) -> list[Number]:
        """The factors that could put the amount in the scale's unit. There are none if its own unit rules that out."""
        whole = power_of_ten(-scale.exponent)
        if scale == PURE:
            return [Number(1, 100)] if self.measure == PERCENT else [ONE]
        if self.measure and scale.measure and self.measure.dimension == scale.measure.dimension:
            return [whole * self.measure.size / scale.measure.size]
        if scale.letter in self.units:
            return [whole]
        if self.measure or self.units:
            return []
        return [whole] if self.is_sized or not scale.exponent else [ONE, whole]

    def fit(self, spans: Iterable[Span], scale: Scale, is_signed: bool = True) -> Fit:
        fits = [Fit.NONE]
        for low, high in spans:
            if not is_signed:
                low, high = sorted((abs(low), abs(high)))
            for factor in self.factors(scale):
                value = (self.value if is_signed else abs(self.value)) * factor
                fits.append(_fit(value, self.step * factor, factor, low, high))
                if self.has_unclear_comma:
                    fits.append(
                        min(_fit(value / 1000, self.step * factor / 1000, factor, low, high), Fit.NEAR)
                    )
        return max(fits)

    def is_in_foreign_unit(self) -> bool:
        """Whether the amount has a known unit, of a kind that neither variable has."""
        return self.measure not in (None, PERCENT) and not self.units


def _fit(value: Number, step: Number, factor: Number, low: Number, high: Number) -> Fit:
    """A value is right if it is one in the span rounded to two or more figures, or is within one in the third."""
    nearest = min(max(value, low), high)
    error = abs(value - nearest)
    if not error or not nearest:
        return Fit.NONE if error else Fit.RIGHT
    second_figure = power_of_ten(magnitude(abs(nearest) / factor) - 1) * factor
    if error <= max(min(step, second_figure) * HALF, second_figure / 10):
        return Fit.RIGHT
    nearly = NEARLY if factor == power_of_ten(magnitude(factor)) else NEARLY_CONVERTED
    is_coarse = value and (error <= step * HALF or (error < step and step <= second_figure))
    return Fit.NEAR if is_coarse or error <= nearly * abs(nearest) else Fit.NONE
