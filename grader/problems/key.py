"""The key to one part, written as a student could type it."""

from dataclasses import dataclass
from string import ascii_uppercase

from grader.answers.windows import Window
from grader.problems.compose import EXTRAPOLATION, NOT_MEANINGFUL
from grader.problems.names import answer_names, part_names, problem_names
from grader.problems.notation import NOTATIONS
from grader.problems.plain_text import plain_text
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Part, Target, Variant
from grader.problems.wording import fill
from grader.solver.exact import in_full, setting

REASONS = {
    "outside": "the value is outside the range of the data",
    "not-significant": "the correlation is not significant",
}


@dataclass(frozen=True)
class Key:
    answer: str
    exact: str


def key(template: Template, variant: Variant, part: Part) -> Key:
    spec = template.parts[part.index]
    if part.kind == "choice":
        return Key(ascii_uppercase[part.correct], "")
    if part.kind == "text":
        return Key(plain_text(model_answer(template, variant, part)), "")
    if part.refusal:
        return Key(NOT_MEANINGFUL, NOT_MEANINGFUL)
    answer = written(part, spec, [target.precision.show(target.keys[spec.carry]) for target in part.targets])
    exact = written(part, spec, [in_full(target.exact) for target in part.targets])
    return Key(f"{answer}, but this is {EXTRAPOLATION}" if part.caution else answer, exact)


def model_answer(template: Template, variant: Variant, part: Part) -> str:
    spec = template.parts[part.index]
    names = part_names(problem_names(template, variant), variant, part, spec)
    return fill(spec.answer, answer_names(names, variant, part, spec))


def written(part: Part, spec: PartSpec, numbers: list[str]) -> str:
    """An answer of the part's type, made of these numbers."""
    if part.kind == "line":
        return f"y = {NOTATIONS[spec.notation].right_side(*numbers)}"
    return f"({numbers[0]}, {numbers[1]})" if part.kind == "interval" else numbers[0]


def window(target: Target, spec: PartSpec) -> Window:
    absolute = max(setting(spec.tolerance.absolute), target.slack)
    return Window(target.precision, absolute, setting(spec.tolerance.relative))


def accepted_span(target: Target, spec: PartSpec) -> tuple[str, str]:
    """The least and greatest answers, at the places asked, that earn full marks."""
    low, high = window(target, spec).around(*target.valid.span())
    low_unit, high_unit = target.precision.unit(low), target.precision.unit(high)
    ends = (low / low_unit).__ceil__() * low_unit, (high / high_unit).__floor__() * high_unit
    return target.precision.show(ends[0]), target.precision.show(ends[1])
