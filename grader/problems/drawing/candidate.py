"""One attempt at a variant: its numbers, the order and positions of its parts, and what each answer is."""

from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from grader.problems.drawing.given import show
from grader.problems.drawing.options import deal
from grader.problems.drawing.positions import choose_position
from grader.problems.drawing.predictors import show_predictors
from grader.problems.drawing.question_facts import question_facts, scene_of
from grader.problems.drawing.small_plots import draw_small_plots
from grader.problems.drawing.targets import Draft
from grader.problems.drawing.variables import draw_numbers
from grader.problems.schema.template import Template
from grader.problems.truth import check_plain
from grader.problems.variant import GivenNumbers, Part, Variant
from grader.solver.columns import Points
from grader.solver.exact import Precision, magnitude
from grader.solver.formula import cached_formula
from grader.topics.catalogue import ASKS, choice_of
from grader.topics.model.specs import PartSpec
from grader.topics.model.unfair import Unfair
from grader.topics.residuals import rival_lines


@dataclass(frozen=True)
class Candidate:
    variant: Variant  # its parts have no targets yet
    drafts: list[list[Draft]]

    def steering(self, template: Template) -> list[tuple[Part, list[Draft]]]:
        """The parts that can cause a redraw."""
        parts = zip(self.variant.parts, self.drafts, strict=True)
        return [(part, drafts) for part, drafts in parts if template.parts[part.index].steers_draw]

    def finish(self) -> Variant:
        parts = zip(self.variant.parts, self.drafts, strict=True)
        finished = (
            replace(part, targets=tuple(draft.finish() for draft in drafts)) for part, drafts in parts
        )
        return replace(self.variant, parts=tuple(finished))


def given_numbers(template: Template, points: Points, rng: Random) -> GivenNumbers:
    rivals = rival_lines(points, rng) if "lines" in template.shown else {}
    numbers = show_predictors(template, rng) if template.predictors else show(template, points)
    return replace(
        numbers,
        variables=draw_numbers(template, rng) | rivals | numbers.variables,
        columns={**numbers.columns, **draw_small_plots(template, rng)},
    )


def make_candidate(template: Template, points: Points, seed: str, rng: Random) -> Candidate:
    numbers = given_numbers(template, points, rng)
    precisions = [_precision(template, spec, numbers) for spec in template.parts]
    asked = tuple(
        (name, precision) for i, precision in enumerate(precisions) for name in template.quantities(i)
    )
    variant = Variant(seed, numbers, template.round, asked, (), template.definitions)
    parts: list[Part] = []
    for index in _order(template, rng):
        spec = template.parts[index]
        used = [part.facts["at"] for part in parts if "at" in part.facts and part.ask == spec.ask]
        facts = choose_position(template, spec, numbers, used, rng)
        part = Part(index, spec.ask, facts | question_facts(spec, numbers, template.round, precisions[index]))
        if ASKS[spec.ask].predicts:
            ruling = variant.prediction_rules(spec).ruling(facts["at"])
            if ruling.by_mean and template.transform:
                raise Unfair(
                    "transform",
                    "r is not significant, and logarithms have no mean to predict. Use stronger data",
                )
            part = replace(part, refusal=ruling.refusal, caution=ruling.caution, by_mean=ruling.by_mean)
        if choice := choice_of(spec):
            part = deal(part, choice, template, variant, rng)
        _check_defined(template, variant, part)
        if ASKS[spec.ask].rubric:
            check_plain(template, variant, part)
        parts.append(part)
    drafts = [_drafts(template, variant, part, precisions[part.index]) for part in parts]
    for draft in chain(*drafts):
        if draft.quantity == "multiplier":
            _check_multiplier_shows(draft)
    return Candidate(replace(variant, parts=tuple(parts)), drafts)


def _check_multiplier_shows(draft: Draft) -> None:
    value = draft.unrounded_keys["exact"]
    if magnitude(value) < 1 - draft.precision.places(value):
        why = f"the model's multiplier is about {float(value):.1g}, so the key has too few figures"
        raise Unfair("round", f"{why}. Use round: {{figures: 4}}, or count x from a nearer zero")


def _answered_by(template: Template, part: Part) -> tuple[str, ...]:
    if part.refusal:
        return ()
    return (ASKS[part.ask].mean,) if part.by_mean else template.quantities(part.index)


def _check_defined(template: Template, variant: Variant, part: Part) -> None:
    exact = variant.routes.key("exact", template.key_method(part.index)).fork(part.facts)
    if not all(map(exact.values, _answered_by(template, part))):
        raise Unfair("parts", f"'{part.ask}' has no value for these numbers, as when dividing by zero")


def _drafts(template: Template, variant: Variant, part: Part, precision: Precision) -> list[Draft]:
    ask, method = ASKS[part.ask], template.key_method(part.index)
    own = {
        label: cached_formula(own.formula)
        for label, own in template.parts[part.index].mistake_labels().items()
    }
    forbidden = ask.quantities[0] if part.by_mean and ask.axis == "x" else ""
    return [
        Draft(variant.routes, part.facts, name, precision, method, own, forbidden)
        for name in _answered_by(template, part)
    ]


def _precision(template: Template, spec: PartSpec, numbers: GivenNumbers) -> Precision:
    own = ASKS[spec.ask].own_precision
    return spec.round or (own(scene_of(spec, numbers, template.round)) if own else template.round)


def _order(template: Template, rng: Random) -> list[int]:
    order = list(range(len(template.parts)))
    for group in template.shuffled_groups():
        for position, index in zip(group, rng.sample(group, len(group)), strict=True):
            order[position] = index
    return order
