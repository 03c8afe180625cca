from decimal import Decimal
from random import Random

import pytest

from grader.marking.checker import mark_problem
from grader.problems.bank import bank_names, load_template
from grader.problems.drawing.draw import draw
from grader.solver.exact import fixed
from tests.support import BUILDINGS, SMALL, marks_for, verdicts_for

AT_800 = [{"ask": "prediction", "at": 800}]  # 52.536, or 52.465 from the rounded equation


def test_a_dropped_final_zero_changes_nothing_across_the_bank():
    rng, compared = Random(1), 0
    for name in bank_names():
        template = load_template(name)
        variant = draw(template, "zeros").variant
        for position, part in enumerate(variant.parts):
            for target in part.targets if len(part.targets) == 1 else ():
                places = target.precision.places(target.exact)
                for short in range(places):
                    text = fixed(
                        target.exact + rng.choice([0, 0, 1]) * target.precision.unit(target.exact) * 10, short
                    )
                    marks = []
                    for typed in (f"{Decimal(text).normalize():f}", f"{Decimal(text):.{places}f}"):
                        answers = [typed * (index == position) for index in range(len(variant.parts))]
                        marks.append(mark_problem(template, variant, answers)[position])
                    if not marks[1].mistake:  # written in full, a mistake's own value is named
                        assert marks[0].credit == marks[1].credit, (name, text)
                        compared += 1
    assert compared > 150


@pytest.mark.parametrize("typed", ["0.3", "0.30", "0.300"])
def test_a_slope_of_0_304_rounded_short(typed):
    assert verdicts_for([typed], data={"x": [10, 20, 30, 40], "y": [5, 9, 10, 14.8]}, parts=["slope"]) == [
        "rounding"
    ]


def test_the_right_value_rounded_short_is_not_a_mistake_though_one_gives_it():
    # 0.065 × 800 is 52.000: the intercept left out.
    (short,), (in_full,) = (marks_for([typed], data=BUILDINGS, parts=AT_800) for typed in ("52", "52.000"))
    assert (short.verdict, short.mistake) == ("rounding", "")
    assert (in_full.verdict, in_full.mistake) == ("wrong", "intercept-left-out")


@pytest.mark.parametrize("typed", ["0", "0.00"])
def test_zero_is_never_a_named_mistake(typed):
    data = {"x": [65, 67, 71, 71, 66, 75, 67, 70], "y": [175, 133, 185, 163, 126, 198, 153, 163]}
    (mark,) = marks_for([typed], data=data, round=2, parts=["slope"])
    assert (mark.verdict, mark.mistake) == ("wrong", "")


@pytest.mark.parametrize(
    ("slope", "typed", "verdict", "credit"),
    [
        ("0.075", "7.50", "follow-through", 1),
        ("0.0752", "7.5", "rounding", 0.75),  # 7.52, rounded short
        ("0.0752", "7.53", "rounding", 0.75),
        ("0.0752", "7.6", "wrong", 0),
        ("0.2345", "23", "rounding", 0.375),  # from a slope too far out for full credit
    ],
)
def test_rounding_credit_applies_to_follow_through(slope, typed, verdict, credit):
    per_100 = {"ask": "number", "text": "For each 100 feet?", "formula": "100 * slope", "round": 2}
    _, mark = marks_for([slope, typed], data=BUILDINGS, parts=["slope", per_100])
    assert (mark.verdict, mark.credit) == (verdict, credit)


