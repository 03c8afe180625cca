"""One attempt at a variant: its numbers, the order and places of its parts, and what each answer is."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from grader.problems.asks import ASKS
from grader.problems.extras import extra_facts, reading_error, rival_lines
from grader.problems.given import show
from grader.problems.options import deal
from grader.problems.places import choose_place
from grader.problems.targets import Draft
from grader.problems.template import SHUFFLED_ASKS, PartSpec, Template
from grader.problems.unfair import Unfair
from grader.problems.variables import draw_numbers
from grader.problems.variant import Numbers, Part, Variant
from grader.solver.exact import Number, Precision, decimal_places, magnitude
from grader.solver.facts import Points, is_outside, is_significant
from grader.solver.formula import Formula

_formula = cache(Formula)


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


def given_numbers(template: Template, points: Points, rng: Random) -> Numbers:
    rivals = rival_lines(points, rng) if "lines" in template.shown else {}
    return replace(show(template, points), variables=draw_numbers(template, rng) | rivals)


def sketch(template: Template, points: Points, seed: str, rng: Random) -> Sketch:
    numbers = given_numbers(template, points, rng)
    precisions = [_precision(template, spec, numbers) for spec in template.parts]
    asked = tuple(
        (name, precision) for i, precision in enumerate(precisions) for name in template.quantities(i)
    )
    variant = Variant(seed, numbers, template.round, asked, (), template.definitions)
    parts: list[Part] = []
    drafts = []
    for index in _order(template, rng):
        spec, quantities = template.parts[index], template.quantities(index)
        used = [part.facts["at"] for part in parts if "at" in part.facts and part.ask == spec.ask]
        facts = choose_place(template, spec, numbers, used, rng) | extra_facts(
            spec, numbers, precisions[index]
        )
        part = Part(index, spec.ask, ASKS[spec.ask].kind, facts)
        if ASKS[spec.ask].predicts:
            part, quantities = _judge(part, spec, variant)
        elif part.kind == "choice":
            part = deal(part, spec, variant, rng)
        parts.append(part)
        own_mistakes = {label: _formula(mistake.formula) for label, mistake in spec.mistake_labels().items()}
        method = key_method(template, spec)
        drafts.append(
            [Draft(variant.routes, facts, q, precisions[index], method, own_mistakes) for q in quantities]
        )
        if not all(variant.routes.key("exact", method).fork(facts).values(name) for name in quantities):
            raise Unfair("parts", f"'{spec.ask}' has no value for these numbers: it would divide by zero")
    return Sketch(replace(variant, parts=tuple(parts)), drafts)


def key_method(template: Template, spec: PartSpec) -> str:
    """The way of working that the key follows: the one that the slope is asked by."""
    first = next((part.method for part in template.parts if part.ask == "slope"), None)
    return spec.method or first or ("summary" if "summary" in template.shown else "sums")


def _precision(template: Template, spec: PartSpec, numbers: Numbers) -> Precision:
    ask = ASKS[spec.ask]
    if spec.round:
        return spec.round
    if ask.extra == "drawn-line":
        return Precision(max(-magnitude(reading_error(numbers.points)), 0))
    if ask.degrees and numbers.points:
        x, y = (max(decimal_places(point[axis]) or 0 for point in numbers.points) for axis in (0, 1))
        return Precision(x * ask.degrees[0] + y * ask.degrees[1])
    if ask.degrees:
        return Precision(decimal_places(numbers.printed[ask.quantities[0]]) or 0)
    return template.round


def _order(template: Template, rng: Random) -> list[int]:
    order = list(range(len(template.parts)))
    for ask in SHUFFLED_ASKS:
        mixed = [i for i, spec in enumerate(template.parts) if spec.shuffle_predictions and spec.ask == ask]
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
