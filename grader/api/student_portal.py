"""Students answering online. Each request opens the record afresh, so it may be replaced under a server."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from threading import Lock

from grader.answers.types.base import Echo
from grader.api.opening import open_gradebook
from grader.course.assignments.assignment import Assignment
from grader.course.assignments.course import RECORD_FILE, Course
from grader.course.grading.checking import reading_of
from grader.course.grading.disclosure import Access, ShownMark, access_to, sent_online, shown_mark
from grader.course.grading.gradebook import Gradebook, StudentFile
from grader.course.model.answers import BLANK, Answer
from grader.course.model.results import points_text
from grader.course.model.sheets import Sheet
from grader.course.model.students import Student
from grader.course.model.submissions import Claim, Submission
from grader.course.record.database import now
from grader.course.record.record import open_course
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.settling import changing
from grader.errors import InputError
from grader.text.labels import Label
from grader.text.notation import NOTATIONS

SOURCE = "the web page"
NEW_SHEET = (
    "You have been given a new sheet since you opened that page. Nothing was sent: check it, and send again."
)


class Refused(Exception):
    """The answers were not taken, for the reason given."""


class Empty(Refused):
    """There was nothing to take."""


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


@dataclass(frozen=True)
class Listed:
    """One assignment, in a student's list of them."""

    title: str
    due: datetime | None
    is_handed_in: bool


def echoes(sheet: Sheet, answers: Mapping[str, str]) -> dict[str, Echo]:
    return {
        label: part.answer.echo(reading_of(exercise, position, answers[label]), NOTATIONS[spec.notation])
        for exercise in sheet.exercises
        for position, (label, part, spec) in enumerate(exercise.parts())
        if label in answers
    }


class StudentPortal:
    def __init__(self) -> None:
        self._last_sound: dict[Path, Assignment] = {}  # a slip in an edited file must not shut the class out
        self._turn = Lock()  # threads queue here more fairly than they would on the record's own lock

    @contextmanager
    def visit(self, folder: Path, token: str) -> Iterator["Visit | None"]:
        """None where the link is nobody's, or the assignment is not open online."""
        with self._turn, ExitStack() as opened:
            try:
                book = opened.enter_context(open_gradebook(folder, last_sound=self._last_sound.get(folder)))
            except InputError as error:
                if error.details[0].code != "not-built":
                    raise
                yield None
                return
            self._last_sound[folder] = book.assignment
            student = book.record.people.with_token(token)
            yield Visit(book, student) if student and student.enrolled and book.policy.web.open else None

    def assignments(self, course: Course, token: str) -> Iterator[tuple[Path, Listed]]:
        """Those that are open online, and for which the student has a sheet."""
        for folder in course.folders():
            with suppress(InputError), self.visit(folder, token) as visit:
                file = visit and visit.book.file_of(visit.student)
                if visit and file and file.current_sheet:
                    due = file.deadlines.due(file.current_sheet)
                    is_in = any(work.sheet.retake == file.current_sheet.retake for work in file.counted)
                    yield folder, Listed(visit.book.policy.title, due, is_in)


