"""The values that a slip in rounding gives."""

from collections.abc import Iterable, Iterator, Mapping

from grader.answers.expected import Target
from grader.answers.windows import Span, Window
from grader.problems.variant import Variant
from grader.solver.exact import HALF, Number, Precision, magnitude, power_of_ten, round_to
from grader.solver.walk import Walk

FEWEST_FIGURES = 2
GUESSABLE = Number(1, 4)  # of the spread of the variable


def one_unit_out(values: Iterable[Number], precision: Precision) -> Iterator[Span]:
    """For each value, the span that rounds to it or to one unit either side in the last place."""
    for value in values:
        below, above = precision.neighbours(value)
        yield (below + precision.neighbours(below)[0]) * HALF, (above + precision.neighbours(above)[1]) * HALF


def too_wide(variant: Variant, target: Target) -> Number | None:
    """The width from which a span of predictions is one that a guess could land in, as with calendar years."""
    exact, spread = variant.routes.key("exact"), variant.table[target.quantity].spread
    if not spread or not exact.plan.knows(spread):
        return None
    if variant.numbers.logs[1]:  # the spread is then that of the logarithms
        return abs(target.exact) * GUESSABLE
    width: Number = exact.values(spread)[0]
    return width * GUESSABLE


def between(variant: Variant, target: Target, window: Window, bounds: Span) -> Iterator[Span]:
    """What mixing precisions can give: everything between the valid values, or where those are far apart, near each."""
    low, high = bounds
    widest = too_wide(variant, target) if high - low > 20 * target.precision.unit(high) else None
    if widest is None or high - low < 3 * widest:
        yield window.around(low, high)
        return
    for least, most, _ in target.valid:
        yield window.around(max(least - widest / 10, low), min(most + widest / 10, high))


def rounded_short(values: Iterable[Number], precision: Precision) -> Iterator[Number]:
    """The values, rightly rounded to fewer places than asked, where that keeps two figures."""
    for value in values:
        # Rounding up to a power of ten gains a figure.
        for places in range(FEWEST_FIGURES - 2 - magnitude(value), precision.places(value)):
            short = round_to(value, places)
            if short and places >= FEWEST_FIGURES - 1 - magnitude(short):
                yield short
                if 2 * abs(short - value) == power_of_ten(-places):  # a tie may go either way
                    yield 2 * value - short


def keeps_slope(walk: Walk) -> bool:
    """False where the slope is carried as 0, which makes every later answer the mean."""
    return not walk.plan.knows("slope") or all(walk.carried("slope", ""))


def rounded_early(variant: Variant, facts: Mapping[str, Number], target: Target) -> Iterator[Number]:
    """The values from a step rounded one place too early, unless that left no slope or made the fit perfect."""
    for walk in variant.routes.too_early:
        rests_on_r = target.quantity != "r" and walk.plan.reaches(
            target.quantity, "r", walk.method, frozenset()
        )
        if keeps_slope(walk) and not (rests_on_r and 1 in map(abs, walk.carried("r", ""))):
            yield from walk.fork(facts).values(target.quantity)
