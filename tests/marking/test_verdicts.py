"""Worked by hand on the buildings: slope 0.065088, intercept 0.465, means 684.222 and 45."""

import pytest

from grader.topics.catalogue import MISTAKES
from tests.support import BUILDINGS, COASTERS, marks_for

LINE = ["slope", "intercept", "equation", {"ask": "prediction", "at": 800}]


def marked(typed, parts=LINE, **keys):
    marks = marks_for(typed, **({"data": BUILDINGS} if "summary" not in keys else {}), parts=parts, **keys)
    return [(mark.verdict, float(mark.credit)) for mark in marks]


def test_a_near_slip_is_charged_once():
    typed = ["0.075", "-6.317", "y = 0.075x - 6.317", "53.683"]
    assert marked(typed) == [("wrong", 0)] + [("follow-through", 1)] * 3


def test_a_slip_carried_unrounded_is_still_charged_once():
    assert marked(["0.075", "-6.522", "", ""])[1] == ("follow-through", 1)  # from 0.0753


def test_an_unexplained_start_earns_half():
    typed = ["2", "-1323.444", "y = 2x - 1323.444", "276.556"]
    assert marked(typed) == [("wrong", 0)] + [("follow-through", 0.5)] * 3
    assert marked(typed, credit={"unexplained-follow-through": 0})[1] == ("follow-through", 0)


def test_a_named_mistake_is_followed_in_full():
    assert marked(["0.872", "-551.642", "", ""])[:2] == [("wrong", 0), ("follow-through", 1)]


@pytest.mark.parametrize(("slope", "intercept"), [("0", "45"), ("1", "-639.222"), ("-1", "729.222")])
def test_nothing_follows_from_a_trivial_slope(slope, intercept):
    assert marked([slope, intercept, "", ""])[1] == ("wrong", 0)


def test_a_second_slip_is_charged_too():
    assert marked(["0.075", "-2.000", "", "58.000"]) == [
        ("wrong", 0),
        ("wrong", 0),
        ("blank", 0),
        ("follow-through", 0.5),
    ]


def test_follow_through_from_a_sum_and_from_an_input_asked_later():
    assert marked(["287054", "0.072"], ["sum-xy", "slope"]) == [("wrong", 0), ("follow-through", 1)]
    assert marked(["0.056", "0.750"], ["slope", "r"]) == [("follow-through", 1), ("wrong", 0)]


def test_nothing_follows_across_not_meaningful():
    parts = ["r", {"ask": "prediction", "at": 800}]
    assert marked(["0.3", "not meaningful"], parts) == [("wrong", 0), ("wrong", 0)]


def test_what_follows_from_a_correct_answer_is_correct():
    assert marked(["0.0654", "0.252", "", ""])[:2] == [("correct", 1)] * 2
    assert marked(["", "0.252", "", ""])[1][0] != "correct"


@pytest.mark.parametrize(
    ("position", "typed", "verdict"),
    [
        (0, "0.066", "rounding"),  # one unit out
        (0, "0.067", "wrong"),
        (0, "0.07", "wrong"),  # one significant figure
        (1, "0.47", "rounding"),  # fewer places
        (1, "-2.896", "rounding"),  # from a slope of 0.07
        (1, "0.495", "rounding"),  # between valid values
        (3, "53", "rounding"),
        (3, "53.000", "rounding"),
        (3, "52.5 or 53", "review"),
        (3, "  ", "blank"),
    ],
)
def test_near_misses(position, typed, verdict):
    assert marked([typed if index == position else "" for index in range(4)])[position][0] == verdict


def test_an_equation_is_marked_coefficient_by_coefficient():
    assert marked(["y = 0.065x + 9"], ["equation"]) == [("partial", 0.5)]
    assert marked(["y = 0.075x - 6.317"], ["equation"]) == [("partial", 0.5)]
    assert marked(["y = 0.066x + 0.465"], ["equation"]) == [("rounding", 0.875)]
    assert marked(["y = 5x + 9"], ["equation"]) == [("wrong", 0)]


def test_a_comma_is_read_the_way_nearer_the_answer():
    assert (
        marked(["0.24", "25,712"], [{"ask": "slope", "round": 2}, "intercept"], summary=COASTERS)[1][1] == 1
    )
    assert marked(["286,054"], ["sum-xy"]) == [("correct", 1)]


def test_percentages():
    assert marked(["76.0%"], ["r-squared"]) == [("correct", 1)]
    assert marked(["76.0"], ["r-squared"]) == [("review", 0)]
    assert marked(["52.465%"], LINE[3:], y={"unit": "%"}) == [("correct", 1)]


