"""One student's numbers for one problem, with everything that marking them needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2s
from typing import Any

from grader.answers.expected import Expected
from grader.answers.types.base import AnswerType
from grader.solver.columns import Column, Points, columns_of
from grader.solver.exact import Number, Precision, round_to
from grader.solver.facts import SUMS, point_facts
from grader.solver.plan import Definitions, Facts, QuantityTable
from grader.solver.routes import Routes, rounding_for
from grader.topics.catalogue import ASKS, TABLE, exact_walk
from grader.topics.derived import UNROUNDED
from grader.topics.model.flags import LOG_PLACES, LOGS_PRINTED
from grader.topics.model.specs import PartSpec
from grader.topics.prediction_rules import PredictionRules
from grader.topics.transformations import with_logs

_RANGES = ("x_min", "x_max", "y_min", "y_max")
_SCOPE = 3  # printed numbers that say nothing of the data: n, and the two ends of its range


@dataclass(frozen=True, slots=True)
class Part(Expected):
    index: int  # among the template's parts, which may have been shuffled
    ask: str
    facts: dict[str, Number] = field(default_factory=dict)  # the numbers in its own question, such as `at`

    @property
    def answer(self) -> AnswerType:
        return ASKS[self.ask].answer

    @property
    def guides(self) -> tuple[Number, ...]:
        """The values of x at which a drawn line is read."""
        return tuple(self.facts[name] for name in ("left_x", "right_x") if name in self.facts)


@dataclass(frozen=True)
class GivenNumbers:
    """What a student is given."""

    columns: Mapping[str, Column]  # of the data; empty ones for fixed sums or summary statistics
    tabled: bool  # whether the student is shown them
    printed: dict[str, Number]  # every other statistic shown
    variables: dict[str, Number] = field(default_factory=dict)  # the template's own, flags and rival lines

    @cached_property
    def points(self) -> Points:
        return tuple(zip(self.columns["x"], self.columns["y"], strict=True))

    @cached_property
    def logs(self) -> tuple[str, str]:
        """The logarithm that is taken of x and of y, in the form of `Template.logs`."""
        x, y = (
            next((kind for kind in ("log", "ln") if f"{kind}:{axis}" in self.variables), "") for axis in "xy"
        )
        return x, y

    @cached_property
    def fitted_points(self) -> Points:
        """The points that the line is fitted to: the data, or its logarithms."""
        return with_logs(self.points, *self.logs) if any(self.logs) else self.points

    @cached_property
    def sources(self) -> tuple[Facts, ...]:
        if not self.tabled:
            return (self.printed | self.variables,)
        data, *others = self._as_fitted() if any(self.logs) else [point_facts(self.points) | self.variables]
        if UNROUNDED in self.columns:
            others.append(data | {"y": self.columns[UNROUNDED]})
        # Sums are printed in full, so they alone open no new route.
        rounded = any(name not in data and (others or not TABLE[name].is_sum) for name in self.printed)
        return (data | self.printed, *([data] if rounded else []), *others)

    def _as_fitted(self) -> list[dict[str, Any]]:
        """A set of facts for each way that a student may round the logarithms or their sums. The key's is first."""
        ranges = {name: value for name, value in point_facts(self.points).items() if name in _RANGES}
        fitted = point_facts(self.fitted_points)
        if self.logs[0]:  # x_min and x_max are then no longer at these heights
            del fitted["y_at_min"], fitted["y_at_max"]
        measured = (
            fitted | ranges | self.variables | {f"measured_{name}": self.columns[name] for name in "xy"}
        )
        exact, least = columns_of(self.fitted_points), int(self.variables[LOG_PLACES])

        def rounded(places: int) -> dict[str, Column]:
            logged = (name for name, kind in zip("xy", self.logs, strict=True) if kind)
            return exact | {name: tuple(round_to(value, places) for value in exact[name]) for name in logged}

        written = [rounded(least + more) for more in range(3)]
        in_order = [*written, exact] if LOGS_PRINTED in self.variables else [exact, *written]
        sources = [measured | columns for columns in in_order]
        sums = exact_walk(sources[0])
        return [*sources, sources[0] | {name: round_to(sums.values(name)[0], least) for name in SUMS}]

    @cached_property
    def identity(self) -> str:
        """Equal for two students who have the same data."""
        if not (self.points or self.printed):
            return blake2s(str(self.columns).encode(), digest_size=8).hexdigest()
        by_data = self.tabled or len(self.printed) <= _SCOPE
        pairs = sorted(self.points) if by_data else sorted(self.printed.items())
        return blake2s(" ".join(f"{a},{b}" for a, b in pairs).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class Variant:
    seed: str
    numbers: GivenNumbers
    working: Precision
    asked: tuple[tuple[str, Precision], ...]
    parts: tuple[Part, ...]
    definitions: Definitions = ()

    @property
    def table(self) -> QuantityTable:
        """Our quantities and the author's."""
        return TABLE.extended(self.definitions)

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.numbers.sources, rounding_for(self.table, self.working, self.asked))

    def has_floor(self, part: Part) -> bool:
        """Whether a tiny answer to the part is reported as "< 0.001"."""
        return any(self.table[target.quantity].has_floor for target in part.targets)

    def prediction_rules(self, spec: PartSpec) -> PredictionRules:
        shown = {*self.numbers.printed, *(name for part in self.parts for name in ASKS[part.ask].needs)}
        return PredictionRules(
            spec, self.routes.key("exact"), ASKS[spec.ask].axis, "r" in shown, self.working
        )

    def __getstate__(self) -> dict[str, object]:
        """The routes hold compiled formulas, which cannot be sent between processes."""
        return {name: value for name, value in vars(self).items() if name != "routes"}
