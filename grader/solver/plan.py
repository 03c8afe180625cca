"""Which formulas of the table can be used, given which quantities are known."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from grader.solver.formula import Formula
from grader.solver.quantities import QUANTITIES, Quantity, Role

# What a student is shown, by name. Each value is a Number, except "points": a tuple of (x, y).
Facts = Mapping[str, Any]

# Quantities that a template's author defines: (name, formula) pairs.
Definitions = tuple[tuple[str, str], ...]


class Plan:
    def __init__(self, given: frozenset[str], definitions: Definitions) -> None:
        self.given, self.definitions = given, definitions
        self.quantities = QUANTITIES | {name: _defined(name, text) for name, text in definitions}
        self.never_rounded = {
            name for name, quantity in self.quantities.items() if quantity.role is Role.EXACT
        }
        self.fork = cache(self._fork)
        self.formulas = cache(self._formulas)
        self.by_method = cache(self._by_method)
        self.upstream = cache(self._upstream)
        self.reaches = cache(self._reaches)
        self.knows = cache(self._knows)

    def _fork(self, facts: tuple[str, ...], pinned: tuple[str, ...]) -> tuple["Plan", frozenset[str]]:
        """The plan with more facts, and everything that they or the `pinned` results can change."""
        plan, causes = plan_for(self.given.union(facts), self.definitions), {*facts, *pinned}
        return plan, frozenset(causes.union(name for name in plan.quantities if causes & plan.upstream(name)))

    def _knows(self, *names: str) -> bool:
        return all(name in self.given or self.formulas(name) for name in names)

    def _formulas(self, name: str) -> tuple[Formula, ...]:
        if name in self.given or name not in self.quantities:
            return ()
        return tuple(
            formula
            for formula in self.quantities[name].formulas
            if (formula.if_given is None or formula.if_given in self.given) and self.knows(*formula.inputs)
        )

    def _by_method(self, name: str, method: str | None) -> tuple[Formula, ...]:
        """The formulas of one way of working, or of any where that way is not open."""
        usable = self.formulas(name)
        return tuple(formula for formula in usable if method in formula.methods) or usable

    def _upstream(self, name: str) -> frozenset[str]:
        """The quantity and everything that it can be worked out from."""
        inputs = (source for formula in self.formulas(name) for source in formula.inputs)
        return frozenset({name}.union(*map(self.upstream, inputs)))

    def _reaches(self, name: str, source: str, method: str | None, stops: frozenset[str]) -> bool:
        """Whether the key's working gets from `source` to `name` without passing through any of `stops`."""
        formulas = self.by_method(name, method)
        inputs = [step for formula in formulas[:1] for step in formula.inputs if step not in stops]
        return source in inputs or any(self.reaches(step, source, method, stops) for step in inputs)


@cache
def _defined(name: str, text: str) -> Quantity:
    words = name.replace("_", " ")
    return Quantity(words, rf"\text{{{words}}}", (Formula(text),), uses_equation=True)


@lru_cache(maxsize=1024)
def plan_for(given: frozenset[str], definitions: Definitions = ()) -> Plan:
    return Plan(given, definitions)


@cache
def depth(name: str) -> int:
    """How many steps a quantity is from the data. An author's own quantities come after all others."""
    if name not in QUANTITIES:
        return len(QUANTITIES)
    formulas = (formula for formula in QUANTITIES[name].formulas if formula.if_given is None)
    return 1 + max((depth(i) for formula in formulas for i in formula.inputs if i in QUANTITIES), default=0)
