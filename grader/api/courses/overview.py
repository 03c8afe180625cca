"""Where each assignment of a course stands, and so what its instructor should do next."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from grader.api.opening import open_gradebook
from grader.course.assignments.course import ASSIGNMENT_FILE, Course
from grader.course.grading.class_results import scores_of
from grader.course.grading.gradebook import Gradebook
from grader.course.model.results import Score
from grader.course.record.record import is_issued, open_record
from grader.errors import InputError
from grader.files.yaml_files import read_yaml

Step = Literal["set up", "hand out", "collect", "review", "return"]
NOBODY = 0  # no person has this key, so an overview for it loads no scores


@dataclass
class Overview:
    """One assignment, with everyone's score on it."""

    folder: Path
    title: str
    is_issued: bool = False
    due: datetime | None = None
    scores: dict[int, Score] = field(default_factory=dict)  # by person
    held: int = 0  # rows and scanned pages
    has_roster: bool = False
    former_name: str = ""  # of its folder
    fault: InputError | None = None  # in its files. The scores are then as they were last worked out

    @classmethod
    def of(cls, book: Gradebook, person: int | None = None) -> "Overview":
        record, policy = book.record, book.policy
        held = len(record.submissions.held()) + len(record.scans.waiting())
        due = policy.due and policy.zoned(policy.due)
        scores = scores_of(record, person)
        return cls(
            book.folder.path,
            policy.title,
            True,
            due,
            scores,
            held,
            record.people.has_roster(),
            record.former_folder,
        )

    @property
    def handed_in(self) -> int:
        return sum(score.raw is not None for score in self.scores.values())

    @property
    def to_review(self) -> int:
        return sum(score.to_review for score in self.scores.values())

    @property
    def step(self) -> Step:
        if not self.is_issued:
            return "set up"
        if self.held or self.to_review:
            return "review"
        is_past = self.due is not None and self.due < datetime.now(UTC)
        if not self.handed_in:
            return "collect" if is_past else "hand out"
        is_all_in = self.has_roster and all(score.status != "missing" for score in self.scores.values())
        return "return" if is_past or is_all_in else "collect"


def overviews(course: Course, person: int | None = None) -> list[Overview]:
    """A fault in one assignment's files does not hide the others."""
    return [overview_of(folder, person) for folder in course.folders()]


def overview_of(folder: Path, person: int | None = None) -> Overview:
    try:
        with open_gradebook(folder) as book:
            return Overview.of(book, person)
    except InputError as error:
        found = Overview(folder, title_in(folder / ASSIGNMENT_FILE))
        if error.details[0].code == "not-built":
            return found
        found.fault, found.is_issued = error, is_issued(folder)
    if found.is_issued:
        with open_record(folder) as record:
            found.scores = scores_of(record, person)
    return found


def title_in(path: Path) -> str:
    """The title in a course's or an assignment's file, or else its folder's name."""
    try:
        return str(read_yaml(path).data.get("title") or path.resolve().parent.name)
    except InputError:
        return path.resolve().parent.name
