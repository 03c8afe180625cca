"""`review`: settling doubtful answers, and recording the instructor's decisions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from os import PathLike
from pathlib import Path

from grader.answers.readings import Doubtful
from grader.api.grade import open_grader
from grader.course.grading.gradebook import Grader
from grader.course.grading.review import ReviewGroup, review_queue
from grader.course.grading.scoring import reading_of
from grader.course.grading.whole_class import mark_class
from grader.course.model.decisions import Decision, standing
from grader.course.model.sheets import Exercise
from grader.course.record.record import now, open_record
from grader.errors import InputError
from grader.files.yaml_files import Model, YamlFile
from grader.problems.fields import Figure
from grader.problems.plain_text import plain_text
from grader.solver.exact import Number

Numeric = int | float | str | Decimal


class _Amount(Model):
    points: Figure


@dataclass(frozen=True)
class Doubt:
    """One group of identical doubtful answers, with the question that they answer."""

    group: ReviewGroup
    exercise: Exercise
    position: int

    @property
    def question(self) -> str:
        question = self.exercise.words.questions[self.position]
        options = (f"{chr(65 + index)}. {text}" for index, text in enumerate(question.options))
        return "\n".join(map(plain_text, (question.prompt, *options)))


def review(folder: str | PathLike[str]) -> list[Doubt]:
    """The answers that await a decision. Pass each to `settle`, and then `grade` again."""
    with open_grader(Path(folder)) as grader:
        return doubts(grader, review_queue(mark_class(grader)))


def doubts(grader: Grader, groups: Iterable[ReviewGroup]) -> list[Doubt]:
    found = []
    for group in groups:
        result, part = group.answers[0]
        assert result.sheet is not None
        found.append(Doubt(group, *grader.sheet(result.sheet, worded=True).locate(part.label)))
    return found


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
            raise InputError("Give either a credit or what to read the answer as.")
        if isinstance(reading := reading_of(doubt.exercise, doubt.position, read_as), Doubtful):
            raise InputError(f"'{read_as}' cannot be read either. {reading.why}")
    elif not 0 <= share <= 1:
        raise InputError(f"The credit is a share of the points, from 0 to 1, not {credit}.")
    return record_decisions(Path(folder), doubt.group.decisions(share, read_as, comment))


def undo(folder: str | PathLike[str], numbers: Iterable[int]) -> list[int]:
    known = decisions(folder)
    for number in (numbers := list(numbers)):
        if number not in known:
            raise InputError(f"No decision {number} stands. 'grader override --list' shows those that do.")
    return record_decisions(Path(folder), [Decision("undo", number=number) for number in numbers])


def decisions(folder: str | PathLike[str]) -> dict[int, Decision]:
    """Those that stand, by number."""
    with open_record(Path(folder)) as record:
        return standing(record.decisions())


def record_decisions(folder: Path, made: Iterable[Decision]) -> list[int]:
    with open_record(folder) as record, record.transaction():
        return [record.add_decision(replace(decision, when=now())) for decision in made]


def exact_points(value: Numeric) -> Number:
    return Number(YamlFile(None, {"points": value}).validate(_Amount).points)
