"""The builder's form: an assignment's settings, and its problems and their parts."""

from collections.abc import Iterable, MutableSequence
from typing import Any

from flask import request

from grader.api.authoring.drafts import WorkingCopy
from grader.api.authoring.outline import ListedProblem, PartKeys, kinds_of_part, listed_problems, part_of_kind
from grader.course.assignments.assignment import Assignment
from grader.digests import digest
from grader.errors import InputError, KeyPath
from grader.files.yaml_editing import edited, set_at
from grader.topics.model.settings import inherit
from grader.web.forms import settings as fields
from grader.web.forms.settings_form import Setting, SettingsForm, values_in

_MOVES = {"up": -1, "down": 1}
STALE = "The problems have been changed since that page was opened, so yours were not. They are now as shown here."


def own_settings(assignment: Assignment, sections: Iterable[str]) -> list[Setting]:
    names = dict.fromkeys([*assignment.settings.sections, *sections])
    dates = (
        Setting(("sections", name, "due"), f"Due for {name}, if that differs", "moment") for name in names
    )
    return [fields.TITLE, fields.INSTRUCTIONS, fields.DUE, fields.TIME_ZONE, *dates, *fields.SHARED]


def values_of(assignment: Assignment, settings: Iterable[Setting]) -> dict[str, str]:
    return values_in(settings, inherit(assignment.settings, assignment.edition.defaults))


class AssignmentForm(SettingsForm):
    def __init__(self, copy: WorkingCopy, sections: Iterable[str]) -> None:
        self.copy, self.assignment = copy, copy.load()
        self.problems = listed_problems(self.assignment)
        # The problems' fields and buttons go by position, so they count only while the list is as it was shown.
        self.revision = digest(copy.file.data["problems"], [problem.parts for problem in self.problems])
        self.is_stale = request.method == "POST" and request.form.get("revision") != self.revision
        settings = own_settings(self.assignment, sections)
        current = values_of(self.assignment, settings)
        for row, problem in enumerate(self.problems):
            own = self._fields_of(row, problem)
            settings += own
            current |= {setting.name: text for setting, text in own.items()}
        super().__init__(settings, current)

    def _fields_of(self, row: int, problem: ListedProblem) -> dict[Setting, str]:
        name = self._prefix(row)
        written = problem.use.model_dump(include={"round"})["round"]
        rounding = Setting(
            (name, "round"), "Round to", choices={"": "As the problem has it", **fields.ROUNDINGS}
        )
        points = {
            Setting((name, index), "Points", "number"): part["points"]
            for index, part in enumerate(problem.parts)
        }
        title = Setting((name, "title"), "Its title")
        story = Setting((name, "text"), "Its story", "area")
        wording = {title: title.shown(problem.template.title), story: story.shown(problem.template.text)}
        return {rounding: fields.rounding_shown(written), **wording, **points}

    def _prefix(self, row: int) -> str:
        return f"problem-{self.revision[:6]}-{row}"

    def name_in(self, row: int, key: str | int) -> str:
        return f"{self._prefix(row)}.{key}"

    def button_to_focus(self, pressed: str) -> str:
        """After a move, the same button of what was moved, so that it can be pressed again."""
        verb, *places = pressed.split() or [""]
        if not places:
            return ""
        if verb in _MOVES and places[-1].isdecimal():
            return " ".join([verb, *places[:-1], str(int(places[-1]) + _MOVES[verb])])
        is_about_a_part = len(places) > 1 or verb == "add"
        return f"add {places[0]}" if is_about_a_part else "bank"

    def has_faults_in(self, row: int) -> bool:
        return any(name.startswith(self.name_in(row, "")) for name in self.errors)

    @property
    def aliases(self) -> dict[KeyPath, str]:
        """The field beside which each problem's faults stand."""
        found: dict[KeyPath, str] = {}
        for row, problem in enumerate(self.problems):
            found[problem.keys] = self.name_in(row, "title")
            found.setdefault(problem.keys[:2], self.name_in(row, "title"))
            found |= {(*problem.keys, "parts", i): self.name_in(row, i) for i in range(len(problem.parts))}
        return found

    def edited_text(self, button: str) -> str:
        """assignment.yaml as the form would have it. A button is like "up 2", or "remove 2 0" for a part."""
        changes = {
            keys: value for keys, value in self.changes().items() if not str(keys[0]).startswith("problem-")
        }
        verb, *numbers = button.split() or [""]
        places = [] if self.is_stale else [int(number) for number in numbers if number.isdecimal()]
        editable = [] if self.is_stale else self.problems
        for row, problem in enumerate(editable):
            for key in ("round", "title", "text"):
                if (text := self.text(name := self.name_in(row, key))) != self.current[name]:
                    changes[*problem.keys, key] = (
                        fields.rounding_written(text) if key == "round" else text or None
                    )
            parts = self._parts(row, problem)
            if len(places) == 2 and places[0] == row:
                _rearrange(parts, verb, places[1], "A problem needs at least one part.")
            if parts != problem.parts:
                changes[*problem.keys, "parts"] = parts

        def edit(data: Any) -> None:
            for keys, value in changes.items():
                set_at(data, keys, value)
            if len(places) == 1 and places[0] < len(self.problems):
                _rearrange_problems(data, verb, self.problems[places[0]].keys)

        return edited(self.copy.file.text, edit) if changes or len(places) == 1 else self.copy.file.text

    def _parts(self, row: int, problem: ListedProblem) -> list[PartKeys]:
        parts = [
            part | {"points": self.text(self.name_in(row, index))} for index, part in enumerate(problem.parts)
        ]
        added = request.form.get(self.name_in(row, "add"))
        if any(added in kinds for kinds in kinds_of_part().values()):
            parts.append(part_of_kind(str(added)) | {"points": "1"})
        return parts


def _rearrange_problems(data: Any, verb: str, keys: KeyPath) -> None:
    """A pool moves as one. Removing takes out only the one problem, until too few are left to pick from."""
    index, entry = int(keys[1]), data["problems"][keys[1]]
    if verb == "remove" and len(keys) > 2 and len(entry["from"]) > int(entry["pick"]):
        del entry["from"][keys[3]]
    else:
        _rearrange(
            data["problems"], verb, index, "An assignment needs at least one problem. Add another first."
        )


def _rearrange(entries: MutableSequence[Any], verb: str, index: int, if_last: str) -> None:
    if index >= len(entries):
        return
    if verb == "remove":
        if len(entries) == 1:
            raise InputError.of("missing-value", if_last)
        del entries[index]
    elif 0 <= (other := index + _MOVES.get(verb, 0)) < len(entries):
        entries[index], entries[other] = entries[other], entries[index]
