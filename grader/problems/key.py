"""The key to one part, written as a student could type it."""

from dataclasses import dataclass

from grader.answers.expected import Target
from grader.answers.fields import Wording
from grader.answers.parsing.numbers import USUAL_FLOOR
from grader.answers.windows import Window
from grader.problems.schema.template import Template
from grader.problems.truth import model_names
from grader.problems.variant import Part, Variant
from grader.problems.wording.names import answer_names, part_names, problem_names
from grader.solver.exact import Number, Precision, in_full, setting
from grader.solver.quantity import Quantity
from grader.solver.walk import Walk
from grader.text.wording import render
from grader.topics.catalogue import ASKS
from grader.topics.model.flags import BY_SXY, raised
from grader.topics.model.specs import PartSpec


@dataclass(frozen=True)
class Key:
    answer: str
    exact: str


def key(template: Template, variant: Variant, part: Part) -> Key:
    spec = template.parts[part.index]
    wording = Wording(template.notation_of(spec), model_answer=model_answer(template, variant, part))
    answer = part.answer.key(part, [key_number(variant, target, spec) for target in part.targets], wording)
    if not part.targets:
        return Key(answer, answer if part.refusal else "")
    return Key(answer, written(template, part, [in_full(target.exact) for target in part.targets]))


def key_number(variant: Variant, target: Target, spec: PartSpec) -> str:
    value = target.keys[spec.carry]
    bound = "" if value else below_floor(variant.table[target.quantity], target.exact, target.precision)
    return bound or target.precision.show(value)


def below_floor(measured: Quantity, value: Number, precision: Precision) -> str:
    """Such as "< 0.001", for a p-value that would round to 0. Empty for any other value."""
    if not measured.has_floor or precision.round(value):
        return ""
    unit = precision.unit(value)
    return f"< {in_full(min(unit, USUAL_FLOOR) if value < USUAL_FLOOR else unit)}"


def model_answer(template: Template, variant: Variant, part: Part) -> str:
    spec = template.parts[part.index]
    rubric = ASKS[part.ask].rubric
    if not (spec.model_answer or rubric):
        return ""
    names = part_names(problem_names(template, variant), template, variant, part)
    if rubric:
        return render(rubric.model_answer, names | model_names(template, variant, part))
    return render(spec.model_answer, answer_names(names, template, variant, part))


def written(template: Template, part: Part, numbers: list[str]) -> str:
    """An answer of the part's type, made of these numbers."""
    return part.answer.written(numbers, template.notation_of(template.parts[part.index]))


def window(target: Target, spec: PartSpec) -> Window:
    absolute = max(setting(spec.tolerance.absolute), target.slack)
    return Window(target.precision, absolute, setting(spec.tolerance.relative))


def accepted_span(target: Target, spec: PartSpec) -> tuple[str, str]:
    """The least and greatest answers, at the places asked, that earn full marks."""
    low, high = window(target, spec).around(*target.valid.span())
    low_unit, high_unit = target.precision.unit(low), target.precision.unit(high)
    ends = (low / low_unit).__ceil__() * low_unit, (high / high_unit).__floor__() * high_unit
    return target.precision.show(ends[0]), target.precision.show(ends[1])


def key_walk(template: Template, variant: Variant, part: Part) -> Walk:
    """The way of working that the part's key follows."""
    method = template.key_method(part.index)
    # The course may have changed its way of working since the numbers were drawn.
    flags = raised(BY_SXY) if method == "sxy" else {}
    return variant.routes.key(template.parts[part.index].carry, method).fork(part.facts | flags)
