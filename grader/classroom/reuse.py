"""Last term's assignment, without its seed, dates or students."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from grader.classroom.assignment import FILE_NAME, AssignmentFile
from grader.files.disk import decode, read_bytes
from grader.files.tables import MAX_BYTES
from grader.files.yaml_files import read_yaml
from grader.problems.bank import is_path, load_template

_OF_ITS_TERM = ("seed", "due", "sections", "extensions", "excused")


def reused_files(old: Path, seed: int) -> dict[Path, bytes]:
    """Each file of the new folder, by its path within it."""
    file = read_yaml(old / FILE_NAME)
    settings = file.validate(AssignmentFile)
    text = decode(read_bytes(old / FILE_NAME, MAX_BYTES), old / FILE_NAME)
    kept = {key: value for key, value in file.data.items() if key not in _OF_ITS_TERM}
    text = _without_term(text, {keys[0]: line for keys, line in file.lines.items() if len(keys) == 1}, kept)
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
    return files | {Path(FILE_NAME): f"{text.rstrip()}\nseed: {seed}\n".encode()}


def _without_term(text: str, starts: dict[Any, int], kept: dict[str, Any]) -> str:
    """Cuts lines, so that the instructor's comments survive, where the file's layout allows it."""
    key_at = {line: key for key, line in starts.items()}
    lines, key = [], None
    for number, line in enumerate(text.splitlines(), start=1):
        key = key_at.get(number, key)
        if key not in _OF_ITS_TERM or line.startswith("#") or not line.strip():
            lines.append(line)
    cut = "\n".join(lines)
    try:
        if yaml.load(f"{cut}\nseed: new", yaml.BaseLoader) == kept | {"seed": "new"}:
            return cut
    except yaml.YAMLError:
        pass
    return yaml.safe_dump(kept, sort_keys=False, allow_unicode=True)


def _files_of(reference: str, folder: Path) -> Iterator[Path]:
    generate, path = load_template(reference, folder).generate, folder / reference.replace("\\", "/")
    yield path
    if generate and generate.file:
        yield path.parent / generate.file
