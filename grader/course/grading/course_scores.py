"""A course's gradebook: every student's score on every assignment, and their weighted percent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader.course.model.results import Score
from grader.course.model.students import Student
from grader.solver.exact import ZERO, Number


@dataclass(frozen=True)
class Column:
    """One assignment that has been handed out."""

    folder: Path
    title: str
    weight: Number
    may_be_dropped: bool
    scores: Mapping[int, Score]  # by person


class Line(NamedTuple):
    student: Student
    scores: list[Score | None]  # one for each column
    dropped: frozenset[int]  # the indexes of those that `drop_lowest` leaves out
    percent: Number | None  # None until a score counts

    @property
    def is_provisional(self) -> bool:
        return any(score and score.is_provisional for score in self.scores)


def line_of(student: Student, columns: Sequence[Column], drop_lowest: int) -> Line:
    """A student's row. Work that is excused or not yet due is left out, and one score is always kept."""
    scores = [column.scores.get(student.key) for column in columns]
    shares = {
        index: share
        for index, score in enumerate(scores)
        if score and columns[index].weight and (share := score.share) is not None
    }
    # Of two equally low scores, dropping the heavier helps the student more.
    lowest = sorted(
        (shares[i], -columns[i].weight, i) for i in shares if drop_lowest and columns[i].may_be_dropped
    )
    dropped = frozenset(index for _, _, index in lowest[: min(drop_lowest, len(shares) - 1)])
    kept = [(columns[index].weight, share) for index, share in shares.items() if index not in dropped]
    if not kept:
        return Line(student, scores, dropped, None)
    percent = 100 * sum((weight * share for weight, share in kept), ZERO) / sum(weight for weight, _ in kept)
    return Line(student, scores, dropped, percent)
