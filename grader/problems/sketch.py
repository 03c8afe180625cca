"""One attempt at a variant: its numbers, the order and places of its parts, and what each answer is."""

from dataclasses import dataclass, replace
from random import Random

from grader.problems.asks import ASKS
from grader.problems.given import show
from grader.problems.places import choose_place
from grader.problems.scatter import Unfair
from grader.problems.targets import Draft
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Numbers, Part, Variant
from grader.solver.exact import Number, Precision, decimal_places
from grader.solver.facts import Points, is_outside, is_significant


@dataclass(frozen=True)
class Sketch:
    variant: Variant  # its parts have no targets yet
    drafts: list[list[Draft]]

    def finish(self) -> Variant:
        parts = zip(self.variant.parts, self.drafts, strict=True)
        finished = (
            replace(part, targets=tuple(draft.finish() for draft in drafts)) for part, drafts in parts
        )
        return replace(self.variant, parts=tuple(finished))


def sketch(template: Template, points: Points, seed: str, rng: Random) -> Sketch:
    numbers = show(template, points)
    precisions = [_precision(template, spec, numbers) for spec in template.parts]
    asked = tuple(
        (quantity, precision)
        for spec, precision in zip(template.parts, precisions, strict=True)
        for quantity in ASKS[spec.ask].quantities
    )
    variant = Variant(seed, numbers, template.round, asked, ())
    parts: list[Part] = []
    drafts = []
    for index in _order(template, rng):
        spec = template.parts[index]
        ask = ASKS[spec.ask]
        used = [part.facts["at"] for part in parts if "at" in part.facts and part.ask == spec.ask]
        part = Part(index, spec.ask, ask.kind, choose_place(template, spec, ask, numbers, used, rng))
        part, quantities = _judge(part, spec, variant) if ask.predicts else (part, ask.quantities)
        parts.append(part)
        drafts.append([Draft(variant.routes, part.facts, name, precisions[index]) for name in quantities])
        for draft in drafts[-1]:
            if not variant.routes.key("exact").fork(part.facts).values(draft.quantity):
                raise Unfair("parts", f"'{spec.ask}' has no value for these numbers: it would divide by zero")
    return Sketch(replace(variant, parts=tuple(parts)), drafts)


def _precision(template: Template, spec: PartSpec, numbers: Numbers) -> Precision:
    if spec.round or not ASKS[spec.ask].unrounded:
        return spec.round or template.round
    x, y = (max((decimal_places(point[axis]) or 0 for point in numbers.points), default=0) for axis in (0, 1))
    return Precision({"sum-x": x, "sum-y": y, "sum-xy": x + y, "sum-x2": 2 * x, "sum-y2": 2 * y}[spec.ask])


def _order(template: Template, rng: Random) -> list[int]:
    order = list(range(len(template.parts)))
    mixed = [
        i for i, spec in enumerate(template.parts) if spec.shuffle_predictions and spec.ask == "prediction"
    ]
    for position, index in zip(mixed, rng.sample(mixed, len(mixed)), strict=True):
        order[position] = index
    return order


def _judge(part: Part, spec: PartSpec, variant: Variant) -> tuple[Part, tuple[str, ...]]:
    """Applies the course's rules on when to predict, and says which quantity, if any, is the answer."""
    ask, exact = ASKS[spec.ask], variant.routes.key("exact")
    outside = is_outside(exact.facts, part.facts["at"], ask.axis)
    if outside and spec.when_outside == "not-meaningful":
        return replace(part, refusal="outside"), ()
    weak = spec.when_not_significant != "predict" and is_significant(exact, Number(spec.alpha)) is False
    if weak and spec.when_not_significant == "not-meaningful":
        return replace(part, refusal="not-significant"), ()
    part = replace(part, caution=outside and spec.when_outside == "warn")
    return part, (f"mean_{ask.unit}",) if weak else ask.quantities
