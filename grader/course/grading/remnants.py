"""Answers that may be only the start of what was typed, since an LMS's report drops what follows a <."""

import re

from grader.course.model.answers import answer_key
from grader.course.model.sheets import Exercise, Sheet
from grader.course.model.submissions import Submission
from grader.marking.checker import mark_problem
from grader.problems.key import key
from grader.problems.variant import Part

CUT_SHORT = "The quiz's report may have cut this answer short at a '<', so your instructor will look at it."
# The columns of a t table, one or two tailed, between which a p-value is bracketed.
_LEVELS = {
    answer_key(f"{n / 10_000:f}") for n in (1, 5, 10, 20, 50, 100, 200, 250, 400, *range(500, 5001, 500))
}
_NUMBER = re.compile(r"(?<![^\W\d])\d*[.,]?\d+")
_BEFORE_LESS_THAN = re.compile(r"(?:[\d%)]|\b(?:\w|value|val|slope|is|was|alpha))\s*$", re.IGNORECASE)


def doubts_on(submission: Submission, sheet: Sheet) -> dict[str, str]:
    """Why each doubtful answer cannot be marked as it stands, by label."""
    if not submission.open_ended:
        return submission.doubts
    remnants = (
        label
        for exercise in sheet.exercises
        for label, part, _ in exercise.parts()
        if label in submission.open_ended and _may_be_remnant(submission.answers[label], exercise, part)
    )
    return dict.fromkeys(remnants, CUT_SHORT) | submission.doubts


def _may_be_remnant(text: str, exercise: Exercise, part: Part) -> bool:
    """An interval, as in 10.2<b<67.6, and a p-value, as in .01<p<.02 or <.001, are typed with a <."""
    if part.answer.is_in_words:
        return _BEFORE_LESS_THAN.search(text) is not None and not _is_full(text, exercise, part)
    numbers = _NUMBER.findall(text)
    if part.answer.may_hold_less_than:
        return len(numbers) == 1
    if not exercise.variant.has_floor(part):
        return False
    if answer_key(text) == answer_key(key(exercise.template, exercise.variant, part).answer):
        return False
    starts_a_bracket = len(numbers) == 1 and text.startswith(numbers[0]) and answer_key(numbers[0]) in _LEVELS
    return starts_a_bracket or not numbers


def _is_full(text: str, exercise: Exercise, part: Part) -> bool:
    typed = [text if other is part else "" for other in exercise.variant.parts]
    return any(
        mark.credit == 1
        for mark in mark_problem(exercise.template, exercise.variant, typed, exercise.statement)
    )
