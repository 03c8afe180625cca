"""Making up points that look like real data. Floats only propose; the printed numbers are what is tested."""

from itertools import pairwise
from math import ceil, floor, sqrt
from random import Random

from grader.problems.template import Axis, Generate, Template
from grader.solver.exact import Number, power_of_ten
from grader.solver.facts import Points

DEFAULT_R = (0.75, 0.95)
WILDEST_NOISE = 2.2  # standard deviations; beyond this a point reads as an outlier


class Unfair(Exception):
    """A draw that must not be handed out. `key` is the template's key to look at, if every draw ends so."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(key, reason)
        self.key, self.reason = key, reason


class Scale:
    """The values that a variable can take, counted in steps."""

    def __init__(self, axis: Axis) -> None:
        assert axis.range is not None
        written = max(-int(end.as_tuple().exponent) for end in axis.range)
        self.step = power_of_ten(-(max(written, 0) if axis.decimals is None else axis.decimals))
        self.low = ceil(Number(axis.range[0]) / self.step)
        self.high = floor(Number(axis.range[1]) / self.step)
        self.width = int(self.high - self.low)

    def value(self, steps: float) -> Number:
        return (self.low + round(steps)) * self.step


def make_points(template: Template, n: int, rng: Random) -> Points:
    assert template.generate is not None
    x_scale, y_scale = Scale(template.x), Scale(template.y)
    xs = _spread(n, x_scale.width, rng)
    across = _standardized(xs)
    noise = _uncorrelated([_noise(rng) for _ in xs], across)
    r = _aim(template.generate, rng)
    shape = [r * x + sqrt(1 - r * r) * e for x, e in zip(across, noise, strict=True)]
    low, height = min(shape), max(shape) - min(shape)
    used = y_scale.width * rng.uniform(0.65, 0.98)
    start = rng.uniform(0, y_scale.width - used)
    ys = [start + (value - low) * used / height for value in shape]
    return tuple((x_scale.value(x), y_scale.value(y)) for x, y in zip(xs, ys, strict=True))


def _aim(generate: Generate, rng: Random) -> float:
    return rng.uniform(*map(float, generate.r or DEFAULT_R))


def _spread(n: int, width: int, rng: Random) -> list[float]:
    """Uneven, but with no great gap, and with few repeats where the scale has room."""
    gaps = [0.15 + rng.random() for _ in range(n - 1)]
    start, end = width * rng.uniform(0, 0.12), width * rng.uniform(0.88, 1)
    xs, stretch = [start], (end - start) / sum(gaps)
    for gap in gaps:
        xs.append(xs[-1] + gap * stretch)
    steps = [float(round(x)) for x in xs]
    if width >= 3 * n and n <= 30 and any(a == b for a, b in pairwise(steps)):
        raise Unfair("x", "too many x values repeat. Widen x's range or give it more decimals")
    return steps


def _noise(rng: Random) -> float:
    while abs(value := rng.gauss()) > WILDEST_NOISE:
        pass
    return value


def _standardized(values: list[float]) -> list[float]:
    mean = sum(values) / len(values)
    length = sqrt(sum((value - mean) ** 2 for value in values))
    if length < 1e-9:
        raise Unfair("x", "every x comes out the same. Widen x's range or give it more decimals")
    return [(value - mean) / length for value in values]


def _uncorrelated(values: list[float], across: list[float]) -> list[float]:
    shared = sum(value * x for value, x in zip(values, across, strict=True))
    return _standardized([value - shared * x for value, x in zip(values, across, strict=True)])
