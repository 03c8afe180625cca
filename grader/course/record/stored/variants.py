"""A variant, as it is stored."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import with_config
from typing_extensions import TypedDict

from grader.answers.expected import Obstacle, Option, Target
from grader.answers.windows import ValidValues
from grader.course.record.stored.codec import OWN, STRICT, Codec
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers, Part, Variant
from grader.solver.exact import Number, Precision
from grader.solver.routes import KeyCarry
from grader.topics.model.specs import PartSpec

StoredPrecision = tuple[int, bool]  # how many digits, and whether they are significant figures


@with_config(STRICT)
class StoredTarget(TypedDict):
    quantity: str
    precision: StoredPrecision
    exact: str
    keys: dict[KeyCarry, str]
    valid: str  # "low:high:route" for each group of valid values, in units of 10^-valid_scale
    valid_scale: int
    bounds: tuple[str, str]
    mistakes: str  # a line of "value name" for each
    slack: str


@with_config(STRICT)
class StoredOption(TypedDict):
    key: str
    why: str
    mistake: str


@with_config(STRICT)
class StoredPart(TypedDict):
    index: int
    ask: str
    facts: dict[str, str]
    targets: list[StoredTarget]
    refusal: Obstacle | None
    caution: bool
    by_mean: bool
    options: list[StoredOption]
    correct: int


@with_config(STRICT)
class StoredVariant(TypedDict):
    seed: str
    columns: dict[str, list[str]]  # the data, by each column's name
    is_tabled: bool
    printed: dict[str, str]
    variables: dict[str, str]
    working: StoredPrecision
    asked: list[tuple[str, StoredPrecision]]
    definitions: list[tuple[str, str]]
    parts: list[StoredPart]


_VARIANT = Codec(StoredVariant)


def write_variant(variant: Variant, template: Template) -> str:
    numbers, own = variant.numbers, dict(variant.definitions)

    def named(quantity: str) -> str:
        return OWN + quantity if quantity in own else quantity

    stored: StoredVariant = {
        "seed": variant.seed,
        "columns": {name: list(map(str, column)) for name, column in numbers.columns.items()},
        "is_tabled": numbers.tabled,
        "printed": _texts(numbers.printed),
        "variables": _texts(numbers.variables),
        "working": variant.working,
        "asked": [(named(quantity), precision) for quantity, precision in variant.asked],
        "definitions": [(named(name), formula) for name, formula in variant.definitions],
        "parts": [_stored_part(part, template.parts[part.index], named) for part in variant.parts],
    }
    return _VARIANT.write(stored)


def _stored_part(part: Part, spec: PartSpec, named: Callable[[str], str]) -> StoredPart:
    return {
        "index": part.index,
        "ask": part.ask,
        "facts": _texts(part.facts),
        "targets": [_stored_target(target, spec, named) for target in part.targets],
        "refusal": part.refusal,
        "caution": part.caution,
        "by_mean": part.by_mean,
        "options": [{"key": o.key, "why": o.why, "mistake": o.mistake} for o in part.options],
        "correct": part.correct,
    }


def _stored_target(target: Target, spec: PartSpec, named: Callable[[str], str]) -> StoredTarget:
    mistakes = target.packed_mistakes
    if own := spec.mistake_labels():
        mistakes = "\n".join(f"{value} {OWN * (name in own)}{name}" for name, value in target.mistakes)
    return {
        "quantity": named(target.quantity),
        "precision": target.precision,
        "exact": str(target.exact),
        "keys": _texts(target.keys),
        "valid": target.valid.packed,
        "valid_scale": target.valid.scale,
        "bounds": (str(target.bounds[0]), str(target.bounds[1])),
        "mistakes": mistakes,
        "slack": str(target.slack),
    }


def read_variant(body: str) -> Variant:
    stored = _VARIANT.read(body)
    columns = {name: tuple(map(Number, cells)) for name, cells in stored["columns"].items()}
    return Variant(
        stored["seed"],
        GivenNumbers(
            columns, stored["is_tabled"], _numbers(stored["printed"]), _numbers(stored["variables"])
        ),
        Precision(*stored["working"]),
        tuple((quantity.removeprefix(OWN), Precision(*precision)) for quantity, precision in stored["asked"]),
        tuple(map(_part, stored["parts"])),
        tuple((name.removeprefix(OWN), formula) for name, formula in stored["definitions"]),
    )


def _part(stored: StoredPart) -> Part:
    return Part(
        stored["index"],
        stored["ask"],
        _numbers(stored["facts"]),
        targets=tuple(map(_target, stored["targets"])),
        refusal=stored["refusal"],
        caution=stored["caution"],
        by_mean=stored["by_mean"],
        options=tuple(
            Option(option["key"], option["why"], option["mistake"]) for option in stored["options"]
        ),
        correct=stored["correct"],
    )


def _target(stored: StoredTarget) -> Target:
    low, high = stored["bounds"]
    return Target(
        stored["quantity"].removeprefix(OWN),
        Precision(*stored["precision"]),
        Number(stored["exact"]),
        _numbers(stored["keys"]),
        ValidValues(stored["valid_scale"], stored["valid"]),
        (Number(low), Number(high)),
        stored["mistakes"].replace(f" {OWN}", " "),
        Number(stored["slack"]),
    )


def _texts(numbers: Mapping[Any, Number]) -> dict[Any, str]:
    return {name: str(value) for name, value in numbers.items()}


def _numbers(texts: Mapping[Any, str]) -> dict[Any, Number]:
    return {name: Number(text) for name, text in texts.items()}
