"""Putting problems into an assignment: at its end, or in place of another."""

from collections.abc import Sequence
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from grader.api.authoring.drafts import WorkingCopy, working_copy
from grader.api.authoring.outline import ListedProblem, listed_problems
from grader.errors import KeyPath
from grader.files.yaml_editing import edited, set_at, with_changes
from grader.files.yaml_files import YamlFile, parse_yaml

_OF_THE_PROBLEM = ("title", "text", "round", "given", "generate", "parts")  # keys that an entry may override


def add_problems(folder: Path, references: Sequence[str], instead: str = "", is_a_copy: bool = False) -> None:
    """Adds the problems that the assignment lacks, the first in place of the problem `instead` if that is there.

    If the new problem `is_a_copy` of the old one, it keeps the old entry's settings.
    """
    copy = working_copy(folder)
    listed = _by_reference(copy)
    new = [reference for reference in references if reference not in listed]

    def edit(data: Any) -> None:
        if new and instead in listed:
            entry = _entry(copy, listed[instead]) if is_a_copy else {}
            kept = {
                key: value for key, value in entry.items() if key not in (*_OF_THE_PROBLEM, "use", "points")
            }
            reference = new.pop(0)
            set_at(data, listed[instead].keys, {"use": reference, **kept} if kept else reference)
        data["problems"] += new

    copy.save(edited(copy.file.text, edit))


def as_used_in(folder: Path, reference: str, file: YamlFile) -> YamlFile:
    """A problem's file, with the parts, points and wording that the assignment gives it."""
    copy = working_copy(folder)
    if (problem := _by_reference(copy).get(reference)) is None or file.path is None:
        return file
    entry = _entry(copy, problem)
    changes: dict[KeyPath, object] = {(key,): entry[key] for key in _OF_THE_PROBLEM if key in entry}
    if "generate" in entry:
        changes["generate",] = file.data.get("generate", {}) | entry["generate"]
    if entry.keys() & {"parts", "points"}:
        changes["parts",] = problem.parts
    return parse_yaml(with_changes(file.text, changes), file.path)


def _by_reference(copy: WorkingCopy) -> dict[str, ListedProblem]:
    return {problem.use.use: problem for problem in reversed(listed_problems(copy.load()))}


def _entry(copy: WorkingCopy, problem: ListedProblem) -> dict[str, Any]:
    entry = reduce(getitem, problem.keys, copy.file.data)
    return entry if isinstance(entry, dict) else {}
