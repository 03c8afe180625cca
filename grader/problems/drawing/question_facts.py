"""The further numbers that some questions hold."""

from grader.problems.variant import GivenNumbers
from grader.solver.exact import Number, Precision
from grader.topics.catalogue import ASKS, TABLE
from grader.topics.model.specs import PartSpec
from grader.topics.model.topic import Scene


def scene_of(spec: PartSpec, numbers: GivenNumbers, working: Precision) -> Scene:
    return Scene(numbers.fitted_points, {**numbers.sources[0], **spec.facts()}, working, spec, TABLE)


def question_facts(
    spec: PartSpec, numbers: GivenNumbers, working: Precision, precision: Precision
) -> dict[str, Number]:
    """`precision` is the part's own."""
    return spec.facts() | ASKS[spec.ask].facts(scene_of(spec, numbers, working), precision)
