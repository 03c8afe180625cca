"""Practice on numbers that are nobody's homework. Nothing of it is recorded."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from grader.api.student_portal.view import StudentView
from grader.course.assignments.policy import Policy
from grader.course.grading.checking import mark_as_typed
from grader.course.grading.shown_marks import ShownMark, practice_mark
from grader.course.model.sheets import Exercise
from grader.course.record.record import Record
from grader.problems.drawing.draw import draw
from grader.problems.variant import Part
from grader.problems.wording.compose import compose
from grader.problems.wording.solution import Worked, WorkedPart, worked_solution
from grader.text.labels import Label
from grader.topics.catalogue import ASKS

_WITHHELD = WorkedPart(
    (), "This is shown once you have seen your homework's solutions, since it would be worded alike."
)


def has_practice(exercise: Exercise, settings: Policy) -> bool:
    has_fresh_parts = any(map(_changes_with_the_numbers, exercise.variant.parts))
    return settings.web.practice and has_fresh_parts and not exercise.template.is_fixed


def _changes_with_the_numbers(part: Part) -> bool:
    rubric = ASKS[part.ask].rubric
    return bool(rubric.about or rubric.needs or rubric.is_by_eye) if rubric else part.answer.has_numbers


def practice_on(graded: Exercise, seed: int, record: Record, with_words: bool) -> Exercise:
    """The problem on fresh numbers.

    Unless `with_words` is set, parts whose answer is the same on any numbers are left out, to keep it secret.
    """
    variant = draw(graded.template, f"practice/{seed}", record.sheets.identities()).variant
    parts = tuple(part for part in variant.parts if with_words or _changes_with_the_numbers(part))
    variant = replace(variant, parts=parts)
    return Exercise(graded.number, graded.name, graded.template, variant, compose(graded.template, variant))


def practice_solution(exercise: Exercise, with_words: bool) -> Worked:
    worked = worked_solution(exercise.template, exercise.variant)
    pairs = zip(exercise.variant.parts, worked.parts, strict=True)
    parts = (_WITHHELD if part.answer.is_in_words and not with_words else shown for part, shown in pairs)
    return replace(worked, parts=tuple(parts))


def practice_marks(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, ShownMark]:
    return {result.label: practice_mark(result) for result in mark_as_typed(exercise, typed)}


@dataclass
class ToPractice:
    """A problem in which the student has been told of a wrong answer."""

    folder: Path
    assignment: str
    exercise: Exercise
    lessons: list[str]  # on the named mistakes, in order


def to_practice(views: Iterable[tuple[Path, StudentView]]) -> list[ToPractice]:
    """The problems worth practising: first those with named mistakes, and among them the latest assignment's."""
    found = []
    for folder, view in reversed(list(views)):
        missed = defaultdict(list)
        for label, mark in view.marks.items():
            if mark.is_missed:
                missed[Label.parse(label).number].append(mark.lesson)
        found += [
            ToPractice(
                folder,
                view.settings.title,
                exercise,
                list(dict.fromkeys(filter(None, missed[exercise.number]))),
            )
            for exercise in view.sheet.exercises
            if exercise.number in missed and has_practice(exercise, view.settings)
        ]
    return sorted(found, key=lambda entry: not entry.lessons)
