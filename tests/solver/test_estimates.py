"""The floats that screen for slips in entering data, against NumPy."""

import numpy as np
import pytest

from grader.problems.drawing.draw import draw
from grader.solver.estimates import estimators
from tests.support import BUILDINGS, template_of

X, Y = np.array(BUILDINGS["x"], float), np.array(BUILDINGS["y"], float)
SLOPE, INTERCEPT = np.polyfit(X, Y, 1)
TOTALS = (len(X), X.sum(), Y.sum(), X @ Y, X @ X, Y @ Y)


def estimates(part):
    variant = draw(template_of(data=BUILDINGS, parts=[part]), "").variant
    (asked,) = variant.parts
    walk = variant.routes.key("exact").fork(asked.facts)
    found = estimators(walk.plan, variant.routes.rounding, asked.targets[0].quantity)
    return [each.on_each([TOTALS], [float(walk.facts[name]) for name in each.constants])[0] for each in found]


def own(formula):
    return {"ask": "number", "text": "?", "formula": formula}


@pytest.mark.parametrize(
    ("part", "right"),
    [
        ("slope", SLOPE),
        ("r", np.corrcoef(X, Y)[0, 1]),
        ("sse", ((Y - SLOPE * X - INTERCEPT) ** 2).sum()),
        ({"ask": "prediction", "at": 800}, SLOPE * 800 + INTERCEPT),
        (own("total((x - mean_x) * (2*y + 3) / 4 - y^2)"), ((X - X.mean()) * (2 * Y + 3) / 4 - Y**2).sum()),
    ],
)
def test_the_first_estimate_is_the_unrounded_value(part, right):
    assert estimates(part)[0] == pytest.approx(right)


def test_a_rounded_equation_has_an_estimate_of_its_own():
    rounded = round(SLOPE, 3) * 800 + round(INTERCEPT, 3)
    assert pytest.approx(rounded) in estimates({"ask": "prediction", "at": 800})


@pytest.mark.parametrize("term", ["x^3", "x * x * y", "y / x", "sqrt(x)", "abs(x - 700)"])
def test_what_the_five_sums_cannot_give_has_no_estimate(term):
    assert estimates(own(f"total({term})")) == []
