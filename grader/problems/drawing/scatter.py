"""Making up points that look like real data. Floats only propose; the printed numbers are what is tested."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import ceil, e, floor, log, sqrt
from random import Random

from grader.problems.schema.sources import Axis, Generate, Shape
from grader.problems.schema.template import Template
from grader.solver.columns import Points
from grader.solver.exact import Number, power_of_ten, setting
from grader.solver.student_t import critical_r
from grader.topics.model.unfair import Unfair
from grader.topics.transformations import MODELS

WILDEST_NOISE = 2.2  # standard deviations; beyond this a point reads as an outlier
LOG_SCALE_PLACES = 6
CLEARANCE = 0.025  # between the r aimed for and its critical value


@dataclass(frozen=True)
class Intent:
    """What is settled once for a variant, so that redrawing does not favour the easier cases."""

    shape: Shape
    significant: bool | None

    @classmethod
    def of(cls, generate: Generate, rng: Random) -> "Intent":
        toss = rng.random() < 0.5
        wanted = {"true": True, "false": False, "either": toss, None: None}
        return cls(rng.choice(generate.shape), wanted[generate.significant])

    def logs(self, template: Template) -> tuple[str, str]:
        """The logarithms of x and y that straighten the data, in the form of `Template.logs`."""
        if self.shape not in MODELS:
            return template.logs
        x, y = (kind and template.logarithm for kind in MODELS[self.shape])
        return x, y


class Scale:
    """The values that a variable can take, counted in steps."""

    def __init__(self, axis: Axis) -> None:
        assert axis.range is not None
        written = max(-int(end.as_tuple().exponent) for end in axis.range)
        self.step = power_of_ten(-(max(written, 0) if axis.decimals is None else axis.decimals))
        if axis.step:
            self.step = setting(axis.step)
        self.low = ceil(setting(axis.range[0]) / self.step)
        self.high = floor(setting(axis.range[1]) / self.step)
        self.width = int(self.high - self.low)

    def value(self, steps: float) -> Number:
        return (self.low + round(steps)) * self.step


class Straightened:
    """A variable's scale on which the data is straight: its own, or a fine one of its logarithms."""

    def __init__(self, axis: Axis, logarithm: str) -> None:
        assert axis.range is not None
        self._measured = self.scale = Scale(axis)
        self._base = {"log": 10, "ln": e}.get(logarithm)
        if self._base:
            ends = [f"{log(end, self._base):.{LOG_SCALE_PLACES}f}" for end in axis.range]
            self.scale = Scale(Axis.model_validate({"range": ends}))

    def from_measured(self, steps: float) -> float:
        if not self._base:
            return steps
        return log(self._measured.value(steps), self._base) / float(self.scale.step) - int(self.scale.low)

    def measured(self, steps: float) -> Number:
        if not self._base:
            return self.scale.value(steps)
        value = self._base ** float(self.scale.value(steps))
        return self._measured.value(value / float(self._measured.step) - int(self._measured.low))


def make_points(template: Template, n: int, intent: Intent, rng: Random) -> Points:
    generate = template.generate
    assert generate is not None
    if population := generate.population:
        rows = rng.sample(range(len(population.x)), n)
        points = sorted((Number(population.x[row]), Number(population.y[row])) for row in rows)
    else:
        x_scale = Scale(template.x)
        steps = (
            _even(n, x_scale.width, rng)
            if generate.spacing == "even"
            else _uneven(n, x_scale.width, intent, rng)
        )
        ys = _ys(template, generate, steps, intent, rng)
        points = list(zip(map(x_scale.value, steps), ys, strict=True))
    return tuple(rng.sample(points, n) if generate.order == "random" else points)


def _ys(
    template: Template, generate: Generate, steps: list[float], intent: Intent, rng: Random
) -> list[Number]:
    """A value of y for each x, where `steps` places each x on its scale."""
    n, (log_x, log_y) = len(steps), intent.logs(template)
    x_axis, y_axis = Straightened(template.x, log_x), Straightened(template.y, log_y)
    xs = list(map(x_axis.from_measured, steps))
    r = _aim(generate, intent, float(critical_r(Number(template.two_tailed_alpha), Number(n))), rng)
    across = _standardized(xs)
    noise = _uncorrelated(_departures(across, intent.shape, generate.bend, rng), across)
    shape = [r * x + sqrt(1 - r * r) * error for x, error in zip(across, noise, strict=True)]
    # How far y moves along the line for each step of x, before it is stretched to its range.
    rate = r * (across[-1] - across[0]) / (xs[-1] - xs[0])
    mean_x = sum(xs) / n + int(x_axis.scale.low)
    return list(map(y_axis.measured, _placed(shape, rate, mean_x, generate, x_axis.scale, y_axis.scale, rng)))


