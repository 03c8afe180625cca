"""Students answering online. Each request opens the record afresh, so it may be replaced under a server."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from threading import Lock

from grader.api.opening import open_gradebook
from grader.course.assignments.assignment import Assignment
from grader.course.grading.attempts import answers_to
from grader.course.grading.checking import reading_of
from grader.course.grading.disclosure import Access, ShownMark, access_to, sent_online, shown_mark
from grader.course.grading.gradebook import Gradebook, StudentFile
from grader.course.model.answers import Answer
from grader.course.model.results import points_text
from grader.course.model.sheets import Sheet
from grader.course.model.students import Student
from grader.course.model.submissions import Claim, Submission
from grader.course.record.database import now
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.settling import changing
from grader.errors import InputError
from grader.marking.echo import Echo, echo

SOURCE = "the web page"


class Closed(Exception):
    """The student has no attempt left."""


@dataclass(frozen=True)
class StudentView:
    """What one student's page shows."""

    assignment: Assignment
    student: Student
    sheet: Sheet
    access: Access
    due: datetime | None
    used: int
    typed: dict[str, str]  # their answers as they stand; empty if there are none
    marks: dict[str, ShownMark]
    score: str
    last_row: int  # the newest of their submissions, all of which the page shows


def echoes(sheet: Sheet, answers: Mapping[str, str]) -> dict[str, Echo]:
    return {
        label: echo(reading_of(exercise, position, answers[label]), part, spec)
        for exercise in sheet.exercises
        for position, (label, part, spec) in enumerate(exercise.parts())
        if label in answers
    }


class StudentPortal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._last_sound: Assignment | None = None  # a slip in an edited file must not shut the class out
        self._turn = Lock()  # threads queue here more fairly than they would on the record's own lock

    @contextmanager
    def visit(self, token: str) -> Iterator["Visit | None"]:
        """None where the link is nobody's."""
        with self._turn, open_gradebook(self.folder, last_sound=self._last_sound) as book:
            self._last_sound = book.assignment
            student = book.record.people.with_token(token)
            yield Visit(book, student) if student and student.enrolled else None


class Visit:
    """One request from one student."""

    def __init__(self, book: Gradebook, student: Student) -> None:
        self.book, self.record, self.student = book, book.record, student

    def sheet(self) -> Sheet:
        return self._sheet(self.book.file_of(self.student))

    def access(self, sheet: Sheet) -> Access:
        return access_to(self.book.file_of(self.student), sheet)

    def view(self) -> StudentView:
        """It is noted if this shows the solutions: no later extension or reissue may reopen those numbers."""
        file = self.book.file_of(self.student)
        sheet = self._sheet(file)
        access, marks, typed = access_to(file, sheet), {}, {}
        if access.solutions:
            self.record.access.note_seen(self.student.key, sheet)
        if _standing_answers(file, sheet):
            specs = {label: spec for label, _, spec in sheet.parts()}
            for part in file.scorer.parts(sheet.exercises, file.history[-1].standing):
                typed[part.label] = part.typed
                if mark := shown_mark(part, specs[part.label], access, self.book.policy.web.hints):
                    marks[part.label] = mark
        score = self._score() if typed and access.marks and not access.attempts_left else ""
        return StudentView(
            *(self.book.assignment, self.student, sheet, access, file.deadlines.due(sheet.entry)),
            *(sent_online(file, sheet.entry), typed, marks, score),
            max((work.number for work in file.counted), default=0),
        )

    def submit(self, code: str, answers: Mapping[str, str], shown_through: int, finish: bool = False) -> None:
        """Once this returns, the submission is on disk. Sending the same answers again costs no attempt.

        An empty box clears an answer only if the page showed it: that is, if it came no later than `shown_through`.
        """
        # The count of attempts is checked inside the transaction that adds to it.
        with changing(self.book):
            file = self.book.file_of(self.student)
            sheet = self._sheet(file)
            if sheet.entry.code != code:
                raise Closed("You have been given a new sheet since you opened that page. Nothing was sent.")
            standing = _standing_answers(file, sheet)
            emptied = (
                label for label, answer in standing.items() if answer.text and answers.get(label) == ""
            )
            cleared = tuple(label for label in emptied if standing[label].row <= shown_through)
            is_new = any(
                text and text != standing.get(label, Answer("")).text for label, text in answers.items()
            )
            if is_new or cleared or not sent_online(file, sheet.entry):
                if not access_to(file, sheet).attempts_left:
                    raise Closed("This assignment is closed to you, so those answers were not taken.")
                claims, moment = (
                    (Claim("record", self.student.id, signed_in=True), Claim("code", code)),
                    now(),
                )
                sent = Submission(
                    SOURCE, claims, dict(answers), moment, channel="web", received=moment, cleared=cleared
                )
                Assigner(self.book).receive(sent, (moment,))
            if finish:
                self.record.access.note_finished(self.student.key, sheet.entry.serial)

    def _sheet(self, file: StudentFile) -> Sheet:
        if file.current_sheet is None:
            raise InputError("Your worksheet has not been made yet. Ask your instructor.")
        return self.record.sheets.read(file.current_sheet, worded=True)

    def _score(self) -> str:
        results = self.record.results.read([self.student], {})
        return "".join(f"{points_text(result.score)} of {points_text(result.out_of)}" for result in results)


def _standing_answers(file: StudentFile, sheet: Sheet) -> dict[str, Answer]:
    """By label."""
    standing = file.history[-1].standing if file.history else {}
    found: dict[str, Answer] = {}
    for exercise in sheet.exercises:
        answers = answers_to(exercise, standing)
        found |= {label: answers[part] for label, part in exercise.labelled_ids().items() if part in answers}
    return found
