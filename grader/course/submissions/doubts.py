"""The reasons for holding a submission that names a student and could be marked."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from grader.answers.marks import Finding
from grader.course.grading.attempts import StandingAnswers, answers_to
from grader.course.grading.checking import count_correct, findings_on, fit
from grader.course.grading.gradebook import Gradebook, StudentFile
from grader.course.model.answers import answer_key
from grader.course.model.sheets import Sheet, SheetEntry
from grader.course.model.submissions import Cause, Submission
from grader.course.roster.matching import Match

CLEARLY_BETTER = 2  # more correct numbers on another sheet than on the student's own
MOST_TRIED = 3  # classmates' sheets on which a row is marked, of those that it roughly fits


@dataclass
class Hold(Exception):
    cause: Cause
    reason: str
    may_own: tuple[int, ...] = ()


@dataclass
class Arrival:
    """A submission, with the student and sheet that it seems to be for."""

    submission: Submission
    times: tuple[str, ...]
    match: Match
    file: StudentFile
    entry: SheetEntry

    @cached_property
    def sheet(self) -> Sheet:
        return self.file.record.sheets.read(self.entry)

    @cached_property
    def findings(self) -> dict[str, tuple[Finding, ...]]:
        return findings_on(self.sheet, self.submission.answers)

    @property
    def own_fit(self) -> int:
        return count_correct(self.findings)

    @cached_property
    def _standing(self) -> StandingAnswers:
        return self.file.history[-1].standing if self.file.history else {}

    @cached_property
    def changes(self) -> dict[str, tuple[int, str]]:
        """For each label whose answer it would change: the problem's numbers, and the answer that stands now."""
        found = {}
        for exercise in self.sheet.exercises:
            standing = answers_to(exercise, self._standing)
            for label, part in exercise.labelled_ids().items():
                new, old = self.submission.answers.get(label), standing[part].text if part in standing else ""
                if new and answer_key(new) != answer_key(old):
                    found[label] = exercise.numbers_id, old
        return found

    @property
    def replaces_work(self) -> bool:
        """Whether it changes or adds to the student's work, so that a classmate's row would mix with theirs."""
        return bool(self.file.counted and self.changes)


