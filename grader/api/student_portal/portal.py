"""Finding the student whom a private link belongs to, and the assignments that are open to them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from grader.api.opening import open_gradebook
from grader.api.student_portal.view import StudentView, view_of
from grader.course.assignments.assignment import Assignment
from grader.course.assignments.course import RECORD_FILE, Course
from grader.course.grading.checking import mark_as_typed
from grader.course.grading.disclosure import is_visible
from grader.course.grading.gradebook import StudentFile
from grader.course.record.kept_connections import KeptConnections
from grader.course.record.record import open_course
from grader.errors import InputError


class StudentPortal:
    def __init__(self) -> None:
        self._last_sound: dict[Path, Assignment] = {}  # a slip in an edited file must not shut the class out
        self.connections = KeptConnections()

    @contextmanager
    def visit(self, folder: Path, token: str) -> Iterator[StudentFile | None]:
        """Yields the student's file, or None if the link is nobody's or the assignment is not open online."""
        with ExitStack() as opened:
            try:
                book = opened.enter_context(
                    open_gradebook(
                        folder, last_sound=self._last_sound.get(folder), source=self.connections.to
                    )
                )
            except InputError as error:
                if error.details[0].code != "not-built":
                    raise
                yield None
                return
            student = book.record.people.with_token(token)
            file = book.file_of(student) if student and student.enrolled else None
            if file and folder not in self._last_sound:
                _warm_up(file)
            if file:
                self._last_sound[folder] = book.assignment
            yield file if file and is_visible(file) else None

    def assignments(self, course: Course, token: str) -> Iterator[tuple[Path, StudentView]]:
        """The assignments that the student can open, without their solutions."""
        for folder in course.folders():
            with suppress(InputError), self.visit(folder, token) as file:
                if file:
                    yield folder, view_of(file, with_solutions=False, worded=False)

    def has_student(self, course: Course, token: str) -> bool:
        if not (course.path / RECORD_FILE).is_file():
            return False
        with open_course(course, self.connections.to) as record:
            student = record.people.with_token(token)
        return student is not None and student.enrolled


def _warm_up(file: StudentFile) -> None:
    """The checker compiles its formulas when it first needs them, which should not be in a rush at the deadline."""
    if file.current_sheet:
        for exercise in file.record.sheets.read(file.current_sheet).exercises:
            mark_as_typed(exercise, {label: "1.2345" for label, _, _ in exercise.parts()})
