"""Marks, and what they were worked out from, as they are stored."""

import json
from collections.abc import Mapping

from pydantic import with_config
from typing_extensions import TypedDict

from grader.answers.marks import Component, Finding, Mark, State, Verdict
from grader.course.model.answers import Answer
from grader.course.model.results import Asked, PartResult
from grader.course.model.sheets import Exercise
from grader.course.record.stored.codec import OWN, STRICT, Codec
from grader.solver.exact import Number
from grader.topics.catalogue import components_of


@with_config(STRICT)
class StoredComponent(TypedDict):
    evidence: str  # what it was judged on: the number that was read
    verdict: Verdict
    credit: str
    feedback: str
    mistake: str
    is_explained: bool
    sources: list[tuple[str, str]]  # the student's own answers that it was worked from


@with_config(STRICT)
class StoredRubricItem(TypedDict):
    name: str
    title: str
    weight: str
    is_spare: bool
    state: State
    evidence: list[tuple[int, int]]  # where its words start and end, in what was typed
    advice: str


@with_config(STRICT)
class StoredMark(TypedDict):
    verdict: Verdict
    credit: str
    feedback: str
    mistake: str
    components: list[StoredComponent]
    rubric: list[StoredRubricItem]
    model_answer: str
    likeness: str
    by_instructor: bool


@with_config(STRICT)
class StoredPartResult(TypedDict):
    label: str
    problem: str
    index: int
    ask: str
    refusal: str
    typed: str
    submission: int
    page: int
    is_unconfirmed: bool
    doubt: str
    is_late: bool
    penalty: str
    mark: StoredMark
    out_of: str
    key: str
    comment: str
    is_dropped: bool


_MARKS = Codec(dict[int, StoredMark])
_PART_RESULT = Codec(StoredPartResult)


def write_rules(exercise: Exercise) -> str:
    """All that the checker takes from a template, besides what drew the numbers. Points only scale its marks."""
    template = exercise.template
    parts = {
        part_id: {
            "tolerance": [str(spec.tolerance.absolute), str(spec.tolerance.relative)],
            "credit": {name: str(share) for name, share in vars(spec.credit).items()},
            "carry": spec.carry,
            "notation": spec.notation,
            "unit": spec.own_unit,
            "answer": spec.stated_option,
            "rubric": [[item.name, str(item.weight)] for item in components_of(spec)],
        }
        for part_id, spec in zip(exercise.part_ids, template.parts, strict=True)
    }
    columns = {
        name: [axis.name, axis.unit, axis.count, axis.also]
        for name, axis in (("x", template.x), ("y", template.y))
    }
    return json.dumps({"columns": columns, "parts": parts}, sort_keys=True)


def write_answers(answers: Mapping[int, Answer]) -> str:
    """The answers that the checker was given, by part. Equal answers give equal text."""
    return _MARKS.write([[part, a.text, a.unconfirmed, a.doubt] for part, a in sorted(answers.items())])


def write_marks(marks: Mapping[int, Mark]) -> str:
    return _MARKS.write({part: _stored_mark(mark) for part, mark in marks.items()})


def read_marks(body: str) -> dict[int, Mark]:
    return {part: _mark(stored) for part, stored in _MARKS.read(body).items()}


def write_part_result(result: PartResult) -> str:
    asked, answer = result.part, result.answer
    stored: StoredPartResult = {
        "label": result.label,
        "problem": result.problem,
        "index": asked.index,
        "ask": asked.ask,
        "refusal": asked.refusal,
        "typed": answer.text,
        "submission": answer.row,
        "page": answer.scan,
        "is_unconfirmed": answer.unconfirmed,
        "doubt": answer.doubt,
        "is_late": answer.is_late,
        "penalty": str(answer.penalty),
        "mark": _stored_mark(result.mark),
        "out_of": str(result.out_of),
        "key": result.key,
        "comment": result.comment,
        "is_dropped": result.is_dropped,
    }
    return _PART_RESULT.write(stored)


def read_part_result(variant_id: int, part_id: int, body: str) -> PartResult:
    stored = _PART_RESULT.read(body)
    asked = Asked(part_id, variant_id, stored["index"], stored["ask"], stored["refusal"])
    answer = Answer(
        stored["typed"],
        stored["page"],
        stored["is_unconfirmed"],
        stored["doubt"],
        Number(stored["penalty"]),
        stored["is_late"],
        stored["submission"],
    )
    mark, out_of = _mark(stored["mark"]), Number(stored["out_of"])
    return PartResult(
        stored["label"],
        stored["problem"],
        asked,
        answer,
        mark,
        out_of,
        stored["key"],
        stored["comment"],
        stored["is_dropped"],
    )


def _stored_mark(mark: Mark) -> StoredMark:
    def named(mistake: str) -> str:
        return OWN + mistake if mistake and mark.by_author else mistake

    def component(finding: Finding) -> StoredComponent:
        return {
            "evidence": str(finding.value),
            "verdict": finding.verdict,
            "credit": str(finding.credit),
            "feedback": finding.why,
            "mistake": named(finding.mistake),
            "is_explained": finding.explained,
            "sources": [(quantity, str(value)) for quantity, value in finding.sources],
        }

    return {
        "verdict": mark.verdict,
        "credit": str(mark.credit),
        "feedback": mark.feedback,
        "mistake": named(mark.mistake),
        "components": [component(finding) for finding in mark.findings],
        "rubric": list(map(_stored_item, mark.components)),
        "model_answer": mark.model_answer,
        "likeness": mark.likeness,
        "by_instructor": mark.by_instructor,
    }


def _mark(stored: StoredMark) -> Mark:
    return Mark(
        stored["verdict"],
        Number(stored["credit"]),
        stored["feedback"],
        stored["mistake"].removeprefix(OWN),
        tuple(map(_finding, stored["components"])),
        stored["by_instructor"],
        stored["mistake"].startswith(OWN),
        tuple(map(_component, stored["rubric"])),
        stored["model_answer"],
        stored["likeness"],
    )


def _finding(stored: StoredComponent) -> Finding:
    return Finding(
        Number(stored["evidence"]),
        stored["verdict"],
        Number(stored["credit"]),
        stored["feedback"],
        stored["mistake"].removeprefix(OWN),
        stored["is_explained"],
        tuple((quantity, Number(value)) for quantity, value in stored["sources"]),
    )


def _stored_item(component: Component) -> StoredRubricItem:
    return {
        "name": component.name,
        "title": component.title,
        "weight": str(component.weight),
        "is_spare": component.is_spare,
        "state": component.state,
        "evidence": list(component.evidence),
        "advice": component.advice,
    }


def _component(stored: StoredRubricItem) -> Component:
    return Component(
        stored["name"],
        stored["title"],
        Number(stored["weight"]),
        stored["is_spare"],
        stored["state"],
        tuple(stored["evidence"]),
        stored["advice"],
    )