class Doubts:
    def __init__(self, book: Gradebook) -> None:
        self.book, self.record = book, book.record

    def check(self, arrival: Arrival) -> None:
        """Raises Hold for the first reason to hold the submission, if there is one."""
        for find in (self._old_sheet, self._classmate, self._other_version, self._stray, self._seen):
            if hold := find(arrival):
                raise hold

    def _old_sheet(self, arrival: Arrival) -> Hold | None:
        file, entry, submission = arrival.file, arrival.entry, arrival.submission
        retakes = [own for own in file.own_sheets if own.retake > entry.retake and not own.is_withdrawn]
        if entry.purpose == "lms" or not any(own.serial <= submission.last_serial for own in retakes):
            return None
        if submission.scan and all(work.submission.scan and work.sheet == entry for work in file.counted):
            return None  # the first attempt's own paper, scanned afterwards
        reason = f"fits sheet {entry.code}, which {file.student} had before their retake"
        return Hold("old-sheet", reason, (file.student.key,))

    def about_first(self, file: StudentFile) -> Hold | None:
        """A student's first row had no work to displace. It is looked at when a second comes."""
        (first,) = file.counted
        if first.placement.decision or first.submission.channel == "web":
            return None
        return self._better_fit(Arrival(first.submission, (), Match(file.student), file, first.sheet))

    def _classmate(self, arrival: Arrival) -> Hold | None:
        return self._better_fit(arrival) if arrival.replaces_work or arrival.match.candidates else None

    def _better_fit(self, arrival: Arrival) -> Hold | None:
        if arrival.submission.scan or not arrival.entry.person:
            return None
        numbers, own = sum(map(len, arrival.findings.values())), arrival.own_fit
        if own * 2 > numbers or not numbers:
            return None
        # In a large class a few numbers fit somebody by accident, so less is enough only where points are at stake.
        if self._loses_a_correct_number(arrival):
            least = min(own + CLEARLY_BETTER, numbers)
        else:
            least = max(own + CLEARLY_BETTER, (numbers + 1) // 2)
        student = arrival.file.student
        for entry in self._likely_sheets(arrival, least):
            if fit(self.record.sheets.read(entry), arrival.submission.answers) >= least:
                classmate = self.record.people.get(entry.person)
                reason = f"names {student}, but its answers fit the numbers of {classmate}"
                return Hold("classmate", reason, (student.key, classmate.key))
        return None

    @staticmethod
    def _loses_a_correct_number(arrival: Arrival) -> bool:
        before = findings_on(arrival.sheet, {label: old for label, (_, old) in arrival.changes.items()})
        return any(
            (old.verdict == "correct") > (new.verdict == "correct")
            for label, findings in before.items()
            for old, new in zip(findings, arrival.findings[label], strict=False)
        )

    def _likely_sheets(self, arrival: Arrival, least: int) -> Iterator[SheetEntry]:
        """Classmates' sheets whose bounds hold at least that many of the numbers."""
        tally: Counter[SheetEntry] = Counter()
        for label, findings in arrival.findings.items():
            for slot, finding in enumerate(findings):
                spans, value = self._spans[label, slot], float(finding.value)
                starting = spans[: bisect_right(spans, value, key=lambda span: span[0])]
                tally.update(entry for _, high, entry in starting if value <= high)
        others = (pair for pair in tally.most_common() if pair[0].person not in arrival.file.keys)
        return (entry for entry, held in list(others)[:MOST_TRIED] if held >= least)

    @cached_property
    def _spans(self) -> Mapping[tuple[str, int], list[tuple[float, float, SheetEntry]]]:
        """For each number asked, where it can lie on each sheet. Floats will do, since this only finds candidates."""
        spans = defaultdict(list)
        for entry in (entry for entry in self.record.sheets.all() if entry.person):
            for label, part, _ in self.record.sheets.read(entry).parts():
                for slot, target in enumerate(part.targets):
                    reach = target.precision.unit(target.exact) + target.slack
                    spans[label, slot].append(
                        (float(target.bounds[0] - reach), float(target.bounds[1] + reach), entry)
                    )
        for found in spans.values():
            found.sort(key=lambda span: span[0])
        return spans

    def _other_version(self, arrival: Arrival) -> Hold | None:
        """With shared versions, another letter is the sign that a row is another student's."""
        earlier = [work for work in arrival.file.counted if work.sheet.purpose == "version"][-1:]
        if arrival.entry.purpose != "version" or not earlier or earlier[0].sheet.owner == arrival.entry.owner:
            return None
        if earlier[0].submission.answers == arrival.submission.answers:
            return None  # only the letter has been corrected
        letter, student = earlier[0].sheet.owner, arrival.file.student
        return Hold(
            "classmate", f"answers version {arrival.entry.owner}, but {student} has handed in {letter}"
        )

    def _stray(self, arrival: Arrival) -> Hold | None:
        match, student = arrival.match, arrival.file.student
        if match.stray is None or not (
            match.stray.kind == "name" or match.by_name_alone or arrival.replaces_work
        ):
            return None
        is_own = arrival.entry.person and not any(e.template.is_fixed for e in arrival.sheet.exercises)
        if is_own and arrival.own_fit >= CLEARLY_BETTER:
            return None  # the numbers vouch for it
        return Hold(
            "identifiers",
            f"names {student}, but gives {match.stray_words}, which is not theirs",
            (student.key,),
        )

    def _seen(self, arrival: Arrival) -> Hold | None:
        """Paper that the instructor types in or scans was collected earlier, at a time that nobody knows."""
        if not self._sightings or (arrival.submission.channel != "file" and not arrival.times):
            return None
        moments = arrival.times or (arrival.submission.received,)
        sent = min(self.book.policy.zoned(datetime.fromisoformat(moment)) for moment in moments)
        changed = {numbers for numbers, _ in arrival.changes.values()}
        for exercise in (e for e in arrival.sheet.exercises if e.numbers_id in changed):
            for numbers, seen in self._sightings.get(exercise.variant.numbers.identity, ()):
                # A retake cannot change fixed data, and the instructor who gives one knows that.
                is_this_sheet_s = numbers == exercise.numbers_id or seen >= arrival.entry.issued
                if is_this_sheet_s and sent >= datetime.fromisoformat(seen):
                    reason = "came after the solutions to its numbers had been shown online"
                    return Hold("seen", reason, (arrival.file.student.key,))
        return None

    @cached_property
    def _sightings(self) -> dict[str, list[tuple[int, str]]]:
        found = defaultdict(list)
        for identity, numbers, seen in self.record.access.sightings():
            found[identity].append((numbers, seen))
        return found
