"""Opening an assignment's folder for any command or page."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.course.assignments.assignment import Assignment, load_assignment
from grader.course.assignments.course import Course
from grader.course.assignments.edition import Edition
from grader.course.grading.gradebook import Gradebook
from grader.course.record.database import Source, fresh_connection, other_records
from grader.course.record.record import Record, open_record
from grader.course.submissions.settling import changing, is_up_to_date
from grader.errors import Fault, InputError, Note
from grader.files.disk import NotWritten
from grader.progress import Progress, silent

COARSEST_CLOCK = 2 * 10**9  # nanoseconds, within which some disks give two edits the same time
Stamps = list[tuple[int, int] | None]
_loaded: dict[tuple[Path, Path, bool], tuple[Edition, Stamps, Assignment]] = {}
MOST_LOADED = 200


@contextmanager
def open_gradebook(
    folder: Path,
    progress: Progress = silent,
    last_sound: Assignment | None = None,
    source: Source = fresh_connection,
) -> Iterator[Gradebook]:
    """Opens the gradebook with the instructor's edits applied. No responses are imported.

    Where the files have a fault, the `last_sound` settings stand if there are any.
    """
    with open_record(folder, source=source) as record:
        try:
            book = _up_to_date(record, _assignment(folder, record.editions.latest), progress)
        except InputError:
            if last_sound is None:
                raise
            book = _up_to_date(record, last_sound, progress)
        yield book


def conflict_notes(folder: Path) -> list[str]:
    return [
        Note.of(
            "conflicted-copy",
            f"{path} looks like a conflicted copy of the record, and may hold work that this one lacks.",
            "Give it to 'grader grade' as you would a file of responses, and then move it out of the folder.",
        )
        for path in other_records(Course.of(folder).path)
    ]


@contextmanager
def having_recorded(what: str, command: str) -> Iterator[None]:
    """Wraps the writing of files, so that a failure there still says `what` was recorded."""
    recorded = Fault("recorded", f"{what} That is recorded.")
    try:
        yield
    except NotWritten as error:
        raise InputError(recorded, Fault("not-written", error.advice, remedy=f"and run: {command}")) from None
    except InputError as error:
        raise InputError(recorded, *error.details) from None


def _up_to_date(record: Record, assignment: Assignment, progress: Progress) -> Gradebook:
    book = Gradebook(record, assignment)
    if not is_up_to_date(book):
        with changing(book, progress):
            pass
    return book


def _assignment(folder: Path, issued: Edition) -> Assignment:
    """The assignment, read again only if a file has changed, since a server needs it at every request."""
    key = (folder, folder.absolute(), Course.of(folder).has_file)
    if (found := _loaded.get(key)) and found[0] is issued and found[1] == _stamps(found[2]):
        return found[2]
    started, assignment = time.time_ns(), load_assignment(folder, issued, to_draw=False)
    stamps = _stamps(assignment)
    if all(stamp and stamp[0] < started - COARSEST_CLOCK for stamp in stamps):
        if len(_loaded) >= MOST_LOADED:
            _loaded.clear()
        _loaded[key] = (issued, stamps, assignment)
    return assignment


def _stamps(assignment: Assignment) -> Stamps:
    statuses = (path.stat() if path.exists() else None for path in assignment.files)
    return [status and (status.st_mtime_ns, status.st_size) for status in statuses]
