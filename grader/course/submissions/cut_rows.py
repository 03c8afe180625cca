"""Rows that an LMS's report has cut short, and the fuller downloads that take their place."""

from dataclasses import replace

from grader.course.grading.gradebook import Gradebook
from grader.course.grading.remnants import CUT_SHORT, doubts_on
from grader.course.model.submissions import Submission, Work
from grader.course.submissions.deciding import decide
from grader.course.submissions.same_rows import RecordedRows, answers_key


def may_be_cut(submission: Submission) -> bool:
    return bool(submission.open_ended) or CUT_SHORT in submission.doubts.values()


def cut_parts(book: Gradebook, work: Work, submission: Submission | None = None) -> set[str]:
    """The labels of the answers that are cut short: in the row itself, or in another `submission` on its sheet."""
    submission = submission or work.submission
    if work.placement.state != "counted" or not may_be_cut(submission):
        return set()
    doubts = doubts_on(submission, book.record.sheets.read(work.sheet))
    return {label for label, doubt in doubts.items() if doubt == CUT_SHORT}


def whole_copies(recorded: RecordedRows, submission: Submission) -> list[Work]:
    """The recorded rows of which this one is a download with its ends cut off."""
    if not (submission.when and may_be_cut(submission)):
        return []
    unsure = {*submission.doubts, *submission.open_ended}
    sure = {label: text for label, text in answers_key(submission).items() if label not in unsure}
    return [
        work
        for work in recorded.from_sender(submission)
        if not (may_be_cut(work.submission) or work.submission.fault)
        if recorded.at_same_time(submission, work) and sure.items() <= answers_key(work.submission).items()
    ]


def take_the_place_of(book: Gradebook, cut: Work, whole: Work) -> Work:
    """What the instructor decided about whose the cut row was, and when it came, holds for the whole one."""
    record = book.record
    decided = record.decisions.with_action("assign") | record.decisions.with_action("time")
    for _, decision in sorted(decided.items()):
        if decision.row == cut.number:
            decide(book, replace(decision, row=whole.number))
    placed = record.submissions.get(whole.number)
    assert placed is not None
    if placed.placement.state == "counted":
        record.submissions.place(cut.number, cut.placement.mended_by(whole.number))
    return placed