@pytest.mark.parametrize(
    ("mean", "correct", "rounding", "wrong"),
    [
        ("1234.5", ["1230", "1234.5", "1235"], ["1239", "1240", "1220", "1200"], ["1250"]),
        ("10.02", ["10.0", "10", "10.02"], ["9.99", "10.1"], ["9.97", "9.9", "10.2"]),
        ("9.996", ["10.0", "9.996"], ["9.99", "10.1"], ["9.97", "9.9"]),
        ("-0.09994", ["-0.0999", "-0.09994"], ["-0.100", "-0.0998"], ["-0.101", "-0.0997"]),
    ],
)
def test_windows_at_three_figures(mean, correct, rounding, wrong):
    data = {"x": [1, 2, 3], "y": [Decimal(mean) - 1, mean, Decimal(mean) + 1]}
    for expected, answers in (("correct", correct), ("rounding", rounding), ("wrong", wrong)):
        found = {
            typed: verdicts_for([typed], data=data, round={"figures": 3}, parts=["mean-y"])[0]
            for typed in answers
        }
        assert found == dict.fromkeys(answers, expected)


@pytest.mark.parametrize(
    ("y", "is_count"),
    [
        ({"name": "number of stories", "unit": "stories"}, True),
        ({"name": "crowd", "unit": "people"}, True),
        ({"name": "stories"}, True),
        ({"name": "number of widgets"}, True),
        ({"name": "output", "unit": "widgets", "count": True}, True),
        ({"name": "stories", "count": False}, False),
        ({"name": "speed"}, False),
        ({"name": "number of hours worked"}, False),
        ({"name": "population", "unit": "thousands of people"}, False),
        ({"name": "density", "unit": "people per acre"}, False),
    ],
)
def test_a_count_may_be_predicted_as_the_nearest_whole_number(y, is_count):
    assert verdicts_for(["53"], data=BUILDINGS, y=y, parts=AT_800) == ["correct" if is_count else "rounding"]
    assert verdicts_for(["54"], data=BUILDINGS, y=y, parts=AT_800) == ["wrong"]


def test_only_a_prediction_of_a_count_may_be_whole():
    parts = ["mean-y", "slope", "intercept", {"ask": "prediction", "at": 7}]
    marks = verdicts_for(["10", "1.5", "0.8", "11"], data=SMALL, y={"name": "stories"}, parts=parts)
    assert marks == ["rounding", "wrong", "follow-through", "correct"]


def test_saying_later_that_y_is_a_count_marks_the_class_again(course):
    course.own_problem(data=BUILDINGS, y={"name": "output"}, parts=AT_800)
    course.build()
    course.grade({"student": "s1", "1a": "53"})
    course.own_problem(data=BUILDINGS, y={"name": "output", "count": True}, parts=AT_800)
    assert course.grade().moved == {"s1": ("0.75", "1")}


def test_an_r_rounded_up_to_1_earns_nothing_later():
    unexplained = {"ask": "number", "text": "What is left?", "formula": "100 * (1 - r_squared)"}
    data = {"x": [1, 2, 3, 4], "y": [1, 3, 3.5, 6]}  # r is 0.97
    assert verdicts_for(["0"], data=data, round=2, parts=[unexplained]) == ["wrong"]


def test_a_mistake_that_gives_a_round_number_is_named_where_a_whole_number_is_asked():
    # The right 3258 is 3300 to two figures, and so is 3299.6, from z in place of t.
    template = load_template("adelie-body-mass")
    variant = draw(template, "1/adelie-body-mass/7").variant
    mark = mark_problem(template, variant, ["", "", "(3300, 4780)", ""])[2]
    assert [finding.mistake for finding in mark.findings] == ["z-for-t", "z-for-t"]
    assert mark.credit == 0


def test_sxy_and_sxx_kept_to_different_precisions_are_a_slip_in_rounding():
    # Sxy is 6,897 and Sxx is 11,760,000, so the slope is 0.000586. But 6,897/11,800,000 is 0.000584.
    data = {"x": [1100, 2200, 3100, 3800, 4000, 4300, 5300], "y": [0.86, 1.4, 2.12, 2.55, 2.6, 2.77, 3.22]}
    verdicts = verdicts_for(["0.000584"], data=data, round={"figures": 3}, parts=["slope"])
    assert verdicts == ["rounding"]
