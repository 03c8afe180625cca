"""Last term's assignment, without its seed, dates or students."""

from collections.abc import Iterator
from pathlib import Path

from grader.course.assignments.assignment import FILE_NAME, AssignmentFile
from grader.files.disk import read_bytes
from grader.files.editing import with_keys
from grader.files.tables import MAX_BYTES
from grader.files.yaml_files import read_yaml
from grader.problems.bank import is_path, load_template

_OF_ITS_TERM = ("seed", "due", "sections", "extensions", "excused")


def reused_files(old: Path, seed: int) -> dict[Path, bytes]:
    """Each file of the new folder, by its path within it."""
    file = read_yaml(old / FILE_NAME)
    settings = file.validate(AssignmentFile)
    text = with_keys(file, dict.fromkeys(_OF_ITS_TERM) | {"seed": seed})
    files: dict[Path, bytes] = {}
    for reference in dict.fromkeys(
        use.use for entry in settings.problems for use in entry.uses if is_path(use.use)
    ):
        paths = list(_files_of(reference, old))
        if all(path.resolve().is_relative_to(old.resolve()) for path in paths):
            files |= {
                path.resolve().relative_to(old.resolve()): read_bytes(path, MAX_BYTES) for path in paths
            }
        else:  # shared between folders, so it stays where it is
            text = text.replace(reference, paths[0].resolve().as_posix())
    return files | {Path(FILE_NAME): text.encode()}


def _files_of(reference: str, folder: Path) -> Iterator[Path]:
    generate, path = load_template(reference, folder).generate, folder / reference.replace("\\", "/")
    yield path
    if generate and generate.file:
        yield path.parent / generate.file
