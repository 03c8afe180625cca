"""Taking the work out of a conflicted copy of the record, as a program that syncs folders leaves one."""

import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.course.record.database import FILE_NAME
from grader.course.record.record import Record, open_record
from grader.course.submissions.assign_submissions import Assigner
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
    """Its submissions arrive here as if for the first time. Its decisions and scans are only named."""
    record = assigner.record
    with TemporaryDirectory() as scratch:
        shutil.copyfile(path, Path(scratch, FILE_NAME))  # since opening an older format changes it
        with open_record(Path(scratch)) as other:
            if other.secret != record.secret:
                raise InputError(f"{path}: is the record of another assignment. Check the folder.")
            found = [
                *other.submissions.unplaced().values(),
                *(work.submission for work in other.submissions.all()),
            ]
            notes = _left_behind(record, other, path)
    imported, zone = Imported(notes=notes), assigner.book.policy.zone
    known, day_first = RecordedRows(record.submissions.all(), zone), day_first_by_file(found)
    for submission in found:
        if not (submission.scan or known.copies(submission)):
            times = readings(submission.when, zone, day_first[submission.file]) if submission.when else ()
            assigner.receive(replace(submission, source=f"{submission.source}, by way of {path.name}"), times)
            imported.new += 1
    return imported


def _left_behind(record: Record, other: Record, path: Path) -> list[str]:
    made = {(decision.action, decision.when) for decision in record.decisions.standing().values()}
    theirs = (decision for decision in other.decisions.standing().values())
    notes = [
        f"Only in {path.name}, so make it again here: {d}." for d in theirs if (d.action, d.when) not in made
    ]
    if sheets := other.sheets.codes().keys() - record.sheets.codes().keys():
        notes.append(
            f"Only {path.name} has the sheets {', '.join(sorted(sheets))}. Build here before you go on."
        )
    pages = {page.source for page in other.scans.pages().values()}
    if pages := pages - {page.source for page in record.scans.pages().values()}:
        notes.append(
            f"Only {path.name} has these scans, so scan them again here: {'; '.join(sorted(pages))}."
        )
    return notes
