"""Format 1 stored no marks, but wrote them to results/marks.csv. Those stand, until `grade --remark`."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast, get_args

from grader.answers.marks import Mark, Verdict
from grader.course.grading.checking import check_problem
from grader.course.grading.gradebook import Gradebook
from grader.course.grading.marking import kept_attempt
from grader.course.model.answers import BLANK, Answer, answer_key
from grader.course.model.results import points_text
from grader.course.model.sheets import Exercise
from grader.errors import InputError
from grader.files.disk import from_text_cell
from grader.files.tables import read_tables
from grader.solver.exact import ZERO, Number

RELEASE = "format 1"
_POINTS = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4})?")


class _Reported(NamedTuple):
    """One row of that file, whose columns are these."""

    student: str
    part: str
    typed: str
    verdict: str
    points: str
    out_of: str
    mistake: str
    feedback: str


def keep_reported_marks(book: Gradebook) -> None:
    """Makes the checker's first judgements, with the reported marks wherever today's would differ."""
    reported = _read(book.folder.results / "marks.csv")
    if not reported:
        return
    for file in book.files_of([student for student in book.record.people.all() if student.id in reported]):
        decided = {decision.part_id for decision in file.decisions}
        file.scorer.check = partial(_as_reported, reported[file.student.id], decided, book.class_decisions)
        kept_attempt(file)
    book.record.judgements.endorse(RELEASE)


def _read(path: Path) -> dict[str, dict[str, _Reported]]:
    """By student and label. A file that is gone or was changed leaves today's marks, and moved scores are listed."""
    try:
        header, *rows = read_tables(path)[0].rows
    except (InputError, ValueError):
        return {}
    reported: dict[str, dict[str, _Reported]] = defaultdict(dict)
    width = len(_Reported._fields)
    if tuple(header.cells) == _Reported._fields:
        for row in rows:
            padded = [*map(from_text_cell, row.cells), *[""] * width]
            found = _Reported(*padded[:width])
            has_points = _POINTS.fullmatch(found.points) and _POINTS.fullmatch(found.out_of)
            if has_points and found.verdict in get_args(Verdict):
                reported[found.student][found.part] = found
    return reported


def _as_reported(
    reported: Mapping[str, _Reported],
    decided: set[int],
    ruled: Mapping[int, object],
    exercise: Exercise,
    answers: Mapping[int, Answer],
) -> dict[int, Mark]:
    """Points that the instructor gave are left out, since the decision still applies and may be undone."""
    marks = check_problem(exercise, answers)
    parts = {label: part for label, part in exercise.labelled_ids().items() if part not in decided}
    if not all(
        label in reported and answer_key(reported[label].typed) == answer_key(answers.get(part, BLANK).text)
        for label, part in parts.items()
    ):
        return marks  # these are another attempt's answers
    for label, part in parts.items():
        old, out_of = reported[label], Number(reported[label].out_of)
        credit = Number(old.points) / out_of if out_of else ZERO
        is_same = points_text(marks[part].credit * out_of) == old.points
        was_ruled = part in ruled and credit == 1
        if out_of and 0 <= credit <= 1 and part in answers and not (is_same or was_ruled):
            marks[part] = Mark(cast(Verdict, old.verdict), credit, old.feedback, old.mistake)
    return marks
