"""The reference solver: every standard quantity of one data set, exactly."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from grader.solver.exact import Number, Precision, as_fraction, settle
from grader.solver.facts import SUMS, Obstacle, is_outside, is_significant
from grader.solver.plan import Facts
from grader.solver.routes import KeyCarry, Rounding, Routes
from grader.solver.student_t import critical_r
from grader.solver.walk import Walk

REPORTED = (*SUMS, "mean_x", "mean_y", "sd_x", "sd_y", "r", "r_squared", "slope", "intercept")


@dataclass(frozen=True)
class Value:
    exact: Fraction  # good to over 30 digits where it involves a root
    rounded: str  # as the key would print it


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
    routes = Routes((facts,), Rounding(precision))
    exact, key = routes.key("exact"), routes.key(carry)

    def value(name: str, **more: Number) -> Value:
        def of(walk: Walk) -> Number:
            return settle(walk.fork(more).values(name)[0])

        return Value(as_fraction(of(exact)), precision.show(of(key)))

    significant = is_significant(exact, alpha)
    critical = None if significant is None else critical_r(alpha, facts["n"])
    weak: Obstacle | None = "not-significant" if significant is False else None
    return Solution(
        n=int(facts["n"]) if "n" in facts else None,
        values={name: value(name) for name in REPORTED if exact.plan.knows(name)},
        critical_r=None if critical is None else Value(as_fraction(critical), Precision(3).show(critical)),
        significant=significant,
        predictions=[
            Prediction(as_fraction(x), value("prediction", at=x), "outside" if is_outside(facts, x) else weak)
            for x in at
        ],
        residuals=[
            Residual(as_fraction(x), as_fraction(y), value("residual", at=x, observed=y))
            for x, y in facts.get("points", ())
        ],
    )
