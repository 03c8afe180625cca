"""`fill`: put the scores into the instructor's own gradebook export."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from grader.api.opening import conflict_notes, open_gradebook
from grader.api.outcome import Outcome, count
from grader.api.prepare import enrol_for_quiz
from grader.api.results import held_note, keep_results_current
from grader.course.assignments.course import Course
from grader.course.assignments.folder import Folder
from grader.course.grading.class_results import class_results, moved_notes, scores_moved
from grader.course.model.results import points_text
from grader.course.record.database import not_built
from grader.course.record.record import is_issued
from grader.course.submissions.settling import changing
from grader.errors import InputError, Note
from grader.files.disk import write_bytes
from grader.lms.grade_upload import Export, Upload
from grader.solver.exact import Number


@dataclass(frozen=True)
class Destination:
    """The column that one assignment's scores go into."""

    column: str
    out_of: float | None = None  # where the export does not say, or the instructor knows better


def fill(
    folder: str | PathLike[str],
    export: str | PathLike[str],
    *,
    into: str = "",
    out_of: float | None = None,
    provisional: bool = False,
) -> Outcome:
    """Writes a copy of a Canvas, Moodle, Blackboard or Brightspace `export` with the column `into` filled in.

    On a course, it fills in each assignment's column, which it finds by the title or as it was last given.
    `out_of` is a column's maximum: it is needed once, and remembered, where the export does not state it.
    Students whose answers await review are left as they were, unless `provisional` is set.
    """
    path, course = Path(folder), Course.of(Path(folder))
    if not (course.has_file and course.path == path) or (into and path in course.folders()):
        with Folder(path).locked(), open_gradebook(path) as book:
            destination = Destination(into or book.policy.title, out_of)
        if not into:
            destination = Destination(usual_column(path, Export(Path(export))) or destination.column, out_of)
        return fill_columns(path, Path(export), {path: destination}, provisional)
    if into:
        raise InputError.of(
            "bad-options",
            "A course has a column for each assignment.",
            "Give --into with one assignment's folder. It is then remembered.",
        )
    file = Export(Path(export))
    columns = {found: usual_column(found, file) for found in course.folders() if is_issued(found)}
    if not columns:
        raise not_built(path)
    remedy = "Fill it in alone once, with --into."
    unmatched = [
        Note.of("which-column", f"{found}: no one column has its title, so it was not filled in.", remedy)
        for found, column in columns.items()
        if not column
    ]
    if len(unmatched) == len(columns):
        raise InputError(*(note.fault for note in unmatched))
    wanted = {
        found: Destination(column, None if file.known_maximum(column, _maxima(found)) else out_of)
        for found, column in columns.items()
        if column
    }
    outcome = fill_columns(path, file.path, wanted, provisional)
    outcome.notes[:0] = unmatched
    return outcome


def usual_column(folder: Path, export: Export) -> str:
    """The column last filled in, or else the one with the assignment's title or folder name. Empty if none."""
    with open_gradebook(folder) as book:
        if book.record.lms_column in export.columns:
            return book.record.lms_column
        names = [book.policy.title, *([folder.name] if book.folder.course.path != folder else [])]
    for name in names:
        with suppress(InputError):
            return Upload(export, name).column
    return ""


def known_maximum(folder: Path, export: Export, column: str) -> Number | None:
    return export.known_maximum(column, _maxima(folder))


def _maxima(folder: Path) -> dict[str, Number]:
    with open_gradebook(folder) as book:
        return book.record.mappings.maxima()


def fill_columns(
    folder: Path, export: Path, wanted: Mapping[Path, Destination], provisional: bool
) -> Outcome:
    """Writes one file, in the folder's results/. Every column is checked before any is filled in."""
    file, target = Export(export), Folder(folder).results / f"upload-{export.name}"
    uploads = {found: Upload(file, destination.column) for found, destination in wanted.items()}
    columns = [upload.column for upload in uploads.values()]
    if twice := [column for column in columns if columns.count(column) > 1]:
        remedy = "Give them different titles, or fill each in alone once, with --into."
        raise InputError.at(
            export, "shared-column", f"two assignments would both go under '{twice[0]}'.", remedy
        )
    given = {found: _given_maximum(destination.out_of) for found, destination in wanted.items()}
    for found, upload in uploads.items():
        upload.maximum(given[found], _maxima(found))
    outcome, summaries, filled = Outcome(notes=conflict_notes(folder)), [], 0
    for found, upload in uploads.items():
        scores, summary, notes = _fill_one(found, upload, given[found], provisional)
        filled += scores
        summaries.append(summary)
        notes = [note for note in notes if str(target) not in note]
        outcome.notes += notes if len(uploads) == 1 else [Note.about(upload.column, note) for note in notes]
    course = Course.of(folder)
    for other in (found for found in course.folders() if folder == course.path and found not in wanted):
        _note_changes(other)
    outcome.summary, outcome.notes = " ".join(summaries), list(dict.fromkeys(outcome.notes))
    outcome.written[write_bytes(target, file.content)] = "the export, with the scores filled in"
    outcome.next_step = "Import it in your LMS's gradebook." if filled else "See the notes for why."
    return outcome


def _note_changes(folder: Path) -> None:
    """Takes in an assignment's pending changes, which would otherwise make the new file look out of date."""
    with suppress(InputError), Folder(folder).locked(), open_gradebook(folder) as book:
        keep_results_current(book)


def _given_maximum(out_of: float | None) -> Number | None:
    if out_of is not None and not 0 < out_of < 1e6:
        raise InputError.of(
            "bad-value", f"A column cannot be out of {out_of}.", "Give its points with --out-of."
        )
    return Number(str(out_of)) if out_of else None


def _fill_one(
    folder: Path, upload: Upload, given: Number | None, provisional: bool
) -> tuple[int, str, list[str]]:
    """Returns how many scores it filled in, a sentence that says so, and any notes."""
    with Folder(folder).locked(), open_gradebook(folder) as book:
        most, about_most = upload.maximum(given, book.record.mappings.maxima())
        with changing(book):
            enrol_for_quiz(book)
            book.record.lms_column = upload.column
            if given:
                book.record.mappings.save_maximum(upload.column, given)
        results = class_results(book.record, with_parts=False)
        filled = upload.fill(results, book.directory, most, provisional)
        notes = [*book.notes, *keep_results_current(book), *moved_notes(scores_moved(book.record, results))]
    summary = f"Filled in {count(filled.count, 'score')} under '{upload.column}', out of {points_text(most)}."
    return filled.count, summary, [*notes, *map(held_note, results.held), *about_most, *filled.notes]
