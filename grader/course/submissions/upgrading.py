"""What the first command does after a record of format 1 has been migrated."""

from collections import defaultdict
from contextlib import suppress

from grader.course.grading.class_results import class_results, moved_notes, scores_moved
from grader.course.grading.gradebook import Gradebook
from grader.course.model.results import points_text
from grader.course.model.submissions import Work
from grader.course.record.database import BACKUPS
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.reported_marks import keep_reported_marks
from grader.course.submissions.same_rows import RecordedRows
from grader.course.submissions.times import day_first_by_file, readings
from grader.errors import InputError


def place_migrated(book: Gradebook) -> None:
    """Format 1 stored no placements, so its submissions are placed now, as they counted then."""
    record, assigner = book.record, Assigner(book)
    unplaced, decisions = record.submissions.unplaced(), defaultdict(list)
    for number, decision in record.decisions.on_rows_ever().items():
        decisions[decision.row].append((number, decision))
    day_first = day_first_by_file(unplaced.values())
    if any(submission.when and submission.channel != "web" for submission in unplaced.values()):
        book.note_zone()
    for row, submission in unplaced.items():
        found = readings(submission.when, book.policy.zone, day_first[submission.file])
        work = Work(row, submission, assigner.placement(submission, found, has_counted=True))
        record.submissions.place(row, work.placement)
        for number, decision in decisions[row]:
            with suppress(InputError):  # then it stays held, as it was
                record.submissions.place(row, assigner.by_decision(work, decision, number))
    _mend_corrected(book)
    record.has_unplaced = False
    keep_reported_marks(book)
    record.results.touch_everyone()


def _mend_corrected(book: Gradebook) -> None:
    submissions, rows = book.record.submissions, RecordedRows([], book.policy.zone)
    by_line = defaultdict(list)
    for work in submissions.all():
        if work.placement.state == "counted":
            by_line[work.submission.source].append(work)
    for held in submissions.held():
        later = (new for new in by_line[held.submission.source] if new.number > held.number)
        if new := next((new for new in later if rows.mends(new, held)), None):
            submissions.place(held.number, held.placement.mended_by(new.number))


def report_upgrade(book: Gradebook) -> None:
    """Says which scores differ from those that format 1 last reported."""
    record = book.record
    results, reported = class_results(record, with_parts=False), record.results.reported()
    moved = scores_moved(record, results)
    outcome = "These scores differ from those last reported." if moved else "No reported score has changed."
    book.notes.append(
        f"The record was upgraded, and the old one is in {book.folder.path / BACKUPS}. {outcome}"
    )
    book.notes += moved_notes(moved)
    record.has_changed = any(
        reported.get(r.student.key, "") != points_text(r.score) for r in results.students
    )
