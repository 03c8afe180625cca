"""Starting and editing assignment.yaml from the instructor's pages."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

from grader.api.init import init, new_seed, starter
from grader.course.assignments.assignment import FILE_NAME, AssignmentFile
from grader.errors import InputError
from grader.files.disk import write_bytes, write_text
from grader.files.editing import with_keys
from grader.files.yaml_files import YamlFile, read_yaml
from grader.problems.bank import bank_names


def start(folder: Path, lesson: str, problems: Sequence[str], settings: Mapping[str, object]) -> None:
    """Starts an assignment from a ready-made lesson, or from problems in the bank."""
    if problems:
        if (folder / FILE_NAME).exists() or not set(problems) <= set(bank_names()):
            raise InputError.of("stale-form", "That assignment cannot be started here. Reload the page.")
        top = {"title": "Linear regression", "seed": new_seed(), "problems": list(problems)}
        write_text(folder / FILE_NAME, starter(yaml.safe_dump(top, sort_keys=False)))
    elif lesson:
        init(folder, lesson=lesson)
    else:
        raise InputError.of("missing-value", "Pick a lesson, or tick at least one problem.")
    change_settings(folder, {key: value for key, value in settings.items() if value})


def change_settings(folder: Path, changes: Mapping[str, object]) -> None:
    """Sets keys of assignment.yaml, or removes those that are None. Nothing is written unless the result is sound."""
    file = read_yaml(folder / FILE_NAME)
    wanted = {key: value for key, value in (file.data | dict(changes)).items() if value is not None}
    YamlFile(None, wanted).validate(AssignmentFile)
    write_text(folder / FILE_NAME, with_keys(file, changes))


def keep_upload(folder: Path, name: str, content: bytes) -> Path:
    """An earlier upload of that name is replaced: what it held is in the record already."""
    return write_bytes(folder / "uploads" / name, content)
