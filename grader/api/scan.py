"""`scan`: read paper worksheets, and settle what the reader could not."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from grader.api import proposals
from grader.api.decisions import deciding
from grader.api.opening import having_recorded, open_gradebook
from grader.api.outcome import count, typed_path
from grader.api.results import Graded, write_results
from grader.course.assignments.folder import Folder
from grader.course.grading.class_results import answers_to_review
from grader.course.grading.gradebook import Gradebook
from grader.course.grading.review import UNCONFIRMED
from grader.course.model.decisions import Decision
from grader.course.model.pages import FROM_ANOTHER_ASSIGNMENT, Page
from grader.course.model.students import Student
from grader.course.model.submissions import Placement
from grader.course.record.record import Record
from grader.course.submissions.deciding import decide
from grader.course.submissions.scans import Scans, Unconfirmed
from grader.course.submissions.settling import changing
from grader.errors import Fault, InputError
from grader.progress import Progress, silent

if TYPE_CHECKING:
    from grader.paper.images import Grey, ScanFile

_PICTURES = {".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp", ".heic", ".heif"}


def _require_extra() -> None:
    if not all(map(find_spec, ("cv2", "onnxruntime", "pi_heif", "rapidocr", "zxingcpp"))):
        raise InputError.of(
            "missing-extra",
            'Reading scans needs the extra "scan". In grader\'s folder, run: python -m pip install ".[scan]"',
        )


def scan(
    folder: str | PathLike[str], *scans: str | PathLike[str], handed_in: str = "", progress: Progress = silent
) -> Graded:
    """Reads PDFs, photos and folders of them, records every page, and marks the class.

    The pages count as on time, unless `handed_in` gives the date or the time at which they came.
    """
    _require_extra()
    from grader.paper.scanner import Scanner

    when = _when(handed_in)
    paths = [
        found
        for path in map(Path, scans)
        for found in (
            sorted(p for p in path.iterdir() if p.suffix.lower() in _PICTURES) if path.is_dir() else [path]
        )
    ]
    files, faults = _opened(paths)
    if not files:
        nothing = Fault("missing-value", "There is nothing to scan. Give PDFs, photos, or a folder of them.")
        raise InputError(*(faults or [nothing]))

    def undamaged(pages: Iterable[tuple[str, "Grey | None"]]) -> Iterator[tuple[str, "Grey"]]:
        for source, picture in pages:
            if picture is None:
                faults.append(Fault("unreadable-file", f"{source}: is damaged. Scan it again."))
            else:
                yield source, picture

    with Folder(Path(folder)).locked() as place, open_gradebook(place.path, progress) as book:
        scanner, total = Scanner(Scans(book), when), sum(file.count for file in files)
        scanner.take(undamaged(progress((page for file in files for page in file.pages()), total, "Reading")))
        found = ", ".join(f"{number} {what}" for what, number in scanner.counts.most_common())
        scanned = f"Scanned {count(scanner.counts.total(), 'page')}{': ' * bool(found)}{found}."
        scanned += "".join(f" Not read: {fault}" for fault in faults)
        with having_recorded(scanned, f"grader grade {typed_path(place.path)}"):
            with changing(book, progress):
                pass
            graded = write_results(book, Graded())
        graded.notes += scanner.scans.missing(graded.results.students)
    graded.summary = f"{scanned} {graded.summary}"
    return graded


def _when(typed: str) -> str:
    """A date alone stays one, so that work which came on the day it was due is on time."""
    try:
        moment = typed.strip() and datetime.fromisoformat(typed.strip())
    except ValueError:
        raise InputError.of(
            "bad-value", f"'{typed}' is not a date. Write it like 2027-03-01 or 2027-03-01 14:30."
        ) from None
    return typed.strip().replace("T", " ") if moment else ""


def _opened(paths: Iterable[Path]) -> tuple[list["ScanFile"], list[Fault]]:
    """A file that cannot be opened does not hold up the others."""
    from grader.paper.images import ScanFile

    files, faults = [], list[Fault]()
    for path in paths:
        try:
            files.append(ScanFile.open(path))
        except InputError as error:
            faults += error.details
    return files, faults


def unconfirmed(book: Gradebook) -> list[Unconfirmed]:
    return [Unconfirmed(*answer) for answer in answers_to_review(book.record, UNCONFIRMED)]


def confirm(folder: str | PathLike[str], readings: Iterable[tuple[int, str, str]]) -> list[int]:
    """Records what was really written: for each, the scanned page's number, the part and the text."""
    with deciding(folder) as book:
        return [decide(book, _confirmation(book.record, *reading)) for reading in readings]


def _confirmation(record: Record, number: int, label: str, text: str) -> Decision:
    page = record.scans.page(number)
    if page is None or all(label != found for found, _, _ in page.answers):
        raise InputError.of("unknown-part", f"Scanned page {number} has no box for {label}.")
    *_, holder = 0, *filter(None, record.submissions.people_with_page(number))
    return Decision("confirm", holder, part=label, page=number, value=text.strip())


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
    """Gives a scanned row to a student, with its holder's other pages of that sheet. Returns how many there are."""
    with deciding(folder) as book:
        first = proposals.on_row(book, row, student, version, False, "")
        scanned = book.record.submissions.scanned()
        places = {
            work.number: (work.placement.state, work.placement.person, work.placement.sheet)
            for work in scanned
        }
        others = [
            number
            for number, place in places.items()
            if number != row and place == places.get(row) and place[0] == "counted"
        ]
        decide(book, first)
        for number in others:
            decide(book, proposals.on_row(book, number, student, version, False, ""))
        return 1 + len(others)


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


def _bring_along(scans: Scans, number: int, student: Student) -> None:
    """Another page of the same sheet, which is waiting or has gone to the printed name."""
    counted = (work for work in scans.record.submissions.scanned() if work.placement.state == "counted")
    if work := next((work for work in counted if work.submission.scan == number), None):
        if scans.record.people.known_as(work.placement.person) != student.key:
            decide(scans.book, Decision("assign", student.key, work.placement.person, row=work.number))
    elif (
        number in scans.record.scans.waiting()
        and scans.pages[number].number not in scans.taken[student.key, scans.pages[number].code]
    ):
        _give(scans, number, student)


def _reread(scans: Scans, scanned: int, student: Student, page: int | None, version: str) -> int:
    _require_extra()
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
