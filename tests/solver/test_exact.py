from decimal import ROUND_HALF_UP, Context, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.solver.exact import Number, Precision, fixed, in_full, sqrt
from grader.solver.formula import Formula
from grader.solver.walk import evaluate

decimals = st.decimals(-(10**6), 10**6, places=7)


@settings(derandomize=True)
@given(decimals, st.integers(0, 6))
def test_rounding_agrees_with_the_decimal_module(value, places):
    expected = value.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    assert fixed(Number(value), places) == f"{expected + 0:f}"


@settings(derandomize=True)
@given(decimals, st.integers(1, 6))
def test_significant_figures_agree_with_the_decimal_module(value, figures):
    expected = Context(figures, ROUND_HALF_UP).plus(value)
    assert Decimal(Precision(figures, figures=True).show(Number(value))) == expected


@pytest.mark.parametrize(("value", "shown"), [("2.675", "2.68"), ("-2.675", "-2.68"), ("-0.004", "0.00")])
def test_ties_round_away_from_zero(value, shown):
    assert fixed(Number(value), 2) == shown


def test_roots_are_exact_where_they_can_be():
    assert sqrt(Number(49, 900)) == Number(7, 30)
    assert fixed(sqrt(Number(2)), 35) == "1.41421356237309504880168872420969808"
    assert in_full(Number(1, 3)) == "0." + "3" * 20


@pytest.mark.parametrize(
    "text", ["9**9**9", "(((a**6)**6)**6)**6", "exp(a*a)", "log(-a)", "ln(a - a)", "(-a)**0.5"]
)
def test_a_power_or_a_logarithm_with_no_sane_value_has_none(text):
    formula = Formula(text)
    assert evaluate(formula, [(Number(50),)] * len(formula.inputs)) == []


def test_a_logarithm_or_a_root_that_is_rational_is_exact():
    assert Formula("log(1000) + 16^0.5 + 10^-2 + a^10").function(Number(2)) == Number("1031.01")


def test_a_formula_never_makes_a_float():
    assert Formula("1/3 + 0.1*a - -a^2").function(Number(2)) == Number(1, 3) + Number(1, 5) + 4


@pytest.mark.parametrize("text", ["__import__('os')", "a.b", "a[0]", "lambda: 1", "'a'", "True", "False"])
def test_a_formula_is_only_arithmetic(text):
    with pytest.raises(ValueError, match="not allowed"):
        _ = Formula(text).inputs
