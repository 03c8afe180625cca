"""`review`: settling doubtful answers."""

from collections.abc import Collection
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from string import ascii_uppercase

from grader.answers.readings import Doubtful
from grader.api.decisions import deciding
from grader.api.opening import open_gradebook
from grader.course.grading.checking import reading_of
from grader.course.grading.class_results import answers_to_review
from grader.course.grading.review import ReviewGroup, review_queue
from grader.course.model.decisions import Decision
from grader.course.model.results import PartResult
from grader.course.model.sheets import Exercise
from grader.course.record.record import Record, open_record
from grader.course.submissions.deciding import decide_all
from grader.errors import InputError, did_you_mean
from grader.files.yaml_files import Model, YamlFile
from grader.solver.exact import Number, Numeric
from grader.text.labels import Label
from grader.text.plain_text import plain_text
from grader.topics.model.values import DecimalValue

MOST_COMMENTS = 9  # that are offered again


class _Amount(Model):
    points: DecimalValue


@dataclass(frozen=True)
class Doubt:
    """One group of answers that say the same, with the question that they answer."""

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
        options = (
            f"{letter}. {text}"
            for letter, text in zip(ascii_uppercase, question.fields.options, strict=False)
        )
        return "\n".join(map(plain_text, (question.prompt, *options)))


@dataclass(frozen=True)
class Queue:
    """One place in the answers that await review, or in the settled ones."""

    doubt: Doubt | None
    place: int
    length: int
    other_length: int  # of the settled answers if these await review, and the other way round
    starts: dict[str, int]  # the place of each part's first settled answer, by label


def review(folder: str | PathLike[str], *, settled: bool = False) -> list[Doubt]:
    """The answers that await a decision; or with `settled`, those in words that have their marks.

    Pass any of them to `settle`, and then `grade` again.
    """
    with open_gradebook(Path(folder)) as book:
        return _doubts(book.record, None, settled)


def queue_at(folder: Path, place: int, settled: bool) -> Queue:
    """The review queue at `place`, which wraps round at the end."""
    with open_gradebook(folder) as book:
        waiting = book.record.results.review_groups()
        labelled = book.record.results.settled_groups()
        groups, others = ([name for name, _ in labelled], waiting) if settled else (waiting, labelled)
        place %= len(groups) or 1
        doubts = _doubts(book.record, groups[place], settled) if groups else []
    starts: dict[str, int] = {}
    for index, (_, label) in enumerate(labelled):
        starts.setdefault(label, index)
    return Queue(next(iter(doubts), None), place, len(groups), len(others), starts)


def doubt_named(folder: Path, name: str, settled: bool) -> Doubt | None:
    with open_gradebook(folder) as book:
        return next(iter(_doubts(book.record, name, settled)), None)


def _doubts(record: Record, name: str | None, settled: bool) -> list[Doubt]:
    return [
        Doubt.of(record, group) for group in review_queue(answers_to_review(record, name, settled), settled)
    ]


def comments_on(folder: Path, doubt: Doubt) -> list[str]:
    """The comments given so far on the same part, to be used again."""
    with open_record(folder) as record:
        return record.decisions.comments_on(doubt.group.first.part.id)[:MOST_COMMENTS]


def earlier_answers(folder: Path, doubt: Doubt) -> list[tuple[str, PartResult]]:
    """The first student's numbers in the same problem, which a sentence may follow from, each with its question."""
    result, own = doubt.group.answers[0]
    with open_record(folder) as record:
        parts = {part.label: part for part in record.results.parts([result.student.key])[result.student.key]}
    questions = zip(doubt.exercise.labelled_ids(), doubt.exercise.words.questions, strict=True)
    found = [(question.prompt, parts[label]) for label, question in questions if label in parts]
    return [
        (prompt, part)
        for prompt, part in found
        if part.part.answer.has_numbers and part.typed and own.mark.components
    ]


def settle(
    folder: str | PathLike[str],
    doubt: Doubt,
    *,
    credit: Numeric | None = None,
    read_as: str = "",
    earned: Collection[str] | None = None,
    has_false: bool = False,
    comment: str = "",
) -> list[int]:
    """Gives a share of the points, from 0 to 1; or the components that are `earned`; or what the answer means.

    `has_false` rules out full credit where a rubric has components to spare. Returns the new decisions' numbers.
    """
    if earned is not None:
        decisions = _by_rubric(doubt, earned, has_false, comment)
    elif credit is not None:
        if not 0 <= (share := exact_points(credit)) <= 1:
            raise InputError.of(
                "bad-value", f"The credit is a share of the points, from 0 to 1, not {credit}."
            )
        decisions = doubt.group.decisions(share, comment=comment)
    elif not read_as.strip():
        raise InputError.of("missing-value", "Give either a credit or what to read the answer as.")
    elif isinstance(reading := reading_of(doubt.exercise, doubt.position, read_as), Doubtful):
        raise InputError.of("unreadable-answer", f"'{read_as}' cannot be read either. {reading.why}")
    else:
        decisions = doubt.group.decisions(None, read_as, comment)
    with deciding(folder) as book:
        return decide_all(book, decisions)


def _by_rubric(doubt: Doubt, earned: Collection[str], has_false: bool, comment: str) -> list[Decision]:
    names = [component.name for component in doubt.group.first.mark.components]
    if not names:
        raise InputError.of("no-rubric", f"Part {doubt.group.first.label} has no rubric. Give a credit.")
    for name in earned:
        if name not in names:
            raise InputError.of(
                "unknown-value", f"'{name}' is not in the rubric. {did_you_mean(name, names)}"
            )
    return doubt.group.by_rubric(earned, has_false, comment)


def exact_points(value: Numeric) -> Number:
    return Number(YamlFile(None, {"points": value}).validate(_Amount).points)
