"""A table of quantities, and which of its formulas can be used when some of them are given."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from grader.solver.formula import Formula
from grader.solver.quantity import Quantity, Role

# What a student is shown, by name. Each value is a Number, or a tuple of them for a column.
Facts = Mapping[str, Any]

# Quantities that a template's author defines: (name, formula) pairs.
Definitions = tuple[tuple[str, str], ...]


class QuantityTable:
    """The quantities from which every answer, valid route, mistake and worked step is found."""

    def __init__(self, quantities: Mapping[str, Quantity], own: Iterable[str] = ()) -> None:
        self.quantities = dict(quantities)
        self.own = frozenset(own)  # the names that are an author's
        self.plan = lru_cache(maxsize=1024)(lambda given: Plan(self, given))
        self.extended = lru_cache(maxsize=256)(self._extended)
        self.sources = lru_cache(maxsize=1024)(self._sources)

    def __getitem__(self, name: str) -> Quantity:
        return self.quantities[name]

    def __contains__(self, name: str) -> bool:
        return name in self.quantities

    def _extended(self, definitions: Definitions) -> "QuantityTable":
        """The table with an author's own quantities added, which hide any of ours that have the same names."""
        used = {word for _, text in definitions for word in re.findall(r"\w+", text)}
        own = {name: _defined(name, text, name in used) for name, text in definitions}
        return QuantityTable(self.quantities | own, own) if own else self

    def _sources(self, names: tuple[str, ...], given: frozenset[str] | None = None) -> frozenset[str]:
        """The names, and every name that their formulas rest on: all of them, or those that apply with `given`."""
        found: set[str] = set()
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                formulas = self[name].formulas if name in self else ()
                for formula in formulas:
                    if given is None or formula.applies(given):
                        waiting += [*formula.inputs, *formula.if_given]
        return frozenset(found)


class Plan:
    def __init__(self, table: QuantityTable, given: frozenset[str]) -> None:
        self.table, self.given, self.quantities = table, given, table.quantities
        self.never_rounded = {
            name for name, found in self.quantities.items() if found.role in (Role.EXACT, Role.COLUMN)
        }
        self.fork = cache(self._fork)
        self.formulas = cache(self._formulas)
        self.by_method = cache(self._by_method)
        self.upstream = cache(self._upstream)
        self.depth = cache(self._depth)
        self.reaches = cache(self._reaches)
        self.knows = cache(self._knows)

    def _fork(self, facts: tuple[str, ...], pinned: tuple[str, ...]) -> tuple["Plan", frozenset[str]]:
        """The plan with more facts, and everything that they or the `pinned` results can change."""
        plan, causes = self.table.plan(self.given.union(facts)), {*facts, *pinned}
        causes |= {
            name
            for name in plan.quantities
            if plan.formulas(name) != self.formulas(name) and self.formulas(name)
        }
        return plan, frozenset(causes.union(name for name in plan.quantities if causes & plan.upstream(name)))

    def _knows(self, *names: str) -> bool:
        return all(name in self.given or self.formulas(name) for name in names)

    def can_use(self, formula: Formula) -> bool:
        return formula.applies(self.given) and self.knows(*formula.inputs)

    def _formulas(self, name: str) -> tuple[Formula, ...]:
        if name in self.given or name not in self.quantities:
            return ()
        return tuple(formula for formula in self.quantities[name].formulas if self.can_use(formula))

    def _by_method(self, name: str, method: str | None) -> tuple[Formula, ...]:
        """The formulas of one way of working, or of any where that way is not open."""
        usable = self.formulas(name)
        return tuple(formula for formula in usable if method in formula.methods) or usable

    def _upstream(self, name: str) -> frozenset[str]:
        """The quantity and everything that it can be worked out from."""
        inputs = (source for formula in self.formulas(name) for source in formula.inputs)
        return frozenset({name}.union(*map(self.upstream, inputs)))

    def _depth(self, name: str) -> int:
        """How many steps a quantity is from what is given."""
        inputs = (source for formula in self.formulas(name) for source in formula.inputs)
        return max((1 + self.depth(source) for source in inputs), default=0)

    def _reaches(self, name: str, source: str, method: str | None, stops: frozenset[str]) -> bool:
        """Whether the key's working gets from `source` to `name` without passing through any of `stops`."""
        formulas = self.by_method(name, method)
        inputs = [step for formula in formulas[:1] for step in formula.inputs if step not in stops]
        return source in inputs or any(self.reaches(step, source, method, stops) for step in inputs)


@cache
def _defined(name: str, text: str, is_used_later: bool) -> Quantity:
    """A quantity that an author defines. The student sees its name only if later working uses it."""
    words = "answer" if re.fullmatch(r"part_\d+", name) else name.replace("_", " ")
    return Quantity(
        words, rf"\text{{{words if is_used_later else 'answer'}}}", (Formula(text),), uses_equation=True
    )
