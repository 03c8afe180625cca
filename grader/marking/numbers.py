"""The verdict on one number. The steps run in the order of the verdicts, and the first that applies wins."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.answers.readings import Figure
from grader.answers.windows import Window
from grader.marking.follow_through import Consequence, FollowThrough, OwnAnswer
from grader.marking.marks import FULL, Finding
from grader.marking.near_misses import (
    between,
    one_unit_out,
    rounded_early,
    rounded_short,
    short_places,
    too_wide,
)
from grader.problems.key import window
from grader.problems.template import PartSpec
from grader.problems.variant import Target, Variant
from grader.solver.exact import ZERO, Number, plain, setting
from grader.solver.mistakes import MISTAKES
from grader.solver.quantities import QUANTITIES
from grader.solver.routes import Routes, describe_route
from grader.solver.walk import Walk

NEAR_MISS = Number(1, 4)  # a slip this close to right needs no explanation


def words_for(quantity: str) -> str:
    return QUANTITIES[quantity].words if quantity in QUANTITIES else quantity.replace("_", " ")


@dataclass
class NumberJudge:
    figure: Figure
    target: Target
    facts: Mapping[str, Number]
    spec: PartSpec
    variant: Variant
    earlier: Sequence[OwnAnswer]

    def __post_init__(self) -> None:
        self.value = self.figure.value
        self.window = window(self.target, self.spec)

    def finding(self) -> Finding:
        return (
            self._by_valid_route()
            or self._from_correct_answers()
            or self._follow_through()
            or self._mistake()
            or self._rounding()
            or self._wrong()
        )

    def _by_valid_route(self) -> Finding | None:
        if (route := self.target.valid.route_to(self.value, self.window)) is None:
            return None
        if self.target.slack:
            return Finding(self.value, "correct", FULL, "Correct, as nearly as it can be read from the plot.")
        if self._is_widened and not self.target.valid.route_to(self.value, Window(self.target.precision)):
            return Finding(self.value, "correct", FULL, "Correct, within the tolerance that was set.")
        return Finding(
            self.value, "correct", FULL, f"Correct, {describe_route(route, self.variant.working)}."
        )

    @property
    def _is_widened(self) -> bool:
        return bool(self.window.absolute or self.window.relative)

    @cached_property
    def _inputs(self) -> list[OwnAnswer]:
        """The student's answers to this quantity's inputs, and to the quantity itself."""
        upstream = self.variant.routes.key("exact").fork(self.facts).plan.upstream(self.target.quantity)
        return [
            own
            for own in self.earlier
            if own.quantity in upstream and own.facts.items() <= self.facts.items()
        ]

    @cached_property
    def _own_routes(self) -> Routes:
        also: dict[str, list[Number]] = {}
        for own in self._inputs:
            if own.is_correct and own.quantity != self.target.quantity:
                also.setdefault(own.quantity, []).append(own.finding.value)
        return replace(self.variant.routes, also=also) if also else self.variant.routes

    def _values(self, walks: Iterable[Walk]) -> Iterable[Number]:
        return (value for walk in walks for value in walk.fork(self.facts).values(self.target.quantity))

    def _from_correct_answers(self) -> Finding | None:
        routes = self._own_routes
        if not routes.also:
            return None
        # The bounds are quick to find, and rule out nearly every answer before the routes are walked.
        is_as_asked = all(
            own.is_as_asked for own in self._inputs if own.is_correct
        )  # which the recorded bounds cover
        bounds = [*self.target.bounds, *(() if is_as_asked else self._values(routes.mixed))]
        if self.window.holds(self.value, min(bounds), max(bounds)):
            values = self._values(walk for _, walk in routes.valid)
            why = "Correct, working from your own earlier answers."
            if self.window.holds_any(self.value, values):
                return Finding(self.value, "correct", FULL, why, sources=self._sources(()))
        return None

    def _follow_through(self) -> Finding | None:
        slips = [own for own in self._inputs if own.can_be_followed]
        if not slips:
            return None
        name = self.target.quantity
        restated = [own for own in slips if own.quantity == name and own.finding.value]
        options = [Consequence((own.finding.value,), frozenset([own])) for own in restated]
        for walk in self._own_routes.mixed:
            options += FollowThrough(walk.fork(self.facts), slips).consequences(name)
        fitting = [o for o in options if self.window.holds(self.value, min(o.values), max(o.values))]
        if fitting and (widest := too_wide(self.variant, self.target)):
            fitting = [option for option in fitting if max(option.values) - min(option.values) < widest]
        if not fitting:
            return None
        best = max(fitting, key=lambda option: option.explained)
        used = " and ".join(
            f"{words_for(own.quantity)} ({plain(own.finding.value)})" for own in slips if own in best.sources
        )
        credit, ending = self.spec.credit.follow_through, "and a slip is charged only once"
        if not best.explained:
            credit = self.spec.credit.unexplained_follow_through
            ending = "but it starts from a value too far out for full credit"
        why = f"This follows correctly from your {used}, {ending}."
        sources = self._sources(best.sources)
        return Finding(self.value, "follow-through", setting(credit), why, "", best.explained, sources)

    def _sources(self, slips: Collection[OwnAnswer]) -> tuple[tuple[str, Number], ...]:
        return tuple(
            (own.quantity, own.finding.value) for own in self._inputs if own.is_correct or own in slips
        )

    def _mistake(self) -> Finding | None:
        tight = Window(self.target.precision)
        named = {label for label, value in self.target.mistakes if tight.holds(self.value, value, value)}
        if len(named) == 1:
            label = named.pop()
            own = self.spec.mistake_labels().get(label)
            return Finding(self.value, "wrong", ZERO, own.feedback if own else MISTAKES[label].lesson, label)
        return replace(self._wrong(), explained=True) if named else None

    def _rounding(self) -> Finding | None:
        if self.target.slack:
            return None
        precision = self.target.precision
        if self._is_rounded_short():
            fault = f"it is rounded too far, where the question asks for {precision}"
        elif any(low < self.value < high for low, high in one_unit_out(self.target)):
            fault = "it is one out in the last digit"
        elif self.window.holds(self.value, *self.target.bounds) and any(
            low <= self.value <= high for low, high in between(self.variant, self.target, self.window)
        ):
            fault = "the rounding in your working moved it off every valid value"
        elif self._is_rounded_early():
            fault = "a step was rounded one place too early"
        else:
            return None
        why = f"Nearly: {fault} (the key has {self._key})."
        return Finding(self.value, "rounding", setting(self.spec.credit.rounding), why)

    def _is_rounded_short(self) -> bool:
        typed = self.figure.places
        if typed is None or typed >= max(self.target.precision.places(self.value), 1):
            return False
        tried = [typed] if typed > 0 else (places for places in short_places(self.target) if places <= typed)
        return any(self.value in rounded_short(self.target, places) for places in tried)

    def _is_rounded_early(self) -> bool:
        values = rounded_early(self.variant, self.facts, self.target)
        return self.window.holds_any(self.value, values)

    def _wrong(self) -> Finding:
        near = abs(self.value - self.target.exact) <= NEAR_MISS * abs(self.target.exact)
        why = (
            f"No valid way of working gives {plain(self.value)} from your numbers (the key has {self._key})."
        )
        return Finding(self.value, "wrong", ZERO, why, explained=near)

    @property
    def _key(self) -> str:
        return self.target.precision.show(self.target.keys[self.spec.carry])
