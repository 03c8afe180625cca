"""On fixed data, the answer to a judgement is ours where it is plain, and otherwise the author's."""

import pytest

from grader.problems.drawing.draw import draw
from grader.problems.wording.compose import compose
from tests.support import BUILDINGS, GENERATED, SMALL, refusal, template_of

SLIGHT_BEND = {"x": [1, 2, 3, 4, 5, 6, 7], "y": [2, 5, 6, 11, 11, 17, 21]}


def right_option(part, data):
    template = template_of(data=data, parts=[part])
    variant = draw(template, "").variant
    return compose(template, variant).questions[0].fields.options[variant.parts[0].correct]


def test_textbook_data_with_no_real_bend_is_straight():
    assert right_option("linearity", BUILDINGS).startswith("Yes: the points scatter evenly")


def test_an_unclear_judgement_says_how_to_state_it(course):
    course.own_problem(data=SLIGHT_BEND, parts=["slope", "linearity"])
    message = refusal(course.build)
    assert "parts[2]: " in message
    assert "{ask: linearity, answer: straight} or {ask: linearity, answer: curved}" in message


@pytest.mark.parametrize(
    ("ask", "answer", "start"),
    [
        ("linearity", "curved", "No: the points bend"),
        ("linearity", "yes", "Yes: the points scatter"),
        ("linearity", "Linear", "Yes: the points scatter"),
        ("residual-plot", "fan", "A fan"),
        ("outlier-slope", "same", "The line would stay"),
        ("outlier-r", "stronger", "It would become clearly stronger"),
    ],
)
def test_the_author_s_answer_is_the_key(ask, answer, start):
    assert right_option({"ask": ask, "answer": answer}, SLIGHT_BEND).startswith(start)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"data": SMALL, "parts": [{"ask": "linearity", "answer": "curvy"}]}, "Did you mean 'curved'?"),
        ({"data": SMALL, "parts": [{"ask": "linearity", "answer": "large-r"}]}, "is not known"),
        (
            {"data": SMALL, "parts": [{"ask": "slope-test", "answer": "retain"}]},
            "these numbers give 'reject'",
        ),
        ({"data": SMALL, "parts": [{"ask": "slope", "answer": "2"}]}, "does not apply to 'slope'"),
        (
            GENERATED | {"parts": [{"ask": "linearity", "answer": "curved"}]},
            "each student has different data",
        ),
    ],
)
def test_an_answer_that_cannot_stand(course, keys, cause):
    course.own_problem(**keys)
    assert cause in refusal(course.build)


def test_a_corrected_answer_marks_the_class_again_on_the_same_sheets(course):
    course.own_problem(data=SLIGHT_BEND, parts=[{"ask": "linearity", "answer": "curved"}])
    course.build()
    course.grade({"student": "s1", **course.key()["s1"]}, {"student": "s2", "1a": "linear"})
    course.own_problem(data=SLIGHT_BEND, parts=[{"ask": "linearity", "answer": "strait"}])
    assert "Did you mean 'straight'?" in refusal(course.grade)
    course.own_problem(data=SLIGHT_BEND, parts=[{"ask": "linearity", "answer": "straight"}])
    assert course.grade().moved == {"s1": ("1", "0"), "s2": ("0", "1")}
    assert course.marks("s1")["1a"]["feedback"].startswith("Look for a bend")
    assert course.build().new == []
    course.hand_in("s3")
    assert course.scores() == {"s1": "0", "s2": "1", "s3": "1"}


@pytest.mark.parametrize(
    ("ask", "x", "y", "cause"),
    [
        ("residual-plot", [1, 2, 3, 4, 5, 20], [2, 4, 5, 8, 10, 3], "its residual is not the largest"),
        ("linearity", list(range(1, 11)), [2, 4.1, 5.9, 8.2, 9.8, 14, 11, 20, 13, 29], "neither plainly"),
    ],
)
def test_no_key_is_chosen_whose_reason_would_be_false(course, ask, x, y, cause):
    course.own_problem(data={"x": x, "y": y}, parts=[ask])
    assert cause in refusal(course.build)
