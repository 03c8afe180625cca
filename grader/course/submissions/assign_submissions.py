"""Settling, once, whose a submission is and which sheet it answers."""

from dataclasses import replace
from functools import cached_property

from grader.course.grading.checking import fit
from grader.course.grading.gradebook import Gradebook, StudentFile
from grader.course.model.decisions import Decision
from grader.course.model.sheets import COMBINED, SheetEntry
from grader.course.model.students import KINDS, Student
from grader.course.model.submissions import Cause, Claim, Placement, Submission, Work
from grader.course.record.database import now
from grader.course.roster.headers import fold
from grader.course.roster.matching import Match
from grader.course.roster.names import code_key
from grader.course.submissions.doubts import Arrival, Doubts, Hold
from grader.course.submissions.times import is_unsure
from grader.errors import InputError

CODE_LENGTH = 6


class Assigner:
    """Finds the student and the sheet for each submission. Use it within a transaction."""

    def __init__(self, book: Gradebook) -> None:
        self.book, self.record, self.doubts = book, book.record, Doubts(book)

    def receive(self, submission: Submission, times: tuple[str, ...] = ()) -> Work:
        submission = replace(
            submission, received=submission.received or now(), last_serial=self.record.sheets.last_serial()
        )
        placement = self.placement(submission, times)
        number = self.record.submissions.add(submission)
        self.record.submissions.place(number, placement)
        return Work(number, submission, placement)

    def _look_again_at_first(self, arrival: Arrival) -> None:
        """A mistyped row that was read before the student's own would otherwise stay among their answers."""
        if (
            len(arrival.file.counted) == 1
            and arrival.changes
            and (hold := self.doubts.about_first(arrival.file))
        ):
            (first,) = arrival.file.counted
            self.record.submissions.place(
                first.number, first.placement.held(hold.cause, hold.reason, hold.may_own)
            )

    def placement(
        self, submission: Submission, times: tuple[str, ...], has_counted: bool = False
    ) -> Placement:
        """Work that `has_counted` under an earlier release is not doubted now."""
        match, entry = Match(None), None
        try:
            match = self._match(submission, has_counted)
            if submission.fault or match.student is None:
                raise _unmatched(submission, match)
            file = self.book.file_of(match.student)
            entry = self._sheet(submission, file)
            if not has_counted and submission.channel != "web":
                arrival = Arrival(submission, times, match, file, entry)
                self.doubts.check(arrival)
                self._look_again_at_first(arrival)
        except Hold as hold:
            person = match.student.key if match.student else 0
            return Placement("held", person, entry, times, hold.cause, hold.reason, hold.may_own)
        cause = _doubt_on_time(submission, times) if times or not has_counted else ""
        return Placement("counted", file.student.key, entry, times, cause)

    def by_decision(self, work: Work, decision: Decision, number: int) -> Placement:
        """Where a decision on a row puts it. Raises InputError if it cannot be marked there."""
        before = replace(work.placement, cause="", reason="", may_own=(), decision=number)
        if decision.action in ("discard", "withdraw"):
            return replace(before, state="discarded", may_own=work.placement.may_own)
        if decision.action == "time":
            is_still_held = work.placement.state != "counted" and work.placement.cause != "time"
            settled = (
                replace(work.placement, decision=number)
                if is_still_held
                else replace(before, state="counted")
            )
            return replace(settled, times=(decision.value,))
        try:
            file = self.book.file_of(self.record.people.get(decision.person))
            entry = self._sheet(work.submission, file, decision)
        except Hold as hold:
            raise InputError.of("cannot-place", f"Row {work.number} {hold.reason}.") from None
        cause = _doubt_on_time(work.submission, before.times)
        return replace(before, state="counted", person=decision.person, sheet=entry, cause=cause)

    def student_named(self, who: str) -> Student:
        """The instructor's word on whose work it is. With shared versions, `who` need not be on a roster."""
        who = who.strip()
        if not (who and self.record.sheets.versions) or self.record.people.going_by(who):
            return self.book.named(who)
        match = self.book.directory.match([Claim("id", who)])
        if match.student or match.doubt:
            return self.book.named(who)
        if similar := self.book.directory.resembling(who):
            raise InputError.of(
                "unknown-student", f"'{who}' matches no student, but is close to {similar}.", "Give their ID."
            )
        return self._admit({"name": who})

    def admitted(self, name: str) -> Student:
        """Someone whom the instructor says is new, however like a classmate's their name is."""
        if not self.record.sheets.versions:
            raise InputError.of(
                "unknown-student", f"Add {name} to the class first, and make their worksheet."
            )
        return self.record.people.going_by(name) or self._admit({"name": name})

    def _match(self, submission: Submission, trust_sign_in: bool) -> Match:
        if student := self.record.people.going_by(submission.claimed("record")):
            return Match(student)
        match = self.book.directory.match(submission.claims, trust_sign_in)
        # Without a roster, two students may have one name.
        is_namesake = match.student and match.by_name_alone and match.stray and not match.student.enrolled
        if submission.fault or match.doubt or (match.student and (trust_sign_in or not is_namesake)):
            return match
        named = {c.kind: c.value for c in submission.claims if c.kind not in ("code", "version", "sheet")}
        # Shared versions and an LMS's variants need no roster: whoever hands one in is in the class.
        if not named or not (
            self.record.sheets.versions or (self._dealt(submission) and not self._has_roster)
        ):
            return match
        if similar := self.book.directory.resembling(named.get("name") or named.get("id", "")):
            return Match(None, f"matches no student, but is close to {similar}", (similar.key,))
        return Match(self._admit(named))

    @cached_property
    def _has_roster(self) -> bool:
        return self.record.people.has_roster()

    def _admit(self, named: dict[str, str]) -> Student:
        identifiers = {kind: named[kind] for kind in KINDS if kind in named}
        goes_by, directory = next(iter((identifiers or named).values())), self.book.directory
        student = self.record.people.add(Student(goes_by, named.get("name", ""), identifiers, enrolled=False))
        directory.add(student)
        return student

    def _coded(self, text: str) -> SheetEntry | None:
        key = code_key(text)
        return self.record.sheets.with_code(f"{key[:3]}-{key[3:]}") if len(key) == CODE_LENGTH else None

    def _dealt(self, submission: Submission) -> list[SheetEntry]:
        """The variants that an LMS gave the student."""
        found = map(self._coded, submission.claimed("code").split(COMBINED))
        entries = [entry for entry in found if entry and entry.purpose == "lms"]
        if len({entry.problem_number for entry in entries}) < len(entries):
            reason = "answers two variants of one problem, so the quiz took more than one from a category"
            raise Hold("fault", reason)
        return entries

    def _sheet(
        self, submission: Submission, file: StudentFile, decision: Decision | None = None
    ) -> SheetEntry:
        # Paper is marked on the numbers printed on it, whoever holds it.
        if code := submission.claimed("sheet"):
            if printed := self._coded(code):
                return printed
            raise Hold(
                "no-sheet", f"answers sheet {code}, which has not been built here", (file.student.key,)
            )
        if dealt := self._dealt(submission):
            # Problems that came in an earlier report, from a quiz of their own, stay on the sheet.
            earlier = [work.sheet.code for work in file.counted if work.sheet.purpose == "lms"][-1:]
            kept = filter(None, (self._coded(code) for codes in earlier for code in codes.split(COMBINED)))
            by_place = {entry.problem_number: entry for entry in [*kept, *dealt]}
            return self.record.sheets.combined([by_place[place] for place in sorted(by_place)])
        letter, held = decision.value if decision else "", []
        coded = next(filter(None, (self._coded(claim.value) for claim in submission.claims)), None)
        if coded and not letter:
            if not coded.person or coded.person in file.keys:
                return coded
            if decision is None:
                reason = f"is from {file.student}, but gives the code of {coded.owner}'s sheet"
                raise Hold("identifiers", reason, (file.student.key, coded.person))
            # A row that the instructor has moved may have been worked from a classmate's sheet, or only name it.
            held.append(coded)
        held += self._sheets_held(submission, file, letter)
        return held[0] if len(held) == 1 else self._best_fit(submission, file, held)

    def _sheets_held(self, submission: Submission, file: StudentFile, letter: str) -> list[SheetEntry]:
        """The sheets that the student could have had when the submission came."""
        versions, own, student = self.record.sheets.versions, file.own_sheets, file.student
        given = fold(submission.claimed("version") or submission.claimed("code")).removeprefix("version")
        letter = letter or given.strip().upper()
        if letter in versions or (not own and not letter and len(versions) == 1):
            own = versions[letter or next(iter(versions))] + own
        if not own and versions:
            raise Hold("no-sheet", f"needs its version ({', '.join(versions)}) or its code", (student.key,))
        if not own:
            raise Hold("no-sheet", f"is from {student}, who has no worksheet yet", (student.key,))
        return [entry for entry in own if entry.serial <= submission.last_serial] or own[:1]

    def _best_fit(self, submission: Submission, file: StudentFile, entries: list[SheetEntry]) -> SheetEntry:
        """The row's own answers show which sheet it was worked from.

        Where they fit several alike, it is for the latest retake, and then for the sheet last worked on.
        """
        last = [work.sheet for work in file.counted][-1:]

        def rank(position: int) -> tuple[object, ...]:
            entry = entries[position]
            correct = fit(self.record.sheets.read(entry), submission.answers)
            return correct, not entry.is_withdrawn, entry.retake, entry in last, position

        return entries[max(range(len(entries)), key=rank)]


def _doubt_on_time(submission: Submission, times: tuple[str, ...]) -> Cause:
    """The cause "time" for a row whose time is unclear. It is held only while a score depends on that."""
    return "time" if submission.when and is_unsure(submission.when, times) else ""


def _unmatched(submission: Submission, match: Match) -> Hold:
    if submission.fault:
        return Hold("fault", submission.fault, (match.student.key,) if match.student else match.candidates)
    return Hold(
        "identifiers" if match.disagrees else "unmatched",
        match.doubt or "matches no student",
        match.candidates,
    )
