"""A form that writes only the fields that were changed, so that two tabs or an editor cannot undo each other."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Any, Literal

from flask import request
from flask_wtf import FlaskForm
from wtforms import BooleanField, Field, SelectChoice, SelectField, StringField, TextAreaField, widgets

from grader.digests import digest
from grader.errors import InputError, KeyPath
from grader.web.remedies import beside_a_field

Kind = Literal["text", "area", "number", "percent", "moment", "tick", "zone"]
_WIDGETS = {
    "number": widgets.NumberInput(step="any"),
    "percent": widgets.NumberInput(step="any", min=0, max=100),
    "moment": widgets.DateTimeLocalInput(),
}


@dataclass(frozen=True, eq=False)
class Setting:
    """One key of a file, as a field."""

    keys: KeyPath
    label: str
    kind: Kind = "text"
    choices: Mapping[str, str] = field(default_factory=dict)  # which make it a menu
    hint: str = ""

    @property
    def name(self) -> str:
        return ".".join(map(str, self.keys))

    def shown(self, value: Any) -> str:
        """A value of the file's, as the text of the field."""
        if value is None or isinstance(value, bool):
            return "true" if value else "false" if self.kind == "tick" else ""
        if isinstance(value, datetime):
            return f"{value:%Y-%m-%dT%H:%M}"
        if self.kind == "percent":
            return f"{(100 * value).normalize():f}"
        return str(value).strip()

    def written(self, text: str) -> str | None:
        """The field's text, as a value for the file. Raises ValueError with a sentence for the instructor."""
        if self.kind == "percent" and text:
            with suppress(InvalidOperation):
                if 0 <= Decimal(text) <= 100:
                    return f"{Decimal(text).scaleb(-2).normalize():f}"
            raise ValueError("Give a percent from 0 to 100.")
        return (text.replace("T", " ") if self.kind == "moment" else text) or None

    def in_words(self, text: str) -> str:
        if self.kind == "tick":
            return "yes" if text == "true" else "no"
        if self.kind == "percent":
            return f"{text}%"
        if self.kind == "moment":
            text = text.replace("T", " ")
        return self.choices.get(text) or text or "none"

    def field(self, text: str) -> Any:
        options: dict[str, Any] = {"description": self.hint, "id": f"field-{digest(self.name)[:8]}"}
        if self.kind == "tick":
            return BooleanField(self.label, default=text == "true", **options)
        if self.choices:
            # A value that was typed into the file is offered too, so that saving the form keeps it.
            choices = {**self.choices, text: self.choices.get(text, text)}
            return SelectField(
                self.label, choices=[SelectChoice(*pair) for pair in choices.items()], default=text, **options
            )
        options["render_kw"] = {"list": "zones", "autocomplete": "off"} if self.kind == "zone" else None
        kind = TextAreaField if self.kind == "area" else StringField
        return kind(self.label, default=text, widget=_WIDGETS.get(self.kind), **options)


def values_in(settings: Iterable[Setting], data: Any) -> dict[str, str]:
    """Each field's text, from a file's values or from the model that they were read into."""

    def value_at(keys: KeyPath) -> Any:
        value = data
        for key in keys:
            if isinstance(value, list | tuple):
                value = value[key] if isinstance(key, int) and key < len(value) else None
            else:
                value = value.get(key) if isinstance(value, dict) else getattr(value, _attribute(key), None)
        return value

    return {setting.name: setting.shown(value_at(setting.keys)) for setting in settings}


def _attribute(key: str | int) -> str:
    return str(key).replace("-", "_")


def _fingerprint(text: str) -> str:
    return digest(text)[:12]


def _tidied(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


class SettingsForm:
    def __init__(self, settings: Sequence[Setting], current: Mapping[str, str]) -> None:
        """`current` is each field's text as the file has it now."""
        self.settings = {setting.name: setting for setting in settings}
        self.current = current
        fields = {setting.name: setting.field(current[setting.name]) for setting in settings}
        self.fields: FlaskForm = type("Fields", (FlaskForm,), fields)(meta={"csrf": False})
        self.faults: list[str] = []  # those that belong to no field
        self.errors: dict[str, list[str]] = {}
        # What the page first showed. Long texts are known by their digests.
        self._shown = {name: _fingerprint(text) for name, text in current.items()}
        self._on_the_page = set(request.form)
        with suppress(ValueError, TypeError):
            sent = dict(json.loads(request.form.get("shown", "")))
            self._shown |= sent
            # A box that is not ticked is not sent.
            self._on_the_page |= {
                name for name in sent.keys() & self.settings if self.settings[name].kind == "tick"
            }

    def __getitem__(self, name: str) -> Field:
        found: Field = self.fields[name]
        return found

    @property
    def shown(self) -> str:
        return json.dumps(self._shown)

    @property
    def is_refused(self) -> bool:
        return bool(self.faults or self.errors)

    def text(self, name: str) -> str:
        """What is typed in the field, if it was changed. Otherwise it is what the file has now."""
        data = self[name].data
        typed = str(data).lower() if isinstance(data, bool) else _tidied(data or "")
        return (
            typed
            if name in self._on_the_page and _fingerprint(typed) != self._shown[name]
            else self.current[name]
        )

    def orphans(self) -> dict[str, str]:
        """What was typed into fields that the form no longer has."""
        gone = (name for name in request.form if name in self._shown and name not in self.settings)
        typed = {name: _tidied(request.form[name]) for name in gone}
        return {name: text for name, text in typed.items() if _fingerprint(text) != self._shown[name]}

    def changed(self) -> list[Setting]:
        """The settings that were edited. One that was also changed elsewhere is refused once, with its new value."""
        changed = [
            setting for name, setting in self.settings.items() if self.text(name) != self.current[name]
        ]
        for setting in changed:
            theirs = self.current[setting.name]
            if self._shown[setting.name] != _fingerprint(theirs):
                self._shown[setting.name] = _fingerprint(theirs)
                words = setting.in_words(theirs)[:200]
                self.refuse(
                    setting.name, f"This has been changed elsewhere, to “{words}”. Save again to use yours."
                )
        return changed

    def changes(self) -> dict[KeyPath, object]:
        """The edits, by their keys in the file. A late penalty is written whole, since two files never share one."""
        changed = self.changed()
        if any(setting.keys[0] == "late_penalty" for setting in changed):
            changed += [setting for setting in self.settings.values() if setting.keys[0] == "late_penalty"]
        changes: dict[KeyPath, object] = {}
        for setting in changed:
            try:
                changes[setting.keys] = setting.written(self.text(setting.name))
            except ValueError as error:
                self.refuse(setting.name, str(error))
        return changes

    def refuse(self, name: str, why: str) -> None:
        said = self.errors.setdefault(name, [])
        if why not in said:
            said.append(why)

    def place_faults(
        self,
        error: InputError,
        worded: Callable[[InputError], str],
        aliases: Mapping[KeyPath, str] | None = None,
    ) -> None:
        """Puts each fault beside the first field at or under its keys. `worded` words a fault with no field."""
        for fault in error.details:
            if name := self._field_at(fault.place.keys, aliases or {}):
                self.refuse(name, beside_a_field(fault))
            else:
                self.faults.append(worded(InputError(fault)))

    def _field_at(self, keys: KeyPath, aliases: Mapping[KeyPath, str]) -> str | None:
        for start in (keys[:end] for end in range(len(keys), 0, -1)):
            under = (name for name, setting in self.settings.items() if setting.keys[: len(start)] == start)
            if name := aliases.get(start) or next(under, None):
                return name
        return None
