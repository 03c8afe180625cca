"""Reading stored results. Nothing here marks anything."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from grader.course.model.results import (
    ClassResults,
    PartResult,
    Score,
    Status,
    StudentResult,
    is_overdue,
    points_text,
)
from grader.course.model.students import Student
from grader.course.model.submissions import Work
from grader.course.record.record import Record
from grader.errors import Note
from grader.solver.exact import ZERO, Number


def class_results(record: Record, with_parts: bool = True) -> ClassResults:
    with record.snapshot():
        parts, held = record.results.parts() if with_parts else {}, record.submissions.held()
        results = record.results.read(record.people.all(), parts, is_everyone=True)
        return ClassResults(_as_of_now(record, results, held), held)


def result_of(record: Record, student: Student, with_parts: bool = True) -> StudentResult | None:
    """One student's result, or None if they are not on the roster and have no work that counts."""
    with record.snapshot():
        results = record.results.read([student], record.results.parts([student.key]) if with_parts else {})
        return next(iter(_as_of_now(record, results, record.submissions.held())), None)


def answers_to_review(
    record: Record, group: str | None = None, settled: bool = False
) -> list[tuple[StudentResult, PartResult]]:
    """The answers that await review, or the `settled` ones, in the roster's order.

    Each comes with its student's result, whose own list of parts is left empty.
    """
    with record.snapshot():
        found = record.results.settled(group) if settled else record.results.to_review(group)
        results = record.results.read(record.people.all({person for _, person, _ in found}), {})
    by_key = {result.student.key: (position, result) for position, result in enumerate(results)}
    found.sort(key=lambda entry: by_key[entry[1]][0])
    return [(by_key[person][1], part) for _, person, part in found]


def scores_moved(record: Record, results: ClassResults) -> dict[str, tuple[str, str]]:
    """By student, the score that the instructor was last told and the score now, where they differ."""
    before = record.results.reported()
    scores = ((r.student, before.get(r.student.key, ""), points_text(r.score)) for r in results.students)
    return {student.id: (old, new) for student, old, new in scores if old not in ("", new)}


def moved_notes(moved: Mapping[str, tuple[str, str]]) -> list[str]:
    return [
        Note.of("score-moved", f"Score moved: {who}, from {old or 'none'} to {new or 'none'}.", "")
        for who, (old, new) in moved.items()
    ]


def scores_of(record: Record, person: int | None = None) -> dict[int, Score]:
    """The scores of the whole class, or of one person, by each person's key."""
    with record.snapshot():
        pending, scores = _Pending(record, record.submissions.held()), record.results.scores(person)
    for key, score in scores.items():
        if score.raw is None or key in pending.named:
            points, status, may_own = pending.effect(key, score.points, score.status, score.due)
            scores[key] = score._replace(points=points, status=status, may_own_held=may_own)
    return scores


class _Pending:
    """The work that is held or unmatched just now."""

    def __init__(self, record: Record, held: Sequence[Work]) -> None:
        self.named = {record.people.known_as(key) for work in held for key in work.placement.may_own}
        self.could_be_anyones = any(not work.placement.may_own for work in held) or bool(
            record.scans.waiting()
        )
        self.now = datetime.now(UTC)

    def effect(
        self, person: int, score: Number | None, status: Status, due: datetime | None
    ) -> tuple[Number | None, Status, bool]:
        """A person's score and status as of now, and whether any pending work could be theirs.

        Overdue work is a zero only if none could be.
        """
        if person in self.named:
            return score, "held" if status == "missing" else status, True
        if self.could_be_anyones and score is None:
            return score, status, True
        return ZERO if is_overdue(status, due, self.now) else score, status, False


def _as_of_now(record: Record, results: Sequence[StudentResult], held: Sequence[Work]) -> list[StudentResult]:
    pending, found = _Pending(record, held), []
    for result in results:
        if result.attempt is None or result.student.key in pending.named:
            score, status, may_own = pending.effect(
                result.student.key, result.score, result.status, result.due
            )
            result = replace(result, score=score, status=status, may_own_held=may_own)
        found.append(result)
    return found
