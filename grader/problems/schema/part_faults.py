"""The faults of a template's parts, and of the names that it defines."""

import keyword
import re
from collections.abc import Iterator
from decimal import Decimal
from random import Random

from grader.errors import Fault, KeyPath, Place, fault_at
from grader.problems.drawing.given import flags_of
from grader.problems.drawing.predictors import draw_values
from grader.problems.drawing.question_facts import question_facts
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.solver.exact import ZERO
from grader.solver.facts import point_facts
from grader.solver.formula import Formula
from grader.solver.plan import Definitions
from grader.topics.catalogue import ASKS, TABLE
from grader.topics.model.specs import ObservedSpec, PartSpec
from grader.topics.model.topic import Requirement
from grader.topics.several_predictors import SUIT_PREDICTORS
from grader.topics.transformations import SUIT_LOGS

Faults = Iterator[Fault]
_REQUIRED = {
    "coding": "needs a coded variable. Add 'coding' to x or y",
    "derived": "needs a derived column. Add 'derived'",
    "predictors": "needs several predictors. Add 'predictors'",
    "log-y": "needs transform: log-y. Add that",
    "log-both": "needs transform: log-both. Add that",
}
# Names that a template's text or its facts use, besides the quantities.
_RESERVED = {
    *keyword.kwlist,
    *("alpha", "method", "percent", "critical_value", "places"),
    *("slope_1", "slope_2", "intercept_1", "intercept_2"),
    *point_facts(((ZERO, ZERO),)),
}


def naming_faults(template: Template) -> Faults:
    """A quantity's name is taken only where it is in use, so that a new topic refuses no author's problem."""
    named: list[tuple[KeyPath, str]] = [(("variables", name), name) for name in template.variables]
    named += [(("parts", i, "name"), spec.own_name) for i, spec in enumerate(template.parts) if spec.own_name]
    unnamed = {
        template.quantities(i)[0]
        for i, spec in enumerate(template.parts)
        if spec.own_formula and not spec.own_name
    }
    taken = _RESERVED | _quantities_in_use(template) | unnamed
    for keys, name in named:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            yield fault_at(keys, "bad-name", f"'{name}' cannot be a name. Use small letters, digits and _")
        elif name in taken:
            yield fault_at(keys, "name-taken", f"the name '{name}' is taken. Choose another")
        taken.add(name)


def _quantities_in_use(template: Template) -> set[str]:
    asks = [ASKS[spec.ask] for spec in template.parts]
    used = [name for name, known in TABLE.quantities.items() if known.is_public]
    used += [name for ask in asks for name in (*ask.needs, *ask.works)]
    flags = flags_of(template)
    return {*flags, *TABLE.sources(tuple(used), frozenset(flags))}


def part_faults(template: Template, index: int, numbers: GivenNumbers) -> Faults:
    spec, facts = template.parts[index], numbers.sources[0]
    ask = ASKS[spec.ask]
    if missing := [key for key in spec.required if not getattr(spec, key)]:
        them = "it" if len(missing) == 1 else "them"
        yield fault_at((), "missing-key", f"'{spec.ask}' needs {' and '.join(missing)}. Add {them}")
        return
    if why := _why_unsuited(template, spec):
        yield fault_at(("ask",), "does-not-apply", f"'{spec.ask}' {why}")
        return
    if len(numbers.points) < ask.fewest_points:
        why = f"'{spec.ask}' needs at least {ask.fewest_points} points. Use data or generate"
        yield fault_at(("ask",), "too-few-points", why)
        return
    is_placed = ask.at is not None or spec.position is not None
    if isinstance(spec, ObservedSpec):
        yield from _observation_faults(template, spec)
    elif is_placed and not isinstance(spec.position, Decimal) and f"{ask.axis}_min" not in facts:
        why = "the range of the data is not known. Give a number here, or add x_range"
        yield fault_at(("at",), "range-unknown", why)
    if spec.stated_option:
        yield from _stated_answer_faults(template, spec)
    own = [*question_facts(spec, numbers, template.round, template.round), *(["at"] if is_placed else [])]
    own += ["observed"] if ask.at == "observed" else []
    own += list(draw_values(template, Random(0))) if ask.at_each_predictor else []
    plan = TABLE.extended(_sound_definitions(template, index)).plan(frozenset({*facts, *own}))
    if plan.knows(*ask.needs):
        yield from spec.faults(plan)
        return
    remedy = (
        "Add to 'given'"
        if template.has_points
        else "Add to the numbers (such as n, y2 or x_range), or change 'given'"
    )
    why = f"'{spec.ask}' cannot be worked out from what the student is shown"
    yield Fault("not-workable", why, Place(keys=("ask",)), f"{remedy}.")


