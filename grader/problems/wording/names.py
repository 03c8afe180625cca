"""The names that a template's text may use. Text for students sees only what they are shown."""

from collections.abc import Mapping

from grader.problems.drawing.variables import draw_words
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.solver.exact import Number, in_full
from grader.solver.quantity import Role
from grader.text.wording import Amount, Variable
from grader.topics.catalogue import ASKS, TABLE, choice_of
from grader.topics.model.choice import Evidence
from grader.topics.model.specs import PartSpec
from grader.topics.prediction_rules import critical_value

Names = dict[str, object]


def variables(template: Template) -> tuple[Variable, Variable]:
    x, y = template.x, template.y
    return Variable.of("x", x.name, x.unit, x.singular), Variable.of("y", y.name, y.unit, y.singular)


def _amounts(values: Mapping[str, Number]) -> Names:
    shown = (name for name in values if not (name in TABLE and TABLE[name].is_secret))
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
    )


def part_names(problem: Names, variant: Variant, part: Part, spec: PartSpec) -> Names:
    names = problem | _amounts(part.facts) | {"method": spec.slope_method, "alpha": Amount(str(spec.alpha))}
    if "confidence" in part.facts:
        names["percent"] = Amount(in_full(100 * part.facts["confidence"]))
    if ASKS[part.ask].tests and "n" in problem:
        names["critical_value"] = critical_value(spec, variant.numbers.sources[0]["n"])
    return names


def answer_names(names: Names, variant: Variant, part: Part, spec: PartSpec) -> Names:
    """For solutions and model answers, which may quote any quantity."""
    key = variant.routes.key(spec.carry).fork(part.facts)
    found: Names = {}
    for name, known in key.plan.quantities.items():
        is_quoted = known.role is not Role.COLUMN and name in spec.solution + spec.model_answer
        if is_quoted and key.plan.knows(name) and (values := key.values(name)):
            precision = next(iter(variant.routes.rounding.places_asked(name)), variant.working)
            found[name] = Amount(precision.show(values[0]))
    if choice := choice_of(spec):
        exact = variant.routes.key("exact").fork(part.facts)
        found |= choice.reason_words(Evidence(exact, variant.numbers.points, Number(spec.alpha)))
    return found | names
