"""Every single slip that can be made in entering a table, and the totals that each would give."""

from collections.abc import Sequence
from itertools import accumulate, combinations
from operator import mul
from typing import NamedTuple

from grader.solver.columns import Points
from grader.solver.exact import Number, fixed, in_full, power_of_ten
from grader.topics.data_entry import (
    DIGITS_SWAPPED,
    LIST_SHIFTED,
    POINT_MISPLACED,
    ROW_ENTERED_TWICE,
    ROW_LEFT_OUT,
)

Totals = tuple[float, float, float, float, float, float]  # n, Σx, Σy, Σxy, Σx², Σy²
# The ways in which one list gets out of step from some row on.
SKIPPED, SKIPPED_THEN_ADDED, SKIPPED_AND_PADDED, REPEATED = range(4)
# How likely each kind of slip is taken to be. It is shared among the ways of making it.
_SHARES = {
    ROW_LEFT_OUT: 0.3,
    ROW_ENTERED_TWICE: 0.15,
    DIGITS_SWAPPED: 0.2,
    POINT_MISPLACED: 0.15,
    LIST_SHIFTED: 0.2,
}
_FROM_THE_TOP = 5  # times as likely as a shift that starts further down


class Slip(NamedTuple):
    mistake: str
    row: int
    column: int = 0  # 0 for x, and 1 for y
    detail: int = 0  # the digits as entered; the power of ten that a value is out by; or the way of shifting
    places: int = 0  # to which the column is printed

    def entered(self, points: Points) -> Points:
        """The data as the student would have it."""
        row = self.row
        if self.mistake == ROW_LEFT_OUT:
            return points[:row] + points[row + 1 :]
        if self.mistake == ROW_ENTERED_TWICE:
            return (*points, points[row])
        columns = [list(column) for column in zip(*points, strict=True)]
        values = columns[self.column]
        if self.mistake != LIST_SHIFTED:
            values[row] = self._cell(values[row])
        elif self.detail == REPEATED:
            values.insert(row, values[row])
        else:
            skipped = values.pop(row)
            if self.detail == SKIPPED_THEN_ADDED:
                values.append(skipped)
            elif self.detail == SKIPPED_AND_PADDED:
                values.append(values[-1])
        return tuple(zip(*columns, strict=False))

    def _cell(self, printed: Number) -> Number:
        if self.mistake == DIGITS_SWAPPED:
            return self.detail * power_of_ten(-self.places)
        return printed * power_of_ten(self.detail)

    def words(self, points: Points, places: Sequence[int]) -> str:
        """The end of a sentence that begins "It looks as if"."""
        cells = [fixed(value, digits) for value, digits in zip(points[self.row], places, strict=True)]
        point, letter = f"({cells[0]}, {cells[1]})", "xy"[self.column]
        if self.mistake == ROW_LEFT_OUT:
            return f"you left out {point}"
        if self.mistake == ROW_ENTERED_TWICE:
            return f"you entered {point} twice"
        if self.mistake == LIST_SHIFTED:
            return f"your list of {letter} values is one row out of step, from {point} on"
        entered = self._cell(points[self.row][self.column])
        typed = fixed(entered, self.places) if self.mistake == DIGITS_SWAPPED else in_full(entered)
        return f"you entered {typed} for {cells[self.column]} in {point}"


