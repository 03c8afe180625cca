"""Putting one problem's answers to the checker. Nothing here is stored or decided."""

from collections.abc import Mapping
from dataclasses import replace

from grader.answers.marks import Finding, Mark
from grader.answers.readings import Reading
from grader.course.model.answers import BLANK, HANDWRITTEN, Answer
from grader.course.model.results import Asked, PartResult
from grader.course.model.sheets import Exercise, Sheet
from grader.marking.checker import mark_problem
from grader.marking.reading import read_answer
from grader.marking.written import likeness_of
from grader.problems.key import key
from grader.problems.variant import Part
from grader.solver.exact import setting
from grader.topics.catalogue import ASKS, components_of

_UNCONFIRMED = "This was read from paper, and your instructor has yet to confirm the reading."
_IN_INK = "This is handwritten, so your instructor will mark it."


def check_problem(exercise: Exercise, answers: Mapping[int, Answer]) -> dict[int, Mark]:
    """The checker's marks, by part.

    A doubtful answer goes to review, and so does an unconfirmed reading from paper unless it is correct.
    The checker sees those as blanks, so that no other mark follows from them.
    """
    part_ids = list(exercise.labelled_ids().values())
    given = {part: answers.get(part, BLANK) for part in part_ids}
    untrusted = {part for part, answer in given.items() if answer.doubt}
    while True:
        typed = ["" if part in untrusted else answer.text for part, answer in given.items()]
        marks = dict(zip(part_ids, _marks(exercise, typed), strict=True))
        more = {
            part for part, answer in given.items() if answer.unconfirmed and marks[part].verdict != "correct"
        }
        if more <= untrusted:
            break
        untrusted |= more
    for part in untrusted:
        why = given[part].doubt
        if given[part].unconfirmed:
            why = _IN_INK if given[part].text == HANDWRITTEN else _UNCONFIRMED
        spec = exercise.template.parts[exercise.part_ids.index(part)]
        marks[part] = Mark("review", feedback=why, components=components_of(spec))
    for asked, part_id in zip(exercise.variant.parts, part_ids, strict=True):
        if asked.answer.is_in_words and given[part_id].text:
            marks[part_id] = _with_likeness(marks[part_id], exercise, asked, given[part_id].text)
    return marks


def _with_likeness(mark: Mark, exercise: Exercise, part: Part, typed: str) -> Mark:
    """Adds a written answer's likeness to its mark, so that grouping answers need not read them again."""
    right = key(exercise.template, exercise.variant, part).answer
    likeness = likeness_of(exercise.template, exercise.variant, part, typed, right)
    return replace(mark, likeness=likeness, model_answer=right if ASKS[part.ask].rubric else "")


def _marks(exercise: Exercise, typed: list[str]) -> list[Mark]:
    try:
        marks = mark_problem(exercise.template, exercise.variant, typed, exercise.statement)
    except Exception as error:  # our fault, but it must not stop the class or cost the student anything
        why = f"The checker failed on this problem ({type(error).__name__}), so your instructor will mark it."
        return [Mark("review", feedback=why) if text else Mark("blank", feedback=why) for text in typed]
    specs = (spec for _, _, spec in exercise.parts())
    return [
        replace(mark, by_author=True) if mark.mistake and mark.mistake in spec.mistake_labels() else mark
        for mark, spec in zip(marks, specs, strict=True)
    ]


def part_result(exercise: Exercise, label: str, part: Part, answer: Answer, mark: Mark) -> PartResult:
    part_id = exercise.part_ids[part.index] if exercise.part_ids else 0
    asked = Asked(part_id, exercise.variant_id, part.index, part.ask, part.refusal or "")
    right = mark.model_answer
    if not right and (mark.verdict != "correct" or part.answer.is_in_words):
        right = key(exercise.template, exercise.variant, part).answer
    out_of = setting(exercise.template.parts[part.index].points)
    return PartResult(label, exercise.name, asked, answer, mark, out_of, right)


def mark_as_typed(exercise: Exercise, typed: Mapping[str, str]) -> list[PartResult]:
    """Marks answers, given by label, without recording anything."""
    texts = [typed.get(label, "") for label, _, _ in exercise.parts()]
    marked = zip(exercise.parts(), texts, _marks(exercise, texts), strict=True)
    return [part_result(exercise, label, part, Answer(text), mark) for (label, part, _), text, mark in marked]


def findings_on(sheet: Sheet, typed: Mapping[str, str]) -> dict[str, tuple[Finding, ...]]:
    """The verdict on each number in the answers, by label, if they were worked from this sheet."""
    found: dict[str, tuple[Finding, ...]] = {}
    for exercise in sheet.exercises:
        labels = [label for label, _, _ in exercise.parts()]
        if any(texts := [typed.get(label, "") for label in labels]):
            found |= {
                label: mark.findings for label, mark in zip(labels, _marks(exercise, texts), strict=True)
            }
    return found


def fit(sheet: Sheet, typed: Mapping[str, str]) -> int:
    """How many of the numbers are correct on this sheet. Choices and refusals say too little to count."""
    return count_correct(findings_on(sheet, typed))


def count_correct(by_label: Mapping[str, tuple[Finding, ...]]) -> int:
    return sum(found.verdict == "correct" for findings in by_label.values() for found in findings)


def reading_of(exercise: Exercise, position: int, typed: str) -> Reading:
    options = exercise.statement.questions[position].fields.options if exercise.statement else ()
    return read_answer(exercise.template, exercise.variant, exercise.variant.parts[position], typed, options)
