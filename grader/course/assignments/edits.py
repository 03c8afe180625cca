"""Telling an edit that changes a problem's numbers from one that changes only its marking or its words."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from grader.problems.drawing.variables import is_numeric
from grader.problems.problem import Problem
from grader.problems.schema.sources import Axis
from grader.problems.schema.template import Template
from grader.topics.catalogue import ASKS
from grader.topics.model.settings import Settings
from grader.topics.model.specs import PartSpec

MARKING_KEYS = {"points", "tolerance", "credit", "carry", "count", "answer", "rubric", "hedge", "also"}
WORDING_KEYS = {
    "title",
    "text",
    "source",
    "topics",
    "level",
    "preset",
    "unit",
    "singular",
    "notation",
    "solution",
    "cases",
    "pictures",
    "working",
    "space",
    "critical_values",
}
_LAYOUT_GIVENS = {"plot", "grid"}

Marked = TypeVar("Marked", Template, PartSpec, Axis)


def changes_between(old: Template, new: Template) -> list[str]:
    """The edits that cannot apply to a sheet that has been handed out."""
    if old == new:
        return []
    changes = _differences(_essence(old), _essence(new))
    before, after = ([part.ask for part in template.parts] for template in (old, new))
    if before != after:
        return [*changes, f"parts: {_brief(before)} is now {_brief(after)}"]
    origins = part_origins(old, new)
    if None not in origins and origins != list(range(len(origins))):
        return [*changes, "parts: their order has changed"]
    for number, parts in enumerate(zip(_settled_parts(old), _settled_parts(new), strict=True), start=1):
        changes += [f"parts[{number}].{change}" for change in _differences(*map(_part_essence, parts))]
    return changes


def kept_parts(old: Template, new: Template) -> list[int] | None:
    """The old index of each new part, if the old numbers still serve: parts may be reordered or removed."""
    if old == new:
        return list(range(len(new.parts)))
    origins = part_origins(old, new)
    if None in origins or _essence(old) != _essence(new):
        return None
    return [index for index in origins if index is not None]


def part_origins(old: Template, new: Template) -> list[int | None]:
    """For each new part, the index of the old part that is the same question."""
    return _paired(_settled_parts(old), _settled_parts(new), _worded_essence, _part_essence)


def with_marking_of(issued: Template, current: Template) -> Template:
    """The issued template with today's points and tolerances, on each part that asks the same thing."""
    if issued == current:
        return issued
    likeness = (_worded_essence, _part_essence, lambda part: (part.ask, part.position))
    successors = _paired(_settled_parts(current), _settled_parts(issued), *likeness)
    parts = tuple(
        part if index is None else _remarked(part, current.parts[index])
        for part, index in zip(issued.parts, successors, strict=True)
    )
    axes = {"x": _remarked(issued.x, current.x), "y": _remarked(issued.y, current.y)}
    changed = {letter: axis for letter, axis in axes.items() if axis != getattr(issued, letter)}
    return _remarked(issued, current).model_copy(update={"parts": parts, **changed})


def _remarked(issued: Marked, current: Marked) -> Marked:
    """A key that `current` leaves out is left out, so that it is still inherited."""
    values = {
        key: getattr(current if key in MARKING_KEYS else issued, key) for key in type(issued).model_fields
    }
    stated = (issued.model_fields_set - MARKING_KEYS) | (current.model_fields_set & MARKING_KEYS)
    return type(issued).model_construct(stated, **values)


def _paired(
    others: Sequence[PartSpec], parts: Sequence[PartSpec], *likenesses: Callable[[PartSpec], object]
) -> list[int | None]:
    """For each part, the index of a different one of the others, by the strictest likeness that finds one."""
    found: list[int | None] = [None] * len(parts)
    for likeness in likenesses:
        free = {index: likeness(other) for index, other in enumerate(others) if index not in found}
        for position, part in enumerate(parts):
            if found[position] is None:
                wanted = likeness(part)
                found[position] = next((index for index, other in free.items() if other == wanted), None)
                free = {index: other for index, other in free.items() if index != found[position]}
    return found


def _settled_parts(template: Template) -> tuple[PartSpec, ...]:
    return Problem.of("", template, Settings()).template.parts


def _essence(template: Template) -> dict[str, Any]:
    """The values that decide a template's numbers, by dotted key, such as "generate.n"."""
    essence = template.model_dump(exclude={*Settings.model_fields, "parts"})
    del essence["x"]["name"], essence["y"]["name"]
    essence["variables"] = {
        name: entries for name, entries in template.variables.items() if is_numeric(entries)
    }
    shown = set(template.shown)
    essence["given"] = sorted(shown - _LAYOUT_GIVENS if "table" in shown else shown)
    return dict(_flatten(essence))


def _part_essence(part: PartSpec) -> dict[str, Any]:
    ask = ASKS[part.ask]
    # The settings that cannot change this part's answer.
    ignored = set() if ask.predicts or ask.tests else set(Settings.model_fields)
    ignored = ignored - {"tail"} if ask.is_tailed else ignored | {"tail"}
    return dict(_flatten(part.model_dump(exclude={*ignored, *part.cosmetic})))


def _worded_essence(part: PartSpec) -> object:
    return _part_essence(part), part.text


def _flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if not isinstance(value, dict):
        yield path, value
        return
    for key, inner in value.items():
        # An author's variable may be named like one of our keys, such as "count".
        if path == "variables" or key not in MARKING_KEYS | WORDING_KEYS:
            yield from _flatten(inner, f"{path}.{key}".lstrip("."))


def _differences(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    keys = [key for key in before | after if before.get(key) != after.get(key)]
    return [f"{key}: {_brief(before.get(key))} is now {_brief(after.get(key))}" for key in keys]


def _brief(value: Any) -> str:
    if value is None:
        return "not set"
    text = f"[{', '.join(map(str, value))}]" if isinstance(value, list | tuple) else str(value)
    return text if len(text) < 120 else f"{text[:117]}..."
