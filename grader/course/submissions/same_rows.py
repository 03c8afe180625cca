"""Knowing a row that has been read before, whatever its file's name, format or spelling of times."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from rapidfuzz import fuzz

from grader.course.model.answers import answer_key
from grader.course.model.submissions import Submission, Work
from grader.course.roster.names import code_key, loose, name_key
from grader.course.submissions.times import readings

ALIKE = 50  # out of 100, for a sender and a corrected spelling of that sender
_SHARED_CLAIMS = ("version", "code")  # which classmates may give too


def sender_key(submission: Submission) -> frozenset[str]:
    """The values that say whose a row is, without their kinds, since two downloads may head a column differently."""
    spellings = {"name": name_key, "code": code_key}
    # A sheet is our own claim, which the row did not make.
    claims = (claim for claim in submission.claims if claim.kind != "sheet")
    return frozenset(spellings.get(claim.kind, loose)(claim.value) for claim in claims)


def answers_key(submission: Submission) -> dict[str, str]:
    return {label: answer_key(text) for label, text in submission.answers.items() if text}


class RecordedRows:
    def __init__(self, recorded: Iterable[Work], zone: tzinfo) -> None:
        """The `recorded` rows have the placements that they got on arrival, before any decision."""
        self.zone = zone
        self.rows = {work.number: work for work in recorded}
        self.senders = {number: sender_key(work.submission) for number, work in self.rows.items()}
        self._by_claim: dict[str, list[int]] = defaultdict(list)
        for number, work in self.rows.items():
            for key in _personal(work.submission):
                self._by_claim[key].append(number)

    def from_sender(self, submission: Submission) -> Iterator[Work]:
        """The sender's recorded rows, newest first. A row that counts may name them by more columns, or by fewer."""
        sender = sender_key(submission)
        numbers = {number for key in _personal(submission) for number in self._by_claim.get(key, ())}
        for number in sorted(numbers, reverse=True):
            work, theirs = self.rows[number], self.senders[number]
            if sender == theirs or (
                work.placement.state == "counted" and (sender < theirs or theirs < sender)
            ):
                yield work

    def copies(self, submission: Submission) -> list[Work]:
        """The recorded rows that this one is, newest first. Without a time, it may be any with its answers."""
        return [
            work
            for work in self.from_sender(submission)
            if bool(work.submission.fault) == bool(submission.fault)
            if work.submission.answers == submission.answers
            or answers_key(work.submission) == answers_key(submission)
            if not submission.when or self.at_same_time(submission, work)
        ]

    def at_same_time(self, submission: Submission, work: Work) -> bool:
        if submission.when == work.submission.when:
            return True
        if not (submission.when and work.submission.when):
            return False
        ours, theirs = (readings(found.when, self.zone, None) for found in (submission, work.submission))
        return any(self._agree(*map(datetime.fromisoformat, (new, old))) for new in ours for old in theirs)

    def mends(self, new: Work, held: Work) -> bool:
        """Whether a row that has taken a held row's place in its file is plainly its correction."""
        was, now = held.submission, new.submission
        has_no_usable_time = not held.placement.times or held.placement.cause == "time"
        if not (has_no_usable_time or self.at_same_time(now, held)):
            return False
        if answers_key(was) != answers_key(now):
            return was.claims[:1] == now.claims[:1] and new.placement.state == "counted"
        is_alike = fuzz.ratio(was.sender.casefold(), now.sender.casefold()) >= ALIKE
        return is_alike or bool(was.when) or not was.claims or new.placement.person in held.placement.may_own

    def _agree(self, first: datetime, second: datetime) -> bool:
        """A spreadsheet may drop the seconds, and one download may name the zone where another does not."""
        if not (first.second and second.second):
            first, second = first.replace(second=0), second.replace(second=0)
        first, second = first.replace(microsecond=0), second.replace(microsecond=0)
        shows_the_same_clock = first.replace(tzinfo=None) == second.replace(tzinfo=None)
        if shows_the_same_clock and bool(first.tzinfo) != bool(second.tzinfo):
            return True
        first, second = (moment.replace(tzinfo=moment.tzinfo or self.zone) for moment in (first, second))
        return first == second


def _personal(submission: Submission) -> set[str]:
    """The claims by which its sender's other rows are found. A row with none is found among others with none."""
    claims = tuple(claim for claim in submission.claims if claim.kind not in _SHARED_CLAIMS)
    return set(sender_key(Submission("", claims, {}))) or {""}
