"""Simulated students. Their arithmetic is decimal, and shares nothing with grader.solver."""

import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal, getcontext
from functools import cache

from scipy import stats

getcontext().prec = 60
METHODS = ("sums", "covariance", "summary")
COEFFICIENTS = ("slope", "intercept", "reverse_slope", "reverse_intercept")


def decimal(number):
    return Decimal(int(number.numerator)) / Decimal(int(number.denominator))


def rounded(value, precision, more=0):
    if precision is None:
        return value
    value = (
        round(value, 45) if abs(value) < 10**12 else value
    )  # an exact tie must not be lost to long division
    digits = precision.digits + more
    places = digits - 1 - value.adjusted() if precision.figures else digits
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


@cache
def critical_r(n, alpha):
    t = stats.t.isf(float(alpha) / 2, int(n) - 2)
    return t / (t * t + int(n) - 2) ** 0.5


class Student:
    """Works one part from the numbers on the page.

    `keep(name, value)` is what they write down of an intermediate result. `believed` holds values that they
    use in place of working them out.
    """

    def __init__(
        self, numbers, part, method="sums", keep=lambda name, value: value, believed=None, defined=()
    ):
        self.method, self.keep, self.defined = method, keep, dict(defined)
        self.known = {
            name: decimal(value) for name, value in (numbers.printed | numbers.variables | part.facts).items()
        }
        self.points = [(decimal(x), decimal(y)) for x, y in numbers.points] if numbers.tabled else []
        self.everything = None
        if "outlier_x" in self.known and self.points:
            self.everything = Student(numbers, replace(part, facts={}))
            self.points.remove((self.outlier_x, self.outlier_y))
        if self.points:
            xs, ys = zip(*self.points, strict=True)
            self.known |= {"n": Decimal(len(xs)), "x_min": min(xs), "x_max": max(xs)}
            self.known |= {"y_min": min(ys), "y_max": max(ys), "sum_x": sum(xs), "sum_y": sum(ys)}
            self.known |= {"sum_x2": sum(x * x for x in xs), "sum_y2": sum(y * y for y in ys)}
            self.known["sum_xy"] = sum(x * y for x, y in self.points)
        if "sum_x" not in self.known:
            self.method = "summary"
        self.given = set(self.known)
        self.known |= {name: value for name, value in (believed or {}).items() if self.everything is None}

    def __getattr__(self, name):
        """A quantity as it is carried into later steps. Raises KeyError if the page does not give enough."""
        if name not in self.known:
            self.known[name] = self.keep(name, self.work_out(name))
        return self.known[name]

    def answer(self, name):
        return self.known[name] if name in self.given else self.work_out(name)

    def work_out(self, name):
        if name in self.defined:
            text = re.sub(r"(?<![\w.])\d+\.?\d*", r"Decimal('\g<0>')", self.defined[name].replace("^", "**"))
            return eval(text, {"Decimal": Decimal, "sqrt": Decimal.sqrt}, _Names(self))
        return WORKING[name.removesuffix("_rest")](self)

    def squares(self, slope, intercept, size=lambda residual: residual**2):
        if not self.points:
            raise KeyError("points")
        return sum(size(y - slope * x - intercept) for x, y in self.points)

    def scatter(self):
        if self.method != "summary" and self.points:
            return (self.sse / (self.n - 2)).sqrt()
        return self.sd_y * ((1 - self.r**2) * (self.n - 1) / (self.n - 2)).sqrt()

    def leverage(self):
        return 1 / self.n + (self.at - self.mean_x) ** 2 / (self.n - 1) / self.sd_x**2

    def spread(self, u, v):
        product = "sum_xy" if u != v else f"sum_{u}2"
        return self.n * getattr(self, product) - getattr(self, f"sum_{u}") * getattr(self, f"sum_{v}")

    def line_slope(self, u, v):
        if self.method == "sums":
            return self.spread("x", "y") / self.spread(u, u)
        if self.method == "covariance":
            return self.covariance / getattr(self, f"var_{u}")
        return self.r * getattr(self, f"sd_{v}") / getattr(self, f"sd_{u}")

    def correlation(self):
        if "r_squared" in self.given:
            return self.r_squared.sqrt().copy_sign(self.slope)
        return self.spread("x", "y") / (self.spread("x", "x") * self.spread("y", "y")).sqrt()

    def obstacle(self, spec, axis):
        """Why the course's rules forbid the line's prediction, if they do."""
        low, high = self.known.get(f"{axis}_min"), self.known.get(f"{axis}_max")
        if low is not None and not low <= self.at <= high and spec.when_outside != "predict":
            return "outside"
        return "weak" if self.is_weak(spec) else None

    def is_weak(self, spec):
        try:
            return spec.when_not_significant != "predict" and abs(self.r) <= critical_r(self.n, spec.alpha)
        except KeyError:
            return False

    def through_ends(self):
        if not self.points:
            raise KeyError("points")
        (x1, y1), (x2, y2) = min(self.points), max(self.points)
        return (y2 - y1) / (x2 - x1), y1 - (y2 - y1) / (x2 - x1) * x1


