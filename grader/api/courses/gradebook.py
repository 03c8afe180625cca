"""`gradebook`: every assignment's scores side by side, with each student's weighted percent."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from grader.api.courses.overview import Overview, overviews
from grader.api.edited_files import write_table
from grader.api.opening import conflict_notes
from grader.api.outcome import Outcome, count, typed_path
from grader.course.assignments.course import Course
from grader.course.grading.course_scores import Column, Line, line_of
from grader.course.record.record import open_course, open_record
from grader.course.reports import course_tables
from grader.course.reports.lasting_mistakes import MistakeHistory, histories
from grader.errors import Fault, InputError, did_you_mean
from grader.solver.exact import Number


@dataclass
class CourseGradebook:
    assignments: list[Overview]  # handed out or not
    columns: list[Column]
    lines: list[Line]
    faults: list[Fault]  # in the files, which may make a percent wrong
    notes: list[str]

    @property
    def has_roster(self) -> bool:
        return any(found.has_roster for found in self.assignments)

    def refuse_faults(self) -> None:
        if self.faults:
            raise InputError(*self.faults)

    def as_text(self) -> tuple[list[str], list[list[str]]]:
        """The header and rows of gradebook.csv."""
        header, *rows = map(course_tables.as_text, course_tables.summary(self.columns, self.lines))
        return header, rows


def gradebook(folder: str | PathLike[str]) -> Outcome:
    """Writes the course's results/gradebook.csv. Nothing is imported."""
    course = Course.existing(Path(folder))
    book = course_gradebook(course)
    book.refuse_faults()
    header, rows = book.as_text()
    notes = write_table(course.gradebook_file, header, rows)
    return Outcome(
        f"Wrote the scores of {count(len(rows), 'student')} on {count(len(book.columns), 'assignment')}.",
        {course.gradebook_file: "each score, and the weighted percent"},
        [*conflict_notes(course.path), *book.notes, *notes],
        f"To upload the scores: grader fill {typed_path(course.path)} LMS-EXPORT",
    )


def course_gradebook(course: Course, person: int | None = None) -> CourseGradebook:
    """The gradebook of the whole class, or of one `person`."""
    assignments, settings = overviews(course, person), course.settings
    columns = [_column(course, found) for found in assignments if found.is_issued]
    with open_course(course) as record:
        people = record.people.all(None if person is None else [person])
    listed = (s for s in people if person or s.enrolled or any(s.key in column.scores for column in columns))
    lines = [line_of(student, columns, settings.drop_lowest) for student in listed]
    faults = [
        fault for found in assignments if found.fault and found.is_issued for fault in found.fault.details
    ]
    faults += _unknown_names(course, assignments)
    return CourseGradebook(assignments, columns, lines, faults, list(_notes(course, assignments)))


def names_of(course: Course, found: Overview) -> list[str]:
    """Every name by which course.yaml may refer to the assignment: its folder's, now or formerly, and its title."""
    name = course.name_of(found.folder)
    is_free = found.former_name and not (course.path / found.former_name).exists()
    # If both its names are there, folders have been renumbered, and the former one is refused as unknown.
    is_named_anew = name in course.settings.weights or name in course.settings.never_drop
    return [name, found.title, *([found.former_name] if is_free and not is_named_anew else [])]


def named_among(names: Collection[str], course: Course, found: Overview) -> str | None:
    return next((name for name in names_of(course, found) if name in names), None)


def _column(course: Course, found: Overview) -> Column:
    weights = course.settings.weights
    weight = weights.get(named_among(weights, course, found) or "", 1)
    may_be_dropped = not named_among(course.settings.never_drop, course, found)
    return Column(found.folder, found.title, Number(weight), may_be_dropped, found.scores)


def _unknown_names(course: Course, assignments: Sequence[Overview]) -> Iterator[Fault]:
    folders = [course.name_of(found.folder) for found in assignments]
    known = {name for found in assignments for name in names_of(course, found)}
    for key in ("weights", "never_drop"):
        for name in (name for name in getattr(course.settings, key) if name not in known):
            why = f"'{name}' is not an assignment of this course. {did_you_mean(name, folders)}"
            yield course.file.fault((key,), "unknown-assignment", why)


def _notes(course: Course, assignments: Sequence[Overview]) -> Iterator[str]:
    for found in (found for found in assignments if found.is_issued):
        if course.settings.weights and not named_among(course.settings.weights, course, found):
            yield f"{found.title} has been given no weight, so it has a weight of 1."
        if found.to_review or found.held:
            yield f"{found.title} has work that awaits you, so some of its scores may still change."
        undated = sum(score.status == "missing" and not score.due for score in found.scores.values())
        if undated and found.handed_in:
            yield (
                f"{found.title}: {count(undated, 'student has', 'students have')} handed in nothing. "
                "That counts as zero only once a due date has passed."
            )


def mistakes_in(assignments: Sequence[Overview], person: int | None = None) -> list[MistakeHistory]:
    """The history of each mistake, in which an assignment is named by its folder's path."""
    made = []
    for found in (found for found in assignments if found.is_issued):
        with open_record(found.folder) as record:
            name = str(found.folder)
            made += [(mistake, name, key) for mistake, key in record.results.mistakes(person)]
    return histories(made)
