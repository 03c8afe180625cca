"""Recording submissions, so that reading a file twice changes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.course.model.submissions import Submission
from grader.course.record.record import Record, now


def take_in(record: Record, file_name: str, submissions: Sequence[Submission]) -> int:
    """Returns how many were new. Call it within a transaction."""
    known, memo = record.fingerprints(), f"file:{file_name}"
    prints = [submission.fingerprint for submission in submissions]
    before: list[list[str]] = record.memo(memo, [[], []])
    last_time, ever = map(set, before)
    received, last_serial, added = now(), record.last_serial(), 0
    for submission, fingerprint in zip(submissions, prints, strict=True):
        # A row edited back to what it once said is a new submission too, unless its time shows it to be the old one.
        is_reverted = fingerprint in ever and fingerprint not in last_time and not submission.when
        if fingerprint not in known or is_reverted:
            record.add_submission(replace(submission, received=received, last_serial=last_serial))
            added += 1
    record.save_memo(memo, (prints, sorted(ever.union(prints))))
    return added


def moved_rows(
    recorded: Mapping[int, Submission], file_name: str, found: Sequence[Submission]
) -> Iterator[str]:
    """Notes on rows whose answers now stand against someone else in the same file, as when typing is corrected."""
    senders, answers = {new.claims for new in found}, {tuple(new.answers.items()): new for new in found}
    for number, old in recorded.items():
        if (
            old.file == file_name
            and not old.when
            and old.claims not in senders
            and (new := answers.get(tuple(old.answers.items())))
        ):
            yield (
                f"Row {number} ({old.sender}) is no longer in {file_name}, and its answers are now {new.sender}'s. "
                f"It still counts; if it was a slip, use: grader override --row {number} --discard"
            )
