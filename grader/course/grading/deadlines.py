"""Each student's own deadline, and when each submission was made."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import cached_property

from grader.course.assignments.policy import Policy
from grader.course.model.sheets import SheetEntry, Student
from grader.course.model.submissions import Claim, Submission
from grader.course.roster.matching import Directory
from grader.course.submissions.assign_submissions import Placed
from grader.course.submissions.times import day_comes_first, read_time
from grader.errors import InputError, did_you_mean


class Deadlines:
    def __init__(self, policy: Policy, directory: Directory, submissions: Iterable[Submission] = ()) -> None:
        self.policy, self.directory, self.submissions = policy, directory, submissions
        self.notes: list[str] = []
        self.has_roster = any(student.enrolled for student in directory.students.values())
        self.extensions = {self._named("extensions", who): due for who, due in policy.extensions.items()}
        self.excused = {self._named("excused", who) for who in policy.excused}
        cells = {student.section for student in directory.students.values()}
        for name in set(policy.sections).difference(*map(policy.sections_of, cells)):
            advice = (
                did_you_mean(name, sorted(cells - {""})) if any(cells) else "Add a 'section' column to it."
            )
            self._unknown(f"sections: nobody on the roster is in '{name}'. {advice}")

    def _named(self, key: str, who: str) -> str:
        match = self.directory.match([Claim("id", who)])
        if match.student is None:
            self._unknown(
                f"{key}: '{who}' {match.doubt or 'matches no student'}. Give their ID as the roster has it."
            )
        return match.student or ""

    def _unknown(self, fault: str) -> None:
        # Passing over a misspelt name would cost a student their extension.
        if self.has_roster:
            raise InputError(f"assignment.yaml: {fault}")
        self.notes.append(f"assignment.yaml: {fault}")

    def due(self, student: Student, sheet: SheetEntry | None = None) -> datetime | None:
        """A retake is due only by an extension that ends after it was issued."""
        policy = self.policy
        extension = policy.zoned(self.extensions[student.id]) if student.id in self.extensions else None
        if sheet and sheet.purpose == "retake":
            return extension if extension and extension > datetime.fromisoformat(sheet.issued) else None
        if extension:
            return extension
        own = (
            [policy.sections[name].due for name in policy.sections_of(student.section)]
            if policy.sections
            else []
        )
        return max(map(policy.zoned, own or filter(None, [policy.due])), default=None)

    @cached_property
    def _day_first(self) -> dict[str, bool | None]:
        times = defaultdict(list)
        for submission in self.submissions:
            times[submission.file].append(submission.when)
        return {file: day_comes_first(found) for file, found in times.items()}

    def timed(self, student: Student, placed: Sequence[Placed]) -> list[tuple[Placed, datetime | None]]:
        """A student's submissions, earliest first. Refuses dates whose order of day and month would change a mark."""
        due = self.due(student)
        if due is None and len(placed) < 2:
            return [(entry, None) for entry in placed]
        one_way, other_way = (self._in_order(placed, day_first) for day_first in (False, True))

        def effect(timed: list[tuple[Placed, datetime | None]]) -> list[object]:
            lateness = (moment - due if moment and due else timedelta(0) for _, moment in timed)
            return [*(entry.number for entry, _ in timed), *map(self.policy.late_penalty.share, lateness)]

        if effect(one_way) != effect(other_way):
            first = next(entry.submission for entry, moment in one_way if (entry, moment) not in other_way)
            raise InputError(
                f"{first.source}: '{first.when}' could have the day or the month first, and a mark depends on it. "
                "Add 'dates: day-first' or 'dates: month-first' to assignment.yaml. The answers are recorded."
            )
        for entry, moment in one_way:
            if moment is None and entry.submission.when:
                self.notes.append(
                    f"{entry.submission.source}: '{entry.submission.when}' is not a time, so it counts as on time."
                )
        # Where it changes nothing, the earlier reading keeps anyone from being called late in error.
        return [
            (entry, min(filter(None, [a, b]), default=None))
            for (entry, a), (_, b) in zip(one_way, other_way, strict=True)
        ]

    def _in_order(self, placed: Sequence[Placed], if_in_doubt: bool) -> list[tuple[Placed, datetime | None]]:
        timed = []
        for entry in placed:
            submission = entry.submission
            known = self._day_first.get(submission.file)
            if known is None:
                known = self.policy.dates == "day-first" if self.policy.dates else if_in_doubt
            timed.append(
                (entry, read_time(submission.when, self.policy.zone, known) if submission.when else None)
            )
        return sorted(
            timed,
            key=lambda pair: (pair[1] or datetime.fromisoformat(pair[0].submission.received), pair[0].number),
        )
