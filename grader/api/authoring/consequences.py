"""What an edit would do to an assignment that has been handed out. Nothing here is recorded."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from grader.course.assignments.assignment import Assignment
from grader.course.assignments.edition import Edition
from grader.course.assignments.edits import changes_between, kept_parts
from grader.course.grading.class_results import scores_of
from grader.course.grading.gradebook import Gradebook
from grader.course.model.results import Score, points_text
from grader.course.model.students import Student
from grader.course.record.record import open_record
from grader.course.submissions.settling import changing
from grader.problems.schema.template import Template
from grader.solver.exact import Number


class Move(NamedTuple):
    student: Student
    before: Score
    after: Score


@dataclass(frozen=True)
class SheetChanges:
    sentences: list[str]  # one for each problem that differs
    needs_reissue: bool


def sheet_changes(issued: Edition, new: Edition) -> SheetChanges:
    return SheetChanges(list(_sentences(issued, new)), bool(issued.changes_to(new)))


def _sentences(issued: Edition, new: Edition) -> Iterator[str]:
    if issued.seed != new.seed:
        yield "Every problem gets new numbers."
    for name, title in issued.titles.items():
        if name not in new.by_name:
            yield f"“{title}” is taken off the sheet."
    for name, title in new.titles.items():
        if name not in issued.by_name:
            yield f"“{title}” is added."
        elif what := _what_happens(issued.by_name[name], new.by_name[name]):
            yield f"“{title}” {what}."
    kept = [
        [name for name in one.by_name if name in other.by_name]
        for one, other in ((issued, new), (new, issued))
    ]
    if kept[0] != kept[1]:
        yield "The problems come in a new order, so their parts have new labels."


def _what_happens(old: Template, new: Template) -> str:
    if not changes_between(old, new):
        before, after = (points_text(Number(template.total_points)) for template in (old, new))
        if before != after:
            return f"goes from {before} to {after} points, and keeps its numbers"
        if old.model_dump() == new.model_dump():
            return ""
        return "changes in its marking or wording, but not its numbers"
    if kept_parts(old, new):
        return "has parts removed or reordered, and keeps its numbers and the answers to them"
    return (
        "is set afresh, so its numbers may change. Answers to the old one count until the new one is answered"
    )


def scores_that_would_move(assignment: Assignment) -> list[Move]:
    """The scores that would change if this version of the assignment were saved."""
    with open_record(assignment.folder) as record, record.trial():
        before = scores_of(record)
        with changing(Gradebook(record, assignment)):
            pass
        after = scores_of(record)
        moved = [
            key
            for key in before.keys() & after.keys()
            if before[key].points != after[key].points
            or (after[key].points and before[key].out_of != after[key].out_of)
        ]
        return [
            Move(student, before[student.key], after[student.key]) for student in record.people.all(moved)
        ]
