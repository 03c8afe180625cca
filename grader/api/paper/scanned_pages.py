"""Giving scanned pages to the students who wrote them."""

from os import PathLike

from grader.api import proposals
from grader.api.decisions import deciding
from grader.api.paper.scan import require_extra
from grader.course.grading.gradebook import Gradebook
from grader.course.model.decisions import Decision
from grader.course.model.pages import FROM_ANOTHER_ASSIGNMENT
from grader.course.model.students import Student
from grader.course.model.submissions import Placement
from grader.course.submissions.deciding import decide_together
from grader.course.submissions.scans import Scans
from grader.errors import InputError

_IF_MEANT = "If that is right, choose to replace their work."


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
        set_aside = [Decision("set-aside", page=scanned)]
        if not student.strip():
            decide_together(book, set_aside)
            return
        has_roster = any(person.enrolled for person in book.record.people.all())
        who = book.named(student.strip()) if has_roster else scans.assigner.student_named(student)
        if found.trouble == FROM_ANOTHER_ASSIGNMENT and not replace:
            why = f"That page is from another assignment, so it is not {who}'s work here."
            raise InputError.of("would-replace", why, _IF_MEANT)
        number = scanned if found.answers else _reread(scans, scanned, who, page, version)
        giving = _giving(scans, number, scans.rest_of_sheet(number), who, replace)
        decide_together(book, giving if found.answers else giving + set_aside)


def move_page(
    folder: str | PathLike[str], row: int, student: str, whole_sheet: bool = True, replace: bool = False
) -> None:
    """Gives a scanned row to a student. Displacing work that they have needs `replace`."""
    with deciding(folder) as book:
        scans, number = Scans(book), _scan_in(book, row)
        others = scans.rest_of_sheet(number) if whole_sheet else []
        decide_together(book, _giving(scans, number, others, scans.assigner.student_named(student), replace))


def date_sheet(folder: str | PathLike[str], row: int, time: str) -> None:
    """Says when a scanned row was handed in, and with it the other pages of its sheet."""
    with deciding(folder) as book:
        scans = Scans(book)
        others = (
            scans.rows[other] for other in scans.rest_of_sheet(_scan_in(book, row)) if other in scans.rows
        )
        rows = [row, *(work.number for work in others)]
        decide_together(book, [proposals.on_row(book, each, time=time) for each in rows])


def _scan_in(book: Gradebook, row: int) -> int:
    if (work := book.record.submissions.get(row)) is None or not work.submission.scan:
        raise InputError.of("unknown-row", f"Row {row} is not a scanned page.")
    return work.submission.scan


def _giving(scans: Scans, number: int, others: list[int], student: Student, replace: bool) -> list[Decision]:
    """The decisions that give the student a page, and any of the `others` that the student lacks."""
    page, displaced = scans.pages[number], scans.displaced_by(number, student)
    if displaced and not replace:
        old = scans.pages[displaced[0]]
        which = f"page {old.number}" if old.code == page.code else "a page of another sheet"
        raise InputError.of("would-replace", f"{student} already has {which}, from {old.source}.", _IF_MEANT)
    lacking = [
        other for other in others if scans.pages[other].number not in scans.taken[student.key, page.code]
    ]
    return [
        *(_assigning(scans, each, student) for each in (number, *lacking)),
        *(Decision("discard", student.key, row=scans.rows[old].number) for old in displaced),
    ]


def _assigning(scans: Scans, number: int, student: Student) -> Decision:
    """A waiting page gets a row that counts only by the decision, so that undoing it leaves the page waiting."""
    if work := scans.rows.get(number):
        had_it = work.placement.person if work.placement.state == "counted" else 0
        return Decision("assign", student.key, had_it, row=work.number)
    work = scans.receive(number, student)
    scans.record.submissions.place(work.number, Placement("discarded", times=work.placement.times))
    return Decision("assign", student.key, row=work.number)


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
