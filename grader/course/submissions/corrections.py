"""Following up what the instructor has corrected in a file that was read before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.course.grading.gradebook import Gradebook
from grader.course.model.submissions import Submission, Work
from grader.course.submissions.same_rows import RecordedRows, answers_key
from grader.course.submissions.times import could_be_either, readings
from grader.errors import Note


@dataclass(frozen=True)
class Corrections:
    """Each method returns notes on what only a decision can change."""

    book: Gradebook
    recorded: RecordedRows
    file: str

    def follow(self, gone: Sequence[Work], added: Sequence[Work], is_remapped: bool) -> list[str]:
        """Retires the rows that have left the file, where a new one is plainly their correction."""
        by_line = {work.submission.source: work for work in added}
        by_answers = {frozenset(answers_key(work.submission).items()): work for work in added}
        submissions, notes = self.book.record.submissions, list[str]()
        for old in gone:
            twin = by_answers.get(frozenset(answers_key(old.submission).items()))
            again = by_line.get(old.submission.source)
            is_open = not old.placement.decision
            if is_open and is_remapped and again and _has_the_same_cells(old.submission, again.submission):
                submissions.place(old.number, old.placement.mended_by(again.number))
            elif is_open and old.placement.state == "held":
                if new := next((new for new in (again, twin) if new and self.recorded.mends(new, old)), None):
                    submissions.place(old.number, old.placement.mended_by(new.number))
            elif old.placement.state == "counted" and twin:
                notes += self._moved(old, twin)
        return notes

    def blanks(self, work: Work, original: Work) -> Iterator[str]:
        before = original.submission.answers
        emptied = [label for label, text in work.submission.answers.items() if before.get(label) and not text]
        if not emptied or original.placement.state != "counted":
            return
        earlier = self.book.record.submissions.of_people([original.placement.person])
        counted = (row for row in earlier if row.placement.state == "counted")
        rows = (row for row in counted if any(map(row.submission.answers.get, emptied)))
        yield Note.of(
            "earlier-row",
            f"{work.submission.source} is now blank for {', '.join(emptied)}, but a blank never erases.",
            f"To remove what it said before, use: {' and '.join(map(_discarding, rows))}",
        )

    def other_date(self, submission: Submission, work: Work) -> Iterator[str]:
        """A row's time is settled once, so a corrected `dates` does not move it."""
        policy, settled = self.book.policy, work.placement.times
        if not (policy.dates and len(settled) == 1 and could_be_either(submission.when)):
            return
        times = readings(submission.when, policy.zone, policy.dates == "day-first")
        if not times or times[0][:10] == settled[0][:10]:
            return
        standing = self.book.record.submissions.get(work.number)
        if standing and standing.placement.state == "counted" and standing.placement.times == settled:
            yield Note.of(
                "other-date",
                f"Row {work.number} ({submission.sender}) stays dated {settled[0][:10]}, as it was first read.",
                f"To follow 'dates', use: grader override --row {work.number} --time \"{times[0].replace('T', ' ')}\"",
            )

    def _moved(self, old: Work, new: Work) -> Iterator[str]:
        was, now = old.placement, new.placement
        if now.person != was.person and self.recorded.at_same_time(new.submission, old):
            yield _may_be_a_slip(
                old,
                f"Row {old.number} ({old.submission.sender}) is no longer in {self.file}, and its answers are "
                f"now {new.submission.sender}'s. It still counts.",
            )
        elif now.person == was.person and self.book.policy.deadlines and now.times > was.times > ():
            yield _may_be_a_slip(
                old,
                f"{new.submission.source} has a later time than before, but an answer is as late as its first "
                "arrival.",
            )


def _may_be_a_slip(old: Work, message: str) -> Note:
    return Note.of(
        "earlier-row",
        message,
        f"If the earlier row was a slip, use: {_discarding(old)}",
    )


def _discarding(work: Work) -> str:
    return f"grader override --row {work.number} --discard"


def _has_the_same_cells(old: Submission, new: Submission) -> bool:
    """Whether two readings of a line have the same answers, under whichever parts, but for columns passed over."""
    before, after = (set(answers_key(submission).values()) for submission in (old, new))
    return before <= after or after <= before
