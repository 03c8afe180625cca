"""What holds for every ask, and that a new topic needs nothing but its own module."""

import os
import re

import pytest

import grader
from grader.marking.checker import mark_problem
from grader.problems.drawing.draw import draw
from grader.problems.key import key
from grader.problems.wording.solution import worked_solution
from grader.topics.catalogue import ASKS, TOPICS
from grader.topics.model.specs import PartSpec
from tests.support import BUILDINGS, GENERATED, ROOT, template_of, verdicts_for

OWN = {
    "number": {"text": "Twice the slope?", "formula": "2 * slope"},
    "choice": {"text": "Which?", "correct": "This", "wrong": ["That"]},
    "text": {"text": "Why?", "answer": "Because."},
}


CURVED = {"x": {"range": [2, 40]}, "y": {"range": [20, 3000]}, "generate": {"n": 14, "r": [0.99, 0.998]}}
PREDICTORS = {
    "predictors": [
        {"name": "area", "range": [30, 110], "coefficient": [8, 13]},
        {"name": "parking", "levels": ["none", "a space"], "coefficient": [110, 190]},
    ],
    "generate": {"n": 30, "intercept": [500, 750]},
}
REQUIRED = {
    "coding": {"x": GENERATED["x"] | {"coding": {"minus": 10, "over": 4}}},
    "derived": {"generate": None, "data": BUILDINGS, "derived": {"from": "stories", "formula": "x / y"}},
    "predictors": PREDICTORS,
    **{transform: CURVED | {"transform": transform} for transform in ("log-y", "log-both")},
}
NEEDED = {
    **{name: REQUIRED[ask.requires] for name, ask in ASKS.items() if ask.requires},
    "choose-model": CURVED | {"generate": CURVED["generate"] | {"shape": "exponential"}},
    "slope-units": {"y": GENERATED["y"] | {"unit": "stories"}},
}


def problem(ask):
    shape = {"shape": "outlier", "n": 10, "r": [0.6, 0.8]} if "outlier" in ask else {}
    keys = {"generate": {"r": [0.7, 0.9]} | shape, "parts": [{"ask": ask} | OWN.get(ask, {})]}
    keys = GENERATED | keys | NEEDED.get(ask, {})
    return {name: value for name, value in keys.items() if value is not None}


@pytest.mark.parametrize("ask", ASKS)
def test_an_ask_is_drawn_solved_and_marked(ask):
    template = template_of(**problem(ask))
    variant = draw(template, "").variant
    (part,) = variant.parts
    assert worked_solution(template, variant).parts[0].answer
    (mark,) = mark_problem(template, variant, [key(template, variant, part).answer])
    assert mark.verdict == ("review" if part.answer.needs_instructor else "correct")


@pytest.mark.parametrize("asks", [list(ASKS)[0::2], list(ASKS)[1::2]], ids=["half", "the rest"])
def test_every_ask_is_printed_exported_and_read_back_from_the_record(course, asks):
    for ask in asks:
        course.own_problem(**problem(ask))
        (course / "own.yaml").rename(course / f"{ask}.yaml")
    course.assign(problems=[f"{ask}.yaml" for ask in asks])
    course.enrol(("s1", "Ann Ash"))
    course.build(pdf=True)
    for lms in ("moodle", "canvas"):
        grader.export(course.path, to=lms, variants=1)
    (result,) = course.grade({"student": "s1", **course.key()["s1"]}, pdf=True).results.students
    assert result.to_review == asks.count("text")
    assert result.score == len(asks) - asks.count("text")


def reference_table():
    yield "| Question type | Asks for | Answer | Own keys |"
    yield "|---|---|---|---|"
    for topic in (topic for topic in TOPICS if topic.asks):
        yield f"| **{topic.title}** | | | |"
        for name, ask in topic.asks.items():
            keys = ", ".join(f"`{key}`" for key in ask.spec.model_fields if key not in PartSpec.model_fields)
            yield f"| `{name}` | {ask.about} | {ask.answer.name} | {keys} |"


def test_the_reference_lists_the_topics():
    """REFRESH=1 rewrites the table."""
    path, table = ROOT / "docs/templates.md", re.compile(r"(?<=## Question types\n\n)(?:\|.*\n)+")
    wanted = "\n".join(reference_table()) + "\n"
    if os.environ.get("REFRESH"):
        path.write_text(table.sub(lambda _: wanted, path.read_text(encoding="utf-8")), encoding="utf-8")
    assert table.search(path.read_text(encoding="utf-8"))[0] == wanted


def test_an_author_s_name_means_nothing_by_its_spelling():
    """A name that starts mean_ depends on x like any other, and one that an unused topic has is free."""
    for name in ("mean_height", "sum_up", "prediction_low"):
        first = {"ask": "number", "name": name, "text": "First?", "formula": "slope * at", "at": 800}
        later = [{"ask": "number", "text": "Next?", "formula": f"{name} + 1", "at": at} for at in (800, 500)]
        verdicts = verdicts_for(["50", "51", "51"], data=BUILDINGS, parts=[first, *later])
        assert verdicts == ["wrong", "follow-through", "wrong"]


@pytest.mark.parametrize("ask", [name for name, ask in ASKS.items() if ask.choice])
def test_no_option_or_reason_prints_its_own_source(ask):
    for option in ASKS[ask].choice.options.values():
        for text in (option.text, option.because):
            prose = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", "", text)
            assert "{" not in re.sub(r"\$.*?\$", "", prose)
