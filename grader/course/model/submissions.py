"""A submission as it arrived, and what has been settled about it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from grader.course.model.sheets import SheetEntry

# "instructor" is the instructor's own typing, into responses.csv or the Key in page.
Channel = Literal["file", "instructor", "web", "scan"]
State = Literal["counted", "held", "discarded", "mended"]
Cause = Literal[
    "",
    "fault",  # the row itself cannot be read
    "unmatched",  # it fits nobody, or several people
    "no-sheet",
    "identifiers",  # its ID, name, address or code point to different people
    "classmate",  # it fits another's numbers better
    "old-sheet",
    "seen",  # it came after its solutions had been shown
    "decided",  # it is an edited copy of a row that the instructor moved or set aside
    "withdrawn",  # the retake that it answers was undone
    "time",  # when it was handed in is unclear
]


@dataclass(frozen=True, slots=True)
class Claim:
    """One thing that a row says about whose it is."""

    kind: str  # id, login, email, lms, name, code or version; or our own word: record (an exact ID) or sheet
    value: str
    signed_in: bool = False


@dataclass(frozen=True)
class ColumnMapping:
    """What the instructor said that some columns of one form hold."""

    file: str
    headers: frozenset[str]  # all of the form's
    meanings: dict[str, str]


@dataclass(frozen=True, slots=True)
class Submission:
    source: str  # where it came from, such as "answers.csv, line 7"
    claims: tuple[Claim, ...]
    answers: dict[str, str]  # by part label; a part that had no column is absent
    when: str = ""  # as its file had it
    fault: str = ""  # why it cannot be marked as it stands
    channel: Channel = "file"
    file: str = ""
    received: str = ""
    last_serial: int = 0  # of the sheets that existed when it was received
    scan: int = 0  # the scanned page that its answers were read from
    doubts: dict[str, str] = field(default_factory=dict)  # by part: why it may not be what the student wrote
    cleared: tuple[str, ...] = ()  # parts emptied on a page that showed their answers
    unchanged: tuple[str, ...] = ()  # parts of an edited row that were left as they were
    open_ended: tuple[str, ...] = ()  # parts whose end an LMS's report may have dropped without a trace

    def claimed(self, kind: str) -> str:
        return next((claim.value for claim in self.claims if claim.kind == kind), "")

    @property
    def sender(self) -> str:
        values = (claim.value for claim in self.claims if claim.kind not in ("version", "sheet"))
        return ", ".join(dict.fromkeys(values)) or "nobody named"


@dataclass(frozen=True, slots=True)
class Placement:
    """Whose a submission is, which sheet it answers, and when it came."""

    state: State
    person: int = 0
    sheet: SheetEntry | None = None
    # In ISO form, with a zone only if the file gave one. A date that reads both ways has two, month first.
    times: tuple[str, ...] = ()
    cause: Cause = ""
    reason: str = ""
    may_own: tuple[int, ...] = ()  # of held work; nobody is listed where it could be anyone's
    decision: int = 0  # 0 for what was settled on arrival

    def held(self, cause: Cause, reason: str, may_own: tuple[int, ...]) -> "Placement":
        return replace(self, state="held", cause=cause, reason=reason, may_own=may_own)

    def mended_by(self, row: int) -> "Placement":
        return replace(self, state="mended", cause="", reason=f"was corrected as row {row}", may_own=())


@dataclass(frozen=True, slots=True)
class Work:
    """A recorded submission. The instructor knows it as a row, by its number."""

    number: int
    submission: Submission
    placement: Placement

    @property
    def sheet(self) -> SheetEntry:
        """The sheet that it answers. Only work that counts is sure to have one."""
        assert self.placement.sheet is not None
        return self.placement.sheet

    @property
    def reason(self) -> str:
        return self.placement.reason

    @property
    def dated(self) -> str:
        """When the work was handed in, as the instructor or the row says. Empty for work that we timed online."""
        if self.placement.decision and len(self.placement.times) == 1:
            return self.placement.times[0][:16].replace("T", " ")
        return "" if self.submission.channel == "web" else self.submission.when

    def __str__(self) -> str:
        outcomes = {"counted": "counts", "discarded": "is set aside"}
        outcome = outcomes.get(self.placement.state, self.reason)
        return f"row {self.number}, {self.submission.source} ({self.submission.sender}): {outcome}."
