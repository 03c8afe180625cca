"""`fill`: put the scores into the instructor's own gradebook export."""

from os import PathLike
from pathlib import Path

from grader.api.opening import conflict_notes, open_gradebook
from grader.api.outcome import Outcome, count
from grader.api.prepare import enrol_for_quiz
from grader.api.results import held_note, keep_results_current
from grader.course.assignments.folder import Folder
from grader.course.grading.class_results import class_results, moved_notes, scores_moved
from grader.course.model.results import points_text
from grader.course.submissions.settling import changing
from grader.errors import InputError
from grader.files.disk import write_bytes
from grader.lms.grade_upload import Upload
from grader.solver.exact import Number


def fill(
    folder: str | PathLike[str],
    export: str | PathLike[str],
    *,
    into: str = "",
    out_of: float | None = None,
    provisional: bool = False,
) -> Outcome:
    """Writes a copy of a Canvas, Moodle, Blackboard or Brightspace `export` with the column `into` filled in.

    `out_of` is the column's maximum: it is needed once, and remembered, where the export does not state it.
    Students whose answers await review are left as they were, unless `provisional` is set.
    """
    if out_of is not None and not 0 < out_of < 1e6:
        raise InputError.of(
            "bad-value", f"A column cannot be out of {out_of}.", "Give its points with --out-of."
        )
    with Folder(Path(folder)).locked() as place, open_gradebook(place.path) as book:
        target = place.results / f"upload-{Path(export).name}"
        upload, given = (
            Upload(Path(export), into or book.policy.title),
            Number(str(out_of)) if out_of else None,
        )
        most, about_most = upload.maximum(given, book.record.mappings.maxima())
        with changing(book):
            enrol_for_quiz(book)
            if given:
                book.record.mappings.save_maximum(upload.column, given)
        results = class_results(book.record, with_parts=False)
        filled = upload.filled(results, book.directory, most, provisional)
        removed = [note for note in keep_results_current(book) if str(target) not in note]
        path = write_bytes(target, filled.content)
        moved = moved_notes(scores_moved(book.record, results))
    held = map(held_note, results.held)
    notes = list(
        dict.fromkeys(
            [*conflict_notes(place.path), *book.notes, *removed, *moved, *held, *about_most, *filled.notes]
        )
    )
    summary = f"Filled in {count(filled.count, 'score')} under '{upload.column}', out of {points_text(most)}."
    next_step = "Import it in your LMS's gradebook." if filled.count else "See the notes for why."
    return Outcome(summary, {path: "the export, with that column filled in"}, notes, next_step)
