"""Giving scanned pages to the students who wrote them."""

from os import PathLike

from grader.api import proposals
from grader.api.decisions import deciding
from grader.api.scan import require_extra
from grader.course.model.decisions import Decision
from grader.course.model.pages import FROM_ANOTHER_ASSIGNMENT, Page
from grader.course.model.students import Student
from grader.course.model.submissions import Placement
from grader.course.submissions.deciding import decide
from grader.course.submissions.scans import Scans
from grader.errors import InputError


def assign_page(
    folder: str | PathLike[str],
    scanned: int,
    student: str = "",
    page: int | None = None,
    version: str = "",
    replace: bool = False,
) -> None:
    """Gives a waiting page to a student, with the rest of a named sheet; or with no `student` sets it aside.

    `page`, and `version` where they are shared, are needed only where the page's own marks could not be read.
    A page that would displace the student's work, or that is from another assignment, needs `replace`.
    """
    with deciding(folder) as book:
        scans = Scans(book)
        if (found := book.record.scans.waiting().get(scanned)) is None:
            raise InputError.of("stale-form", f"Scanned page {scanned} is not waiting.")
        if not student.strip() or not found.answers:
            decide(book, Decision("set-aside", page=scanned))
        if not student.strip():
            return
        has_roster = any(person.enrolled for person in book.record.people.all())
        who = book.named(student.strip()) if has_roster else scans.assigner.student_named(student)
        number = scanned if found.answers else _reread(scans, scanned, who, page, version)
        if not replace:
            _refuse_to_displace(scans, found, number, who)
        _give(scans, number, who)
        for other in scans.rest_of_sheet(number):
            _bring_along(scans, other, who)


def move_sheet(folder: str | PathLike[str], row: int, student: str, version: str = "") -> int:
    """Gives a scanned row to a student, with the other pages of its sheet. Returns how many there are."""
    with deciding(folder) as book:
        decision, scans = proposals.on_row(book, row, student, version, False, ""), Scans(book)
        work = book.record.submissions.get(row)
        others = scans.rest_of_sheet(work.submission.scan) if work and work.submission.scan else []
        decide(book, decision)
        return 1 + sum(
            _bring_along(scans, other, book.record.people.get(decision.person)) for other in others
        )


def _refuse_to_displace(scans: Scans, found: Page, number: int, student: Student) -> None:
    remedy = "If that is right, choose to replace their work."
    if found.trouble == FROM_ANOTHER_ASSIGNMENT:
        raise InputError.of(
            "would-replace",
            f"That page is from another assignment, so it is not {student}'s work here.",
            remedy,
        )
    if (displaced := scans.displaced_by(scans.pages[number], student)) is not None:
        old = scans.pages[displaced]
        which = f"page {old.number}" if old.code == scans.pages[number].code else "a page of another sheet"
        raise InputError.of("would-replace", f"{student} already has {which}, from {old.source}.", remedy)


def _give(scans: Scans, number: int, student: Student) -> None:
    """It counts only by the decision, so undoing that leaves the page waiting again."""
    work = scans.receive(number, student)
    scans.record.submissions.place(work.number, Placement("discarded"))
    decide(scans.book, Decision("assign", student.key, row=work.number))


def _bring_along(scans: Scans, number: int, student: Student) -> bool:
    """Gives them another page of the same sheet, unless they have that page. Says whether it did."""
    page = scans.pages[number]
    if page.number in scans.taken[student.key, page.code]:
        return False
    if work := scans.counted.get(number):
        decide(scans.book, Decision("assign", student.key, work.placement.person, row=work.number))
    else:
        _give(scans, number, student)
    return True


def _reread(scans: Scans, scanned: int, student: Student, page: int | None, version: str) -> int:
    require_extra()
    from grader.paper.scanner import Scanner

    found, versions = scans.pages[scanned], scans.record.sheets.versions
    entry = scans.sheet_of(found) if found.code else scans.book.file_of(student).current_sheet
    if entry and entry.purpose == "version" and not found.code and len(versions) > 1:
        if version.upper() not in versions:
            raise InputError.of("missing-value", f"Say which version it is: {', '.join(versions)}.")
        entry = versions[version.upper()][-1]
    if entry is None or (printing := scans.record.scans.printing(entry.code, found.printing)) is None:
        raise InputError.of("not-built", "No worksheet has been printed for that student.")
    page = page or (min(printing.pages) if len(printing.pages) == 1 else 0)
    if page not in printing.pages:
        raise InputError.of(
            "missing-value",
            f"Say which page of the worksheet it is: {', '.join(map(str, sorted(printing.pages)))}.",
        )
    return Scanner(scans).reread(scanned, entry, printing, page)