def has_student(course: Course, token: str) -> bool:
    if not (course.path / RECORD_FILE).is_file():
        return False
    with open_course(course) as record:
        student = record.people.with_token(token)
    return student is not None and student.enrolled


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
        access, marks, typed = access_to(file, sheet), {}, dict[str, str]()
        if access.solutions:
            self.record.access.note_seen(self.student.key, sheet)
        has_answers = bool(standing_answers(file, sheet))
        if has_answers or self.book.class_decisions:
            specs = {label: spec for label, _, spec in sheet.parts()}
            parts = file.scorer.parts(sheet.exercises, file.history[-1].standing if has_answers else {})
            for part in (part for part in parts if has_answers or part.is_dropped):
                typed |= {part.label: part.typed} if has_answers else {}
                if mark := shown_mark(part, specs[part.label], access, self.book.policy.web.hints):
                    marks[part.label] = mark
        score = self._score() if typed and access.marks and not access.attempts_left else ""
        return StudentView(
            self.book.assignment,
            self.student,
            sheet,
            access,
            due=file.deadlines.due(sheet.entry),
            used=sent_online(file, sheet.entry),
            typed=typed,
            marks=marks,
            score=score,
            last_row=max((work.number for work in file.counted), default=0),
        )

    def carried_over(self, code: str, typed: Mapping[str, str]) -> dict[str, str]:
        """What was typed for an earlier sheet, under today's labels, where the problem has kept its numbers."""
        entry = self.record.sheets.with_code(code)
        old = _places(self.record.sheets.read(entry)) if entry else {}
        by_place = {place: typed[label] for label, place in old.items() if typed.get(label)}
        return {label: by_place[place] for label, place in _places(self.sheet()).items() if place in by_place}

    def submit(self, code: str, boxes: Mapping[str, str], shown_through: int, finish: bool = False) -> None:
        """Once this returns, the submission is on disk. Sending the same answers again costs no attempt.

        The page showed the student's submissions up to `shown_through`. Only what was changed there, an emptied
        box included, can displace an answer that has come since.
        """
        # The count of attempts is checked inside the transaction that adds to it.
        with changing(self.book):
            file = self.book.file_of(self.student)
            sheet = self._sheet(file)
            if sheet.entry.code != code:
                raise Refused(NEW_SHEET)
            access, standing = access_to(file, sheet), standing_answers(file, sheet)
            shown = standing_answers(file, sheet, shown_through)
            answers, cleared = _changes(boxes, shown, standing, access)
            if not (any(boxes.values()) or cleared):
                raise Empty("Type at least one answer. No attempt was used.")
            is_new = any(text and text != standing.get(label, BLANK).text for label, text in answers.items())
            if is_new or cleared or not sent_online(file, sheet.entry):
                if not access.attempts_left:
                    raise Refused("This assignment is closed to you, so those answers were not taken.")
                claims = (Claim("record", self.student.id, signed_in=True), Claim("code", code))
                moment = now()
                sent = Submission(
                    SOURCE, claims, answers, moment, channel="web", received=moment, cleared=cleared
                )
                Assigner(self.book).receive(sent, (moment,))
            if finish:
                self.record.access.note_finished(self.student.key, sheet.entry.serial)

    def _sheet(self, file: StudentFile) -> Sheet:
        if file.current_sheet is None:
            raise InputError.of("not-built", "Your worksheet has not been made yet. Ask your instructor.")
        return self.record.sheets.read(file.current_sheet, worded=True)

    def _score(self) -> str:
        results = self.record.results.read([self.student], {})
        return "".join(f"{points_text(result.score)} of {points_text(result.out_of)}" for result in results)


def _places(sheet: Sheet) -> dict[str, tuple[int, int]]:
    """The problem's numbers and the part that each label stands for."""
    return {label: (e.numbers_id, part) for e in sheet.exercises for label, part in e.labelled_ids().items()}


def standing_answers(file: StudentFile, sheet: Sheet, through: int | None = None) -> dict[str, Answer]:
    """By label: as they stand now, or as they stood after the submissions `through` that number."""
    stages = [stage for stage in file.history if through is None or stage.work.number <= through]
    standing = stages[-1].standing if stages else {}
    return {label: standing[place].answer for label, place in _places(sheet).items() if place in standing}


def _changes(
    boxes: Mapping[str, str], shown: Mapping[str, Answer], standing: Mapping[str, Answer], access: Access
) -> tuple[dict[str, str], tuple[str, ...]]:
    """The answers to record, and the labels of those to clear."""
    answers, cleared = {}, []
    for label, text in boxes.items():
        saw, stands = (found.get(label, BLANK).text for found in (shown, standing))
        is_spent = access.attempts_left and Label.parse(label).number in access.spent
        if is_spent or (text == saw != stands):
            continue
        answers[label] = text
        if stands and saw == stands and not text:
            cleared.append(label)
    return answers, tuple(cleared)
