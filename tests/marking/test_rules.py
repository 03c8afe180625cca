"""The course's rules on when to predict, and tolerances."""

import pytest

from tests.support import BUILDINGS, marks_for, verdicts_for

WEAK = {"x": [1, 2, 3, 4, 5], "y": [5, 1, 6, 3, 6]}  # r = 0.29; the line is 0.4x + 3, and the mean 4.2


def predict(typed, at, data=BUILDINGS, **settings):
    mark = marks_for([typed], data=data, parts=[{"ask": "prediction", "at": at}], **settings)[0]
    return mark.verdict, float(mark.credit), mark.mistake


@pytest.mark.parametrize(
    ("typed", "at", "settings", "expected"),
    [
        ("26.465", 400, {}, ("wrong", 0, "extrapolated")),
        ("26.5, but this is extrapolation", 400, {}, ("correct", 1, "")),
        ("not meaningful", 800, {}, ("wrong", 0, "refused-good-prediction")),
        ("32.055", 486, {}, ("correct", 1, "")),
        ("26.465", 400, {"when_outside": "predict"}, ("correct", 1, "")),
        ("26.465, but it is extrapolation", 400, {"when_outside": "warn"}, ("correct", 1, "")),
        ("26.465", 400, {"when_outside": "warn"}, ("partial", 0.5, "extrapolated")),
        ("extrapolation", 400, {"when_outside": "warn"}, ("partial", 0.5, "")),
    ],
)
def test_outside_the_data(typed, at, settings, expected):
    assert predict(typed, at, **settings) == expected


@pytest.mark.parametrize(
    ("typed", "rule", "expected"),
    [
        ("not meaningful", "not-meaningful", ("correct", 1, "")),
        ("3.8", "not-meaningful", ("wrong", 0, "not-significant")),
        ("4.2", "mean", ("correct", 1, "")),
        ("3.8", "mean", ("wrong", 0, "not-significant")),
        ("3.8", "predict", ("correct", 1, "")),
    ],
)
def test_when_r_is_not_significant(typed, rule, expected):
    assert predict(typed, 2, WEAK, when_not_significant=rule) == expected


def test_neither_rule_applies_to_a_residual():
    assert verdicts_for(["-2.8"], data=WEAK, parts=[{"ask": "residual", "at": 2}]) == ["correct"]


@pytest.mark.parametrize(
    ("typed", "tolerance", "correct"),
    [
        ("0.4005", {}, True),
        ("0.3995", {}, True),
        ("0.40051", {}, False),
        ("0.41", {"absolute": "0.01"}, True),
        ("0.4101", {"absolute": "0.01"}, False),
        ("0.38", {"relative": "0.05"}, True),
        ("0.379", {"relative": "0.05"}, False),
    ],
)
def test_windows_include_their_ends(typed, tolerance, correct):
    sums = {"n": 5, "x": 15, "y": 21, "xy": 67, "x2": 55}
    assert (verdicts_for([typed], sums=sums, parts=["slope"], tolerance=tolerance) == ["correct"]) == correct


def test_the_nearest_setting_wins():
    parts = [{"ask": "slope", "tolerance": {}}, "intercept"]
    marks = verdicts_for(["0.2", "0.9"], data=BUILDINGS, parts=parts, tolerance={"absolute": 1})
    assert marks == ["wrong", "correct"]


def test_significant_figures():
    keys = {"data": BUILDINGS, "round": {"figures": 3}, "parts": ["slope"]}
    assert [verdicts_for([typed], **keys)[0] for typed in ("0.0651", "0.065", "0.07")] == [
        "correct",
        "rounding",
        "wrong",
    ]


def test_a_true_remark_beside_a_number_is_not_a_refusal():
    assert verdicts_for(["0.292, not significant"], data=WEAK, parts=["r"]) == ["correct"]
    assert (
        predict("r is not significant, so use the mean: 4.2", 2, WEAK, when_not_significant="mean")[0]
        == "correct"
    )
    assert predict("NM", 2, WEAK)[0] == "correct"


def test_a_number_in_brackets_could_be_negative():
    assert verdicts_for(["(2.8)"], data=WEAK, parts=[{"ask": "residual", "at": 2}]) == ["review"]


@pytest.mark.parametrize(
    ("asks", "number", "words", "expected"),
    [
        # For nine points the table's critical r is 0.666, and this data's r is 0.872.
        (["r", "significance"], "0.55", "not significant", ("follow-through", 0.5)),
        (["r", "significance"], "0.662", "not significant", ("follow-through", 1)),
        (["r", "significance"], "0.79", "not significant", ("wrong", 0)),
        (["r", "significance"], "0.872", "not significant", ("wrong", 0)),
        (["r", "significance"], "0", "not significant", ("wrong", 0)),
        (["r", "significance"], "0.55", "significant", ("correct", 1)),
        (["p-value", "slope-test"], "0.81", "fail to reject", ("follow-through", 0.5)),
        (["p-value", "slope-test"], "0.021", "fail to reject", ("wrong", 0)),
        (["p-value", "slope-test"], "", "fail to reject", ("wrong", 0)),
    ],
)
def test_a_conclusion_follows_through_from_the_student_s_own_number(asks, number, words, expected):
    _, conclusion = marks_for([number, words], data=BUILDINGS, parts=asks)
    assert (conclusion.verdict, float(conclusion.credit)) == expected


@pytest.mark.parametrize(
    ("ask", "typed"),
    [
        ("significance", "There is no significant correlation"),
        ("significance", "not statistically significant"),
        ("significance", "no, not sig"),
        ("slope-test", "no evidence of a relationship"),
    ],
)
def test_plain_words_name_the_conclusion(ask, typed):
    assert verdicts_for([typed], data=WEAK, parts=[ask]) == ["correct"]
    assert verdicts_for([typed], data=BUILDINGS, parts=[ask]) == ["wrong"]


@pytest.mark.parametrize("typed", ["0.07", "0.1"])
def test_a_right_value_with_one_figure_left_is_told_that_it_is_rounded_too_far(typed):
    (mark,) = marks_for([typed], data=BUILDINGS, parts=["slope"])  # 0.06509
    assert mark.verdict == "wrong"
    assert "rounded too far" in mark.feedback


@pytest.mark.parametrize(("unit", "verdict"), [("lb", "correct"), ("kg", "review"), ("kilograms", "review")])
def test_the_data_s_unit_is_not_accepted_where_another_is_asked_for(unit, verdict):
    part = {"ask": "number", "text": "In pounds?", "formula": "mean_y * 2.2", "unit": "pounds"}
    keys = {"data": WEAK, "y": {"name": "mass", "unit": "kilograms"}, "parts": [part]}
    assert verdicts_for([f"9.24 {unit}"], **keys) == [verdict]
