"""Marking everything in the record."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.classroom.assignment import Assignment
from grader.classroom.edition import Edition
from grader.classroom.matching import Directory
from grader.classroom.placement import Placed, Placement
from grader.classroom.record import Record
from grader.classroom.results import Attempt, ClassResults, PartResult, StudentResult
from grader.classroom.sheets import Sheet, SheetEntry, Student
from grader.marking.checker import mark_problem
from grader.progress import Progress, silent
from grader.solver.exact import ZERO, Number


def mark_sheet(sheet: Sheet, answers: Mapping[str, str]) -> tuple[PartResult, ...]:
    results = []
    for exercise in sheet.exercises:
        parts = list(exercise.parts())
        typed = [answers.get(label, "") for label, _, _ in parts]
        marks = mark_problem(exercise.template, exercise.variant, typed, exercise.statement)
        for (label, part, spec), text, mark in zip(parts, typed, marks, strict=True):
            results.append(PartResult(label, part.ask, text, mark, Number(spec.points)))
    return tuple(results)


def overlay(earlier: Mapping[str, str], later: Mapping[str, str]) -> dict[str, str]:
    """Later answers replace earlier ones, except in problems that they leave wholly blank."""
    touched = {label[:-1] for label, typed in later.items() if typed}
    return {**earlier, **{label: typed for label, typed in later.items() if label[:-1] in touched}}


@dataclass
class Grader:
    record: Record
    assignment: Assignment

    def __post_init__(self) -> None:
        recorded = self.record.editions().items()
        self.editions: dict[int, Edition] = {
            n: edition.marked_as(self.assignment.edition) for n, edition in recorded
        }

    def sheet(self, entry: SheetEntry, worded: bool = False) -> Sheet:
        return self.record.sheet(entry, self.editions, worded)

    def placement(self) -> Placement:
        entries = self.record.entries()
        return Placement(Directory(self.record.students(), entries), entries).place(self.record.submissions())

    def mark_class(self, progress: Progress = silent) -> ClassResults:
        placement = self.placement()
        students = [
            s for s in placement.directory.students.values() if s.enrolled or placement.placed.get(s.id)
        ]
        results = [
            self.mark_student(
                student, placement.placed.get(student.id, ()), placement.current_sheet(student.id)
            )
            for student in progress(students, len(students), "Marking")
        ]
        return ClassResults(results, placement.held, list(_notes(results, placement)))

    def mark_student(
        self, student: Student, placed: Sequence[Placed], current: SheetEntry | None
    ) -> StudentResult:
        if not placed:
            parts = self.sheet(current).parts() if current else ()
            return StudentResult(student, None, sum((Number(spec.points) for _, _, spec in parts), ZERO))
        answers: dict[str, dict[str, str]] = {}
        for entry in placed:
            attempts = [self._attempt(entry, sheet, answers.get(sheet.code, {})) for sheet in entry.sheets]
            # With no code to go by, the answers show which of the student's sheets they were worked from.
            attempt = max(
                attempts, key=lambda found: sum(part.mark.verdict == "correct" for part in found.parts)
            )
            answers[attempt.sheet.code] = {part.label: part.typed for part in attempt.parts}
        return StudentResult(student, attempt, sum((part.out_of for part in attempt.parts), ZERO))

    def _attempt(self, placed: Placed, entry: SheetEntry, earlier: Mapping[str, str]) -> Attempt:
        parts = mark_sheet(self.sheet(entry), overlay(earlier, placed.submission.answers))
        return Attempt(placed.number, placed.submission, entry, parts)


def _notes(results: list[StudentResult], placement: Placement) -> Iterator[str]:
    has_roster = any(student.enrolled for student in placement.directory.students.values())
    for result in results:
        if result.attempt is None:
            continue
        if has_roster and not result.student.enrolled:
            yield f"{result.student} handed in work, but is not on the roster."
        current = placement.current_sheet(result.student.id)
        if current and result.attempt.sheet.edition != current.edition:
            yield f"{result.student} answered an earlier sheet, {result.attempt.sheet.code}, and is marked on it."
