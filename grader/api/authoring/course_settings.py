"""Saving a course's settings from the pages."""

from collections.abc import Sequence
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from grader.api.opening import open_gradebook
from grader.course.assignments.course import ASSIGNMENT_FILE, COURSE_FILE, Course, CourseDefaults, CourseFile
from grader.course.record.record import is_issued
from grader.errors import KeyPath
from grader.files.yaml_editing import Changes, save_edit, with_changes
from grader.files.yaml_files import parse_yaml, read_yaml
from grader.topics.model.settings import inherit


def change_course(course: Course, changes: Changes) -> None:
    """An assignment that has been handed out keeps the defaults that it had, so no sheet or score changes."""
    text = with_changes(course.file.text, changes)
    parse_yaml(text, course.path / COURSE_FILE).validate(CourseFile)
    # The public address is where every assignment is reached, so that one does pass to them all.
    paths = [
        keys for keys in changes if keys[0] in CourseDefaults.model_fields and keys != ("web", "address")
    ]
    if paths:
        for folder in filter(is_issued, course.folders()):
            _keep_values(folder, paths)
    save_edit(course.file, text)


def _keep_values(folder: Path, paths: Sequence[KeyPath]) -> None:
    """Writes into an assignment's own file the values that it has had for these keys."""
    with open_gradebook(folder) as book:
        values: Any = inherit(book.policy, book.edition.defaults).model_dump(
            mode="json", include={str(p[0]) for p in paths}
        )
    file = read_yaml(folder / ASSIGNMENT_FILE)
    # A late penalty is taken from one file or the other, whole.
    paths = [path[:1] if path[0] == "late_penalty" else path for path in paths]
    kept = {path: reduce(getitem, path, values) for path in paths if path not in file.lines}
    save_edit(file, with_changes(file.text, kept))
