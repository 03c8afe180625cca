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


def test_a_changed_answer_is_never_passed_over_in_silence(course):
    course.own_problem(data=SLIGHT_BEND, parts=[{"ask": "linearity", "answer": "curved"}])
    course.build()
    course.own_problem(data=SLIGHT_BEND, parts=[{"ask": "linearity", "answer": "straight"}])
    assert "answer: curved is now straight" in refusal(course.build)
