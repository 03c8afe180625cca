"""The one evaluator of the table. What differs between its uses is how values are carried."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product, starmap
from typing import Any

from grader.solver.exact import Number, Precision
from grader.solver.formula import Formula
from grader.solver.plan import Facts, QuantityTable

# The precisions at which one quantity may be carried into another. None is unrounded.
Carry = Callable[[str, str], tuple[Precision | None, ...]]
Values = Sequence[Any]
_UNDEFINED = (ZeroDivisionError, ValueError)  # a divisor rounded to zero, or the root of a negative


def unrounded(name: str, into: str) -> tuple[None]:
    return (None,)


def evaluate(formula: Formula, inputs: Sequence[Values]) -> list[Number]:
    """The formula on every combination of its inputs' values, less those on which it is undefined."""
    try:
        return list(starmap(formula.function, product(*inputs)))
    except _UNDEFINED:
        combinations = list(product(*inputs))
        if len(combinations) == 1:
            return []
        return [value for arguments in combinations for value in evaluate(formula, list(zip(arguments)))]


def extremes(values: Values) -> Values:
    return (min(values), max(values)) if len(values) > 2 else values


class Walk:
    """All the values that one way of working gives each quantity.

    `method` None mixes every formula. `single` keeps to the first formula, as the key does. `bounds` keeps
    only the least and greatest value at each step. `also` holds further values that may be carried.
    """

    def __init__(
        self,
        table: QuantityTable,
        facts: Facts,
        carry: Carry = unrounded,
        method: str | None = "sums",
        *,
        single: bool = False,
        bounds: bool = False,
        also: Mapping[str, Values] | None = None,
    ) -> None:
        self.facts, self.plan = facts, table.plan(frozenset(facts))
        self.carry, self.method, self.single, self.bounds = carry, method, single, bounds
        self.also = also or {}
        # What no rounding touches: the facts, and then the sums as they are found.
        self._whole: dict[str, Values] = {name: (value,) for name, value in facts.items()}
        self._values: dict[str, Values] = {}
        self._carried: dict[Any, Values] = {}
        self._parent: Walk | None = None
        self._changed: frozenset[str] = frozenset()  # what differs from the parent

    def _copy(self) -> "Walk":
        copy = object.__new__(Walk)
        copy.__dict__.update(self.__dict__)
        copy._values, copy._carried = {}, {}
        return copy

    def by(self, carry: Carry, method: str | None, *, single: bool = False, bounds: bool = False) -> "Walk":
        """Another way of working from the same facts. It shares the sums, which are the same in every way."""
        other = self._copy()
        other.carry, other.method, other.single, other.bounds = carry, method, single, bounds
        return other

    def fork(self, facts: Facts, pinned: Mapping[str, Values] | None = None) -> "Walk":
        """This walk with more facts, or with some results replaced. It shares the work that they leave alone."""
        if not facts and not pinned:
            return self
        child, pinned = self._copy(), pinned or {}
        child.facts, child._parent = {**self.facts, **facts}, self
        child.plan, child._changed = self.plan.fork(tuple(facts), tuple(pinned))
        child._whole = {name: values for name, values in self._whole.items() if name not in child._changed}
        child._whole.update({name: (value,) for name, value in facts.items()})
        child._values.update(pinned)
        return child

    def formulas(self, name: str) -> tuple[Formula, ...]:
        formulas = self.plan.by_method(name, self.method)
        return formulas[:1] if self.single else formulas

    def apply(self, formula: Formula, into: str) -> list[Number]:
        whole, carried = self._whole.get, self.carried
        return evaluate(formula, [whole(name) or carried(name, into) for name in formula.inputs])

    def values(self, name: str) -> Values:
        """The quantity before it is rounded."""
        if (known := self._values.get(name)) is not None:
            return known
        if name in self.facts:
            return self._whole[name]
        if self._parent and name not in self._changed:
            return self._parent.values(name)
        found: list[Number] = []
        for formula in self.formulas(name):
            found += self.apply(formula, name)
        self._values[name] = values = extremes(found) if self.bounds else found
        return values

    def carried(self, name: str, into: str) -> Values:
        """The quantity as it may enter the working of another."""
        if name in self._whole:
            return self._whole[name]
        if self._parent and name not in self._changed:
            return self._parent.carried(name, into)
        if name in self.plan.never_rounded:
            self._whole[name] = whole = list(dict.fromkeys([*self.values(name), *self.also.get(name, ())]))
            return whole
        precisions = self.carry(name, into)
        key = (name, precisions if self.single else None)  # only the key rounds by what comes next
        if (found := self._carried.get(key)) is None:
            found = [p.round(value) if p else value for value in self.values(name) for p in precisions]
            if name in self.also:
                found += self.also[name]
            if len(found) > 1:
                found = extremes(found) if self.bounds else list(dict.fromkeys(found))
            self._carried[key] = found
        return found
