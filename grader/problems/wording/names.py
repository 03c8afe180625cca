"""The names that a template's text may use. Text for students sees only what they are shown."""

from collections.abc import Mapping

from grader.problems.drawing.derived import derivation
from grader.problems.drawing.variables import draw_words
from grader.problems.evidence import evidence_of
from grader.problems.schema.sources import Predictor
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.solver.exact import Number, in_full
from grader.solver.quantity import Role
from grader.text.wording import Amount, Variable
from grader.topics import transformations
from grader.topics.catalogue import ASKS, TABLE, choice_of
from grader.topics.model.flags import is_flag
from grader.topics.model.specs import PartSpec
from grader.topics.prediction_rules import critical_value

Names = dict[str, object]


def variables(template: Template) -> tuple[Variable, Variable]:
    return template.variable("x"), template.variable("y")


def as_variable(predictor: Predictor) -> Variable:
    return Variable.of("x", predictor.name, predictor.unit, predictor.singular)


def _amounts(values: Mapping[str, Number]) -> Names:
    shown = (name for name in values if not is_flag(name) and not (name in TABLE and TABLE[name].is_secret))
    return {name: Amount(in_full(values[name])) for name in shown}


def problem_names(template: Template, variant: Variant) -> Names:
    numbers = variant.numbers
    facts = numbers.sources[0]
    shown = {name: facts[name] for name in ("n", "x_min", "x_max") if name in facts}
    x, y = variables(template)
    return (
        _amounts(shown | numbers.printed | numbers.variables)
        | draw_words(template, variant.seed)
        | {"x": x, "y": y}
        | ({"derivation": derivation(template)} if template.derived else {})
        | {
            f"{name}_as_fitted": f"the logarithm of {variable.the}" if logarithm else variable.the
            for name, variable, logarithm in zip("xy", (x, y), template.logs, strict=True)
        }
    )


def part_names(problem: Names, template: Template, variant: Variant, part: Part) -> Names:
    spec = template.parts[part.index]
    names = problem | _amounts(part.facts) | {"method": spec.slope_method, "alpha": Amount(str(spec.alpha))}
    names |= {
        "sided": "two-sided" if spec.tail == "both" else "one-sided",
        "tested_sign": {"less": "negative", "greater": "positive"}.get(spec.tail, ""),
        "is_looked_up": spec.critical_values == "look-up",
    }
    if "confidence" in part.facts:
        names["percent"] = Amount(in_full(100 * part.facts["confidence"]))
    if ASKS[part.ask].tests and "n" in problem:
        names["critical_value"] = critical_value(
            spec, variant.numbers.sources[0]["n"], ASKS[part.ask].is_tailed
        )
    if template.predictors:
        names |= _predictor_names(template, part)
    if choice := ASKS[part.ask].choice:
        names |= choice.option_words(evidence_of(template, variant, part))
    return names


def _predictor_names(template: Template, part: Part) -> Names:
    if "predictor" in part.facts:
        predictor = template.predictors[int(part.facts["predictor"]) - 1]
        variable = as_variable(predictor)
        step = f"for each increase of {variable.amount(1)} in {variable.the}"
        if predictor.levels:
            step = "for {1} than for {0}".format(*predictor.levels)
        return {"predictor_name": f"“{predictor.name}”", "predictor_step": step}
    if "at_1" not in part.facts:
        return {}
    values = [
        each.levels[1]
        if each.levels
        else f"{each.name} {as_variable(each).amount(in_full(part.facts[f'at_{number}']))}"
        for number, each in enumerate(template.predictors, start=1)
    ]
    return {"predictor_values": "; ".join(values)}


def own_words(template: Template, spec: PartSpec, markdown: str) -> str:
    """One of our sentences, in the problem's letters. A value to predict at is never a logarithm."""
    notation = template.notation_of(spec)
    is_as_measured = ASKS[spec.ask].at or spec.ask in transformations.TOPIC.asks
    return (notation.without_logs if is_as_measured else notation).lettered(markdown)


def answer_names(names: Names, template: Template, variant: Variant, part: Part) -> Names:
    """For solutions and model answers, which may quote any quantity."""
    spec = template.parts[part.index]
    key = variant.routes.key(spec.carry).fork(part.facts)
    found: Names = {}
    for name, known in key.plan.quantities.items():
        is_quoted = known.role is not Role.COLUMN and name in spec.solution + spec.model_answer
        if is_quoted and key.plan.knows(name) and (values := key.values(name)):
            precision = next(iter(variant.routes.rounding.places_asked(name)), variant.working)
            found[name] = Amount(precision.show(values[0]))
    if choice := choice_of(spec):
        found |= choice.reason_words(evidence_of(template, variant, part))
    return found | names