def _aim(generate: Generate, intent: Intent, critical: float, rng: Random) -> float:
    low, high = (0.75, 0.95) if generate.significant in (None, "true") else (0.05, 0.95)
    if generate.r:
        low, high = map(float, generate.r)
    elif generate.slope and generate.slope[0] + generate.slope[1] < 0:
        low, high = -high, -low
    weak, strong = critical - CLEARANCE, critical + CLEARANCE
    zones = {None: [(-1.0, 1.0)], True: [(-1.0, -strong), (strong, 1.0)], False: [(-weak, weak)]}
    overlaps = [(max(low, start), min(high, end)) for start, end in zones[intent.significant]]
    spans = [(start, end) for start, end in overlaps if start < end]
    if not spans:
        wanted = "significant" if intent.significant else "not significant"
        reason = f"no r in the range is plainly {wanted} for this n. Change the range or n"
        raise Unfair(("generate", "significant"), reason)
    return rng.uniform(*rng.choice(spans))


def _even(n: int, width: int, rng: Random) -> list[float]:
    if n - 1 > width:
        raise Unfair(
            ("generate", "n"), "x's range has too few steps for that many evenly spaced points. Widen it"
        )
    start = rng.randint(0, width - n + 1)
    return [float(start + step) for step in range(n)]


def _uneven(n: int, width: int, intent: Intent, rng: Random) -> list[float]:
    """Steps along x's scale, unevenly spaced with no great gap, and with few repeats where there is room."""
    gaps = [0.15 + rng.random() for _ in range(n - 1)]
    if intent.shape in ("influential", "leverage"):
        gaps[-1] = sum(gaps[:-1]) * rng.uniform(0.7, 1)
    start, end = width * rng.uniform(0, 0.12), width * rng.uniform(0.88, 1)
    stretch = (end - start) / sum(gaps)
    steps = [float(round(start + way * stretch)) for way in accumulate(gaps, initial=0.0)]
    if width >= 6 * n and n <= 30 and any(a == b for a, b in pairwise(steps)):
        raise Unfair("x", "too many x values repeat. Widen x's range or give it more decimals")
    return steps


def _departures(across: list[float], shape: Shape, bend: str | None, rng: Random) -> list[float]:
    """How the points leave the line."""
    n, noise = len(across), [_noise(rng) for _ in across]
    sign = {"up": 1, "down": -1, None: rng.choice((1, -1))}[bend]
    if shape == "curved":
        curve = _uncorrelated([x * x for x in across], across)
        return [sign * c + 0.3 * error for c, error in zip(curve, _standardized(noise), strict=True)]
    if shape == "fan":
        sides = [side for _ in range(0, n, 2) for side in rng.sample((1, -1), 2)]
        shares = [(x - across[0]) / (across[-1] - across[0]) for x in across]
        return [
            side * (0.3 + abs(error)) * (0.08 + s**1.5)
            for side, error, s in zip(sides, noise, shares, strict=False)
        ]
    if shape == "skewed":
        # Each half of the plot has the whole of an exponential distribution, so that there is no fan.
        halves = [rng.sample(range(start, n, 2), len(range(start, n, 2))) for start in (0, 1)]
        return [-sign * log(1 - (rank + 0.5) / (n + 0.5)) for half in halves for rank in half]
    if shape == "leverage":
        noise[-1] = 0
    if shape == "outlier":
        noise[rng.randrange(n // 3, n - n // 3)] = sign * rng.uniform(2.4, 3.4) * sqrt(n)
    if shape == "influential":
        noise[-1] = sign * rng.uniform(4, 7) * sqrt(n)
    return noise


def _placed(
    shape: list[float], rate: float, mean_x: float, generate: Generate, x: Scale, y: Scale, rng: Random
) -> list[float]:
    """The shape, stretched and moved to fill y's range and to meet the ranges on slope and intercept."""
    low, height = min(shape), max(shape) - min(shape)
    stretch = y.width * rng.uniform(0.65, 0.98) / height
    if generate.slope:
        stretch = rng.uniform(*map(float, generate.slope)) * float(x.step / y.step) / (rate or 1e-9)
        if not 0 < stretch * height <= y.width:
            reason = "no such slope fits y's range with this r. Give both one sign, or widen y's range"
            raise Unfair(("generate", "slope"), reason)
    least, most = -low * stretch, y.width - (low + height) * stretch  # where the mean of y may lie
    if generate.intercept:
        ends = [
            float(end) / float(y.step) - int(y.low) + stretch * rate * mean_x for end in generate.intercept
        ]
        least, most = max(least, ends[0]), min(most, ends[1])
        if least > most:
            raise Unfair(
                ("generate", "intercept"), "no line with such an intercept fits y's range. Widen either"
            )
    mean = rng.uniform(least, most)
    return [mean + value * stretch for value in shape]


def _noise(rng: Random) -> float:
    while abs(value := rng.gauss()) > WILDEST_NOISE:
        pass
    return value


def _standardized(values: list[float]) -> list[float]:
    mean = sum(values) / len(values)
    length = sqrt(sum((value - mean) ** 2 for value in values))
    if length < 1e-9:
        raise Unfair("x", "too few different x values come out. Widen x's range or give it more decimals")
    return [(value - mean) / length for value in values]


def _uncorrelated(values: list[float], across: list[float]) -> list[float]:
    shared = sum(value * x for value, x in zip(values, across, strict=True))
    return _standardized([value - shared * x for value, x in zip(values, across, strict=True)])