@pytest.mark.parametrize(
    ("part", "typed", "mistake"),
    [
        ("slope", "11.676", "swapped-xy"),
        ("slope", "0.465", "swapped-coefficients"),
        ("slope", "0.089", "end-points"),
        ("slope", "0.872", "r-as-slope"),
        ("slope", "0.760", "r-squared-as-slope"),
        ("slope", "-0.065", "lost-sign"),
        ("sum-x2", "37920964", "square-of-sum"),
        ("intercept", "89.535", "intercept-added"),
        ("intercept", "89.474", "intercept-added"),
        ("r-squared", "0.872", "r-for-r-squared"),
        ("sd-x", "123.564", "population-sd"),
        ({"ask": "prediction", "at": 800}, "52.000", "intercept-left-out"),
        ({"ask": "residual", "at": 869}, "-3.050", "residual-reversed"),
        ({"ask": "reverse-prediction", "at": 55}, "839.000", "line-backwards"),
    ],
)
def test_mistakes_are_named(part, typed, mistake):
    (mark,) = marks_for([typed], data=BUILDINGS, parts=[part])
    assert (mark.verdict, mark.mistake, mark.feedback) == ("wrong", mistake, MISTAKES[mistake].lesson)


def test_a_mistake_that_cancels_is_no_mistake():
    assert marked(["123.564", "9.226", "0.065"], ["sd-x", "sd-y", "slope"])[2] == ("correct", 1)


def test_an_answer_that_fits_two_mistakes_names_neither():
    summary = {
        "mean_x": 10,
        "sd_x": 2,
        "mean_y": 20.5,
        "sd_y": 8,
        "r": "0.5",
    }  # r, 1/slope and the intercept are 0.5
    (mark,) = marks_for(["0.500"], summary=summary, parts=["slope"])
    assert (mark.verdict, mark.mistake) == ("wrong", "")


YEARS = {"x": list(range(2015, 2023)), "y": ["41.2", "43.0", "44.1", "47.3", "48.0", "50.9", "52.2", "54.9"]}


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        (["2.00", "-3989.30", "50.70"], "follow-through"),
        (["2.00", "-3995.36", "50.70"], "follow-through"),  # a slope of 2.003, carried unrounded
        (["2.00", "-3989.30", "58"], "wrong"),
        (["", "", "46"], "wrong"),
    ],
)
def test_calendar_years_leave_no_room_for_a_guess(typed, verdict):
    parts = ["slope", "intercept", {"ask": "prediction", "at": 2020}]
    assert marks_for(typed, data=YEARS, round=2, parts=parts)[2].verdict == verdict


def test_swapped_columns_are_named_in_the_sums_and_followed_in_full():
    marks = marks_for(
        ["405", "6158", "18991", "11.676"], data=BUILDINGS, parts=["sum-x", "sum-y", "sum-x2", "slope"]
    )
    assert [(mark.mistake, mark.credit) for mark in marks] == [("swapped-xy", 0)] * 3 + [("", 1)]


def test_nothing_follows_from_an_impossible_r():
    assert marked(["1.2", "1.44"], ["r", "r-squared"]) == [("wrong", 0)] * 2


@pytest.mark.parametrize(
    ("part", "typed", "verdict"),
    [
        ("equation", "a=0.465, b=0.065", "review"),
        ({"ask": "prediction", "at": 800}, "52.465 when it is 800 degrees outside", "review"),
        ({"ask": "prediction", "at": 400}, "26.465, extrapolation is fine", "review"),
        ({"ask": "prediction", "at": 400}, "can't calculate, no calculator", "review"),
        ("significance", "r is significant", "correct"),
        ("significance", "not significant", "wrong"),
        ({"ask": "p-value", "round": 2}, "p < 0.001", "correct"),
    ],
)
def test_words_that_could_mislead(part, typed, verdict):
    assert marked([typed], [part])[0][0] == verdict


@pytest.mark.parametrize(
    ("slope", "intercept", "credit"),
    # The slope is 0.065088, and the means are 684.222 and 45: 0.081 is 24% out, and 0.082 is 26% out.
    [("0.081", "-10.422", 1), ("0.082", "-11.106", 0.5)],
)
def test_follow_through_earns_full_credit_only_within_a_quarter_of_the_right_value(slope, intercept, credit):
    _, mark = marks_for([slope, intercept], data=BUILDINGS, parts=["slope", "intercept"])
    assert mark.verdict == "follow-through"
    assert mark.credit == credit
