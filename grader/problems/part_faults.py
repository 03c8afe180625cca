"""The faults of a template's parts, and of the names that it defines."""

import keyword
import re
from collections.abc import Iterator
from decimal import Decimal

from grader.errors import did_you_mean
from grader.files.yaml_files import KeyPath
from grader.problems.asks import ASKS
from grader.problems.extras import extra_facts
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Numbers
from grader.solver.formula import FUNCTIONS, Formula
from grader.solver.plan import Plan, plan_for
from grader.solver.quantities import QUANTITIES

Faults = Iterator[tuple[KeyPath, str]]
_SPECIAL_KEYS = {"observed"}.union(*(ask.keys for ask in ASKS.values()))
_REQUIRED = {
    "number": ("text", "formula"),
    "choice": ("text", "correct", "wrong"),
    "text": ("text", "answer"),
}
_TAKEN = {*QUANTITIES, *FUNCTIONS, *keyword.kwlist} | {
    *(
        "x",
        "y",
        "n",
        "at",
        "observed",
        "points",
        "sum",
        "alpha",
        "method",
        "percent",
        "confidence",
        "places",
        "within",
    )
}
_TAKEN_PREFIXES = ("exact_", "x_", "y_", "drawn_", "outlier_", "slope_", "intercept_", "part_")


def naming_faults(template: Template) -> Faults:
    named: list[tuple[KeyPath, str]] = [(("variables", name), name) for name in template.variables]
    named += [(("parts", index, "name"), spec.name) for index, spec in enumerate(template.parts) if spec.name]
    seen = set()
    for keys, name in named:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            yield keys, f"'{name}' cannot be a name. Use small letters, digits and _"
        elif name in _TAKEN or name in seen or name.startswith(_TAKEN_PREFIXES):
            yield keys, f"the name '{name}' is taken. Choose another"
        seen.add(name)


def part_faults(template: Template, index: int, numbers: Numbers) -> Faults:
    spec, facts = template.parts[index], numbers.sources[0]
    ask = ASKS[spec.ask]
    allowed = {*ask.keys, *(["at"] if ask.at else []), *(["observed"] if ask.at == "observed" else [])}
    for key in sorted(_SPECIAL_KEYS & spec.model_fields_set - allowed):
        yield (key,), f"does not apply to '{spec.ask}'. Remove it"
    if missing := [key for key in _REQUIRED.get(spec.ask, ()) if not getattr(spec, key)]:
        yield (), f"'{spec.ask}' needs {' and '.join(missing)}. Add {'it' if len(missing) == 1 else 'them'}"
        return
    if ask.extra in ("outlier", "drawn-line") and len(numbers.points) < 4:
        yield ("ask",), f"'{spec.ask}' needs at least 4 points. Use data or generate"
        return
    placed = ask.at is not None or spec.at is not None
    if ask.at == "observed":
        yield from _observation_faults(template, spec)
    elif placed and not isinstance(spec.at, Decimal) and f"{ask.axis}_min" not in facts:
        yield ("at",), "the range of the data is not known. Give a number here, or add x_range"
    own = [*extra_facts(spec, numbers, template.round), *(["at"] if placed else [])]
    own += ["observed"] if ask.at == "observed" else []
    earlier = tuple(d for i in range(index) for d in template.definitions if d[0] in template.quantities(i))
    sound = tuple((name, text) for name, text in earlier if _is_sound(text, name, earlier))
    plan = plan_for(frozenset({*facts, *own}), sound)
    if spec.ask == "number":
        yield from _formula_faults(("formula",), spec.formula, plan)
        for number, mistake in enumerate(spec.mistakes):
            yield from _formula_faults(("mistakes", number, "formula"), mistake.formula, plan)
    elif not plan.knows(*ask.quantities, *(ask.choice.needs if ask.choice else ())):
        remedy = (
            "Add to 'given'"
            if template.has_points
            else "Add y2, n or x_range to the numbers, or change 'given'"
        )
        yield ("ask",), f"'{spec.ask}' cannot be worked out from what the student is shown. {remedy}"
    elif spec.method and not any(spec.method in formula.methods for formula in plan.formulas("slope")):
        yield ("method",), f"the slope cannot be found by '{spec.method}' from what is shown. Change 'given'"
    if len({spec.correct, *(wrong.text for wrong in spec.wrong)}) <= len(spec.wrong):
        yield ("wrong",), "two options are the same. Change one"


def _is_sound(text: str, name: str, definitions: tuple[tuple[str, str], ...]) -> bool:
    """It can be read, and does not rest on itself or on a later part."""
    names = [defined for defined, _ in definitions]
    try:
        return not set(Formula(text).inputs) & set(names[names.index(name) :])
    except ValueError:
        return False


def _formula_faults(keys: KeyPath, text: str, plan: Plan) -> Faults:
    try:
        inputs = Formula(text).inputs
    except ValueError as error:
        yield keys, str(error)
        return
    for name in inputs:
        if name in ("at", "points") and not plan.knows(name):
            yield (
                keys,
                "uses 'at', so the part needs at: inside" if name == "at" else "total() needs the table",
            )
        elif name in plan.quantities and not plan.knows(name):
            yield keys, f"'{name}' cannot be worked out from what the student is shown. Add to 'given'"
        elif not plan.knows(name):
            known = sorted(filter(plan.knows, {*plan.given, *plan.quantities} - {"points"}))
            yield (
                keys,
                f"'{name}' is not a quantity, a numeric variable or an earlier part. {did_you_mean(name, known)}",
            )


def _observation_faults(template: Template, spec: PartSpec) -> Faults:
    numbered = isinstance(spec.at, Decimal)
    if spec.at in ("outside", "either"):
        yield ("at",), "a residual belongs to an observed point. Use at: inside"
    elif spec.observed is not None:
        if not numbered:
            yield ("observed",), "needs its x too. Give a number for 'at'"
    elif not template.has_points or (numbered and not (template.data and spec.at in template.data.x)):
        yield ("at",), "no observed point is known here. Give both 'at' and 'observed' as numbers"
