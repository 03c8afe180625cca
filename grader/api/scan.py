"""`scan`: read paper worksheets, and settle what the reader could not."""

from collections.abc import Iterable
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from grader.api.grade import Graded, grade, open_grader
from grader.api.outcome import count
from grader.api.review import record_decisions
from grader.course.assignments.folder import Folder
from grader.course.model.decisions import Decision
from grader.course.model.submissions import Claim
from grader.course.record.record import now
from grader.course.submissions.scans import Scans
from grader.errors import InputError
from grader.progress import Progress, silent

_PICTURES = {".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp", ".heic"}


def _require_extra() -> None:
    if not all(map(find_spec, ("cv2", "onnxruntime", "rapidocr", "zxingcpp"))):
        raise InputError(
            'Reading scans needs the extra "scan". In grader\'s folder, run: python -m pip install ".[scan]"'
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
        raise InputError("There is nothing to scan. Give PDFs, photos, or a folder of them.")
    with Folder(Path(folder)).locked() as place, open_grader(place.path) as grader:
        scanner, total = Scanner(Scans(grader)), sum(file.count for file in files)
        scanner.take(progress((page for file in files for page in file.pages()), total, "Reading"))
        missing = list(scanner.scans.missing())
    graded = grade(folder, pdf=False, progress=progress)
    found = ", ".join(f"{number} {what}" for what, number in scanner.counts.most_common())
    graded.summary = f"Scanned {count(total, 'page')}: {found}. {graded.summary.partition(' (')[0]}."
    graded.notes += [note for note in missing if note not in graded.notes]
    return graded


def confirm(folder: str | PathLike[str], readings: Iterable[tuple[int, str, str]]) -> list[int]:
    """Records what was really written: for each, the scanned page's number, the part and the text."""
    made = (
        Decision("confirm", part=label, number=page, answer=text.strip()) for page, label, text in readings
    )
    return record_decisions(Path(folder), made)


def assign_page(
    folder: str | PathLike[str], scanned: int, student: str = "", page: int | None = None, version: str = ""
) -> None:
    """Gives a waiting page to a student, or with no `student` sets it aside.

    `page`, and `version` where they are shared, are needed only where the page's own marks could not be read.
    """
    with open_grader(Path(folder)) as grader, grader.record.transaction():
        scans = Scans(grader)
        if (found := scans.waiting().get(scanned)) is None:
            raise InputError(f"Scanned page {scanned} is not waiting.")
        if not student.strip() or not found.answers:
            grader.record.add_decision(Decision("set-aside", number=scanned, when=now()))
        if student.strip():
            who = grader.claim_for(student)
            scans.give(scanned if found.answers else _reread(scans, scanned, who, page, version), who)


def _reread(scans: Scans, scanned: int, who: Claim, page: int | None, version: str) -> int:
    _require_extra()
    from grader.paper.scanner import Scanner

    placement, found = scans.grader.placement, scans.pages[scanned]
    entry = placement.directory.sheet(found.code) if found.code else placement.current_sheet(who.value)
    if entry and entry.purpose == "version" and not found.code and len(placement.versions) > 1:
        if version.upper() not in placement.versions:
            raise InputError(f"Say which version it is: {', '.join(placement.versions)}.")
        entry = placement.version(version.upper())
    if entry is None or (printing := scans.paper.printing(entry.code, found.printing)) is None:
        raise InputError("No worksheet has been printed for that student.")
    page = page or (min(printing.pages) if len(printing.pages) == 1 else 0)
    if page not in printing.pages:
        raise InputError(
            f"Say which page of the worksheet it is: {', '.join(map(str, sorted(printing.pages)))}."
        )
    return Scanner(scans).reread(scanned, entry, printing, page)
