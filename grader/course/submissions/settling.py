"""Keeping the record whole after any change: placing what can now be placed, and marking who was touched."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from grader.course.grading.gradebook import Gradebook, StudentFile
from grader.course.grading.marking import mark_touched
from grader.course.grading.updating import apply_edits
from grader.course.model.submissions import Work
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.times import is_unsure, is_whole_day
from grader.course.submissions.upgrading import place_migrated, report_upgrade
from grader.progress import Progress, silent


@contextmanager
def changing(book: Gradebook, progress: Progress = silent) -> Iterator[None]:
    """A transaction that ends with every stored result up to date."""
    with book.record.transaction():
        book.forget()
        if is_upgrade := book.record.has_unplaced:
            place_migrated(book)
        yield
        book.forget()
        apply_edits(book)
        for student in book.record.people.all(book.record.submissions.touched_with_unsure_times()):
            _settle_times(book.file_of(student))
        mark_touched(book, progress)
        if is_upgrade:
            report_upgrade(book)


def is_up_to_date(book: Gradebook) -> bool:
    return book.record.read_from == book.assignment.digest and not book.record.results.unmarked()


def retry_unmatched(book: Gradebook) -> None:
    """A new roster, or new sheets, may be all that a held row was waiting for."""
    book.forget()
    assigner, submissions = Assigner(book), book.record.submissions
    for work in submissions.held():
        if work.placement.cause in ("unmatched", "no-sheet") and not work.placement.decision:
            placement = assigner.placement(work.submission, work.placement.times)
            if placement != work.placement:
                submissions.place(work.number, placement)


def _settle_times(file: StudentFile) -> None:
    """A time that cannot be read, or a date that reads both ways, holds its row only while a score depends on it."""
    policy, submissions = file.book.policy, file.record.submissions
    work = [item for item in file.work if item.placement.state == "counted" or item.placement.cause == "time"]
    unsure = [item for item in work if item.placement.cause == "time"]

    def effect(reading: int) -> list[object]:
        ordered = file.deadlines.in_order(work, reading)
        return [(item.number, policy.late_penalty.share(late_by)) for item, late_by in ordered]

    def reason_to_hold(item: Work) -> str:
        when, times = item.submission.when, item.placement.times
        if not times and (file.deadlines.due(item.sheet) or len(work) > 1):
            return f"has the time '{when}', which cannot be read. Correct it in the file, or say when it came"
        if len(times) > 1 and not policy.dates and effect(0) != effect(1):
            return f"has the date '{when}', which could have the day or the month first"
        if is_whole_day(when, times) and _straddles_deadline(file, item):
            return f"has the date '{when}' but no time of day, on which its penalty depends. Say when it came"
        return ""

    for item in unsure:
        times = item.placement.times
        if reason := reason_to_hold(item):
            placement = item.placement.held("time", reason, (item.placement.person,))
        else:
            times = (times[policy.dates == "day-first"],) if policy.dates and len(times) > 1 else times
            cause = item.placement.cause if is_unsure(item.submission.when, times) else ""
            placement = replace(
                item.placement, state="counted", times=times, cause=cause, reason="", may_own=()
            )
        if placement != item.placement:
            submissions.place(item.number, placement)


def _straddles_deadline(file: StudentFile, work: Work) -> bool:
    """Whether the penalty differs between the start and the end of the day on which the work came."""
    policy, due = file.book.policy, file.deadlines.due(work.sheet)
    start = policy.zoned(datetime.fromisoformat(work.placement.times[0]))
    end = start + timedelta(days=1, seconds=-1)
    return due is not None and policy.late_penalty.share(start - due) != policy.late_penalty.share(end - due)
