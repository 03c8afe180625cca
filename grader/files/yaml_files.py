"""YAML files checked against a model, with every fault reported by file and line."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from grader.errors import InputError, did_you_mean
from grader.files.disk import MEGABYTE, read_bytes
from grader.files.text import decode

MAX_BYTES = MEGABYTE // 4
MAX_DEPTH = 20
MAX_VALUES = 50_000  # once aliases are expanded

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

KeyPath = tuple[str | int, ...]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, serialize_by_alias=True)


M = TypeVar("M", bound=BaseModel)


def key_name(keys: KeyPath) -> str:
    """Entries of a list are counted from 1, as people count them."""
    return "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")


@dataclass
class YamlFile:
    """Every scalar is kept as text, so that 0.80 keeps its digits and 007 its zeros."""

    path: Path | None  # None for values that were passed to a function
    data: Any = None
    lines: dict[KeyPath, int] = field(default_factory=lambda: {(): 1})
    repeats: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on how it, and any data that it names, was read

    def fault(self, keys: KeyPath, message: str) -> str:
        known = next(keys[:end] for end in range(len(keys), -1, -1) if keys[:end] in self.lines)
        name = key_name(keys)
        ending = "" if message.endswith((".", "?")) else "."
        where = f"{self.path}, line {self.lines[known]}: " if self.path else ""
        return f"{where}{name}{': ' if name else ''}{message}{ending}"

    def validate(self, model: type[M], data: Any = None, under: KeyPath = ()) -> M:
        try:
            result = model.model_validate(self.data if data is None else data)
        except ValidationError as error:
            faults = [
                self.fault((*under, *keys), message) for keys, message in _explain(model, error.errors())
            ]
            raise InputError(*self.repeats, *faults) from None
        if self.repeats:
            raise InputError(*self.repeats)
        return result


def read_yaml(path: Path) -> YamlFile:
    decoded = decode(read_bytes(path, MAX_BYTES), path)
    text, file = decoded.text, YamlFile(path, notes=list(decoded.notes))
    try:
        _refuse_depth(text, path)
        root = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "scanning" in (error.context or "") else error.problem_mark
        raise InputError(
            f"{path}, line {(mark.line if mark else 0) + 1}: not valid YAML ({error.problem}). Indent with spaces, "
            "close every bracket, and put single quotes round text that has a colon or starts with {, [ or *."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"{path}: holds a control character. Save it as plain text.") from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError(
            f"{path}, line 1: expected lines of the form 'key: value', such as 'title: Homework 1'."
        )
    file.data = _plain(root, (), file, iter(range(MAX_VALUES)))
    return file


def _refuse_depth(text: str, path: Path) -> None:
    """Checked on the stream of events, as composing a deep file would overflow the stack."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise InputError(f"{path}: is nested over the limit of {MAX_DEPTH} levels. Check its brackets.")


def _plain(node: yaml.Node, keys: KeyPath, file: YamlFile, budget: Iterator[int]) -> Any:
    if next(budget, None) is None or len(keys) > MAX_DEPTH:
        raise InputError(
            f"{file.path}: with its aliases written out, is over the limit of {MAX_VALUES:,} values "
            f"or {MAX_DEPTH} levels. Use fewer aliases, and keep large data in a CSV file."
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
            raise InputError(file.fault(keys, "text that starts with {{ needs single quotes round it"))
        if key.value == "<<" and isinstance(value, yaml.MappingNode):
            merged |= _plain(value, (*keys, "<<"), file, budget)
            continue
        file.lines[*keys, key.value] = key.start_mark.line + 1
        if key.value in mapping:
            file.repeats.append(file.fault((*keys, key.value), "is given twice. Delete one"))
        if value.value != "" or getattr(value, "style", None):  # a key with nothing after it is not given
            mapping[key.value] = _plain(value, (*keys, key.value), file, budget)
    return merged | mapping


def _explain(model: type[BaseModel], errors: list[ErrorDetails]) -> Iterator[tuple[KeyPath, str]]:
    offered = set()
    for error in sorted(errors, key=lambda error: error["type"] == "missing"):
        keys, kind, given = error["loc"], error["type"], error["input"]
        if kind == "extra_forbidden":
            advice = did_you_mean(str(keys[-1]), _keys_at(model, keys[:-1]))
            offered.add((keys[:-1], advice))
            yield keys, f"unknown key. {advice}"
        elif kind == "missing" and isinstance(keys[-1], str):
            if (keys[:-1], f"Did you mean '{keys[-1]}'?") not in offered:
                yield keys, "is missing. Add it"
        elif kind == "value_error":
            yield keys, str(error["ctx"]["error"])
        elif kind == "literal_error":
            choices = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            yield keys, f"'{given}' is not known. {did_you_mean(str(given), choices)}"
        else:
            expected = _EXPECTED.get(kind) or error["msg"].removeprefix("Input ").replace("valid ", "")
            yield keys, f"{expected}, not '{given[:40]}'" if isinstance(given, str) else expected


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
