"""Working out one number to be found: its key, its valid values and its mistakes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grader.answers.expected import Target
from grader.answers.types.prediction import MISJUDGEMENTS
from grader.answers.windows import GUARD_PLACES, ValidValues
from grader.solver.exact import HALF, ZERO, Number, Precision, power_of_ten, without_root_error
from grader.solver.formula import Formula
from grader.solver.routes import KEY_CARRIES, KeyCarry, Routes
from grader.solver.walk import Walk
from grader.topics.catalogue import MISTAKE_FINDER

SEPARATION = 2  # units in the last place, between a mistake and any valid value


@dataclass
class Draft:
    """A target whose cheap parts come first, since most reasons to redraw are found without the valid values."""

    routes: Routes
    facts: Mapping[str, Number]
    quantity: str
    precision: Precision
    method: str = "sums"
    own_mistakes: Mapping[str, Formula] = field(default_factory=dict)  # an author's
    forbidden: str = ""  # the line's prediction, where the mean must be given instead

    @cached_property
    def _key_walks(self) -> dict[KeyCarry, Walk]:
        return {carry: self.routes.key(carry, self.method).fork(self.facts) for carry in KEY_CARRIES}

    @cached_property
    def unrounded_keys(self) -> dict[KeyCarry, Number]:
        """Raises IndexError if the quantity is undefined. A route that only rounding breaks gives way to the exact."""
        exact = self._key_walks["exact"].values(self.quantity)[0]
        walks = self._key_walks.items()
        return {
            carry: without_root_error(next(iter(walk.values(self.quantity)), exact)) for carry, walk in walks
        }

    def is_tie(self, carry: KeyCarry) -> bool:
        values = (self.unrounded_keys["exact"], self.unrounded_keys[carry])
        return any((value / self.precision.unit(value) + HALF).denominator == 1 for value in values)

    @cached_property
    def bounds(self) -> tuple[Number, Number]:
        values = list(self.unrounded_keys.values())
        for walk in self.routes.mixed:
            values += walk.fork(self.facts).values(self.quantity)
        return min(values), max(values)

    @cached_property
    def mistakes(self) -> list[tuple[str, Number]]:
        asked = frozenset(name for name, _ in self.routes.rounding.asked)
        found: dict[tuple[str, Number], Number] = {}
        for walk in self._key_walks.values():
            for label, value in MISTAKE_FINDER.values(walk, self.quantity, asked):
                found.setdefault((label, self.precision.round(value)), value)
            for label, formula in self.own_mistakes.items():
                for value in walk.apply(formula, self.quantity):
                    found.setdefault((label, self.precision.round(value)), value)
            if self.forbidden:
                for value in walk.values(self.forbidden):
                    found.setdefault((MISJUDGEMENTS["not-significant"], self.precision.round(value)), value)
        return [(label, value) for (label, _), value in found.items()]

    def clashes(self) -> set[str]:
        """The mistakes that could pass for a valid answer, or for another mistake."""
        low, high = self.bounds
        low, high = low - self._gap(low), high + self._gap(high)
        found = {label for label, value in self.mistakes if low < value < high}
        first_at: dict[Number, str] = {}
        for label, value in self.mistakes:
            if (other := first_at.setdefault(self.precision.round(value), label)) != label:
                found |= {label, other}
        return found

    def _valid_routes(self) -> Iterator[tuple[str, list[Number]]]:
        for carry, value in self.unrounded_keys.items():
            yield carry, [value]
        for route, walk in self.routes.valid:
            yield route, list(walk.fork(self.facts).values(self.quantity))

    def finish(self) -> Target:
        valid = ValidValues.of(self._valid_routes(), self.precision)
        least, most = valid.span()
        size = power_of_ten(valid.scale)
        low, high = (self.bounds[0] * size).__floor__() / size, (self.bounds[1] * size).__ceil__() / size
        stored = self.precision.finer(GUARD_PLACES)
        mistakes = [(label, stored.round(value)) for label, value in self.mistakes]
        return Target(
            self.quantity,
            self.precision,
            self._exact(),
            {carry: self.precision.round(value) for carry, value in self.unrounded_keys.items()},
            valid,
            (min(low, least), max(high, most)),
            "\n".join(
                f"{value} {label}" for label, value in mistakes if self._is_apart(value, valid, least, most)
            ),
            self.facts.get("within", ZERO),
        )

    def _exact(self) -> Number:
        if "t_table" not in self.facts:
            return self.unrounded_keys["exact"]
        # The key uses the critical value as printed, which is itself rounded.
        facts = {name: value for name, value in self.facts.items() if name != "t_table"}
        return without_root_error(self.routes.key("exact", self.method).fork(facts).values(self.quantity)[0])

    def _gap(self, value: Number) -> Number:
        return (
            HALF
            if self.routes.rounding.table[self.quantity].is_whole
            else SEPARATION * self.precision.unit(value)
        )

    def _is_apart(self, value: Number, valid: ValidValues, least: Number, most: Number) -> bool:
        gap = self._gap(value)
        if not least - gap < value < most + gap:
            return True
        return not any(low - gap < value < high + gap for low, high, _ in valid)
