"""Writing results/ from the stored marks. Nothing here imports or marks anything."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from os import PathLike
from pathlib import Path

from grader.api.edited_files import put_aside_if_edited, write_table
from grader.api.opening import conflict_notes, open_gradebook
from grader.api.outcome import Outcome, count, typed_path
from grader.api.printing.documents import layout_digest, one_file_each, remove_stale, typeset
from grader.course.assignments.folder import Folder, file_name
from grader.course.grading.class_results import class_results, moved_notes, scores_moved
from grader.course.grading.gradebook import Gradebook
from grader.course.model.pages import Page
from grader.course.model.results import ClassResults, Flag, StudentResult, moment_text, points_text
from grader.course.model.submissions import Work
from grader.course.reports import spreadsheets
from grader.course.reports.copying import evidence, find_flags
from grader.digests import digest
from grader.documents.pdf.batches import Document, Piece
from grader.errors import InputError, Note
from grader.files.disk import remove, write_text
from grader.progress import Progress, silent


@dataclass
class Graded(Outcome):
    results: ClassResults = field(default_factory=ClassResults)
    flags: list[Flag] = field(default_factory=list)
    pages_waiting: dict[int, Page] = field(default_factory=dict)  # scanned, but nobody's yet
    new_submissions: int = 0
    moved: dict[str, tuple[str, str]] = field(default_factory=dict)  # by student: the score before, and now
    decision: str = ""  # the one that was made or taken back
    would_differ: int = 0  # marks that a new release or bank would change


def refresh_results(folder: str | PathLike[str], *, pdf: bool = False, progress: Progress = silent) -> Graded:
    with Folder(Path(folder)).locked() as place, open_gradebook(place.path) as book:
        return write_results(book, Graded(), pdf, progress=progress)


def write_results(
    book: Gradebook, graded: Graded, pdf: bool = False, per_student: bool = False, progress: Progress = silent
) -> Graded:
    """Fills in `graded`, after any notes that it has. The folder must be locked."""
    record = book.record
    graded.notes = [*conflict_notes(book.folder.path), *book.notes, *graded.notes]
    documents = _write_all_but_pdfs(book, graded, pdf, per_student)
    results = graded.results
    if pdf:
        typeset(book, documents, progress)
        graded.notes += _early_feedback_notes(book, results) if documents else []
    graded.pages_waiting, graded.moved = record.scans.waiting(), scores_moved(record, results)
    with record.transaction():
        record.results.report({result.student.key: points_text(result.score) for result in results.students})
    _summarize(graded, book.folder)
    return graded


def keep_results_current(book: Gradebook) -> list[str]:
    """For a command that has other work: refreshes results/ if it is there and out of date. Returns any notes."""
    graded = Graded()
    if book.record.has_changed and book.folder.results.is_dir():
        _write_all_but_pdfs(book, graded, pdf=False, per_student=False)
    else:
        graded.notes += remove_stale_uploads(book)
    book.record.has_changed = False
    return graded.notes


def remove_stale_uploads(book: Gradebook) -> list[str]:
    """A filled gradebook with an old score in it must not be uploaded. Returns a note on each."""
    if not book.record.has_changed:
        return []
    course = book.folder.course
    notes = put_aside_if_edited(course.gradebook_file)
    remove(course.gradebook_file)
    stale = sorted(
        {path for place in (book.folder, Folder(course.path)) for path in place.results.glob("upload-*")}
    )
    for path in stale:
        remove(path)
    return notes + [
        Note.of("stale-upload", f"{path} was out of date, and was removed.", "Run 'grader fill' again.")
        for path in stale
    ]


def _write_all_but_pdfs(book: Gradebook, graded: Graded, pdf: bool, per_student: bool) -> list[Document]:
    """Returns the feedback documents, still to be typeset. Without `pdf`, any stale ones are removed."""
    record, has_changed = book.record, book.record.has_changed
    graded.notes += remove_stale_uploads(book)
    record.has_changed = False  # before the results are read, so that an answer sent meanwhile sets it again
    try:
        graded.results = class_results(record)
        graded.flags = _flags(book, graded.results)
        documents = _feedback(book, graded, pdf, per_student)
        if not pdf and remove_stale(book, documents, has_changed):
            graded.notes.append(
                Note.of(
                    "stale-pdf",
                    "The feedback was out of date, and was removed.",
                    "'grader grade' writes it again.",
                )
            )
        _write_tables(book, graded)
    except InputError:
        record.has_changed = True
        raise
    return documents


def _early_feedback_notes(book: Gradebook, results: ClassResults) -> list[str]:
    is_shared = book.record.versions or any(template.is_fixed for template in book.edition.by_name.values())
    now, concerned = datetime.now(UTC), results.students if is_shared else results.handed_in
    if last := max((result.due for result in concerned if result.due and result.due > now), default=None):
        return [f"The feedback shows keys that can still be handed in. Keep it until {moment_text(last)}."]
    return []


def _flags(book: Gradebook, results: ClassResults) -> list[Flag]:
    record, inputs = book.record, digest(list(map(evidence, results.students)))
    if record.flagged_from != inputs:
        flags = find_flags(results.students, book.marked_sheet)
        with record.transaction():
            record.results.save_flags(flags)
            record.flagged_from = inputs
    return record.results.flags()


def _write_tables(book: Gradebook, graded: Graded) -> None:
    from grader.documents.report import report

    results, folder = graded.results, book.folder.results
    tables = (
        (
            "gradebook.csv",
            spreadsheets.GRADEBOOK,
            spreadsheets.gradebook_rows(results),
            "a score for each student",
        ),
        ("marks.csv", spreadsheets.MARKS, spreadsheets.mark_rows(results), "every mark, and why"),
        (
            "flags.csv",
            spreadsheets.FLAGS,
            spreadsheets.flag_rows(graded.flags),
            "answers that fit a classmate's data",
        ),
    )
    written = {}
    for name, header, rows, purpose in tables:
        graded.notes += write_table(folder / name, header, rows)
        written[folder / name] = purpose
    page = report(book.policy, results, graded.flags, book.edition.titles)
    written[write_text(folder / "report.html", page)] = "what to teach again"
    graded.written = written | graded.written


def _feedback(book: Gradebook, graded: Graded, pdf: bool, per_student: bool) -> list[Document]:
    together, each = book.folder.results / "feedback.pdf", book.folder.results / "feedback"
    if not (pdf or together.exists() or each.is_dir()):
        return []
    shared, pieces = (layout_digest(book), book.record.editions.digests()), []
    for result in graded.results.handed_in:
        assert result.sheet is not None
        key = digest(shared, str(result.student), result.sheet.code, result.parts, result.remarks())
        pieces.append((file_name(result.sheet, result.student), Piece(key, partial(_lay_out, book, result))))
    documents = one_file_each(each, "feedback", pieces) if (pdf and per_student) or each.is_dir() else []
    if not pieces:
        remove(together)
        return []
    if pdf:
        is_brief = book.policy.feedback == "brief"
        graded.written[together] = "to hand back; print it one-sided" if is_brief else "to hand back"
        if documents:
            graded.written[each] = "a file for each student"
    return [Document(together, "feedback", [piece for _, piece in pieces]), *documents]


def _lay_out(book: Gradebook, result: StudentResult) -> str:
    from grader.documents.feedback import feedback

    return feedback(book.marked_sheet(result, worded=True), result, book.record.scans.crop)


def held_note(work: Work) -> Note:
    placement, remedy = work.placement, ""
    if placement.cause == "time" and len(placement.times) > 1:
        remedy = "Add 'dates: day-first' or 'dates: month-first' to assignment.yaml."
    elif placement.cause == "no-sheet":
        remedy = (
            "Run 'grader build', or give its version with 'grader override --row N --student ID --version A'."
        )
    return Note.of("held", f"Kept but not marked: {work}", remedy)


def _summarize(graded: Graded, place: Folder) -> None:
    results, folder = graded.results, typed_path(place.path)
    graded.summary = f"Marked {len(results.handed_in):,} of {count(len(results.students), 'student')}."
    notes = [
        *map(held_note, results.held),
        *results.notes,
        *moved_notes(graded.moved),
    ]
    if waiting := sum(result.to_review for result in results.students):
        notes.append(
            f"{count(waiting, 'answer awaits', 'answers await')} your review, with no points so far."
        )
    notes += [
        f"Scanned page {number}, {page.source}, {page.trouble}."
        for number, page in graded.pages_waiting.items()
    ]
    if graded.flags:
        notes.append(f"{count(len(graded.flags), 'set')} of answers fit a classmate's data: see the report.")
    graded.notes = list(dict.fromkeys([*graded.notes, *notes]))
    if results.held:
        command = f"grader override {folder} --row N"
        graded.next_step = (
            f"Mend those rows and grade again, or run: {command} --student ID (or --discard, or --time WHEN)"
        )
    elif graded.pages_waiting or any(
        part.is_unconfirmed for result in results.students for part in result.parts
    ):
        graded.next_step = f"Run 'grader serve {folder}' and open Scans, to confirm readings and match pages."
    elif waiting:
        graded.next_step = f"grader review {folder}"
    elif not results.handed_in:
        graded.next_step = f"Type answers into {place.responses}, or run: grader grade {folder} FILE"
    else:
        graded.next_step = (
            f"Open {place.results / 'report.html'}. To upload the scores: grader fill {folder} LMS-EXPORT"
        )
