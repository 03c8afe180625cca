"""`review`: settling doubtful answers."""

from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from pathlib import Path

from grader.answers.readings import Doubtful
from grader.api.decisions import deciding
from grader.api.opening import open_gradebook
from grader.course.grading.checking import reading_of
from grader.course.grading.class_results import awaiting_review
from grader.course.grading.review import ReviewGroup, review_queue
from grader.course.model.sheets import Exercise
from grader.course.record.record import Record
from grader.course.submissions.deciding import decide
from grader.errors import InputError
from grader.files.yaml_files import Model, YamlFile
from grader.solver.exact import Number
from grader.text.labels import Label
from grader.text.plain_text import plain_text
from grader.topics.model.values import DecimalValue

Numeric = int | float | str | Decimal


class _Amount(Model):
    points: DecimalValue


@dataclass(frozen=True)
class Doubt:
    """One group of identical doubtful answers, with the question that they answer."""

    group: ReviewGroup
    exercise: Exercise
    position: int

    @classmethod
    def of(cls, record: Record, group: ReviewGroup) -> "Doubt":
        part = group.first
        exercise = record.sheets.exercise(part.part.variant_id, Label.parse(part.label).number, worded=True)
        return cls(group, exercise, list(exercise.labelled_ids()).index(part.label))

    @property
    def question(self) -> str:
        question = self.exercise.words.questions[self.position]
        options = (f"{chr(65 + index)}. {text}" for index, text in enumerate(question.fields.options))
        return "\n".join(map(plain_text, (question.prompt, *options)))


def review(folder: str | PathLike[str]) -> list[Doubt]:
    """The answers that await a decision. Pass each to `settle`, and then `grade` again."""
    with open_gradebook(Path(folder)) as book:
        return [Doubt.of(book.record, group) for group in review_queue(awaiting_review(book.record))]


def doubt_at(folder: Path, place: int) -> tuple[Doubt | None, int, int]:
    """The doubt at that place in the queue, going round at its end; that place; and the queue's length."""
    with open_gradebook(folder) as book:
        groups = book.record.results.review_groups()
        place %= len(groups) or 1
        return _doubt_named(book.record, groups[place]) if groups else None, place, len(groups)


def doubt_named(folder: Path, name: str) -> Doubt | None:
    with open_gradebook(folder) as book:
        return _doubt_named(book.record, name)


def _doubt_named(record: Record, name: str) -> Doubt | None:
    return next((Doubt.of(record, group) for group in review_queue(awaiting_review(record, name))), None)


def settle(
    folder: str | PathLike[str],
    doubt: Doubt,
    *,
    credit: Numeric | None = None,
    read_as: str = "",
    comment: str = "",
) -> list[int]:
    """Gives a share of the points, from 0 to 1, or says what the answer means. Returns the decisions' numbers."""
    share = None if credit is None else exact_points(credit)
    if share is None:
        if not read_as.strip():
            raise InputError.of("missing-value", "Give either a credit or what to read the answer as.")
        if isinstance(reading := reading_of(doubt.exercise, doubt.position, read_as), Doubtful):
            raise InputError.of("unreadable-answer", f"'{read_as}' cannot be read either. {reading.why}")
    elif not 0 <= share <= 1:
        raise InputError.of("bad-value", f"The credit is a share of the points, from 0 to 1, not {credit}.")
    with deciding(folder) as book:
        return [decide(book, decision) for decision in doubt.group.decisions(share, read_as, comment)]


def exact_points(value: Numeric) -> Number:
    return Number(YamlFile(None, {"points": value}).validate(_Amount).points)
