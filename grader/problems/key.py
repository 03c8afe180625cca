"""The key to one part, written as a student could type it."""

from dataclasses import dataclass

from grader.answers.windows import Window
from grader.problems.compose import EXTRAPOLATION, NOT_MEANINGFUL
from grader.problems.notation import NOTATIONS
from grader.problems.template import PartSpec
from grader.problems.variant import Part, Target
from grader.solver.exact import Number, in_full

REASONS = {
    "outside": "the value is outside the range of the data",
    "not-significant": "the correlation is not significant",
}


@dataclass(frozen=True)
class Key:
    answer: str
    exact: str


def key(part: Part, spec: PartSpec) -> Key:
    if part.refusal:
        return Key(NOT_MEANINGFUL, NOT_MEANINGFUL)
    answer = written(part, spec, [target.precision.show(target.keys[spec.carry]) for target in part.targets])
    exact = written(part, spec, [in_full(target.exact) for target in part.targets])
    return Key(f"{answer}, but this is {EXTRAPOLATION}" if part.caution else answer, exact)


def written(part: Part, spec: PartSpec, numbers: list[str]) -> str:
    """An answer of the part's type, made of these numbers."""
    if part.kind == "line":
        return f"y = {NOTATIONS[spec.notation].right_side(*numbers)}"
    return numbers[0]


def window(target: Target, spec: PartSpec) -> Window:
    return Window(target.precision, Number(spec.tolerance.absolute), Number(spec.tolerance.relative))


def accepted_span(target: Target, spec: PartSpec) -> tuple[str, str]:
    """The least and greatest answers, at the places asked, that earn full marks."""
    low, high = window(target, spec).around(*target.valid.span())
    low_unit, high_unit = target.precision.unit(low), target.precision.unit(high)
    ends = (low / low_unit).__ceil__() * low_unit, (high / high_unit).__floor__() * high_unit
    return target.precision.show(ends[0]), target.precision.show(ends[1])
