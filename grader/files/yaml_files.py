"""YAML files checked against a model, with every fault reported by file and line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from grader.errors import Fault, InputError, KeyPath, Place, did_you_mean, fault_at, nearest_word
from grader.files.disk import MEGABYTE, read_bytes
from grader.files.text import decode

MAX_BYTES = MEGABYTE // 4
MAX_DEPTH = 20
MAX_VALUES = 50_000  # once aliases are expanded

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, serialize_by_alias=True)


M = TypeVar("M", bound=BaseModel)


class NestedFaults(ValueError):
    """Raised by a validator that checks its value against a model of its own choosing."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)


@dataclass
class YamlFile:
    """Every scalar is kept as text, so that 0.80 keeps its digits and 007 its zeros."""

    path: Path | None  # None for values that were passed to a function
    data: Any = None
    lines: dict[KeyPath, int] = field(default_factory=lambda: {(): 1})
    repeats: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on how it, and any data that it names, was read
    text: str = ""

    def located(self, fault: Fault) -> Fault:
        """The fault, with this file and the line that its keys are on."""
        keys = fault.place.keys
        known = next(keys[:end] for end in range(len(keys), -1, -1) if keys[:end] in self.lines)
        return replace(fault, place=Place(self.path, self.lines[known] if self.path else 0, keys))

    def fault(self, keys: KeyPath, code: str, message: str) -> Fault:
        return self.located(fault_at(keys, code, message))

    def validate(self, model: type[M], data: Any = None) -> M:
        try:
            result = model.model_validate(self.data if data is None else data)
        except ValidationError as error:
            raise InputError(*self.repeats, *map(self.located, explained(model, error))) from None
        if self.repeats:
            raise InputError(*self.repeats)
        return result


def read_yaml(path: Path) -> YamlFile:
    decoded = decode(read_bytes(path, MAX_BYTES), path)
    file = parse_yaml(decoded.text, path)
    file.notes += decoded.notes
    return file


def parse_yaml(text: str, path: Path) -> YamlFile:
    """The file at that path, if it held this text."""
    if len(text.encode()) > MAX_BYTES:
        raise InputError.at(path, "over-limit", f"is over the limit of {MAX_BYTES / MEGABYTE:g} MB.")
    file = YamlFile(path, text=text)
    try:
        _refuse_depth(text, path)
        root = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "scanning" in (error.context or "") else error.problem_mark
        raise InputError.at(
            Place(path, (mark.line if mark else 0) + 1),
            "bad-yaml",
            f"not valid YAML ({error.problem}). Indent with spaces, "
            "close every bracket, and put single quotes round text that has a colon or starts with {, [ or *.",
        ) from None
    except yaml.YAMLError:
        raise InputError.at(path, "bad-yaml", "holds a control character. Save it as plain text.") from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError.at(
            Place(path, 1),
            "bad-yaml",
            "expected lines of the form 'key: value', such as 'title: Homework 1'.",
        )
    file.data = _plain(root, (), file, iter(range(MAX_VALUES)))
    return file


def _refuse_depth(text: str, path: Path) -> None:
    """Checked on the stream of events, as composing a deep file would overflow the stack."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise InputError.at(
                path, "over-limit", f"is nested over the limit of {MAX_DEPTH} levels. Check its brackets."
            )


def _plain(node: yaml.Node, keys: KeyPath, file: YamlFile, budget: Iterator[int]) -> Any:
    if next(budget, None) is None or len(keys) > MAX_DEPTH:
        raise InputError.at(
            file.path,
            "over-limit",
            f"with its aliases written out, is over the limit of {MAX_VALUES:,} values "
            f"or {MAX_DEPTH} levels. Use fewer aliases, and keep large data in a CSV file.",
        )
    file.lines.setdefault(keys, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*keys, index), file, budget) for index, item in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    mapping: dict[str, Any] = {}
    merged: dict[str, Any] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise InputError(
                file.fault(keys, "bad-yaml", "text that starts with {{ needs single quotes round it")
            )
        if key.value == "<<" and isinstance(value, yaml.MappingNode):
            merged |= _plain(value, (*keys, "<<"), file, budget)
            continue
        file.lines[*keys, key.value] = key.start_mark.line + 1
        if key.value in mapping:
            file.repeats.append(file.fault((*keys, key.value), "repeated-key", "is given twice. Delete one"))
        if value.value != "" or getattr(value, "style", None):  # a key with nothing after it is not given
            mapping[key.value] = _plain(value, (*keys, key.value), file, budget)
    return merged | mapping


def explained(
    model: type[BaseModel], error: ValidationError, misplaced: Mapping[str, str] | None = None
) -> Iterator[Fault]:
    """Each of pydantic's errors in plain words. `misplaced` has messages for keys that belong elsewhere."""
    offered: set[KeyPath] = set()
    for found in sorted(error.errors(), key=lambda found: found["type"] == "missing"):
        keys, kind, given = found["loc"], found["type"], found["input"]
        if kind == "extra_forbidden" and misplaced and len(keys) == 1 and keys[0] in misplaced:
            yield fault_at(keys, "does-not-apply", misplaced[str(keys[0])])
        elif kind == "extra_forbidden":
            known = _keys_at(model, keys[:-1])
            offered.add((*keys[:-1], nearest_word(str(keys[-1]), known) or ""))
            yield fault_at(keys, "unknown-key", f"unknown key. {did_you_mean(str(keys[-1]), known)}")
        elif kind == "missing" and isinstance(keys[-1], str):
            if keys not in offered:
                yield fault_at(keys, "missing-key", "is missing. Add it")
        elif kind == "value_error" and isinstance(nested := found["ctx"]["error"], NestedFaults):
            yield from (fault.under(*keys) for fault in nested.faults)
        elif kind == "value_error":
            yield fault_at(keys, "bad-value", str(found["ctx"]["error"]))
        elif kind == "literal_error":
            choices = found["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            yield fault_at(
                keys, "unknown-value", f"'{given}' is not known. {did_you_mean(str(given), choices)}"
            )
        else:
            expected = _EXPECTED.get(kind) or found["msg"].removeprefix("Input ").replace("valid ", "")
            expected = re.sub(r"Decimal\('(.*?)'\)", r"\1", expected)
            yield fault_at(
                keys, "bad-value", f"{expected}, not '{given[:40]}'" if isinstance(given, str) else expected
            )


_EXPECTED = {
    "decimal_parsing": "should be a number, written like 1234.5",
    "int_parsing": "should be a whole number",
    "bool_parsing": "should be true or false",
    "string_type": "should be text. Put single quotes round it",
    "too_short": "needs more entries",
    "missing": "needs more entries",
    **dict.fromkeys(["model_type", "dict_type"], "should be a set of keys, like {key: value}"),
    **dict.fromkeys(["list_type", "tuple_type"], "should be a list, like [a, b]"),
}


def _keys_at(model: type[BaseModel], keys: KeyPath) -> list[str]:
    for key in keys:
        fields = {info.alias or name: info for name, info in model.model_fields.items()}
        if key in fields:
            model = next(_models_in(fields[key].annotation), model)
    return [info.alias or name for name, info in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
