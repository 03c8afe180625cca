"""The one evaluator of the table. What differs between its uses is how values are carried."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

from grader.solver.exact import Number, Precision
from grader.solver.formula import Formula
from grader.solver.plan import Definitions, Facts, plan_for
from grader.solver.quantities import Role

# The precisions at which one quantity may be carried into another. None is unrounded.
Carry = Callable[[str, str], tuple[Precision | None, ...]]
Values = Sequence[Any]


def unrounded(name: str, into: str) -> tuple[None]:
    return (None,)


def evaluate(formula: Formula, inputs: Sequence[Values]) -> list[Number]:
    """The formula on every combination of its inputs' values, less those on which it is undefined."""
    function, results = formula.function, []
    for arguments in product(*inputs):
        try:
            results.append(function(*arguments))
        except (ZeroDivisionError, ValueError):  # a divisor rounded to zero, or the root of a negative
            continue
    return results


def extremes(values: Values) -> Values:
    return (min(values), max(values)) if len(values) > 2 else values


class Walk:
    """All the values that one way of working gives each quantity.

    `method` None mixes every formula. `single` keeps to the first formula, as the key does. `bounds` keeps
    only the least and greatest value at each step. `also` holds further values that may be carried.
    """

    def __init__(
        self,
        facts: Facts,
        carry: Carry = unrounded,
        method: str | None = "sums",
        definitions: Definitions = (),
        *,
        single: bool = False,
        bounds: bool = False,
        also: Mapping[str, Values] | None = None,
    ) -> None:
        self.facts, self.carry, self.method, self.definitions = facts, carry, method, definitions
        self.single, self.bounds, self.also = single, bounds, also or {}
        self.plan = plan_for(frozenset(facts), definitions)
        self._values: dict[str, Values] = {}
        self._carried: dict[Any, Values] = {}
        self._parent: Walk | None = None
        self._changed: frozenset[str] = frozenset()

    def fork(self, facts: Facts, pinned: Mapping[str, Values] | None = None) -> "Walk":
        """This walk with more facts, or with some results replaced. It shares the work that they leave alone."""
        if not facts and not pinned:
            return self
        child = Walk(
            {**self.facts, **facts},
            self.carry,
            self.method,
            self.definitions,
            single=self.single,
            bounds=self.bounds,
            also=self.also,
        )
        child._values.update(pinned or {})
        child._parent, child._changed = self, frozenset([*facts, *child._values])
        return child

    def formulas(self, name: str) -> tuple[Formula, ...]:
        formulas = self.plan.by_method(name, self.method)
        return formulas[:1] if self.single else formulas

    def apply(self, formula: Formula, into: str) -> list[Number]:
        return evaluate(formula, [self.carried(name, into) for name in formula.inputs])

    def values(self, name: str) -> Values:
        """The quantity before it is rounded."""
        if name in self._values:
            return self._values[name]
        if name in self.facts:
            return (self.facts[name],)
        if self._parent and self._changed.isdisjoint(self.plan.upstream(name)):
            return self._parent.values(name)
        found = [value for formula in self.formulas(name) for value in self.apply(formula, name)]
        self._values[name] = values = extremes(found) if self.bounds else found
        return values

    def carried(self, name: str, into: str) -> Values:
        """The quantity as it may enter the working of another."""
        if name in self.facts:
            return (self.facts[name],)
        if self._parent and self._changed.isdisjoint(self.plan.upstream(name)):
            return self._parent.carried(name, into)
        if self.plan.quantities[name].role is Role.EXACT:
            return [*self.values(name), *self.also[name]] if name in self.also else self.values(name)
        precisions = self.carry(name, into)
        key = (name, id(precisions))
        if key not in self._carried:
            found = list(self.also.get(name, ()))
            for value in self.values(name):
                for precision in precisions:
                    rounded = precision.round(value) if precision else value
                    if rounded not in found:
                        found.append(rounded)
            self._carried[key] = extremes(found) if self.bounds else found
        return self._carried[key]
