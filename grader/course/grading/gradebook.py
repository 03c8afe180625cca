"""One assignment, open for work: its record, under its settings as they are now."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from grader.course.assignments.assignment import Assignment
from grader.course.assignments.edition import Edition
from grader.course.assignments.folder import Folder
from grader.course.assignments.policy import own_zone
from grader.course.grading.attempts import Sent, Stage, answers_of, stages
from grader.course.grading.deadlines import Deadlines
from grader.course.grading.scoring import Scorer
from grader.course.model.decisions import Decision
from grader.course.model.results import StudentResult
from grader.course.model.sheets import Sheet, SheetEntry
from grader.course.model.students import Student
from grader.course.model.submissions import Claim, Work
from grader.course.record.access import Allowance
from grader.course.record.record import Record
from grader.course.roster.matching import Directory
from grader.errors import InputError
from grader.text.labels import Label

T = TypeVar("T")
READ_TOGETHER = 500  # students
_NO_ADJUSTMENT = Decision("adjust")


class Gradebook:
    def __init__(self, record: Record, assignment: Assignment) -> None:
        self.record, self.assignment, self.policy = record, assignment, assignment.settings
        if not self.policy.names_zone:
            self.policy = self.policy.model_copy(update={"timezone": record.timezone or own_zone()})
        self.folder = Folder(assignment.folder)
        self.notes = list(assignment.notes)  # for the instructor, whatever the command

    def note_zone(self) -> None:
        """Records the zone that stands in for a missing `timezone`, so that another computer keeps to it."""
        if self.assignment.settings.names_zone or self.record.timezone:
            return
        advice = "add a line like 'timezone: America/New_York' to assignment.yaml"
        if not self.policy.timezone:
            raise InputError.of("no-time-zone", "This computer's time zone has no name.", f"Please {advice}.")
        self.record.timezone = self.policy.timezone
        self.notes.append(
            f"Times that name no zone are taken to be in {self.policy.timezone}, as on this computer. "
            f"For another, {advice}."
        )

    def forget(self) -> None:
        """Drops what has been read from the record, since it may have changed."""
        self.record.forget()
        for name in ("directory", "class_decisions", "needs_no_sheet"):
            vars(self).pop(name, None)

    @property
    def edition(self) -> Edition:
        """The latest edition that has been issued."""
        return self.record.editions.latest

    @cached_property
    def directory(self) -> Directory:
        people = self.record.people
        codes = {
            code: people.known_as(person) for code, person in self.record.sheets.codes().items() if person
        }
        return Directory(people.all(), codes)

    @cached_property
    def class_decisions(self) -> dict[int, list[Decision]]:
        """The decisions that apply to the whole class, by part and oldest first."""
        found = defaultdict(list)
        for decision in self.record.decisions.for_the_class().values():
            found[decision.part_id].append(decision)
        return found

    @cached_property
    def needs_no_sheet(self) -> bool:
        """Whether the problems themselves have gone to an LMS, where anyone can answer them."""
        return any(self.record.exported(lms)[0] for lms in ("moodle", "canvas"))

    def named(self, who: str) -> Student:
        if student := self.record.people.going_by(who):
            return student
        match = self.directory.match([Claim("id", who)])
        if match.student is None:
            raise InputError.of(
                "unknown-student",
                f"'{who}' {match.doubt or 'matches no student'}.",
                "Give their ID as the roster has it.",
            )
        return match.student

    def file_of(self, student: Student) -> "StudentFile":
        return next(self.files_of([student]))

    def files_of(self, students: Sequence[Student]) -> Iterator["StudentFile"]:
        for start in range(0, len(students), READ_TOGETHER):
            group = students[start : start + READ_TOGETHER]
            rows = _Rows(
                self.record, [key for student in group for key in self.record.people.keys_of(student.key)]
            )
            yield from (StudentFile(self, student, rows) for student in group)

    def marked_sheet(self, result: StudentResult, worded: bool = False) -> Sheet:
        """The problems that a result is for. After a reissue, they may come from more than one sheet."""
        assert result.sheet is not None
        variants = {Label.parse(part.label).number: part.part.variant_id for part in result.parts}
        if not variants:
            return self.record.sheets.read(result.sheet, worded)
        exercises = (
            self.record.sheets.exercise(variant, number, worded) for number, variant in variants.items()
        )
        return Sheet(result.sheet, tuple(exercises))


class _Rows:
    """One query of each kind for a group of people, sorted by person."""

    def __init__(self, record: Record, keys: list[int]) -> None:
        self.record, self.keys = record, keys

    @cached_property
    def decisions(self) -> dict[int, list[Decision]]:
        return self._by_person(
            self.record.decisions.about(self.keys).values(), lambda decision: decision.person
        )

    @cached_property
    def work(self) -> dict[int, list[Work]]:
        return self._by_person(
            self.record.submissions.of_people(self.keys), lambda work: work.placement.person
        )

    @cached_property
    def sheets(self) -> dict[int, list[SheetEntry]]:
        return self._by_person(self.record.sheets.of_people(self.keys), lambda entry: entry.person)

    @cached_property
    def allowances(self) -> dict[int, list[Allowance]]:
        found = self.record.access.allowances()
        return self._by_person(found, found.__getitem__)

    @cached_property
    def versions(self) -> dict[int, str]:
        return self.record.access.versions(self.keys)

    def _by_person(self, items: Iterable[T], person: Callable[[T], int]) -> dict[int, list[T]]:
        found = defaultdict(list)
        for item in items:
            found[self.record.people.known_as(person(item))].append(item)
        return found


class StudentFile:
    """All that the record has on one student for one assignment. Each part is read once, when it is wanted."""

    def __init__(self, book: Gradebook, student: Student, rows: _Rows) -> None:
        self.book, self.record, self.student, self._rows = book, book.record, student, rows
        self.keys = self.record.people.keys_of(student.key)

    @property
    def decisions(self) -> list[Decision]:
        return self._rows.decisions[self.student.key]

    @property
    def adjustment(self) -> Decision:
        """The student's latest adjustment, or an adjustment of no points if there is none."""
        return next((made for made in reversed(self.decisions) if made.action == "adjust"), _NO_ADJUSTMENT)

    @property
    def written_allowances(self) -> list[Allowance]:
        return self._rows.allowances[self.student.key]

    @property
    def work(self) -> list[Work]:
        """The student's work, whether it counts or not, in the order in which it was recorded."""
        return self._rows.work[self.student.key]

    @property
    def counted(self) -> list[Work]:
        return [work for work in self.work if work.placement.state == "counted"]

    @property
    def own_sheets(self) -> list[SheetEntry]:
        """The student's sheets, oldest first, with any retakes that have been withdrawn."""
        return self._rows.sheets[self.student.key]

    @cached_property
    def current_sheet(self) -> SheetEntry | None:
        """The student's own newest sheet, or else the shared version that they have worked on or get online."""
        if own := [entry for entry in self.own_sheets if not entry.is_withdrawn]:
            # Of two people who were merged, the sheet that has been worked on is the one in use.
            holders = (
                [work.sheet.person for work in self.counted if work.sheet.person] if self.keys[1:] else []
            )
            holder = holders[-1] if holders else self.student.key
            return ([entry for entry in own if entry.person == holder or entry.retake] or own)[-1]
        if not (versions := self.record.sheets.versions):
            return None
        worked = [work.sheet.owner for work in self.counted if work.sheet.purpose == "version"]
        letter = worked[-1] if worked else self._rows.versions.get(self.student.key, "")
        return versions.get(letter, next(iter(versions.values())))[-1]

    @cached_property
    def deadlines(self) -> Deadlines:
        return Deadlines.of(self.book.policy, self.student.section, self.written_allowances, self.decisions)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.record, self.decisions, self.book.class_decisions)

    @cached_property
    def history(self) -> list[Stage]:
        """How the student's answers stood after each submission that counts."""
        counted = self.counted
        confirmed, sheets = self._confirmed(counted), {work.sheet for work in counted}
        read = {entry: self.record.sheets.read(entry) for entry in sheets}
        sent = (
            Sent(work, read[work.sheet], answers_of(work, read[work.sheet], confirmed), late_by)
            for work, late_by in self.deadlines.in_order(counted)
        )
        return stages(sent, self.book.policy)

    def _confirmed(self, counted: Sequence[Work]) -> dict[tuple[int, str], str]:
        pages = [work.submission.scan for work in counted if work.submission.scan]
        decisions = self.record.decisions.on_pages(pages).values() if pages else ()
        return {(d.page, d.part): d.value for d in decisions if d.action == "confirm"}
