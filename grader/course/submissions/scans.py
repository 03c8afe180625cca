"""Giving scanned pages to students. No page is dropped, and none replaces another unless the instructor says so."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from grader.course.grading.gradebook import Grader
from grader.course.model.results import ClassResults, PartResult, StudentResult
from grader.course.model.submissions import Claim, Submission
from grader.course.record.scans import Page, PaperRecord


@dataclass(frozen=True)
class Unconfirmed:
    """A reading that waits for the instructor."""

    result: StudentResult
    part: PartResult

    @property
    def is_empty(self) -> bool:
        return not (self.part.typed or self.part.doubt)


def unconfirmed(results: ClassResults) -> list[Unconfirmed]:
    return [
        Unconfirmed(result, part)
        for result in results.students
        for part in result.parts
        if part.is_unconfirmed
    ]


class Scans:
    def __init__(self, grader: Grader) -> None:
        self.grader, self.paper = grader, PaperRecord(grader.record)
        self.pages = self.paper.pages()
        self.taken: dict[tuple[str, str], dict[int, int]] = defaultdict(
            dict
        )  # by student and sheet, then page
        for student, placed in grader.placement.placed.items():
            for scan in filter(None, (entry.submission.scan for entry in placed)):
                self.taken[student, self.pages[scan].code][self.pages[scan].number] = scan

    def holder(self, page: Page) -> tuple[str, str]:
        """The student whose page it is, or else why that cannot be said."""
        if page.trouble:
            return "", page.trouble
        entry = self.grader.placement.directory.sheet(page.code)
        if entry.purpose == "version":
            return "", f"is page {page.number} of version {entry.owner}, so its name must be matched"
        if earlier := self.taken[entry.owner, page.code].get(page.number):
            return (
                "",
                f"is a second scan of {entry.owner}'s page {page.number}, after {self.pages[earlier].source}",
            )
        return entry.owner, ""

    def add(self, fingerprint: str, page: Page, pictures: dict[str, bytes]) -> int:
        number = self.paper.add_page(fingerprint, page, pictures)
        self.pages[number] = page
        return number

    def give(self, number: int, who: Claim) -> None:
        page = self.pages[number]
        answers = {label: reading for label, reading, _ in page.answers}
        doubts = {label: doubt for label, _, doubt in page.answers if doubt}
        claims = (who, Claim("sheet", page.code))
        self.grader.receive(Submission(page.source, claims, answers, scan=number, doubts=doubts))
        self.taken[who.value, page.code][page.number] = number

    def waiting(self) -> dict[int, Page]:
        """The pages that are nobody's yet, and have not been set aside."""
        placed = {
            entry.submission.scan for entries in self.grader.placement.placed.values() for entry in entries
        }
        settled = placed | self.grader.rulings.pages_set_aside
        return {number: page for number, page in self.pages.items() if page.trouble and number not in settled}

    def missing(self) -> Iterator[str]:
        students = self.grader.placement.directory.students
        for (student, code), found in self.taken.items():
            printing = self.paper.printing(code, self.pages[max(found.values())].printing) if found else None
            if printing and (absent := sorted(printing.pages - set(found))):
                yield f"Missing: page {', '.join(map(str, absent))} of {students.get(student, student)}."
        placed = self.grader.placement.placed
        if absent_students := [
            str(student) for student in self.grader.students if not placed.get(student.id)
        ]:
            yield f"Nothing has come in from: {', '.join(absent_students)}."
