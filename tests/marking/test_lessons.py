from grader.marking.checker import mark_problem
from grader.problems.drawing.draw import draw
from grader.problems.key import key
from tests.support import BUILDINGS, COASTERS, shared_cases, template_of, verdicts_for

BUILDING_PARTS = ["slope", "intercept", {"ask": "prediction", "at": 800}, {"ask": "prediction", "at": 400}]
COASTER_PARTS = [{"ask": "slope", "round": 2}, "intercept", {"ask": "prediction", "at": 150, "round": 1}]


def answers(**keys):
    template = template_of(**keys)
    variant = draw(template, "").variant
    return [key(template, variant, part).answer for part in variant.parts]


def test_the_buildings_lesson():
    lesson = ["0.065", "0.465", "52.465", "not meaningful"]
    sums = {"n": 9, "x": 6158, "y": 405, "xy": 286054, "x2": 4350854, "x_range": [486, 869]}
    for source in ({"data": BUILDINGS}, {"sums": sums}):
        assert answers(**source, parts=BUILDING_PARTS) == lesson
        for typed in (lesson, ["0.0651", "0.526", "52.536", "extrapolation"]):
            assert verdicts_for(typed, **source, parts=BUILDING_PARTS) == ["correct"] * 4


def test_the_coasters_lesson():
    keys = {"summary": COASTERS, "parts": COASTER_PARTS}
    assert answers(**keys, carry="rounded-steps") == ["0.24", "25.712", "61.7"]
    assert answers(**keys, carry="exact") == ["0.24", "25.376", "61.8"]
    for typed in (["0.24", "25.712", "61.7"], ["0.2427", "25.376", "61.8"]):
        assert verdicts_for(typed, **keys, carry="rounded-steps") == ["correct"] * 3


def test_every_published_answer_gets_its_verdict():
    for case in shared_cases("published.json"):
        template = template_of(**case["template"], parts=[answer["part"] for answer in case["answers"]])
        variant = draw(template, "").variant
        typed = [answer["typed"] for answer in case["answers"]]
        expected = [answer["verdict"] for answer in case["answers"]]
        assert [mark.verdict for mark in mark_problem(template, variant, typed)] == expected, case["id"]
        for position, text in enumerate(typed):
            alone = [text if index == position else "" for index in range(len(typed))]
            assert mark_problem(template, variant, alone)[position].verdict == expected[position], case["id"]
