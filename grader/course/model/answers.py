"""A student's answers as they stand, after any number of submissions."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.course.model.submissions import Submission
from grader.solver.exact import ZERO, Number


class Answer(NamedTuple):
    text: str
    scan: int = 0  # the scanned page that it was read from
    unconfirmed: bool = False
    doubt: str = ""  # about the ink
    penalty: Number = ZERO  # the share of its points lost for being late


Answers = Mapping[str, Answer]
BLANK = Answer("")


def as_typed(answers: Mapping[str, str]) -> Answers:
    return {label: Answer(text) for label, text in answers.items()}


def answers_of(submission: Submission, confirmed: Mapping[tuple[int, str], str]) -> Answers:
    """`confirmed` holds what the instructor says is written, by scanned page and part."""
    if not (scan := submission.scan):
        return as_typed(submission.answers)
    return {
        label: Answer(confirmed[scan, label], scan)
        if (scan, label) in confirmed
        else Answer(reading, scan, True, submission.doubts.get(label, ""))
        for label, reading in submission.answers.items()
    }


def overlay(earlier: Answers, later: Answers) -> Answers:
    """Later answers replace earlier ones, except in problems that they leave wholly blank."""
    answered = {label[:-1] for label, answer in earlier.items() if answer.text}
    touched = {
        label[:-1]
        for label, answer in later.items()
        if answer.text or answer.doubt or (answer.unconfirmed and label[:-1] not in answered)
    }
    return {**later, **earlier, **{label: answer for label, answer in later.items() if label[:-1] in touched}}


def charged(later: Answers, earlier: Answers, penalty: Number) -> Answers:
    """Only what is new in a late submission is late."""
    return {
        label: earlier[label]
        if label in earlier and earlier[label].text == answer.text
        else answer._replace(penalty=penalty)
        for label, answer in later.items()
    }