def _has(template: Template, requirement: Requirement) -> bool:
    if requirement == "coding":
        return bool(template.x.coding or template.y.coding)
    return requirement == template.transform or bool(getattr(template, requirement, None))


def _why_unsuited(template: Template, spec: PartSpec) -> str:
    ask, requirement = spec.ask, ASKS[spec.ask].requires
    if template.predictors and requirement != "predictors" and ask not in SUIT_PREDICTORS:
        suited = [name for name, each in ASKS.items() if each.requires == "predictors"]
        return f"is for one predictor. Use {', '.join(suited)} or adjusted-r-squared"
    if template.transform and ask not in SUIT_LOGS:
        return "would not be true of a line fitted to logarithms. Remove it, or write your own part"
    if requirement and not _has(template, requirement):
        return _REQUIRED[requirement]
    if requirement == "derived" and spec.round:
        return "is rounded to y's decimals. Remove 'round'"
    if "derived_value" in template.asked and ASKS[ask].at == "observed" and requirement != "derived":
        return "would print a value of the derived column, which another part asks for. Remove one of them"
    if ask in ("significance", "critical-r") and "spearman" in template.asked and "r" not in template.asked:
        return "is for Pearson's r, and would be taken for a test of the ranks. Ask for r too, or write your own part"
    if ASKS[ask].at_each_predictor and not all(each.levels or each.range for each in template.predictors):
        return "needs values to predict at. Give each predictor a range"
    if ask == "slope-units" and not (
        template.x.unit and template.y.unit and template.x.unit != template.y.unit
    ):
        return "needs x and y to have different units. Give each one"
    return ""


def _sound_definitions(template: Template, index: int) -> Definitions:
    """The formulas of earlier parts that can be read, and that rest neither on themselves nor on a later part."""
    earlier = [
        (template.quantities(i)[0], s.own_formula)
        for i, s in enumerate(template.parts[:index])
        if s.own_formula
    ]
    names = [name for name, _ in earlier]

    def is_sound(name: str, text: str) -> bool:
        try:
            return not set(Formula(text).inputs) & set(names[names.index(name) :])
        except ValueError:
            return False

    return tuple(definition for definition in earlier if is_sound(*definition))


def _stated_answer_faults(template: Template, spec: PartSpec) -> Faults:
    if not template.is_fixed:
        why = (
            "each student has different data, so no one answer is right for all. Remove it, or use fixed data"
        )
        yield fault_at(("answer",), "does-not-apply", why)
    elif ASKS[spec.ask].at and not isinstance(spec.position, Decimal):
        yield fault_at(("answer",), "does-not-apply", "it is for one point. Give that point's x as 'at'")


def _observation_faults(template: Template, spec: ObservedSpec) -> Faults:
    numbered = isinstance(spec.at, Decimal)
    if spec.at in ("outside", "either"):
        yield fault_at(("at",), "not-observed", "a residual belongs to an observed point. Use at: inside")
    elif spec.observed is not None:
        if not numbered:
            yield fault_at(("observed",), "missing-key", "needs its x too. Give a number for 'at'")
    elif not template.has_points or (numbered and not (template.data and spec.at in template.data.x)):
        why = "no observed point is known here. Give both 'at' and 'observed' as numbers"
        yield fault_at(("at",), "not-observed", why)
