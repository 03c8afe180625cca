import re
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

import grader
from grader.solver.exact import Number
from grader.solver.student_t import critical_r, two_tails
from tests.support import BUILDINGS, COASTERS, refusal, shared_cases

numbers = st.decimals(-500, 500, places=2)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(numbers, numbers), min_size=3, max_size=25))
def test_agrees_with_scipy(points):
    xs, ys = np.array(points, dtype=float).T
    assume(len(set(xs)) > 1 and len(set(ys)) > 1)
    fit, solved = stats.linregress(xs, ys), grader.solve(points, at=[points[0][0]])
    expected = {
        "slope": fit.slope,
        "intercept": fit.intercept,
        "r": fit.rvalue,
        "r_squared": fit.rvalue**2,
        "mean_x": xs.mean(),
        "mean_y": ys.mean(),
        "sd_x": xs.std(ddof=1),
        "sd_y": ys.std(ddof=1),
        "sum_xy": xs @ ys,
        "sum_y2": ys @ ys,
    }
    assert {name: float(solved[name].exact) for name in expected} == pytest.approx(expected, abs=1e-6)
    fitted = fit.intercept + fit.slope * xs
    assert [float(r.value.exact) for r in solved.residuals] == pytest.approx(ys - fitted, abs=1e-6)
    assert float(solved.predictions[0].value.exact) == pytest.approx(fitted[0], abs=1e-6)
    assert solved.significant == (fit.pvalue < 0.05)


@pytest.mark.parametrize("n", [3, 4, 9, 30, 501, 600, 100_000])
@pytest.mark.parametrize("alpha", ["0.1", "0.05", "0.001"])
def test_critical_values_agree_with_scipy(n, alpha):
    t = stats.t.isf(float(alpha) / 2, n - 2)
    assert float(critical_r(Number(alpha), Number(n))) == pytest.approx(t / (t * t + n - 2) ** 0.5, rel=1e-10)
    assert float(two_tails(Number(7), Number(n))) == pytest.approx(2 * stats.t.sf(7, n), rel=1e-10)


def test_agrees_with_the_published_cases():
    for case in shared_cases("published.json"):
        source = dict(case["template"])
        if data := source.pop("data", None):
            source["data"] = zip(data["x"], data["y"], strict=True)
        solved = grader.solve(**source)
        for name, exact in case["exact"].items():
            assert abs(solved[name].exact / Fraction(exact) - 1) < Fraction(1, 10**18), (case["id"], name)


def test_the_buildings_lesson():
    solved = grader.solve(zip(*BUILDINGS.values(), strict=True), at=[800, 400, 486])
    assert solved["slope"].exact == Fraction(80496, 1236722)
    assert solved.equation == "y = 0.065x + 0.465"
    assert solved.predictions[0].value.rounded == "52.465"
    assert [p.obstacle for p in solved.predictions] == [None, "outside", None]


def test_a_test_that_cannot_be_made_is_not_applied():
    solved = grader.solve(summary=COASTERS, at=[9000])
    assert (solved.significant, solved.predictions[0].obstacle) == (None, None)


def test_outside_is_tested_before_significance():
    solved = grader.solve([(1, 5), (2, 1), (3, 6), (4, 3)], at=[2, 9])
    assert [p.obstacle for p in solved.predictions] == ["not-significant", "outside"]


def test_a_tie_that_passes_through_a_root_is_still_a_tie():
    sums = {"n": 4, "x": 0, "y": 0, "xy": 1, "x2": 2, "y2": 4}  # r² is 1/8
    assert grader.solve(sums=sums, places=2)["r_squared"].rounded == "0.13"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"data": [(1, 2), (2, 3)]}, "at least 3 points"),
        ({"data": [(1, 2), (1, 3), (1, 4)]}, "every x is the same"),
        ({"data": [(1, 2), (2, 2), (3, 2)]}, "every y is the same"),
        ({"sums": {"n": 5, "x": 50, "y": 9, "xy": 90, "x2": 400}}, "no data has these sums"),
        ({"sums": {"n": 5, "x": 0, "y": 0, "xy": 11, "x2": 10, "y2": 10}}, "outside -1 to 1"),
        ({"summary": COASTERS | {"r": 1.2}}, "less than or equal to 1"),
    ],
)
def test_impossible_numbers_are_refused(source, cause):
    assert cause in refusal(grader.solve, **source)


def test_exact_forms():
    solved = grader.solve([(1, 2), (2, 3), (4, 6), (7, 8)], at=[5])
    # By hand: Sxy = 21.5, Sxx = 21 and Syy = 22.75, so r = 21.5/√477.75 = 43/√1911 = 43√39/273.
    assert solved["slope"].exact_form == "43/42"
    assert solved["r"].exact_form == "43√39/273"
    assert solved["r_squared"].exact_form == "1849/1911"
    assert solved["sd_x"].exact_form == "√7"
    assert solved.predictions[0].value.exact_form == "44/7"
    assert solved.as_json()["slope"] == {
        "exact": "1.0238095238095238095",
        "exact_form": "43/42",
        "rounded": "1.024",
    }


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.lists(st.tuples(numbers, numbers), min_size=3, max_size=12))
def test_an_exact_form_has_the_value_beside_it(points):
    assume(all(len(set(column)) > 1 for column in zip(*points, strict=True)))
    for value in grader.solve(points).values.values():
        form = re.sub(r"(\d*)√(\d+)", lambda root: f"{root[1] or 1}*sqrt({root[2]})", value.exact_form)
        assert float(sympy.sympify(form)) == pytest.approx(float(value.exact))


@pytest.mark.parametrize(
    "source", [{"data": list(zip(*BUILDINGS.values(), strict=True))}, {"summary": COASTERS}]
)
def test_the_steps_end_in_the_solver_s_answers(source):
    solved = grader.solve(**source, at=[800], steps=True)
    answers = [line.removeprefix("  Answer: ") for line in solved.steps if line.startswith("  Answer")]
    assert answers[-4:-2] == [solved["slope"].rounded, solved["intercept"].rounded]
    assert answers[-1] == solved.predictions[0].value.rounded
    assert grader.solve(**source).steps == []
