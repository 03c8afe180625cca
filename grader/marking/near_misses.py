"""The values that a slip in rounding gives. The checker and the LMS exports both use them."""

from collections.abc import Iterator, Mapping

from grader.answers.windows import Window
from grader.problems.variant import Target, Variant
from grader.solver.exact import HALF, Number, magnitude, round_to

FEWEST_FIGURES = 2
GUESSABLE = Number(1, 4)  # of the standard deviation of y


def one_unit_out(target: Target) -> Iterator[tuple[Number, Number]]:
    """Around each valid value as written, out to whatever rounds to its neighbours."""
    for value in target.valid.rounded(target.precision):
        reach = target.precision.unit(min(value, target.exact, key=abs)) * (1 + HALF)
        yield value - reach, value + reach


def too_wide(variant: Variant, target: Target) -> Number | None:
    """The width from which a span of predictions is one that a guess could land in, as with calendar years."""
    exact = variant.routes.key("exact")
    if target.quantity not in ("prediction", "residual") or not exact.plan.knows("sd_y"):
        return None
    spread: Number = exact.values("sd_y")[0]
    return spread * GUESSABLE


def between(variant: Variant, target: Target, window: Window) -> Iterator[tuple[Number, Number]]:
    """What mixing precisions can give: everything between the valid values, or where those are far apart, near each."""
    low, high = target.bounds
    widest = too_wide(variant, target) if high - low > 20 * target.precision.unit(high) else None
    if widest is None or high - low < 3 * widest:
        yield window.around(low, high)
    else:
        yield from (window.around(least - widest / 10, most + widest / 10) for least, most, _ in target.valid)


def rounded_short(target: Target, places: int) -> set[Number]:
    """The valid values, rightly rounded to fewer places than asked, where that keeps two figures."""
    ends = (end for low, high, _ in target.valid for end in (low, high))
    found = {round_to(end, places) for end in ends if places < target.precision.places(end)}
    return {value for value in found if value and places >= FEWEST_FIGURES - 1 - magnitude(value)}


def short_places(target: Target) -> range:
    """A whole number may have been rounded to tens or hundreds."""
    return range(
        FEWEST_FIGURES - 2 - magnitude(max(map(abs, target.bounds))),
        target.precision.places(target.exact) + 1,
    )


def rounded_early(variant: Variant, facts: Mapping[str, Number], target: Target) -> Iterator[Number]:
    """From a step rounded one place too early, unless that left no slope at all."""
    for walk in variant.routes.too_early:
        if not walk.plan.knows("slope") or all(walk.carried("slope", "")):
            yield from walk.fork(facts).values(target.quantity)


def rounding_spans(
    variant: Variant, facts: Mapping[str, Number], target: Target, window: Window
) -> Iterator[tuple[Number, Number]]:
    """Everything that earns the credit for rounding, unless an earlier verdict applies."""
    if target.slack:
        return
    yield from one_unit_out(target)
    yield from between(variant, target, window)
    yield from (window.around(value, value) for value in rounded_early(variant, facts, target))
    yield from ((value, value) for places in short_places(target) for value in rounded_short(target, places))
