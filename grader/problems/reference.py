"""The reference solver: every standard quantity of one data set, exactly."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from grader.answers.expected import Obstacle
from grader.solver.exact import Number, Precision, as_fraction, without_root_error
from grader.solver.exact_forms import exact_form
from grader.solver.facts import SUMS
from grader.solver.plan import Facts
from grader.solver.routes import KeyCarry, Rounding, Routes
from grader.solver.student_t import critical_r
from grader.solver.walk import Walk
from grader.topics.catalogue import TABLE
from grader.topics.correlation import is_significant
from grader.topics.prediction_rules import obstacle

REPORTED = (*SUMS, "mean_x", "mean_y", "sd_x", "sd_y", "r", "r_squared", "slope", "intercept")


@dataclass(frozen=True)
class Value:
    exact: Fraction  # good to over 30 digits where it involves a root
    rounded: str  # as the key would print it
    _form: Callable[[], str] = field(repr=False, compare=False)

    @property
    def exact_form(self) -> str:
        """Such as 43/42 or 7√57/57."""
        return self._form()


@dataclass(frozen=True)
class Prediction:
    at: Fraction
    value: Value  # what the line gives, meaningful or not
    obstacle: Obstacle | None


@dataclass(frozen=True)
class Residual:
    x: Fraction
    y: Fraction
    value: Value


@dataclass(frozen=True)
class Solution:
    n: int | None
    values: dict[str, Value]  # those of REPORTED that follow from what was given
    critical_r: Value | None
    significant: bool | None
    predictions: list[Prediction]
    residuals: list[Residual]

    def __getitem__(self, name: str) -> Value:
        return self.values[name]


def solve_facts(
    facts: Facts, at: Iterable[Number], precision: Precision, carry: KeyCarry, alpha: Number
) -> Solution:
    routes = Routes((facts,), Rounding(TABLE, precision))
    exact, key = routes.key("exact"), routes.key(carry)

    def value(name: str, **more: Number) -> Value:
        def of(walk: Walk) -> Number:
            return without_root_error(walk.fork(more).values(name)[0])

        return Value(
            as_fraction(of(exact)), precision.show(of(key)), partial(exact_form, exact.fork(more), name)
        )

    significant = is_significant(exact, alpha)
    critical = None if significant is None else critical_r(alpha, facts["n"])
    return Solution(
        n=int(facts["n"]) if "n" in facts else None,
        values={name: value(name) for name in REPORTED if exact.plan.knows(name)},
        critical_r=None
        if critical is None
        else Value(as_fraction(critical), Precision(3).show(critical), str),
        significant=significant,
        predictions=[
            Prediction(as_fraction(x), value("prediction", at=x), obstacle(exact, x, alpha)) for x in at
        ],
        residuals=[
            Residual(as_fraction(x), as_fraction(y), value("residual", at=x, observed=y))
            for x, y in zip(facts.get("x", ()), facts.get("y", ()), strict=True)
        ],
    )
