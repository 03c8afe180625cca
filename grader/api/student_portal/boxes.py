"""A student's answers, as the boxes of a page hold them."""

from collections.abc import Mapping
from string import ascii_uppercase

from grader.answers.readings import Chosen
from grader.answers.types.base import Echo
from grader.course.grading.checking import reading_of
from grader.course.grading.gradebook import StudentFile
from grader.course.model.answers import Answer
from grader.course.model.sheets import Sheet


def places(sheet: Sheet) -> dict[str, tuple[int, int]]:
    """The problem's numbers and the part that each label stands for."""
    return {label: (e.numbers_id, part) for e in sheet.exercises for label, part in e.labelled_ids().items()}


def standing_answers(file: StudentFile, sheet: Sheet) -> dict[str, Answer]:
    """The student's answers that stand on this sheet, by label."""
    standing = file.history[-1].standing if file.history else {}
    return {label: standing[place].answer for label, place in places(sheet).items() if place in standing}


def in_boxes(sheet: Sheet, answers: Mapping[str, Answer]) -> dict[str, str]:
    """What every box holds. A reading of paper is left out until it is confirmed, since it may not be theirs."""
    boxes = {}
    for exercise in sheet.exercises:
        for position, (label, part, _) in enumerate(exercise.parts()):
            answer = answers.get(label)
            text = answer.text if answer and not answer.unconfirmed else ""
            if text and part.options:  # a form or an LMS may have given the choice in words
                chosen = reading_of(exercise, position, text)
                text = ascii_uppercase[chosen.index] if isinstance(chosen, Chosen) else ""
            boxes[label] = text
    return boxes


def tidied(text: str) -> str:
    """Browsers differ in what they do to line breaks, so only the words are compared."""
    return " ".join(text.split())


def echoes(sheet: Sheet, answers: Mapping[str, str]) -> dict[str, Echo]:
    return {
        label: part.answer.echo(
            reading_of(exercise, position, answers[label]), exercise.template.notation_of(spec)
        )
        for exercise in sheet.exercises
        for position, (label, part, spec) in enumerate(exercise.parts())
        if label in answers
    }
