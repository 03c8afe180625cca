"""Last term's assignment, without its seed, dates or students."""

from pathlib import Path

from grader.course.assignments.assignment import AssignmentFile, find_problem
from grader.course.assignments.course import ASSIGNMENT_FILE, PROBLEMS, Course, CourseDefaults
from grader.files.disk import read_bytes
from grader.files.tables import MAX_BYTES
from grader.files.yaml_editing import with_changes
from grader.files.yaml_files import read_yaml
from grader.problems.bank import is_path, read_template

_OF_ITS_TERM = ("due", "sections", "extensions", "excused")


def reused_files(old: Path, new: Path, seed: int, in_course: bool = False) -> dict[Path, bytes]:
    """Each file of the new folder, by its path within it. `in_course` says that a course will be made round it."""
    file, course = read_yaml(old / ASSIGNMENT_FILE), Course.of(old)
    settings = file.validate(AssignmentFile)
    changes: dict[str, object] = {**dict.fromkeys(_OF_ITS_TERM), "seed": seed}
    if not (in_course or Course.of(new).has_file):  # so nothing else would give it the old course's defaults
        inherited = course.with_defaults(file.data)
        differing = (key for key in CourseDefaults.model_fields if inherited.get(key) != file.data.get(key))
        changes |= {key: inherited[key] for key in differing if key != "preset"}
    text = with_changes(file.text, {(key,): value for key, value in changes.items()})
    files: dict[Path, bytes] = {}
    references = (use.use for entry in settings.problems for use in entry.uses if is_path(use.use))
    for reference in dict.fromkeys(references):
        path = find_problem(reference, old)
        template, _ = read_template(path)
        paths = [path, *(path.parent / name for name in template.files_read)]
        is_course_problem = path.resolve().is_relative_to((course.path / PROBLEMS).resolve())
        if (in_course and is_course_problem) or _is_at_hand(reference, path, new):
            continue
        base = (old if (old / reference).is_file() else course.path).resolve()
        if all(path.resolve().is_relative_to(base) for path in paths):
            files |= {path.resolve().relative_to(base): read_bytes(path, MAX_BYTES) for path in paths}
        else:  # shared between folders, so it stays where it is
            text = text.replace(reference, path.resolve().as_posix())
    return files | {Path(ASSIGNMENT_FILE): text.encode()}


def _is_at_hand(reference: str, path: Path, new: Path) -> bool:
    """Whether the new assignment's course has that very problem, under the same reference."""
    course = Course.of(new)
    there = ((base / reference).resolve() for base in (new, course.path) if course.has_file)
    return any(found.is_file() and found.read_bytes() == path.read_bytes() for found in there)
