"""Recording the rows of a file, so that reading it twice changes nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader.course.model.submissions import Placement, Submission, Work
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.corrections import Corrections
from grader.course.submissions.cut_rows import cut_parts, may_be_cut, take_the_place_of, whole_copies
from grader.course.submissions.same_rows import RecordedRows, answers_key, sender_key
from grader.course.submissions.times import day_comes_first, readings


@dataclass
class Imported:
    new: int = 0
    notes: list[str] = field(default_factory=list)
    cut: list[Work] = field(default_factory=list)  # the file's rows with answers that are cut short


def import_submissions(
    assigner: Assigner, file: str, found: Sequence[Submission], is_remapped: bool = False
) -> Imported:
    """`file` is the name under which the record knows it. Call it within a transaction.

    If it `is_remapped`, its rows take the place of what was made of the same lines before.
    """
    return _Import(assigner, file, found, is_remapped).run() if found else Imported()


class _Import:
    def __init__(self, assigner: Assigner, file: str, found: Sequence[Submission], is_remapped: bool) -> None:
        self.assigner, self.file, self.found = assigner, file, found
        self.book = assigner.book
        self.submissions, policy = assigner.record.submissions, assigner.book.policy
        self.zone = policy.zone
        if any(submission.when for submission in found):
            assigner.book.note_zone()
        self.day_first = (
            policy.dates == "day-first" if policy.dates else day_comes_first(s.when for s in found)
        )
        self.recorded = RecordedRows(self.submissions.from_files(), policy.zone)
        self.corrections = Corrections(self.book, self.recorded, file)
        self.last_time = self.submissions.last_in_file(file)
        self.is_remapped = is_remapped and bool(self.last_time)
        self.present: set[int] = set()  # the recorded rows that are in the file now
        self.result = Imported()
        if policy.dates and day_comes_first(s.when for s in found) is (not self.day_first):
            self.result.notes.append(
                f"{file} has a date that cannot be {policy.dates}. Its other dates were read as {policy.dates}, "
                "as assignment.yaml says."
            )

    def run(self) -> Imported:
        new = [submission for submission in self.found if not self._is_known(submission)]
        added = [self._add(submission) for submission in new]
        self.result.new = len(added)
        gone = [self.recorded.rows[number] for number in sorted(self.last_time - self.present)]
        # What a sender last said is remembered until the file has a row from them again.
        senders = {sender_key(submission) for submission in self.found}
        replaced = {work.number for work in gone if self.recorded.senders[work.number] in senders}
        come = (self.present - self.last_time) | {work.number for work in added}
        self.submissions.update_file(self.file, replaced, come)
        if gone and added:
            self.result.notes += self.corrections.follow(
                list(self._as_they_stand(gone)), added, self.is_remapped
            )
        present = (self.recorded.rows[number] for number in sorted(self.present))
        unsure = (work for work in (*present, *added) if may_be_cut(work.submission))
        self.result.cut = [work for work in self._as_they_stand(unsure) if cut_parts(self.book, work)]
        return self.result

    def _is_known(self, submission: Submission) -> bool:
        copies = self.recorded.copies(submission) or whole_copies(self.recorded, submission)
        if self.is_remapped:  # its time may have been taken from the wrong column, or be mapped back
            standing = self._as_they_stand(
                w for w in copies if bool(w.submission.when) == bool(submission.when)
            )
            copies = [self.recorded.rows[w.number] for w in standing if w.placement.state != "mended"]
        if not copies:
            return False
        if not may_be_cut(submission) and all(cut_parts(self.book, work) for work in copies):
            return False  # only now is it known to say no more than that
        in_this_file = [work for work in copies if work.number in self.last_time]
        if not (submission.when or in_this_file) and any(self._earlier_in_file(submission)):
            return False  # it has been edited back to what it once said
        self.present.update(work.number for work in in_this_file or copies[:1])
        work = copies[0]
        if (
            len(work.placement.times) > 1
            and len(times := readings(submission.when, self.zone, self.day_first)) == 1
        ):
            self.submissions.place(work.number, replace(work.placement, times=times))
        self.result.notes += self.corrections.other_date(submission, work)
        return True

    def _earlier_in_file(self, submission: Submission) -> Iterator[Work]:
        return (work for work in self.recorded.from_sender(submission) if work.number in self.last_time)

    def _original(self, submission: Submission) -> Work | None:
        """The recorded row that this one is an edited copy of."""
        if submission.when:
            earlier = (
                w for w in self.recorded.from_sender(submission) if self.recorded.at_same_time(submission, w)
            )
        else:
            earlier = (work for work in self._earlier_in_file(submission) if not work.submission.when)
        return next((work for work in earlier if work.number not in self.present), None)

    def _add(self, submission: Submission) -> Work:
        original, answers = self._original(submission), answers_key(submission)
        before = answers_key(original.submission) if original else {}
        unchanged = tuple(label for label, text in answers.items() if before.get(label) == text)
        times = readings(submission.when, self.zone, self.day_first)
        work = self.assigner.receive(replace(submission, file=self.file, unchanged=unchanged), times)
        standing = self.submissions.get(original.number) if original else None
        if standing and cut_parts(self.book, standing, submission) < cut_parts(self.book, standing):
            return take_the_place_of(self.book, standing, work)
        if work.placement.state != "counted":
            return work
        is_near_copy = submission.when or 2 * len(unchanged) > len(answers)
        models = [*([original] if original and is_near_copy else []), *self.recorded.copies(submission)]
        for model in self._as_they_stand(models):
            if _is_overruled(work.placement, model.placement):
                return self._hold(work, model)
        if standing:
            self.result.notes += self.corrections.blanks(work, standing)
        return work

    def _as_they_stand(self, rows: Iterable[Work]) -> Iterator[Work]:
        return filter(None, (self.submissions.get(work.number) for work in rows))

    def _hold(self, work: Work, model: Work) -> Work:
        decided = model.placement
        reason = f"is like row {model.number}, which decision {decided.decision} moved or set aside"
        may_own = tuple(filter(None, (work.placement.person, decided.person)))
        held = work.placement.held("decided", reason, may_own)
        self.submissions.place(work.number, held)
        return replace(work, placement=held)


def _is_overruled(new: Placement, model: Placement) -> bool:
    """Whether the instructor has decided that a row like this one does not belong where it has been placed."""
    is_elsewhere = (model.state, model.person, model.sheet) != (new.state, new.person, new.sheet)
    return bool(model.decision) and is_elsewhere
