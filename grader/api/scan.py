"""`scan`: read paper worksheets, and settle what the reader could not."""

from collections.abc import Iterable
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from grader.api.decisions import deciding
from grader.api.opening import having_recorded, open_gradebook
from grader.api.outcome import count, typed_path
from grader.api.results import Graded, write_results
from grader.course.assignments.folder import Folder
from grader.course.grading.class_results import answers_to_review
from grader.course.grading.gradebook import Gradebook
from grader.course.grading.review import UNCONFIRMED
from grader.course.model.decisions import Decision
from grader.course.model.students import Student
from grader.course.model.submissions import Placement
from grader.course.record.record import Record
from grader.course.submissions.deciding import decide
from grader.course.submissions.scans import Scans, Unconfirmed
from grader.course.submissions.settling import changing
from grader.errors import Fault, InputError
from grader.progress import Progress, silent

_PICTURES = {".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp", ".heic"}


def _require_extra() -> None:
    if not all(map(find_spec, ("cv2", "onnxruntime", "rapidocr", "zxingcpp"))):
        raise InputError.of(
            "missing-extra",
            'Reading scans needs the extra "scan". In grader\'s folder, run: python -m pip install ".[scan]"',
        )


def scan(folder: str | PathLike[str], *scans: str | PathLike[str], progress: Progress = silent) -> Graded:
    """Reads PDFs, photos and folders of them, records every page, and marks the class."""
    _require_extra()
    from grader.paper.images import ScanFile
    from grader.paper.scanner import Scanner

    paths = [
        found
        for path in map(Path, scans)
        for found in (
            sorted(p for p in path.iterdir() if p.suffix.lower() in _PICTURES) if path.is_dir() else [path]
        )
    ]
    if not (files := [ScanFile.open(path) for path in paths]):
        raise InputError.of(
            "missing-value", "There is nothing to scan. Give PDFs, photos, or a folder of them."
        )
    with Folder(Path(folder)).locked() as place, open_gradebook(place.path, progress) as book:
        scanner, total = Scanner(Scans(book)), sum(file.count for file in files)
        try:
            scanner.take(progress((page for file in files for page in file.pages()), total, "Reading"))
        except InputError as error:
            recorded = f"The {count(scanner.counts.total(), 'page')} before this went into the record."
            raise InputError(*error.details, Fault("recorded", recorded)) from None
        found = ", ".join(f"{number} {what}" for what, number in scanner.counts.most_common())
        scanned = f"Scanned {count(total, 'page')}: {found}."
        with having_recorded(scanned, f"grader grade {typed_path(place.path)}"):
            with changing(book, progress):
                pass
            graded = write_results(book, Graded())
        graded.notes += scanner.scans.missing(graded.results.students)
    graded.summary = f"{scanned} {graded.summary}"
    return graded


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
    folder: str | PathLike[str], scanned: int, student: str = "", page: int | None = None, version: str = ""
) -> None:
    """Gives a waiting page to a student, or with no `student` sets it aside.

    `page`, and `version` where they are shared, are needed only where the page's own marks could not be read.
    """
    with deciding(folder) as book:
        scans = Scans(book)
        if (found := book.record.scans.waiting().get(scanned)) is None:
            raise InputError.of("stale-form", f"Scanned page {scanned} is not waiting.")
        if not student.strip() or not found.answers:
            decide(book, Decision("set-aside", page=scanned))
        if student.strip():
            who = scans.assigner.student_named(student)
            number = scanned if found.answers else _reread(scans, scanned, who, page, version)
            # It counts only by the decision, so undoing that leaves the page waiting again.
            work = scans.assigner.receive(scans.submission(number, who))
            book.record.submissions.place(work.number, Placement("discarded"))
            decide(book, Decision("assign", who.key, row=work.number))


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
