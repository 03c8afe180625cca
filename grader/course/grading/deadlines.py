"""Each student's own deadline, and the order in which their work came."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from grader.course.assignments.policy import Policy
from grader.course.model.decisions import Decision
from grader.course.model.sheets import SheetEntry
from grader.course.model.submissions import Claim, Work
from grader.course.record.access import Allowance
from grader.course.roster.matching import Directory
from grader.errors import did_you_mean


@dataclass(frozen=True)
class Deadlines:
    """What one student is allowed."""

    policy: Policy
    section: str = ""
    extension: datetime | None = None
    is_excused: bool = False

    @classmethod
    def of(
        cls, policy: Policy, section: str, written: Allowance, decisions: Iterable[Decision]
    ) -> "Deadlines":
        """A decision outranks what is written in assignment.yaml."""
        decided = {decision.action: decision.value for decision in decisions}
        extension = decided.get("extension", written.extension)
        is_excused = decided["excuse"] == "yes" if "excuse" in decided else written.is_excused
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

    def in_order(self, work: Sequence[Work], reading: int | None = None) -> list[tuple[Work, timedelta]]:
        """Earliest first, each with how late it was.

        `reading` chooses between a date's two readings. Otherwise the earlier keeps anyone from being late in error.
        """
        latest, timed = datetime.min.replace(tzinfo=UTC), []
        for item in work:
            readings = [self.policy.zoned(datetime.fromisoformat(time)) for time in item.placement.times]
            sent = min(readings if reading is None else readings[reading:][:1] or readings, default=None)
            # Work that we time ourselves came after all that we had already, whatever any other clock says.
            is_ours = sent is None or item.submission.channel == "web"
            moment = sent or datetime.fromisoformat(item.submission.received)
            latest = max(latest, moment)
            due = self.due(item.sheet)
            timed.append((latest if is_ours else moment, item, sent - due if sent and due else timedelta(0)))
        return [(item, late_by) for _, item, late_by in sorted(timed, key=lambda entry: entry[0])]


def written_allowances(policy: Policy, directory: Directory) -> tuple[dict[int, Allowance], list[str]]:
    """Those in assignment.yaml, by person; and a fault for each name there that fits nobody."""
    found: dict[int, Allowance] = {}
    faults = []
    for setting, who in (
        *(("extensions", w) for w in policy.extensions),
        *(("excused", w) for w in policy.excused),
    ):
        match = directory.match([Claim("id", who)])
        if match.student is None:
            doubt = match.doubt or "matches no student"
            faults.append(f"assignment.yaml: {setting}: '{who}' {doubt}. Give their ID as the roster has it.")
            continue
        extension, is_excused = found.get(match.student.key, Allowance())
        if setting == "extensions":
            extension = policy.extensions[who].isoformat()
        found[match.student.key] = Allowance(extension, is_excused or setting == "excused")
    return found, faults


def unknown_sections(policy: Policy, sections: set[str]) -> Iterator[str]:
    for name in set(policy.sections).difference(*map(policy.sections_of, sections)):
        advice = (
            did_you_mean(name, sorted(sections - {""})) if any(sections) else "Add a 'section' column to it."
        )
        yield f"assignment.yaml: sections: nobody on the roster is in '{name}'. {advice}"
