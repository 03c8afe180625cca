"""Moodle XML: a category for each problem, and a cloze question for each variant."""

import re
from base64 import b64encode
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import lcm
from xml.etree.ElementTree import Element, SubElement

from grader.course.model.sheets import Sheet
from grader.documents.jinja import environment
from grader.lms import cloze
from grader.lms.bank import ANSWER_SHEET, CODE_PROMPT, Pages, Slot, framed, slots
from grader.lms.xml_files import xml_bytes
from grader.parallel import in_processes
from grader.solver.exact import Number

_PLACE = "\ue000"  # stands for an embedded answer, while the text round it is made safe


def _text(parent: Element, tag: str, text: str, files: Mapping[str, str] | None = None) -> None:
    """Text with `files` is HTML."""
    element = SubElement(parent, tag, {} if files is None else {"format": "html"})
    SubElement(element, "text").text = text
    for name, content in (files or {}).items():
        if name in text:
            encoded = b64encode(content.encode()).decode()
            SubElement(element, "file", name=name, path="/", encoding="base64").text = encoded


def _category(title: str, name: str) -> Element:
    question = Element("question", type="category")
    _text(question, "category", f"$course$/{title.replace('/', '//')}/{name}")
    return question


def _cloze(
    name: str, text: str, embedded: Iterable[str], solution: str = "", files: Mapping[str, str] | None = None
) -> Element:
    # An author's own {1:NM:=3} or {#1} must stay text.
    safe, answers = re.sub(r"\{(?=\d*:|#)", "&#123;", text), iter(embedded)
    question = Element("question", type="cloze")
    _text(question, "name", name)
    _text(question, "questiontext", re.sub(_PLACE, lambda _: next(answers), safe), files or {})
    _text(question, "generalfeedback", solution, files or {})
    return question


def _embedded(slot: Slot, weight: int) -> list[str]:
    """A part's embedded answers, in the order of its boxes."""
    fields = slot.question.fields
    if fields.options:
        return [cloze.choice(weight, slot)]
    if fields.text_area:
        return [cloze.unmarked(weight, is_wide=True)]
    if slot.part.refusal:
        return [cloze.any_number(), cloze.judgement(weight, slot)]
    # If the choice were worth nothing here, a number with "not meaningful" would always earn full marks.
    share = weight // (len(fields.boxes) + bool(fields.ticks))
    numbers = [cloze.number(share, slot, box) for box in slot.blanks]
    return [*numbers, cloze.judgement(share, slot)] if fields.ticks else numbers


def _inputs(slot: Slot) -> str:
    if slot.question.fields.options:
        return _PLACE
    boxes = framed(slot, [_PLACE] * len(slot.blanks))
    if slot.exercise.variant.has_floor(slot.part):
        return f"{boxes} (if it rounds to 0, type 0)"  # a box for a number cannot take "< 0.001"
    return (
        f"{boxes}<br>This prediction is {_PLACE} (if it is not meaningful, type 0 above)"
        if slot.question.fields.ticks
        else boxes
    )


def question(sheet: Sheet) -> Element:
    pages = Pages(sheet, "@@PLUGINFILE@@")
    exercise = pages.exercise
    parts = list(slots(exercise))
    # Weights are whole numbers, and a part may have to split its own in two.
    scale = 2 * lcm(*(int(Number(slot.spec.points).denominator) for slot in parts))
    embedded = [box for slot in parts for box in _embedded(slot, int(slot.spec.points * scale))]
    text = pages.question([_inputs(slot) for slot in parts])
    return _cloze(
        f"Problem {exercise.number}, set {pages.code}", text, embedded, pages.solution(), pages.files
    )


def question_bank(title: str, problems: Mapping[int, Sequence[Sheet]]) -> bytes:
    quiz = Element("quiz")
    for number, sheets in problems.items():
        quiz.extend([_category(title, f"Problem {number}"), *in_processes(question, sheets, len(sheets))])
    return xml_bytes(quiz)


def answer_sheet(title: str, labels: Sequence[str], in_words: Collection[str]) -> bytes:
    """One question, with a box for each of `labels`."""
    text = environment.get_template("lms/answer_sheet.html").render(
        heading=ANSWER_SHEET, code_prompt=CODE_PROMPT, labels=labels, box=_PLACE
    )
    quiz = Element("quiz")
    quiz.extend(
        [
            _category(title, ANSWER_SHEET),
            _cloze(ANSWER_SHEET, text, [cloze.unmarked(1, label in in_words) for label in labels]),
        ]
    )
    return xml_bytes(quiz)
