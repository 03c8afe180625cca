"""Each student's own deadline, and the order in which their work came."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from grader.course.assignments.course import ASSIGNMENT_FILE
from grader.course.assignments.policy import Policy
from grader.course.model.decisions import Decision
from grader.course.model.sheets import SheetEntry
from grader.course.model.submissions import Work
from grader.course.record.access import Allowance
from grader.errors import Fault, Place, did_you_mean
from grader.solver.exact import Number


@dataclass(frozen=True)
class Deadlines:
    """What one student is allowed."""

    policy: Policy
    section: str = ""
    extension: datetime | None = None
    is_excused: bool = False

    @classmethod
    def of(
        cls, policy: Policy, section: str, written: Sequence[Allowance], decisions: Iterable[Decision]
    ) -> "Deadlines":
        """A decision outranks what is written in assignment.yaml."""
        decided = {decision.action: decision.value for decision in decisions}
        extension = decided.get("extension", max((found.extension for found in written), default=""))
        is_excused = (
            decided["excuse"] == "yes" if "excuse" in decided else not all(a.extension for a in written)
        )
        return cls(
            policy,
            section,
            policy.zoned(datetime.fromisoformat(extension)) if extension else None,
            is_excused,
        )

    def due(self, sheet: SheetEntry | None = None) -> datetime | None:
        """A retake is due only by an extension that ends after it was issued."""
        policy, extension = self.policy, self.extension
        if sheet and sheet.purpose == "retake":
            return extension if extension and extension > datetime.fromisoformat(sheet.issued) else None
        if extension:
            return extension
        names = policy.sections_of(self.section) if policy.sections else []
        dates = [policy.sections[name].due for name in names] or filter(None, [policy.due])
        return max(map(policy.zoned, dates), default=None)

    def penalty_now(self, sheet: SheetEntry) -> Number:
        """The share of its points that an answer would lose if it came now."""
        due = self.due(sheet)
        return self.policy.late_penalty.share(datetime.now(UTC) - due if due else timedelta(0))

    def in_order(self, work: Sequence[Work], reading: int | None = None) -> list[tuple[Work, timedelta]]:
        """The submissions, earliest first, each with how late it was.

        A date such as 3/4 has two readings, and `reading` is the index of the one to use.
        By default the earlier is used, so that nobody is late in error.
        """
        latest, timed = datetime.min.replace(tzinfo=UTC), []
        for item in work:
            readings = [self.policy.zoned(datetime.fromisoformat(time)) for time in item.placement.times]
            if reading is not None and reading < len(readings):
                readings = [readings[reading]]
            sent = min(readings, default=None)
            # Work that we time ourselves came after all that we had already, whatever any other clock says.
            is_ours = sent is None or item.submission.channel == "web"
            moment = sent or datetime.fromisoformat(item.submission.received)
            latest = max(latest, moment)
            due = self.due(item.sheet)
            timed.append((latest if is_ours else moment, item, sent - due if sent and due else timedelta(0)))
        return [(item, late_by) for _, item, late_by in sorted(timed, key=lambda entry: entry[0])]


def allowances_in(policy: Policy) -> list[Allowance]:
    extensions = (Allowance(who, due.isoformat()) for who, due in policy.extensions.items())
    return [*extensions, *map(Allowance, policy.excused)]


def unknown_sections(policy: Policy, sections: set[str]) -> Iterator[Fault]:
    for name in set(policy.sections).difference(*map(policy.sections_of, sections)):
        advice = (
            did_you_mean(name, sorted(sections - {""})) if any(sections) else "Add a 'section' column to it."
        )
        where = Place(Path(ASSIGNMENT_FILE), keys=("sections",))
        yield Fault("unknown-section", f"nobody on the roster is in '{name}'. {advice}", where)
