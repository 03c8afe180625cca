"""The instructor's decisions. They are only ever appended, and an undo is another decision."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from grader.course.model.answers import answer_key
from grader.course.model.results import signed
from grader.solver.exact import ZERO, Number, plain

OnAnswer = Literal["mark", "read"]
OnClass = Literal["drop", "credit", "accept", "release"]
OnWork = Literal["assign", "discard", "time", "withdraw", "confirm", "set-aside"]
OnPerson = Literal["retake", "extension", "excuse", "adjust", "merge", "new-link", "large-print"]
Action = OnAnswer | OnClass | OnWork | OnPerson | Literal["undo"]
FOR_THE_CLASS = ("drop", "credit", "accept")
FOR_THE_COURSE = ("merge", "new-link", "large-print")


@dataclass(frozen=True, slots=True)
class Decision:
    action: Action
    person: int = 0
    other_person: int = 0  # who is merged into `person`, or who had the row before
    sheet: int = 0  # its serial; for a release, that of the last sheet released
    variant: int = 0  # with `part_id` and `typed`, the very answer that was decided on
    part_id: int = 0
    part: str = ""  # its label; for the class, in the template's order
    typed: str = ""
    credit: Number = ZERO  # from 0 to 1; for an adjustment, the points added
    # A reading, an accepted answer or option, a version, a time, yes or no, or each component's state as JSON.
    value: str = ""
    row: int = 0
    page: int = 0
    undoes: int = 0
    comment: str = ""
    part_of: int = 0  # the first of the decisions that one action made, as in moving a sheet's pages
    # The rest is filled in by the record.
    when: str = ""
    student: str = ""
    other_student: str = ""
    numbers_id: int = 0
    problem: str = ""
    ask: str = ""
    scan: str = ""  # where its row was scanned from

    @property
    def subject(self) -> tuple[object, ...] | None:
        """What it is about. Of two decisions with one subject, only the later has any effect."""
        match self.action:
            case "mark" | "read":
                return "answer", self.person, self.variant, self.part_id, answer_key(self.typed)
            case "drop" | "credit":
                return "part", self.part_id
            case "accept":
                return "accept", self.part_id, self.variant, self.value
            case "confirm" | "set-aside":
                return self.action, self.page, self.part
            case "extension" | "excuse" | "adjust" | "large-print" | "release":
                return self.action, self.person
        return None

    def says_the_same_as(self, other: "Decision") -> bool:
        said = [(d.action, d.person, d.sheet, d.credit, d.value, d.comment) for d in (self, other)]
        return said[0] == said[1]

    def __str__(self) -> str:
        return f"{self._what()} ({self.comment})" if self.comment else self._what()

    def _what(self) -> str:
        student, part = self.student, f"{self.part} ({self.ask}, in {self.problem})"
        whose = f"{student}, " if student else ""
        row = f"row {self.row} ({self.scan})" if self.scan else f"row {self.row}"
        match self.action:
            case "mark":
                return f"{student}, {self.part}: {plain(100 * self.credit, 4)}% of the points"
            case "read":
                return f"{student}, {self.part}: read as '{self.value}'"
            case "drop":
                return f"{part}: dropped for everyone"
            case "credit":
                return f"{part}: credited for everyone"
            case "accept":
                scope = f" with the numbers of {student}" if student else ""
                return f"{part}: '{self.value}' accepted from everyone{scope}"
            case "release":
                return "the solutions: released"
            case "assign":
                taken = f", from {self.other_student}" if self.other_student not in ("", student) else ""
                return f"{row}: assigned to {student}{taken}"
            case "discard":
                return f"{whose}{row}: set aside"
            case "time":
                return f"{whose}{row}: handed in {_moment(self.value)}"
            case "withdraw":
                return f"{student}: all work so far withdrawn"
            case "confirm":
                written = f"'{self.value}'" if self.value else "empty"
                return f"{whose}scanned page {self.page}, {self.part}: confirmed as {written}"
            case "set-aside":
                return f"scanned page {self.page}: set aside"
            case "retake":
                return f"{student}: given a retake"
            case "extension":
                extension = f"extension until {_moment(self.value)}" if self.value else "no extension"
                return f"{student}: {extension}"
            case "excuse":
                return f"{student}: {'excused' if self.value == 'yes' else 'not excused'}"
            case "adjust":
                adjustment = f"score adjusted by {signed(self.credit)}" if self.credit else "no adjustment"
                return f"{student}: {adjustment}"
            case "large-print":
                return f"{student}: {'large print' if self.value == 'yes' else 'ordinary print'}"
            case "merge":
                return f"{self.other_student}: merged into {student}"
            case "new-link":
                return f"{student}: given a new link"
            case "undo":
                return f"decision {self.undoes}: undone"


def _moment(text: str) -> str:
    return f"{datetime.fromisoformat(text):%Y-%m-%d %H:%M}"
