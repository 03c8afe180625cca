"""Each student's answers are SciPy's, on the lists that they typed."""

import pytest
from scipy import stats

from benchmarks.data_entry import simulate
from tests.support import BUILDINGS, marks_for

XS, YS = BUILDINGS["x"], BUILDINGS["y"]
LINE = ["r", "slope", "intercept", {"ask": "prediction", "at": 800}]


def calculator(xs, ys):
    fit = stats.linregress(xs, ys)
    slope, intercept = round(fit.slope, 3), round(fit.intercept, 3)
    return [f"{value:.3f}" for value in (fit.rvalue, slope, intercept, slope * 800 + intercept)]


@pytest.mark.parametrize(
    ("xs", "ys", "mistake", "words"),
    [
        (XS[:-1], YS[:-1], "row-left-out", "you left out (486, 26)"),
        ([*XS, 869], [*YS, 60], "row-entered-twice", "you entered (869, 60) twice"),
        ([689, *XS[1:]], YS, "digits-swapped", "you entered 689 for 869 in (869, 60)"),
        (XS, [*YS[:3], 25, *YS[4:]], "digits-swapped", "you entered 25 for 52 in (696, 52)"),
        (XS, [*YS[:-1], 2.6], "decimal-point-misplaced", "you entered 2.6 for 26 in (486, 26)"),
        (XS[:-1], YS[1:], "list-shifted", "your list of y values is one row out of step, from (869, 60) on"),
        (
            [*XS[:5], *XS[6:]],
            YS[:-1],
            "list-shifted",
            "your list of x values is one row out of step, from (676, 47) on",
        ),
    ],
)
def test_a_slip_is_named_and_charged_once(xs, ys, mistake, words):
    first, *later = marks_for(calculator(xs, ys), data=BUILDINGS, parts=LINE)
    assert (first.credit, first.mistake) == (0, mistake)
    assert first.feedback == f"It looks as if {words}."
    assert [(mark.credit, mark.mistake) for mark in later] == [(1, "")] * 3


def test_an_equation_alone_loses_one_half():
    _, slope, intercept, _ = calculator(XS[:-1], YS[:-1])
    (mark,) = marks_for([f"y = {slope}x + {intercept}"], data=BUILDINGS, parts=["equation"])
    assert (mark.credit, mark.mistake) == (0.5, "row-left-out")


def test_one_answer_is_enough_only_beyond_reasonable_chance():
    total = sum(x * y for x, y in zip(XS[:-1], YS[:-1], strict=True))
    assert marks_for([str(total)], data=BUILDINGS, parts=["sum-xy"])[0].mistake == "row-left-out"
    assert marks_for(calculator(XS[:-1], YS[:-1])[:1], data=BUILDINGS, parts=["r"])[0].mistake == ""


def test_a_second_error_is_still_charged_and_short_rounding_still_costs():
    typed = calculator(XS[:-1], YS[:-1])
    assert marks_for([*typed[:3], "70"], data=BUILDINGS, parts=LINE)[3].credit == 0
    short = f"{stats.linregress(XS[:-1], YS[:-1]).rvalue:.2f}"
    assert marks_for([short, *typed[1:]], data=BUILDINGS, parts=LINE)[0].credit == 0.75


def test_judgements_that_follow_from_the_slip_are_not_charged_again():
    xs, ys = XS, [*YS[:6], 410, *YS[7:]]
    assert stats.linregress(xs, ys).pvalue > 0.5
    typed = [*calculator(xs, ys)[:3], "not meaningful", "not significant", "not meaningful"]
    marks = marks_for(typed, data=BUILDINGS, parts=[*LINE, "significance", "mean-y"])
    assert [mark.verdict for mark in marks] == ["wrong"] + ["follow-through"] * 4 + ["wrong"]


def test_nobody_slips_in_a_table_that_they_were_not_shown():
    marks = marks_for(calculator(XS[:-1], YS[:-1]), data=BUILDINGS, given=["sums"], parts=LINE)
    assert not any(mark.mistake for mark in marks)


def test_simulated_slips_are_named_and_other_errors_are_not():
    tally, _ = simulate(10, "test")
    slips, others = "slips, where the line is asked", "other errors"
    assert tally[slips, "named and charged once"] >= 0.9 * tally[slips, "problems"] > 60
    assert tally[others, "given such a name"] < 0.005 * tally[others, "problems"]