class PossibleSlips:
    """Every single slip in one table, with its totals. Floats will do, since the totals only screen slips."""

    def __init__(self, points: Points, places: Sequence[int]) -> None:
        self.places = places
        self.totals: list[Totals] = []
        self._slips: list[tuple[str, int, int, int, int]] = []  # plain tuples, which are quicker to make
        self._ways = dict.fromkeys(_SHARES, 0.0)
        columns = [[float(point[column]) for point in points] for column in (0, 1)]
        self._add_rows(*columns)
        for column in (0, 1):
            start = len(self.totals)
            self._add_cells(columns[column], columns[1 - column], column, places[column])
            self._add_shifts(columns[column], columns[1 - column], column)
            if column:
                self.totals[start:] = [(n, x, y, xy, x2, y2) for n, y, x, xy, y2, x2 in self.totals[start:]]

    def slip(self, index: int) -> Slip:
        return Slip(*self._slips[index])

    def likelihood(self, slip: Slip) -> float:
        """The chance of this slip, given that some slip was made."""
        weight = _FROM_THE_TOP if slip.mistake == LIST_SHIFTED and not slip.row else 1
        return _SHARES[slip.mistake] * weight / self._ways[slip.mistake]

    def _add_rows(self, xs: list[float], ys: list[float]) -> None:
        n, sx, sy, sxy, sxx, syy = _totals(xs, ys)
        for mistake, by in ((ROW_LEFT_OUT, -1), (ROW_ENTERED_TWICE, 1)):
            self._slips += [(mistake, row, 0, 0, 0) for row in range(len(xs))]
            self.totals += [
                (n + by, sx + by * x, sy + by * y, sxy + by * x * y, sxx + by * x * x, syy + by * y * y)
                for x, y in zip(xs, ys, strict=True)
            ]
            self._ways[mistake] += n

    def _add_cells(self, own: list[float], other: list[float], column: int, places: int) -> None:
        """Here and in the shifts, the totals have the slipped column first."""
        n, sx, sy, sxy, sxx, syy = _totals(own, other)
        scale, powers = 10**places, {-2, -1, 1, 2, places or 1}
        for row, (old, partner) in enumerate(zip(own, other, strict=True)):
            swaps = _with_digits_swapped(round(old * scale), places)
            self._slips += [(DIGITS_SWAPPED, row, column, digits, places) for digits in swaps]
            self._slips += [(POINT_MISPLACED, row, column, power, places) for power in powers]
            self.totals += [
                (n, sx - old + new, sy, sxy + (new - old) * partner, sxx - old * old + new * new, syy)
                for new in [digits / scale for digits in swaps] + [old * 10.0**power for power in powers]
            ]
            self._ways[DIGITS_SWAPPED] += len(swaps)
            self._ways[POINT_MISPLACED] += len(powers)

    def _add_shifts(self, own: list[float], other: list[float], column: int) -> None:
        n, sx, sy, _, sxx, syy = _totals(own, other)
        last, partner = own[-1], other[-1]
        # The products of the rows before each row; and from it on, with this list moved up or down.
        before = list(accumulate(map(mul, own, other), initial=0.0))
        up = list(accumulate(reversed(list(map(mul, own[1:], other)))))[::-1]
        down = list(accumulate(reversed(list(map(mul, own, other[1:])))))[::-1]
        for row, value in enumerate(own[:-1]):
            moved, square = before[row] + up[row], value * value
            self._slips += [(LIST_SHIFTED, row, column, way, 0) for way in range(4)]
            self.totals += (
                (n - 1, sx - value, sy - partner, moved, sxx - square, syy - partner * partner),
                (n, sx, sy, moved + value * partner, sxx, syy),
                (n, sx - value + last, sy, moved + last * partner, sxx - square + last * last, syy),
                (n, sx + value - last, sy, before[row + 1] + down[row], sxx + square - last * last, syy),
            )
        self._ways[LIST_SHIFTED] += 4 * (n - 2 + _FROM_THE_TOP)


def likeliest(rows: int) -> float:
    """The greatest likelihood that a slip has in a table of that many rows, as a rule."""
    return max(_SHARES.values()) / rows


def _totals(xs: list[float], ys: list[float]) -> Totals:
    return len(xs), sum(xs), sum(ys), sum(map(mul, xs, ys)), sum(map(mul, xs, xs)), sum(map(mul, ys, ys))


def _with_digits_swapped(printed: int, places: int) -> list[int]:
    """Each other number that swapping two of its digits makes. `printed` has had its decimal point removed."""
    digits, sign = str(abs(printed)).zfill(places + 1), -1 if printed < 0 else 1
    return [
        sign * int(digits[:i] + digits[j] + digits[i + 1 : j] + digits[i] + digits[j + 1 :])
        for i, j in combinations(range(len(digits)), 2)
        if digits[i] != digits[j] and j - i <= 2
    ]