class _Names(dict):
    def __init__(self, student):
        self.student = student

    def __missing__(self, name):
        if name in ("Decimal", "sqrt", "abs"):
            raise KeyError(name)
        return getattr(self.student, name)


def _z(student):
    return Decimal(stats.norm.isf(float(1 - student.confidence) / 2))


def _interval_mistakes(centre, error, sign):
    return {
        "z-for-t": lambda s: getattr(s, centre) + sign * _z(s) * getattr(s, error),
        "margin-without-t": lambda s: getattr(s, centre) + sign * getattr(s, error),
    }


WORKING = {
    "mean_x": lambda s: s.sum_x / s.n,
    "mean_y": lambda s: s.sum_y / s.n,
    "var_x": lambda s: s.spread("x", "x") / s.n / (s.n - 1),
    "var_y": lambda s: s.spread("y", "y") / s.n / (s.n - 1),
    "covariance": lambda s: s.spread("x", "y") / s.n / (s.n - 1),
    "sd_x": lambda s: s.work_out("var_x").sqrt(),
    "sd_y": lambda s: s.work_out("var_y").sqrt(),
    "r": Student.correlation,
    "r_squared": lambda s: s.r**2,
    "slope": lambda s: s.line_slope("x", "y"),
    "intercept": lambda s: s.mean_y - s.slope * s.mean_x,
    "prediction": lambda s: s.intercept + s.slope * s.at,
    "residual": lambda s: s.observed - s.prediction,
    "reverse_slope": lambda s: s.line_slope("y", "x"),
    "reverse_intercept": lambda s: s.mean_x - s.reverse_slope * s.mean_y,
    "reverse_prediction": lambda s: s.reverse_intercept + s.reverse_slope * s.at,
    "estimate": lambda s: s.drawn_intercept + s.drawn_slope * s.at,
    "sse": lambda s: s.squares(s.slope, s.intercept),
    "sse_1": lambda s: s.squares(s.slope_1, s.intercept_1),
    "sse_2": lambda s: s.squares(s.slope_2, s.intercept_2),
    "residual_sd": Student.scatter,
    "se_slope": lambda s: s.residual_sd / s.sd_x / (s.n - 1).sqrt(),
    "t": lambda s: s.slope / s.se_slope,
    "p_value": lambda s: Decimal(2 * stats.t.sf(abs(float(s.t)), int(s.n) - 2)),
    "slope_margin": lambda s: s.t_table * s.se_slope,
    "slope_low": lambda s: s.slope - s.slope_margin,
    "slope_high": lambda s: s.slope + s.slope_margin,
    "se_prediction": lambda s: s.residual_sd * (1 + s.leverage()).sqrt(),
    "prediction_margin": lambda s: s.t_table * s.se_prediction,
    "prediction_low": lambda s: s.prediction - s.prediction_margin,
    "prediction_high": lambda s: s.prediction + s.prediction_margin,
}

