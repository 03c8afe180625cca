"""Edits to an assignment from the pages. Once it has been handed out, they wait in a draft until they are applied."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.course.assignments.assignment import Assignment, load_assignment
from grader.course.assignments.course import ASSIGNMENT_FILE
from grader.course.assignments.edition import Edition
from grader.course.record.record import is_issued, open_record
from grader.digests import digest
from grader.errors import InputError, KeyPath
from grader.files.disk import remove, write_text
from grader.files.yaml_editing import SAVING, Changes, save_edit, with_changes
from grader.files.yaml_files import YamlFile, parse_yaml, read_yaml

DRAFT = ".draft.json"  # the edited text, and the text that it was made from


@dataclass(frozen=True)
class WorkingCopy:
    """An assignment as the instructor is editing it."""

    folder: Path
    saved: YamlFile
    file: YamlFile  # with any draft's edits
    issued: Edition | None
    # Keys that the draft changes, and that have been changed in the file since.
    overruled: tuple[str, ...] = ()

    @property
    def has_draft(self) -> bool:
        return bool(self.file.data != self.saved.data)

    @property
    def revision(self) -> str:
        return digest(self.saved.text, self.file.text)

    def load(self, text: str | None = None, to_draw: bool = False) -> Assignment:
        """The assignment that this text, or else the working copy, describes."""
        draft = self.file if text is None else parse_yaml(text, self.folder / ASSIGNMENT_FILE)
        return load_assignment(self.folder, self.issued, to_draw=to_draw, drafts=[draft])

    def save(self, text: str) -> None:
        """Saves the text, as a draft if the assignment has been handed out. Text with a fault is refused."""
        self.load(text, to_draw=True)
        with SAVING:
            if working_copy(self.folder).revision != self.revision:
                raise InputError.of(
                    "stale-form", "That was changed elsewhere just now, so nothing was saved."
                )
            if self.issued:
                write_text(
                    self.folder / DRAFT,
                    json.dumps({"from": self.saved.text, "to": text, "overruled": self.overruled}),
                )
            else:
                save_edit(self.saved, text)

    def apply(self) -> None:
        self.load(to_draw=True)
        save_edit(self.saved, self.file.text)
        discard_draft(self.folder)


def working_copy(folder: Path) -> WorkingCopy:
    path = folder / ASSIGNMENT_FILE
    saved = read_yaml(path)
    if not is_issued(folder):
        return WorkingCopy(folder, saved, saved, None)
    with open_record(folder) as record:
        issued = record.editions.latest
    if not (folder / DRAFT).is_file():
        return WorkingCopy(folder, saved, saved, issued)
    texts = json.loads((folder / DRAFT).read_bytes())
    base, draft = parse_yaml(texts["from"], path), parse_yaml(texts["to"], path)
    if base.text == saved.text:
        return WorkingCopy(folder, saved, draft, issued, tuple(texts["overruled"]))
    # The file has been edited since, so the draft's own changes are laid over it.
    changes = dict(_differences(base.data, draft.data))
    theirs = dict(_differences(base.data, saved.data))
    clashes = (
        " ".join(map(str, ours))
        for ours in changes
        for keys in theirs
        if keys[: len(ours)] == ours[: len(keys)] and theirs[keys] != changes[ours]
    )
    overruled = tuple(dict.fromkeys([*texts["overruled"], *clashes]))
    return WorkingCopy(folder, saved, parse_yaml(with_changes(saved.text, changes), path), issued, overruled)


def _differences(old: Any, new: Any, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, object]]:
    """Each innermost key whose value has changed, with its new value."""
    before, after = {} if old is None else old, {} if new is None else new
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _differences(before.get(key), after.get(key), (*keys, key))
    elif old != new:
        yield keys, new


def discard_draft(folder: Path) -> None:
    remove(folder / DRAFT)


def change_settings(folder: Path, changes: Changes) -> None:
    """Sets keys of assignment.yaml at once, as when the instructor answers a question that a page asks."""
    copy = working_copy(folder)
    text = with_changes(copy.saved.text, changes)
    copy.load(text)
    save_edit(copy.saved, text)
