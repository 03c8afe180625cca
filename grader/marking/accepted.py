"""The arithmetic behind an accepted answer, so that feedback can show it."""

from collections.abc import Iterator

from grader.answers.expected import Target
from grader.answers.marks import Finding
from grader.answers.windows import Window
from grader.problems.key import key_walk
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.problems.wording.arithmetic import line_of
from grader.solver.routes import KEY_CARRIES
from grader.solver.steps import Step, printed_inputs, steps_to
from grader.solver.walk import Walk
from grader.text.notation import Notation
from grader.topics.model.flags import SXY_ASKED


def accepted_working(
    template: Template, variant: Variant, part: Part, target: Target, finding: Finding
) -> str:
    """The last step of the route that gave an answer its credit; for any other answer, of the key's route."""
    window = Window(target.precision)
    credited = _walks(variant, finding) if finding.verdict in ("correct", "follow-through") else ()
    steps = (step for walk in credited for step in steps_to(walk.fork(part.facts), target.quantity))
    step = next((step for step in steps if window.holds(finding.value, step.value, step.value)), None)
    if step is None and finding.verdict != "follow-through":
        return key_working(template, variant, part, target)
    return _line(step, variant, template.notation_of(template.parts[part.index]), target)


def key_working(template: Template, variant: Variant, part: Part, target: Target) -> str:
    spec = template.parts[part.index]
    key = key_walk(template, variant, part)
    return _line(next(steps_to(key, target.quantity), None), variant, template.notation_of(spec), target)


def _line(step: Step | None, variant: Variant, notation: Notation, target: Target) -> str:
    if step is None:
        return ""
    inputs = printed_inputs(step, [target.precision], variant.working)
    return line_of(step, variant.table, notation, inputs, [target.precision])


def _walks(variant: Variant, finding: Finding) -> Iterator[Walk]:
    routes = variant.routes.carrying(finding.sources)
    method = "sxy" if SXY_ASKED in variant.numbers.variables else "sums"
    yield from (routes.key(carry, method) for carry in KEY_CARRIES)
    yield from (walk for _, walk in routes.valid)
