"""The ways of rounding on the way to an answer: the key's, every valid one, and those that are nearly valid."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import Literal, get_args

from grader.solver.exact import Number, Precision
from grader.solver.formula import METHODS, Formula
from grader.solver.plan import Facts, QuantityTable
from grader.solver.quantity import Role
from grader.solver.walk import Carry, Values, Walk, unrounded

KeyCarry = Literal["exact", "rounded-equation", "rounded-steps"]
KEY_CARRIES: tuple[KeyCarry, ...] = get_args(KeyCarry)
EXTRA_PLACES = range(4)
Precisions = tuple[Precision | None, ...]
_UNROUNDED: Precisions = (None,)


@dataclass(frozen=True)
class Rounding:
    """What a problem says about rounding, and the ways of carrying values that follow from it."""

    table: QuantityTable
    working: Precision
    asked: tuple[tuple[str, Precision], ...] = ()  # each quantity asked for, and to what precision

    def _is_coefficient(self, name: str) -> bool:
        return name in self.table and self.table[name].role is Role.COEFFICIENT

    def places_asked(self, name: str) -> tuple[Precision, ...]:
        found = tuple(dict.fromkeys(precision for asked, precision in self.asked if asked == name))
        return found or ((self.working,) if self._is_coefficient(name) else ())

    def by_key(self, carry: KeyCarry) -> Carry:
        def precisions(name: str, into: str) -> Precisions:
            into_equation = into not in self.table or self.table[into].uses_equation
            if carry == "rounded-steps" or (
                carry == "rounded-equation" and self._is_coefficient(name) and into_equation
            ):
                return self.places_asked(name)[:1] or _UNROUNDED
            return _UNROUNDED

        return cache(precisions)

    def at(self, working: Precision | None, early: int = 0) -> Carry:
        """One working precision; the coefficients may instead have the places asked, or `early` fewer."""

        @cache
        def precisions(name: str, into: str) -> Precisions:
            asked = self.places_asked(name) if self._is_coefficient(name) else ()
            coarse = [precision.finer(-early) for precision in asked if _can_lose(precision, early)]
            return tuple(dict.fromkeys([working, *asked, *coarse]))

        return precisions

    @cached_property
    def keys(self) -> dict[KeyCarry, Carry]:
        return {carry: self.by_key(carry) for carry in KEY_CARRIES}

    @cached_property
    def valid(self) -> dict[Precision | None, Carry]:
        return {working: self.at(working) for working in [None, *map(self.working.finer, EXTRA_PLACES)]}

    @cached_property
    def too_early(self) -> list[Carry]:
        coarse = [self.working.finer(-1)] if _can_lose(self.working, 1) else []
        return [self.at(working, early=1) for working in [None, self.working, *coarse]]

    @cached_property
    def mixed(self) -> Carry:
        """Any step at any precision that is allowed for it."""

        @cache
        def precisions(name: str, into: str) -> Precisions:
            coarsest = {self.working, *self.places_asked(name)}
            return (None, *{precision.finer(by) for precision in coarsest for by in EXTRA_PLACES})

        return precisions


def _can_lose(precision: Precision, digits: int) -> bool:
    return precision.digits - digits >= (1 if precision.figures else 0)


@lru_cache(maxsize=256)
def rounding_for(
    table: QuantityTable, working: Precision, asked: tuple[tuple[str, Precision], ...]
) -> Rounding:
    """One object for equal settings, so that a whole class shares its caches."""
    return Rounding(table, working, asked)


@dataclass(frozen=True)
class Routes:
    """Every route through one student's numbers.

    The first source is everything that the student is shown. Where rounded statistics are printed beside
    the data, the data alone is a second source. So are logarithms that a student has rounded.
    """

    sources: tuple[Facts, ...]
    rounding: Rounding
    also: Mapping[str, Values] = field(default_factory=dict)  # the student's own correct answers
    _keys: dict[tuple[KeyCarry, str], Walk] = field(default_factory=dict, init=False)

    @cached_property
    def _bases(self) -> list[Walk]:
        return [Walk(self.rounding.table, facts, also=self.also) for facts in self.sources]

    def carrying(self, answers: Iterable[tuple[str, Number]]) -> "Routes":
        """These routes, which may also carry a student's own answers, each given as a quantity and a value."""
        also: dict[str, list[Number]] = {}
        for name, value in answers:
            also.setdefault(name, []).append(value)
        return replace(self, also=also) if also else self

    def key(self, carry: KeyCarry, method: str = "sums") -> Walk:
        if (carry, method) not in self._keys:
            rule = unrounded if carry == "exact" else self.rounding.keys[carry]
            self._keys[carry, method] = self._bases[0].by(rule, method, single=True)
        return self._keys[carry, method]

    @cached_property
    def valid(self) -> list[tuple[str, Walk]]:
        """Each valid route besides the key's, with its name."""
        named = []
        for working, carry in self.rounding.valid.items():
            for method, walk in self._walks(carry, one_method=working is None and not self.also):
                named.append((f"{method}/{working.digits if working else 'exact'}", walk))
        return named

    @cached_property
    def too_early(self) -> list[Walk]:
        unrounded_steps, *rounded_steps = self.rounding.too_early
        walks = [*self._walks(unrounded_steps, one_method=True)]
        return [
            walk for _, walk in walks + [found for carry in rounded_steps for found in self._walks(carry)]
        ]

    @cached_property
    def mixed(self) -> list[Walk]:
        """Walks whose values bound everything that freely mixed precisions can give."""
        return [base.by(self.rounding.mixed, None, bounds=True) for base in self._bases]

    def _walks(self, carry: Carry, one_method: bool = False) -> Iterator[tuple[str, Walk]]:
        for base in self._bases:
            methods = _methods(base.plan.formulas("slope"))
            for method in methods[:1] if one_method else methods:
                yield method, base.by(carry, method)


@cache
def _methods(usable: tuple[Formula, ...]) -> list[str]:
    methods = [method for method in METHODS if any(method in formula.methods for formula in usable)]
    return methods or ["summary"]


def describe_route(route: str, working: Precision) -> str:
    """A route's name as the end of a sentence that begins "Correct, ..."."""
    if route in _KEY_ROUTES:
        return _KEY_ROUTES[route]
    method, digits = route.split("/")
    if digits == "exact":
        return "with only the slope or the intercept rounded along the way"
    return f"working from {_METHOD_WORDS[method]} at {Precision(int(digits), working.figures)}"


_KEY_ROUTES = {
    "exact": "with nothing rounded until the end",
    "rounded-equation": "using the rounded equation",
    "rounded-steps": "with each rounded answer carried into the next step",
}
_METHOD_WORDS = {
    "sums": "the sums",
    "covariance": "the covariance and variance",
    "summary": "r and the standard deviations",
    "sxy": "Sxy and Sxx",
}
