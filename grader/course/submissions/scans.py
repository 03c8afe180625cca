"""Giving scanned pages to students. No page is dropped, and none replaces another unless the instructor says so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from grader.course.grading.gradebook import Gradebook
from grader.course.model.pages import RENAMED, Page
from grader.course.model.results import PartResult, StudentResult
from grader.course.model.sheets import SheetEntry
from grader.course.model.students import Student
from grader.course.model.submissions import Claim, Submission, Work
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.times import readings


@dataclass(frozen=True)
class Unconfirmed:
    """A reading that waits for the instructor."""

    result: StudentResult
    part: PartResult

    @property
    def is_empty(self) -> bool:
        return self.part.answer.is_blank


class Scans:
    def __init__(self, book: Gradebook) -> None:
        self.book, self.record, self.assigner = book, book.record, Assigner(book)
        self.pages = self.record.scans.pages()
        self._renamed = {page.code: number for number, page in self.pages.items() if page.trouble == RENAMED}
        self.rows = {work.submission.scan: work for work in self.record.submissions.scanned()}  # by page
        # A page that is held only until its time is known is the student's all the same.
        self.counted = {
            scan: work
            for scan, work in self.rows.items()
            if work.placement.state == "counted" or work.placement.cause == "time"
        }
        # By person and sheet, and then by page.
        self.taken: dict[tuple[int, str], dict[int, int]] = defaultdict(dict)
        for scan, work in self.counted.items():
            self._note_taken(work.placement.person, scan)

    def _note_taken(self, person: int, scan: int) -> None:
        page = self.pages[scan]
        self.taken[self.record.people.known_as(person), page.code][page.number] = scan

    def sheet_of(self, page: Page) -> SheetEntry:
        entry = self.record.sheets.with_code(page.code)
        assert entry is not None
        return entry

    def holder(self, page: Page) -> tuple[Student | None, str]:
        """The student whose page it is, or else why that cannot be said."""
        if page.trouble:
            return None, page.trouble
        entry = self.sheet_of(page)
        if entry.purpose == "version":
            return None, f"is page {page.number} of version {entry.owner}, so its name must be matched"
        student = self.record.people.get(entry.person)
        if self._has_changed_hands(page.code, student):
            return None, f"is page {page.number} of a sheet that {student.id} may have passed to someone else"
        if earlier := self.taken[student.key, page.code].get(page.number):
            return (
                None,
                f"is a second scan of {student.id}'s page {page.number}, after {self.pages[earlier].source}",
            )
        return student, ""

    def _has_changed_hands(self, code: str, student: Student) -> bool:
        """Whether the sheet's printed name was written on, and that page has not been given to the student anyway."""
        return code in self._renamed and self._renamed[code] not in self.taken[student.key, code].values()

    def printed_for(self, page: Page) -> Student | None:
        person = self.sheet_of(page).person if page.code else 0
        return self.record.people.get(person) if person else None

    def displaced_by(self, number: int, student: Student) -> list[int]:
        """The student's scans that this one would replace: that of the same page, and any of another sheet."""
        page = self.pages[number]
        own = (
            scan
            for (person, _), pages in self.taken.items()
            if person == student.key
            for scan in pages.values()
        )
        return [
            scan
            for scan in own
            if scan != number
            and (self.pages[scan].code != page.code or self.pages[scan].number == page.number)
        ]

    def rest_of_sheet(self, number: int) -> list[int]:
        """A scan of each of its other pages: one that counts, or else one that is waiting, or else set aside."""
        page, row = self.pages[number], self.rows.get(number)
        if not page.code:
            return []
        candidates = [*self.rows, *self.record.scans.waiting(), *self.counted]
        if self.sheet_of(page).purpose == "version":  # whose pages go together only by whose they are
            holder = row.placement.person if row else 0
            candidates = [scan for scan in candidates if holder and self._holder_of(scan) == holder]
        by_page = {self.pages[scan].number: scan for scan in candidates if self.pages[scan].code == page.code}
        return [scan for place, scan in by_page.items() if place != page.number and self.pages[scan].answers]

    def _holder_of(self, scan: int) -> int:
        return self.rows[scan].placement.person if scan in self.rows else 0

    def add(self, fingerprint: str, page: Page, pictures: dict[str, bytes]) -> int:
        number = self.record.scans.add_page(fingerprint, page, pictures)
        self.pages[number] = page
        if page.trouble == RENAMED:
            self._renamed[page.code] = number
        return number

    def receive(self, number: int, student: Student) -> Work:
        page = self.pages[number]
        answers = {label: reading for label, reading, _ in page.answers}
        doubts = {label: doubt for label, _, doubt in page.answers if doubt}
        claims = (Claim("record", student.id), Claim("sheet", page.code))
        submission = Submission(
            page.source, claims, answers, page.handed_in, channel="scan", scan=number, doubts=doubts
        )
        return self.assigner.receive(
            submission, readings(page.handed_in, self.book.policy.zone, day_first=False)
        )

    def give(self, number: int, student: Student) -> None:
        self.receive(number, student)
        self._note_taken(student.key, number)

    def missing(self, results: Iterable[StudentResult]) -> Iterator[str]:
        for (person, code), found in self.taken.items():
            printing = (
                self.record.scans.printing(code, self.pages[max(found.values())].printing) if found else None
            )
            if printing and (absent := sorted(printing.pages - set(found))):
                yield f"Missing: page {', '.join(map(str, absent))} of {self.record.people.get(person)}."
        if absent_students := [str(result.student) for result in results if result.attempt is None]:
            yield f"Nothing has come in from: {', '.join(absent_students)}."
