"""Answers that a teacher would mark at a glance, and their neighbours that must still be held.

On these data the line is 1.4x + 1.4, r is 0.91, t is 3.79 with 3 degrees of freedom, and p is 0.032.
"""

from string import ascii_uppercase

import pytest

from grader.marking.checker import mark_problem
from grader.problems.drawing.draw import draw
from grader.problems.key import key
from grader.problems.wording.solution import worked_solution
from tests.support import SMALL, marks_for, template_of

P = {"ask": "p-value", "round": 3}
RESIDUAL = {"ask": "residual", "at": 6}  # 8 - 9.8
INSIDE, OUTSIDE = ({"ask": "prediction", "at": at, "when_outside": "warn"} for at in (7, 20))
CLOSE = {"x": [1, 2, 3, 4, 5, 6], "y": [2, 4.1, 5.9, 8.2, 9.9, 12.1]}  # p is 2e-7


def mark(part, typed, data=SMALL):
    names = {"x": {"name": "height"}, "y": {"name": "speed", "unit": "mph"}}
    return marks_for([typed], data=data, round=2, parts=[part], **names)[0]


@pytest.mark.parametrize(
    ("part", "correct", "wrong", "held"),
    [
        (
            "t",
            [
                "t(3) = 3.79",
                "t=3.79, df=3",
                "3.79 with 3 df",
                "t(3) = 3.79, p < .05",
                "t = 3.79 > 3.182, so reject H0",
            ],
            ["t(3) = 2.1"],
            ["t = 3.79 or 2.1", "t > 3.79"],
        ),
        (
            P,
            ["P=0.032 < 0.05", "0.032 < α = 0.05, so we reject the null", "t = 3.79, p = .032"],
            ["P=0.119 > 0.05", "< 0.001"],
            ["p < 0.05", "0.02 < p < 0.05"],
        ),
        (
            "r",
            ["r = 0.91, r^2 = 0.83", "r² = 0.83, r = 0.91", "r(3) = .91, p = .03"],
            ["r = 0.83, r^2 = 0.91"],
            ["0.91, 0.83"],
        ),
        ("r-squared", ["r = 0.91, r^2 = 0.83"], ["r = 0.91"], []),
        (
            RESIDUAL,
            ["1.8 below the line", "overestimates by 1.8", "the line is 1.8 above the point"],
            ["1.8 above the line"],
            ["-1.8 above the line", "not 1.8 below the line"],
        ),
        ("slope", ["1.4 where x is height"], [], ["4.1×10 −3", "4.1x103"]),
        (
            "equation",
            ["p = 1.4 + 1.4m", "c = 1.4n + 1.4", "y = 1.4x+1.4 (x = height, y = speed in 1000s)"],
            [],
            ["y = 1.4×10−3x + 1.4", "y = mx + 1.4"],
        ),
        (
            OUTSIDE,
            [
                "29.4, less reliable as outside the range",
                "29.4, less reliable",
                "29.4, x is outside the range",
            ],
            [],
            ["N/A"],
        ),
        (
            "direction",
            ["positive", "a strong positive correlation"],
            ["negative"],
            ["not positive", "positive or negative"],
        ),
        (
            "slope-test",
            ["reject H0", "p < 0.05, so reject the null hypothesis"],
            ["fail to reject", "don't reject"],
            ["accept"],
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_settled_and_what_is_held(part, correct, wrong, held):
    for expected, answers in (("correct", correct), ("wrong", wrong), ("review", held)):
        assert {typed: mark(part, typed).verdict for typed in answers} == dict.fromkeys(answers, expected)


def test_a_letter_with_words_counts_only_where_they_agree():
    template = template_of(data=SMALL, parts=["slope-test"])
    variant = draw(template, "").variant
    for letter, option in zip(ascii_uppercase, variant.parts[0].options, strict=False):
        for words, meant, verdict in (("reject", "reject", "correct"), ("fail to reject", "retain", "wrong")):
            (found,) = mark_problem(template, variant, [f"{letter} {words}"])
            assert found.verdict == (verdict if option.key == meant else "review")


@pytest.mark.parametrize("part", ["slope", "equation", "direction", "slope-interval", INSIDE])
@pytest.mark.parametrize("typed", ["idk", "?", "N/A", "I don't know", "--"])
def test_giving_up_earns_nothing_and_needs_no_review(part, typed):
    found = mark(part, typed)
    assert (found.verdict, found.credit) == ("blank", 0)


def test_only_what_could_mean_not_meaningful_is_held():
    refused = {"ask": "prediction", "at": 20}
    assert [mark(refused, typed).verdict for typed in ("N/A", "-", "idk", "?")] == ["review"] * 2 + [
        "blank"
    ] * 2


def test_the_right_number_with_a_wrong_reason_is_not_asked_for_a_number():
    found = mark(INSIDE, "11.2, but this is extrapolation")
    assert found.mistake == "refused-good-prediction"
    assert found.feedback.startswith("Your number is right")
    assert "needs a number" not in found.feedback
    assert "needs a number" in mark(INSIDE, "not meaningful").feedback


@pytest.mark.parametrize(("places", "shown"), [(2, "< 0.001"), (3, "< 0.001"), (4, "< 0.0001")])
def test_a_tiny_p_value_is_keyed_as_a_bound(places, shown):
    part = P | {"round": places}
    template = template_of(data=CLOSE, parts=[part])
    variant = draw(template, "").variant
    assert key(template, variant, variant.parts[0]).answer == shown
    (worked,) = worked_solution(template, variant).parts
    assert worked.lines[-1].endswith(f" {shown}$")
    for typed in (shown, "p<.001", "0", "< 2.2e-6", "t = 70, p < .001"):
        assert mark(part, typed, CLOSE).verdict == "correct"


FALLING = {"x": SMALL["x"], "y": [14, 15, 8, 9, 3]}  # the slope is -1.4


@pytest.mark.parametrize(
    ("part", "typed", "data", "verdict"),
    [
        ("slope", "decreases by 1.4", FALLING, "correct"),
        ("slope", "goes down 1.4 mph per foot", FALLING, "correct"),
        ("slope", "decreases by 1.4", SMALL, "wrong"),
        ("slope", "as height decreases, speed falls by 1.4", SMALL, "review"),
        ("direction", "-", FALLING, "review"),
        ("direction", "decreasing", FALLING, "correct"),
        ("slope-test", "reject the null, there is a linear relationship", SMALL, "correct"),
        ("slope-test", "reject, not significant", SMALL, "review"),
        ({"ask": "prediction", "at": 20}, "what is extrapolation?", SMALL, "review"),
        (P, "-0.0004", CLOSE, "wrong"),
        ({"ask": "r", "round": 4}, "1.0", CLOSE, "rounding"),
        ({"ask": "r", "round": 3}, "1.0", {"x": [1, 2, 3, 4], "y": [1, 3, 3.5, 6]}, "wrong"),  # r is 0.97
    ],
)
def test_words_that_carry_a_sign_and_values_that_cannot_be(part, typed, data, verdict):
    assert mark(part, typed, data).verdict == verdict
