"""`scan`: read paper worksheets, and confirm what the reader was not sure of."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from grader.api.decisions import deciding
from grader.api.opening import having_recorded, open_gradebook
from grader.api.outcome import count, typed_path
from grader.api.results import Graded, write_results
from grader.course.assignments.folder import Folder
from grader.course.grading.class_results import answers_to_review
from grader.course.grading.gradebook import Gradebook
from grader.course.grading.review import UNCONFIRMED
from grader.course.model.decisions import Decision
from grader.course.record.record import Record
from grader.course.submissions.deciding import decide
from grader.course.submissions.scans import Scans, Unconfirmed
from grader.course.submissions.settling import changing
from grader.errors import Fault, InputError
from grader.progress import Progress, silent

if TYPE_CHECKING:
    from grader.paper.images import Grey, ScanFile

_PICTURES = {".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp", ".heic", ".heif"}


def require_extra() -> None:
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
    require_extra()
    from grader.paper.scanner import Scanner

    when = _when(handed_in)
    files, faults = _opened([found for path in map(Path, scans) for found in _files_at(path)])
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
        if when and scanner.counts["scanned before"]:
            scanned += " Those scanned before keep their dates, which each student's page can change."
        scanned += "".join(f" Not read: {fault}" for fault in faults)
        with having_recorded(scanned, f"grader grade {typed_path(place.path)}"):
            with changing(book, progress):
                pass  # the pages are recorded already, and leaving this block marks them
            graded = write_results(book, Graded())
        graded.notes += scanner.scans.missing(graded.results.students)
    graded.summary = f"{scanned} {graded.summary}"
    return graded


def _when(typed: str) -> str:
    """Checks and tidies a date or time. A date gets no time added, so work that came on the due date is on time."""
    try:
        moment = typed.strip() and datetime.fromisoformat(typed.strip())
    except ValueError:
        raise InputError.of(
            "bad-value", f"'{typed}' is not a date. Write it like 2027-03-01 or 2027-03-01 14:30."
        ) from None
    return typed.strip().replace("T", " ") if moment else ""


def _files_at(path: Path) -> list[Path]:
    """The PDFs and photos in a folder, or else the path itself."""
    if not path.is_dir():
        return [path]
    return sorted(found for found in path.iterdir() if found.suffix.lower() in _PICTURES)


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
    people = [person for person in record.submissions.people_with_page(number) if person]
    holder = people[-1] if people else 0
    return Decision("confirm", holder, part=label, page=number, value=text.strip())
