"""`fill`: put the scores into the instructor's own gradebook export."""

from os import PathLike
from pathlib import Path

from grader.api.grade import open_grader
from grader.api.outcome import Outcome, count
from grader.course.assignments.folder import Folder
from grader.course.grading.whole_class import mark_class
from grader.course.submissions.scans import Scans
from grader.errors import InputError
from grader.files.disk import write_bytes
from grader.lms.grade_upload import fill_column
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

    Students whose answers await review are left as they were, unless `provisional` is set.
    """
    if out_of is not None and not 0 < out_of < 1e6:
        raise InputError(f"--out-of is the column's points, so it cannot be {out_of}.")
    with Folder(Path(folder)).locked() as place, open_grader(place.path) as grader:
        results, source = mark_class(grader), Path(export)
        column, most = into or grader.policy.title, Number(str(out_of)) if out_of else None
        strays = bool(results.held or Scans(grader).waiting())
        filled = fill_column(source, column, results, grader.placement.directory, most, provisional, strays)
        path = write_bytes(place.results / f"upload-{source.name}", filled.content)
    notes = [f"Kept but not marked: {held}" for held in results.held] + filled.notes
    summary = f"Filled in {count(filled.count, 'score')} under '{filled.column}'."
    return Outcome(
        summary, {path: "the export, with that column filled in"}, notes, "Import it in your LMS's gradebook."
    )
