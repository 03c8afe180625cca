"""What `build` and `export` do first: check the edits, and bring the class up to date."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.api.init import is_sample_roster
from grader.api.outcome import Outcome
from grader.course.assignments.assignment import Assignment, load_assignment
from grader.course.assignments.folder import Folder
from grader.course.model.sheets import Student
from grader.course.record.links import Links
from grader.course.record.record import Record
from grader.course.roster import reading as rosters
from grader.errors import InputError


def check_edition(place: Folder, record: Record, reissue: bool) -> tuple[Assignment, bool]:
    """The assignment, and whether its edits change anyone's numbers, which only a reissue may do."""
    issued = next(reversed(record.editions().values()), None)
    assignment = load_assignment(place.path, None if reissue else issued)
    changes = issued.changes_to(assignment.edition) if issued else []
    if changes and not reissue:
        raise InputError(
            "These edits would change sheets that have already been built:",
            *(f"  {change}" for change in changes),
            "Undo them, or run again with --reissue for new sheets. The old ones will still be marked.",
        )
    notes = [
        f"The problems in {pool} differ in points, so students' totals will differ."
        for pool in assignment.edition.pools
        if len({sum(spec.points for spec in problem.template.parts) for problem in pool.problems}) > 1
    ]
    return replace(assignment, notes=(*assignment.notes, *notes)), bool(changes)


def save_edition(record: Record, assignment: Assignment, changed: bool) -> None:
    Links.create(record)
    record.save_edition(max(record.editions(), default=1) + changed, assignment.edition)


def enrol(
    record: Record,
    place: Folder,
    named: Path | None,
    shared: bool,
    columns: Mapping[str, str] | None,
    built: Outcome,
) -> list[Student]:
    """The class as the roster has it now. Where sheets are `shared`, it needs no roster."""
    recorded, path = record.students(), named or _usual_roster(place.path, record)
    if not named and not path.is_file():
        if not (shared or recorded):
            raise InputError(
                f"{path}: there is no roster. Add one, name one with --roster, or use --versions 3 to do without."
            )
        built.notes += [f"{path} is gone, so the class is as it was at the last build."] if recorded else []
        return recorded
    if is_sample_roster(path):
        if shared:
            return recorded
        built.notes.append(f"{path} is still the sample. Put your own class in it and build again.")
    students = rosters.reconcile(rosters.read_roster(path, columns or {}), recorded)
    was_enrolled = {student.id for student in recorded if student.enrolled}
    if left := [str(student) for student in students if not student.enrolled and student.id in was_enrolled]:
        built.notes.append(f"No longer on the roster, though their sheets are kept: {', '.join(left)}.")
    return students


def _usual_roster(folder: Path, record: Record) -> Path:
    """The folder's own; or, while that is missing or only the sample, the one that was last named."""
    own = folder / rosters.FILE_NAME
    return own if own.is_file() and not is_sample_roster(own) else Path(record.memo("roster", "") or own)