# For each quantity, the mistakes that can be made in its own step.
MISTAKES = {
    "sum_xy": {"product-of-sums": lambda s: s.sum_x * s.sum_y},
    "sum_x2": {"square-of-sum": lambda s: s.sum_x**2},
    "sum_y2": {"square-of-sum": lambda s: s.sum_y**2},
    "mean_x": {"sums-for-means": lambda s: s.sum_x, "mean-over-n-minus-1": lambda s: s.sum_x / (s.n - 1)},
    "mean_y": {"sums-for-means": lambda s: s.sum_y, "mean-over-n-minus-1": lambda s: s.sum_y / (s.n - 1)},
    "sd_x": {
        "population-sd": lambda s: (s.var_x * (s.n - 1) / s.n).sqrt(),
        "variance-for-sd": lambda s: s.var_x,
    },
    "sd_y": {
        "population-sd": lambda s: (s.var_y * (s.n - 1) / s.n).sqrt(),
        "variance-for-sd": lambda s: s.var_y,
    },
    "r": {"lost-sign": lambda s: -s.r, "r-squared-for-r": lambda s: s.r_squared},
    "r_squared": {"r-for-r-squared": lambda s: s.r},
    "slope": {
        "swapped-xy": lambda s: s.reverse_slope,
        "swapped-coefficients": lambda s: s.intercept,
        "end-points": lambda s: s.through_ends()[0],
        "r-as-slope": lambda s: s.r,
        "r-squared-as-slope": lambda s: s.r_squared,
        "square-of-sum": lambda s: s.spread("x", "y") / ((s.n - 1) * s.sum_x**2),
        "n-left-out": lambda s: (s.sum_xy - s.sum_x * s.sum_y) / (s.sum_x2 - s.sum_x**2),
        "slope-upside-down": lambda s: s.spread("x", "x") / s.spread("x", "y"),
        "r-left-out": lambda s: s.sd_y / s.sd_x,
        "lost-sign": lambda s: -s.slope,
    },
    "intercept": {
        "swapped-xy": lambda s: s.reverse_intercept,
        "swapped-coefficients": lambda s: s.slope,
        "end-points": lambda s: s.through_ends()[1],
        "lost-sign": lambda s: -s.intercept,
        "intercept-added": lambda s: s.mean_y + s.slope * s.mean_x,
        "swapped-means": lambda s: s.mean_x - s.slope * s.mean_y,
        "sums-for-means": lambda s: s.sum_y - s.slope * s.sum_x,
    },
    "prediction": {
        "intercept-left-out": lambda s: s.slope * s.at,
        "swapped-coefficients": lambda s: s.intercept * s.at + s.slope,
    },
    "residual": {
        "residual-reversed": lambda s: s.prediction - s.observed,
        "prediction-for-residual": lambda s: s.prediction,
    },
    "reverse_prediction": {"line-backwards": lambda s: (s.at - s.intercept) / s.slope},
    "reverse_slope": {"line-backwards": lambda s: 1 / s.slope},
    "reverse_intercept": {"line-backwards": lambda s: -s.intercept / s.slope},
    "sse": {"residuals-not-squared": lambda s: s.squares(s.slope, s.intercept, abs)},
    "sse_1": {"residuals-not-squared": lambda s: s.squares(s.slope_1, s.intercept_1, abs)},
    "sse_2": {"residuals-not-squared": lambda s: s.squares(s.slope_2, s.intercept_2, abs)},
    "slope_rest": {"outlier-left-in": lambda s: s.everything.slope},
    "r_rest": {"outlier-left-in": lambda s: s.everything.r},
    "t": {"t-upside-down": lambda s: s.se_slope / s.slope, "lost-sign": lambda s: -s.t},
    "p_value": {"one-tail": lambda s: s.p_value / 2},
    "slope_low": _interval_mistakes("slope", "se_slope", -1),
    "slope_high": _interval_mistakes("slope", "se_slope", 1),
    "prediction_low": _interval_mistakes("prediction", "se_prediction", -1),
    "prediction_high": {
        "interval-for-mean": lambda s: s.prediction + s.t_table * s.residual_sd * s.leverage().sqrt()
    },
}
