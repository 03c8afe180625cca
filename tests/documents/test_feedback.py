import re

from tests.support import BUILDINGS, pages_of


def test_feedback_settles_a_dispute(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept", {"ask": "prediction", "at": 800}, "r"])
    course.assign(feedback="full")
    course.build()
    row = {"student": "s2", "Timestamp": "2026-10-05 18:31", "1a": "0.065", "1b": "89.535", "1c": "52.536"}
    course.grade(row | {"1d": '#panic("x") <b>$'}, pdf=True, per_student=True)
    text = "".join(pages_of(course / "results/feedback.pdf"))
    for piece in (
        "Ben Birch",
        "2 / 4",
        "2026-10-05 18:31",
        "869",
        "89.535",
        "You added where",
        '#panic("x") <b>$',
    ):
        assert piece in text
    assert re.search(r"0\.065088\s*×\s*800\s*\+\s*0\.4652", text)
    assert "Ann" not in text
    assert [path.name[:3] for path in (course / "results/feedback").iterdir()] == ["s2-"]
