"""Taking the work out of a conflicted copy of the record, as a program that syncs folders leaves one."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.course.assignments.course import RECORD_FILE
from grader.course.model.decisions import Decision
from grader.course.model.sheets import Sheet
from grader.course.model.submissions import Claim, Placement, Submission
from grader.course.record.record import Record, open_assignment
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.deciding import decide
from grader.course.submissions.import_submissions import Imported
from grader.course.submissions.same_rows import RecordedRows
from grader.course.submissions.times import day_first_by_file, readings
from grader.errors import InputError

_SQLITE = b"SQLite format 3\0"


def is_record(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def import_record(assigner: Assigner, path: Path) -> Imported:
    """Takes in the retakes and submissions that only it has. Its other decisions, and its scans, are only named."""
    with TemporaryDirectory() as scratch:
        shutil.copyfile(path, Path(scratch, RECORD_FILE))  # since opening an older format changes it
        with open_assignment(Path(scratch), assigner.record.folder) as other:
            if other.secret != assigner.record.secret:
                raise InputError.at(
                    path, "bad-responses", "is the record of another assignment. Check the folder."
                )
            return _Copy(assigner, other, path.name).take_in()


class _Copy:
    def __init__(self, assigner: Assigner, other: Record, name: str) -> None:
        self.assigner, self.record, self.other, self.name = assigner, assigner.record, other, name
        self.rows: dict[int, int] = {}  # the number that each of its rows has here

    def take_in(self) -> Imported:
        self._retakes()
        return Imported(self._submissions(), list(self._left_behind()))

    def _retakes(self) -> None:
        codes = self.record.sheets.codes()
        retakes = (entry for entry in self.other.sheets.all() if entry.retake and not entry.is_withdrawn)
        for entry in (entry for entry in retakes if entry.code not in codes):
            if self._has_edition(entry.edition) and (student := self.record.people.going_by(entry.owner)):
                sheet = self.other.sheets.read(entry, worded=True)
                exercises = tuple(replace(exercise, numbers_id=0) for exercise in sheet.exercises)
                number = decide(self.assigner.book, Decision("retake", student.key))
                self.record.sheets.add(Sheet(entry, exercises), student.key, number)

    def _has_edition(self, number: int) -> bool:
        """Each copy may have made a reissue of its own."""
        if number not in self.record.editions.numbers:
            return False
        ours, theirs = self.record.editions[number], self.other.editions[number]
        return ours.part_ids == theirs.part_ids and not ours.changes_to(theirs)

    def _submissions(self) -> int:
        placed = {work.number: work for work in self.other.submissions.all()}
        found = self.other.submissions.unplaced() | {
            number: work.submission for number, work in placed.items()
        }
        zone, day_first, new = self.assigner.book.policy.zone, day_first_by_file(found.values()), 0
        known = RecordedRows(self.record.submissions.all(), zone)
        for number, submission in found.items():
            placement = placed[number].placement if number in placed else None
            if copies := known.copies(submission):
                self.rows[number] = copies[0].number
            elif not (submission.scan or (placement and placement.state == "mended")):
                times = readings(submission.when, zone, day_first[submission.file])
                self.rows[number], new = self._receive(submission, times, placement), new + 1
        return new

    def _receive(self, submission: Submission, times: tuple[str, ...], there: Placement | None) -> int:
        """It keeps the sheet that it was marked on there, which may not be the student's newest here."""
        sheet = there.sheet if there and there.sheet and there.sheet.purpose != "lms" else None
        claims = (*submission.claims, Claim("sheet", sheet.code)) if sheet else submission.claims
        source = f"{submission.source}, by way of {self.name}"
        work = self.assigner.receive(replace(submission, source=source, claims=claims), times)
        if there and there.decision and work.placement.state == "counted":
            reason, person = "was moved or set aside in that copy", work.placement.person
            held = work.placement.held("decided", reason, (person,))
            self.record.submissions.place(work.number, held)
        return work.number

    def _left_behind(self) -> Iterator[str]:
        record, other = self.record, self.other
        made = set(map(str, record.decisions.standing().values()))
        for decision in other.decisions.standing().values():
            if (
                not decision.page
                and (here := str(replace(decision, row=self.rows.get(decision.row, 0)))) not in made
            ):
                yield f"Only in {self.name}, so make it again here: {here}."
        if sheets := other.sheets.codes().keys() - record.sheets.codes().keys():
            codes = ", ".join(sorted(sheets))
            yield f"Only {self.name} has the sheets {codes}. Work on them is held until you build them here."
        pages = {page.source for page in other.scans.pages().values()}
        if pages := pages - {page.source for page in record.scans.pages().values()}:
            yield f"Only {self.name} has these scans, so scan them again here: {'; '.join(sorted(pages))}."
