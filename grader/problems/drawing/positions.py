"""Choosing the values at which to predict, and the points whose residuals are asked."""

from collections.abc import Collection
from decimal import Decimal
from math import ceil, floor
from random import Random

from grader.problems.drawing.given import column_places
from grader.problems.drawing.predictors import draw_values
from grader.problems.schema.sources import Axis
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.solver.exact import Number, magnitude, power_of_ten
from grader.topics.catalogue import ASKS
from grader.topics.model.specs import ObservedSpec, PartSpec, PlacedSpec
from grader.topics.model.unfair import Unfair

MARGIN = Number(1, 12)  # of the data's range, on either side of its ends
FURTHEST = Number(3, 5)


def choose_position(
    template: Template, spec: PartSpec, numbers: GivenNumbers, used: Collection[Number], rng: Random
) -> dict[str, Number]:
    ask = ASKS[spec.ask]
    if ask.at_each_predictor:
        return draw_values(template, rng)
    if not isinstance(spec, PlacedSpec) or (ask.at is None and spec.at is None):
        return {}
    if isinstance(spec, ObservedSpec):
        at, observed = _observation(spec, numbers, used, rng)
        return {"at": at, "observed": observed}
    if isinstance(spec.at, Decimal):
        return {"at": Number(spec.at)}
    facts = numbers.sources[0]
    seen = list(numbers.columns[ask.axis])
    axis = template.axis(ask.axis)
    low, high = facts[f"{ask.axis}_min"], facts[f"{ask.axis}_max"]
    finest = power_of_ten(-column_places(axis, [low, high, *seen]))
    step = _round_step(high - low, finest)
    if spec.at == "outside" or (spec.at == "either" and rng.random() < 0.5):
        return {"at": _outside(axis, low, high, step, used, rng)}
    return {"at": _inside(low, high, step, used, seen, rng)}


def _round_step(width: Number, finest: Number) -> Number:
    """Values inside and outside the data are equally round, so that their look gives nothing away."""
    step = power_of_ten(magnitude(width / 12))
    return max(5 * step if 5 * step <= width / 12 else step, finest)


def _multiples(low: Number, high: Number, step: Number) -> list[Number]:
    return [count * step for count in range(ceil(low / step), floor(high / step) + 1)]


def _inside(
    low: Number, high: Number, step: Number, used: Collection[Number], seen: list[Number], rng: Random
) -> Number:
    margin = (high - low) * MARGIN
    within = _multiples(low + margin, high - margin, step) or [(low + high) / 2]
    unused = [value for value in within if value not in used] or within
    return rng.choice([value for value in unused if value not in seen] or unused)


def _outside(
    axis: Axis, low: Number, high: Number, step: Number, used: Collection[Number], rng: Random
) -> Number:
    near, far = 2 * MARGIN * (high - low), max(FURTHEST * (high - low), 2 * step)
    beyond = _multiples(low - far, low - near, step) + _multiples(high + near, high + far, step)
    if axis.limits:
        possible = [value for value in beyond if Number(axis.limits[0]) <= value <= Number(axis.limits[1])]
    else:
        possible = [value for value in beyond if value > 0 or low < 0]
    if not possible:
        raise Unfair("parts", "no value outside the data is within the variable's limits. Widen the limits")
    return rng.choice([value for value in possible if value not in used] or possible)


def _observation(
    spec: ObservedSpec, numbers: GivenNumbers, used: Collection[Number], rng: Random
) -> tuple[Number, Number]:
    if isinstance(spec.at, Decimal):
        at = Number(spec.at)
        return at, dict(reversed(numbers.points))[at] if spec.observed is None else Number(spec.observed)
    return rng.choice([point for point in numbers.points if point[0] not in used] or numbers.points)
