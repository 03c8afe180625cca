"""Starting, copying and removing courses, and the assignments in them."""

import re
from collections.abc import Collection, Sequence
from itertools import count as counting
from pathlib import Path

from pathvalidate import sanitize_filename

from grader.api.init import START, assignment_text, new_seed
from grader.api.outcome import Outcome
from grader.course.assignments.course import ASSIGNMENT_FILE, COURSE_FILE, OWN_FOLDERS, PROBLEMS, Course
from grader.course.assignments.reuse import reused_files
from grader.course.record.record import open_course
from grader.errors import InputError, KeyPath
from grader.files.disk import move, read_bytes, write_bytes, write_text
from grader.files.tables import MAX_BYTES
from grader.files.yaml_editing import save_edit, with_changes
from grader.files.yaml_files import read_yaml

REMOVED = ".removed"  # where a removed assignment or course is kept
LONGEST_NAME = 40


def courses_in(home: Path) -> list[Course]:
    folders = sorted(
        {path.parent for name in (COURSE_FILE, ASSIGNMENT_FILE) for path in home.glob(f"[!.]*/{name}")}
    )
    return [Course(folder) for folder in folders]


def free_folder(parent: Path, title: str, taken: Collection[str] = ()) -> Path:
    """An unused path in `parent`, named for the title and valid on every system."""
    words = re.sub(r"\W+", "-", title.lower())[:LONGEST_NAME].strip("-")
    name = sanitize_filename(words) or "untitled"
    names = (name if number == 1 else f"{name}-{number}" for number in counting(1))
    return next(parent / name for name in names if name not in taken and not (parent / name).exists())


def start_course(folder: Path, title: str = "", timezone: str = "", like: Course | None = None) -> Outcome:
    """A course that is `like` another has its settings, problems and assignments, but no dates or students."""
    path = folder / COURSE_FILE
    if path.exists():
        raise InputError.at(
            path, "already-there", "is there already, and was left as it is. Choose a new folder."
        )
    if Course.of(folder).path != folder:
        raise InputError.at(folder, "already-there", "is inside a course. Choose a folder outside it.")
    if like and folder.is_dir() and Course(folder).folders():
        raise InputError.at(folder, "already-there", "has assignments already. Choose a new folder.")
    text = like.file.text if like and like.has_file else (START / COURSE_FILE).read_text(encoding="utf-8")
    changes = {"title": title, "timezone": timezone}
    text = with_changes(text, {(key,): value for key, value in changes.items() if value})
    copies = _copies(like, folder) if like else {}  # all read before anything is written
    outcome = Outcome(f"Started a course in {folder}.")
    for name, content in copies.items():
        write_bytes(folder / name, content)
        if name.name == ASSIGNMENT_FILE:
            outcome.written[folder / name] = "with new numbers, and no dates"
    outcome.written[write_text(path, text)] = (
        "the title, the gradebook's weights, and settings for every assignment"
    )
    return outcome


def _copies(course: Course, new: Path) -> dict[Path, bytes]:
    problems = (path for path in (course.path / PROBLEMS).rglob("*") if path.is_file())
    files = {path.relative_to(course.path): read_bytes(path, MAX_BYTES) for path in problems}
    for old in course.folders():
        name = Path(course.name_of(old))
        own = reused_files(old, new / name, new_seed(), in_course=True)
        settings = own[Path(ASSIGNMENT_FILE)].decode()
        web = read_yaml(old / ASSIGNMENT_FILE).data.get("web", {})
        if "open" in web:  # it was opened for last term's class
            own[Path(ASSIGNMENT_FILE)] = with_changes(settings, {("web", "open"): False}).encode()
        files |= {name / path: content for path, content in own.items()}
    return files


def new_assignment(
    course: Course, title: str, lesson: str = "", problems: Sequence[str] = (), like: Path | None = None
) -> Path:
    """Starts an assignment from a `lesson`, from `problems`, or `like` another, and returns its folder.

    A folder that held a lone assignment becomes a course.
    """
    if not (lesson or problems or like):
        raise InputError.of("missing-value", "Tick at least one problem.")
    if not course.has_file:
        start_course(course.path)
    with open_course(course) as record:
        folder = free_folder(course.path, title, {*OWN_FOLDERS, *record.assignment_names()})
    own = Path(ASSIGNMENT_FILE)
    files = (
        reused_files(like, folder, new_seed())
        if like
        else {own: assignment_text(lesson, new_seed()).encode()}
    )
    # It starts closed online, or students would see a quiz as soon as it was printed.
    changes: dict[KeyPath, object] = {("title",): title, ("web", "open"): False}
    if problems:
        changes["problems",] = list(problems)
    text = with_changes(files.pop(own).decode(), changes)
    for name, content in files.items():
        write_bytes(folder / name, content)
    write_text(folder / own, text)
    return folder


def remove_assignment(course: Course, folder: Path) -> None:
    """Moves the assignment to a hidden folder. Its work stays in the record, so it can be brought back."""
    if folder == course.path:
        raise InputError.of("not-removed", "This assignment is in the course's own folder, so it stays.")
    names = (folder.name, read_yaml(folder / ASSIGNMENT_FILE).data.get("title"))
    move(folder, free_folder(course.path / REMOVED, folder.name))
    changes: dict[KeyPath, object] = {
        ("weights", name): None for name in names if name in course.settings.weights
    }
    if set(names) & set(course.settings.never_drop):
        changes["never_drop",] = [name for name in course.settings.never_drop if name not in names] or None
    save_edit(course.file, with_changes(course.file.text, changes))


def removed_in(parent: Path) -> dict[str, str]:
    """The title of each removed assignment or course, by its folder's name."""
    files = (path for name in (ASSIGNMENT_FILE, COURSE_FILE) for path in (parent / REMOVED).glob(f"*/{name}"))
    return {
        path.parent.name: str(read_yaml(path).data.get("title", path.parent.name)) for path in sorted(files)
    }


def bring_back(parent: Path, name: str) -> Path:
    if name not in removed_in(parent):
        raise InputError.of("stale-form", "That has been brought back already.")
    return move(parent / REMOVED / name, free_folder(parent, name))


def remove_course(course: Course) -> None:
    move(course.path, free_folder(course.path.parent / REMOVED, course.path.name))
