"""One student at work on one part."""

import re
from dataclasses import replace
from decimal import Decimal

from benchmarks.students.arithmetic import LOGARITHMS, POWERS, critical_r, decimal
from benchmarks.students.working import WORKING

METHODS = ("sums", "covariance", "summary", "sxy")
COEFFICIENTS = ("slope", "intercept", "reverse_slope", "reverse_intercept")
_LOGGED = {None: "", "log-x": "x", "log-y": "y", "log-both": "xy"}
_TERMS = {
    "n": lambda x, y: Decimal(1),
    "sum_x": lambda x, y: x,
    "sum_y": lambda x, y: y,
    "sum_xy": lambda x, y: x * y,
    "sum_x2": lambda x, y: x * x,
    "sum_y2": lambda x, y: y * y,
}
_FUNCTIONS = {
    "Decimal": Decimal,
    "abs": abs,
    "sqrt": Decimal.sqrt,
    "log": Decimal.log10,
    "ln": Decimal.ln,
    "exp": Decimal.exp,
}


class Student:
    """Works one part from the numbers on the page.

    `keep(name, value)` is what they write down of an intermediate result. `believed` holds values that they
    use in place of working them out. Where there are two usual ways to a result, `method` picks one.
    One who `refits` enters the table into a calculator, although its equation is printed.
    """

    def __init__(
        self,
        template,
        variant,
        part,
        method="sums",
        keep=lambda name, value: value,
        believed=None,
        refits=False,
    ):
        numbers = variant.numbers
        self.page, self.spec = (template, variant, part), template.parts[part.index]
        self.method, self.keep, self.defined = method, keep, dict(variant.definitions)
        self.logged, self.base = _LOGGED[template.transform], template.log
        printed = ({} if refits and numbers.tabled else numbers.printed) | numbers.variables | part.facts
        self.known = {name: decimal(value) for name, value in printed.items()}
        self.measured = [(decimal(x), decimal(y)) for x, y in numbers.points] if numbers.tabled else []
        self.points = [(self.as_fitted("x", x), self.as_fitted("y", y)) for x, y in self.measured]
        self.unchanged = None  # the same student, before a point is removed or added
        if self.points:
            self._add_up()
        if "outlier_x" in self.known and self.points:
            self._change(self.outlier_x, self.outlier_y, -1)
        if "added_x" in self.known:
            self._change(self.added_x, self.added_y, 1)
        self.decodes_slope_first = method in ("sums", "sxy")
        if "sxx" in self.known:
            self.method = "sxy"
        elif "sum_x" not in self.known and "sd_x" in self.known:
            self.method = "summary"
        self.given = set(self.known)
        if self.unchanged is None:
            self.known |= believed or {}

    def _add_up(self):
        for letter, column in zip("xy", zip(*self.measured, strict=True), strict=True):
            self.known |= {f"{letter}_min": min(column), f"{letter}_max": max(column)}
        for name, term in _TERMS.items():
            total = sum(term(x, y) for x, y in self.points)
            self.known[name] = self.keep("sum of logarithms", total) if self.logged else total

    def _change(self, x, y, sign):
        template, variant, part = self.page
        self.unchanged = Student(template, variant, replace(part, facts={}))
        for name in _TERMS.keys() & self.known.keys():
            self.known[name] += sign * _TERMS[name](x, y)

    def __getattr__(self, name):
        """A quantity as it is carried into later steps. Raises KeyError if the page does not give enough."""
        if name not in self.known:
            self.known[name] = self.keep(name, self.work_out(name))
        return self.known[name]

    def answer(self, name):
        return self.known[name] if name in self.given else self.work_out(name)

    def work_out(self, name):
        if name in self.defined:
            return self.evaluate(self.defined[name])
        return WORKING[name.removesuffix("_rest").removesuffix("_more")](self)

    def evaluate(self, formula):
        text = re.sub(r"(?<![\w.])\d+\.?\d*", r"Decimal('\g<0>')", formula.replace("^", "**"))
        return eval(text, dict(_FUNCTIONS), _Names(self))

    def as_fitted(self, letter, value):
        """The value, or its logarithm as they write it."""
        return self.keep("logarithm", LOGARITHMS[self.base](value)) if letter in self.logged else value

    def undo_log(self, value):
        return POWERS[self.base](value)

    def with_transform(self, **keys):
        """A student who takes other logarithms than the page asks for, or none."""
        template, variant, part = self.page
        if not (self.logged and self.points) or "slope" in self.given:
            raise KeyError("logarithms")
        return Student(template.model_copy(update=keys), variant, part)

    @property
    def tail_area(self):
        return self.spec.alpha / 2 if self.spec.tail == "both" else self.spec.alpha

    def obstacle(self, axis):
        """Why the course's rules forbid the line's prediction, if they do."""
        low, high = self.known.get(f"{axis}_min"), self.known.get(f"{axis}_max")
        if low is not None and not low <= self.at <= high and self.spec.when_outside != "predict":
            return "outside"
        return "weak" if self.is_weak() else None

    def is_weak(self):
        if self.spec.when_not_significant == "predict":
            return False
        try:
            return abs(self.r) <= critical_r(self.tail_area, self.n)
        except KeyError:
            return False


class _Names(dict):
    def __init__(self, student):
        self.student = student

    def __missing__(self, name):
        if name in _FUNCTIONS:
            raise KeyError(name)
        return getattr(self.student, name)
