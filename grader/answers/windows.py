"""The windows in which a number is accepted."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from grader.solver.exact import HALF, ZERO, Number, Precision, power_of_ten

GUARD_PLACES = 6  # valid values are stored this much finer than the places asked, rounded outwards
Span = tuple[Number, Number]


class Window(NamedTuple):
    """How far an answer may be from a value: half a unit in the last place asked, or a wider tolerance."""

    precision: Precision
    absolute: Number = ZERO
    relative: Number = ZERO

    def reach(self, value: Number) -> Number:
        half = self.precision.unit(value) * HALF
        return max(half, self._tolerance(value)) if self.absolute or self.relative else half

    def around(self, low: Number, high: Number) -> Span:
        if not self.precision.figures:
            return low - self.reach(low), high + self.reach(high)
        # A unit in the last figure can be ten or a hundred of the answer's own, so it must also round alike.
        (below, _), (_, above) = self.precision.neighbours(low), self.precision.neighbours(high)
        floor = (below + self.precision.round(low)) * HALF
        ceiling = (above + self.precision.round(high)) * HALF
        least = below if floor == low else max(low - self.reach(low), floor)  # a tie may go either way
        most = above if ceiling == high else min(high + self.reach(high), ceiling)
        return min(least, low - self._tolerance(low)), max(most, high + self._tolerance(high))

    def _tolerance(self, value: Number) -> Number:
        return max(self.absolute, self.relative * abs(value))

    def holds(self, answer: Number, low: Number, high: Number) -> bool:
        least, most = self.around(low, high)
        return least <= answer <= most


@dataclass(frozen=True, slots=True)
class ValidValues:
    """Valid values in groups that round alike, so that a group's windows join up without a gap.

    They are packed as "low:high:route" in units of 10^-scale, and unpacked only until one fits.
    """

    scale: int
    packed: str

    @classmethod
    def of(cls, routes: Iterable[tuple[str, Iterable[Number]]], precision: Precision) -> "ValidValues":
        first_route: dict[Number, str] = {}
        for route, values in routes:
            for value in values:
                first_route.setdefault(value, route)
        groups: dict[Number, list[Number]] = {}
        for value in first_route:
            groups.setdefault(precision.round(value), []).append(value)
        scale = max(map(precision.places, groups)) + GUARD_PLACES
        size = power_of_ten(scale)
        packed = (
            f"{(min(group) * size).__floor__()}:{(max(group) * size).__ceil__()}:{first_route[group[0]]}"
            for group in groups.values()
        )
        return cls(scale, " ".join(packed))

    def __iter__(self) -> Iterator[tuple[Number, Number, str]]:
        """Each group's least and greatest value, and the plainest route into it."""
        unit = power_of_ten(-self.scale)
        for group in self.packed.split(" "):
            low, high, route = group.split(":")
            yield int(low) * unit, int(high) * unit, route

    def __len__(self) -> int:
        return self.packed.count(" ") + 1

    def rounded(self, precision: Precision) -> list[Number]:
        """Each valid value as a student would write it."""
        return [precision.round((low + high) * HALF) for low, high, _ in self]

    def roughly(self, places: int) -> list[float]:
        """As `rounded`, but in floats, which is several times quicker, for where no mark depends on it."""
        size, groups = 2 * 10**self.scale, (group.split(":") for group in self.packed.split(" "))
        return [round((int(low) + int(high)) / size, places) for low, high, _ in groups]

    def span(self) -> tuple[Number, Number]:
        lows, highs, _ = zip(*self, strict=True)
        return min(lows), max(highs)
