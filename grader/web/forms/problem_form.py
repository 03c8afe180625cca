"""The form on which a problem is written."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from grader.api.authoring.outline import PartKeys, kind_of, kinds_of_part, part_of_kind
from grader.api.authoring.own_problems import Population, ProblemDraft, pasted_columns
from grader.course.assignments.course import Course
from grader.digests import digest
from grader.errors import InputError, KeyPath
from grader.files.columns import Columns
from grader.files.yaml_editing import with_changes
from grader.files.yaml_files import YamlFile
from grader.problems.bank import template_in
from grader.problems.schema.template import Template
from grader.web.forms import problem_fields as fields
from grader.web.forms.settings import rounding_shown, rounding_written
from grader.web.forms.settings_form import Setting, SettingsForm, values_in
from grader.web.remedies import beside_a_field

_NOT_KEYS = {"kind", "table", "ask", "show", "own"}  # fields that stand for no single key of the file
_OF_ONE_SOURCE = ("data", "sums", "summary", "statistics", "predictors")
_WITH_POINTS = re.compile(r"(?P<text>.*\S)\s*\((?P<points>[\d.,]+)(?: (?:points?|pts?|marks?))?\)")


class ProblemForm(SettingsForm):
    def __init__(self, course: Course, file: YamlFile, is_own: bool) -> None:
        """The form edits the `file` if that `is_own`, and otherwise starts from a copy of it."""
        self.course, self.file, self.is_own = course, file, is_own
        self.template = template_in(file)[0]
        self.parts = [{"ask": part} if isinstance(part, str) else part for part in file.data["parts"]]
        self.kinds = kinds_of_part()
        # The author's own questions; and then a blank one of each kind. Another tab may move them, so each
        # goes by its wording.
        texts = [part.get("text") for part in self.parts]
        self.places = [digest(text, texts[:index].count(text))[:8] for index, text in enumerate(texts)]
        written = zip(self.places, self.parts, strict=True)
        self.own = {place: part for place, part in written if part["ask"] in fields.OWN_PARTS}
        self.own |= {f"new-{ask}": {"ask": ask} for ask in fields.OWN_PARTS}
        self.aliases: dict[KeyPath, str] = {}
        self.skipped: list[int] = []  # the table's lines that were left out for a missing value
        settings = [*fields.KEYS, fields.data_kind(self.template), *fields.TABLE, *fields.SHOWN]
        current = values_in(settings, self._values())
        for setting, text in self._part_fields():
            settings.append(setting)
            current[setting.name] = text
        super().__init__(settings, current)

    def _values(self) -> dict[str, Any]:
        template, data = self.template, dict(self.file.data)
        generate = {"n": ["8", "10"]} | data.get("generate", {})
        generate["n"] = [generate["n"]] * 2 if isinstance(generate["n"], str) else generate["n"]
        generate["shape"] = ", ".join(template.generate.shape) if template.generate else "straight"
        axes = {
            letter: data.get(letter, {}) | {"name": axis.name, "also": ", ".join(axis.also)}
            for letter, axis in (("x", template.x), ("y", template.y))
        }
        given = template.given or (("table",) if template.has_points else template.shown)
        return (
            data
            | axes
            | {
                "generate": generate,
                "round": rounding_shown(data.get("round", "3")),
                "shuffle_predictions": template.shuffle_predictions,
                "log": template.log,
                "software": template.software,
                "kind": _kind_of_data(template),
                "table": {"text": _table_of(template)},
                "show": dict.fromkeys(given, True),
            }
        )

    def _part_fields(self) -> Iterator[tuple[Setting, str]]:
        asked = set(map(kind_of, self.parts))
        for kind, words in (pair for kinds in self.kinds.values() for pair in kinds.items()):
            yield Setting(("ask", kind), words, "tick"), str(kind in asked).lower()
        for place, part in self.own.items():
            for key, label in fields.OWN_PARTS[part["ask"]].items():
                value = (
                    "\n".join(map(_words_of, part.get(key, ()))) if key in fields.LISTS else part.get(key, "")
                )
                yield (
                    Setting(
                        ("own", place, key),
                        label,
                        "area" if key in fields.LISTS else "text",
                        hint=fields.HINTS.get(key, ""),
                    ),
                    value.strip(),
                )

    def draft(self) -> ProblemDraft:
        """The problem as the form has it. Any fault in the fields themselves is put beside them."""
        changed = self.changed()
        names = {setting.name for setting in changed}
        groups = {setting.keys[0] for setting in changed}
        changes = dict(self._change(setting) for setting in changed if setting.keys[0] not in _NOT_KEYS)
        if not self.text("title"):
            self.refuse("title", "Give the problem a title.")
        has_new_data = bool(groups & {"kind", "table"})
        population = self._data(changes, is_new=has_new_data or not self.is_own)
        if (cases := self.template.cases) and has_new_data:
            changes["cases",] = None  # they label other rows
        elif cases and not self.is_own:  # the copy of the table has only its numbers
            changes["cases",] = {"name": cases.name, "labels": list(cases.labels)}
        if "show" in groups:
            changes["given",] = [
                setting.keys[1] for setting in fields.SHOWN if self.text(setting.name) == "true"
            ]
            if not changes["given",] and self.text("kind") != "stated":
                self.refuse("show.table", "Tick at least one thing to give the students.")
        if lost := [text for name, text in self.orphans().items() if name.startswith("own.")]:
            self.faults.append(
                f"A question that you edited has been reworded or removed elsewhere. You typed: “{'”, “'.join(lost)}”."
            )
        parts = list(self._parts(names))
        self.aliases = {("parts", index): name for index, (_, name) in enumerate(parts)}
        self.aliases |= {("parts",): "ask.slope", ("given",): "show.table", ("data",): "table.text"}
        self.aliases["generate", "from"] = "table.text"
        if not parts:
            self.refuse("ask.slope", "Tick at least one question.")
        if groups & {"ask", "own"}:
            changes["parts",] = [part for part, _ in parts]
        text = with_changes(self.file.text, changes)
        return ProblemDraft(self.course, text, population, self.file if self.is_own else None)

    def _change(self, setting: Setting) -> tuple[KeyPath, object]:
        keys, text = setting.keys, self.text(setting.name)
        if isinstance(keys[-1], int):  # one end of a range
            ends = {name: self.text(name) for name in (f"{setting.name[:-1]}{end}" for end in "01")}
            if any(ends.values()) and (blank := [name for name, end in ends.items() if not end]):
                self.refuse(blank[0], "Give both ends, or neither.")
            return keys[:-1], list(ends.values()) if any(ends.values()) else None
        if keys[-1] == "also":
            return keys, [name for name in map(str.strip, text.split(",")) if name] or None
        return keys, rounding_written(text) if keys == ("round",) else text or None

    def _data(self, changes: dict[KeyPath, object], is_new: bool) -> Population | None:
        """Adds the changes that the source of the data needs."""
        kind = self.text("kind")
        if kind == "made-up":
            for letter in (letter for letter in "xy" if not self.text(f"{letter}.range.0")):
                self.refuse(f"{letter}.range.0", "Give the lowest and highest values.")
            if _kind_of_data(self.template) != kind:
                # Otherwise made-up data would be credited to whoever measured the real.
                changes["source",] = "Simulated data"
        if kind in ("fixed", "stated"):
            for keys in [keys for keys in changes if keys[0] == "generate"]:
                del changes[keys]
        if not is_new or kind == "stated":
            return None
        changes |= dict.fromkeys([*((key,) for key in _OF_ONE_SOURCE), ("x", "column"), ("y", "column")])
        columns = None if kind == "made-up" else self._columns()
        population = Population(columns) if columns and kind == "sampled" else None
        if kind == "fixed":
            changes["generate",] = None
            changes["data",] = columns and {
                "x": [f"{x:f}" for x in columns.xs],
                "y": [f"{y:f}" for y in columns.ys],
            }
        else:
            changes["generate", "n"] = [self.text("generate.n.0"), self.text("generate.n.1")]
            changes["generate", "from"] = population and population.reference
        if kind == "sampled" and _kind_of_data(self.template) != "sampled":
            # The line of real data cannot be chosen.
            changes |= {
                ("generate", key): None for key in ("r", "slope", "intercept", "shape", "significant")
            }
        for letter, heading in zip("xy", (columns.x_name, columns.y_name) if columns else (), strict=False):
            changes[letter, "name"] = self.text(f"{letter}.name") or heading or None
            changes |= {
                (letter, key): None
                for key in ("range", "decimals", "step")
                if kind != _kind_of_data(self.template)
            }
        return population

    def _columns(self) -> Columns | None:
        try:
            if not self.text("table.text"):
                raise InputError.of("missing-value", "Paste two columns of numbers, or upload a table.")
            columns = pasted_columns(
                self.text("table.text"), self.text("table.x"), self.text("table.y"), self.text("table.comma")
            )
        except InputError as error:
            for fault in error.details:
                where = (
                    f"Line {fault.place.line}: "
                    if fault.place.line
                    else "The table: " * bool(fault.place.file)
                )
                self.refuse("table.text", beside_a_field(replace(fault, message=where + fault.message)))
            return None
        self.skipped = columns.skipped
        return columns

    def _parts(self, changed: set[str]) -> Iterator[tuple[PartKeys, str]]:
        """Each part, with the field that stands for it. A new one goes where its topic does."""
        order = [kind for kinds in self.kinds.values() for kind in kinds]
        ticked = [kind for kind in order if self.text(f"ask.{kind}") == "true"]
        new = [kind for kind in ticked if f"ask.{kind}" in changed]
        for place, part in zip(self.places, self.parts, strict=True):
            if place in self.own:
                yield from self._own_part(place, part, changed)
            elif (kind := kind_of(part)) in ticked:
                while new and order.index(new[0]) < order.index(kind):
                    yield part_of_kind(new[0]), f"ask.{new.pop(0)}"
                yield part, f"ask.{kind}"
        yield from ((part_of_kind(kind), f"ask.{kind}") for kind in new)
        for ask in fields.OWN_PARTS:
            yield from self._own_part(f"new-{ask}", {"ask": ask}, changed)

    def _own_part(self, place: str, part: PartKeys, changed: set[str]) -> Iterator[tuple[PartKeys, str]]:
        """The author's own part as the form has it, or nothing if its question has been emptied."""
        typed = {key: self.text(f"own.{place}.{key}") for key in fields.OWN_PARTS[part["ask"]]}
        if not typed["text"] and ("text" in part or not any(typed.values())):
            return
        for key in (key for key, text in typed.items() if not text and key not in fields.OPTIONAL):
            self.refuse(f"own.{place}.{key}", "Fill this in too, or empty the whole question.")
        edits: dict[str, object] = {
            key: text or None for key, text in typed.items() if f"own.{place}.{key}" in changed
        }
        if edits.get("formula"):
            edits["formula"] = typed["formula"].removeprefix("=")  # as in a spreadsheet
        if edits.get("wrong"):
            # An option that is unchanged keeps its feedback.
            known = {_words_of(option): option for option in part.get("wrong", ())}
            edits["wrong"] = [
                known.get(line, line) for line in map(str.strip, typed["wrong"].splitlines()) if line
            ]
        if edits.get("rubric"):
            edits["rubric"] = [
                _rubric_item(line) for line in map(str.strip, typed["rubric"].splitlines()) if line
            ]
        yield part | edits, f"own.{place}.text"


def _words_of(option: str | Mapping[str, str]) -> str:
    """A wrong option or a component of a rubric, as its line in the form."""
    if isinstance(option, str):
        return option.strip()
    return option["text"].strip() + (f" ({option['points']})" if "points" in option else "")


def _rubric_item(line: str) -> str | dict[str, str]:
    found = _WITH_POINTS.fullmatch(line)
    return {"text": found["text"], "points": found["points"].replace(",", ".")} if found else line


def _kind_of_data(template: Template) -> str:
    if template.generate and template.has_points:
        return "sampled" if template.generate.population else "made-up"
    return "fixed" if template.data else "stated"


def _table_of(template: Template) -> str:
    heading = "\t".join(" ".join(template.axis(letter).name.split()) or letter for letter in ("x", "y"))
    data = template.data or (template.generate and template.generate.population)
    return (
        "\n".join([heading, *(f"{x:f}\t{y:f}" for x, y in zip(data.x, data.y, strict=False))]) if data else ""
    )
