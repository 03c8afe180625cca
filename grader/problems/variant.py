"""One student's numbers for one problem, with everything that marking them needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2s

from grader.answers.expected import Expected
from grader.answers.types.base import AnswerType
from grader.solver.columns import Column, Points
from grader.solver.exact import Number, Precision
from grader.solver.facts import point_facts
from grader.solver.plan import Definitions, Facts, QuantityTable
from grader.solver.routes import Routes, rounding_for
from grader.topics.catalogue import ASKS, TABLE
from grader.topics.model.specs import PartSpec
from grader.topics.prediction_rules import PredictionRules

_SCOPE = 3  # printed numbers that say nothing of the data: n, and the two ends of its range


@dataclass(frozen=True, slots=True)
class Part(Expected):
    index: int  # among the template's parts, which may have been shuffled
    ask: str
    facts: dict[str, Number] = field(default_factory=dict)  # the numbers in its own question, such as `at`

    @property
    def answer(self) -> AnswerType:
        return ASKS[self.ask].answer


@dataclass(frozen=True)
class GivenNumbers:
    """What a student is given."""

    columns: Mapping[str, Column]  # of the data; empty ones for fixed sums or summary statistics
    tabled: bool  # whether the student is shown them
    printed: dict[str, Number]  # every other statistic shown
    variables: dict[str, Number] = field(default_factory=dict)  # the template's own, and the lines to compare

    @cached_property
    def points(self) -> Points:
        return tuple(zip(self.columns["x"], self.columns["y"], strict=True))

    @cached_property
    def sources(self) -> tuple[Facts, ...]:
        if not self.tabled:
            return (self.printed | self.variables,)
        data = point_facts(self.points) | dict(self.columns) | self.variables
        # Sums are printed in full, so they alone open no new route.
        rounded = any(name not in data and not TABLE[name].is_sum for name in self.printed)
        return (data | self.printed, data) if rounded else (data | self.printed,)

    @cached_property
    def identity(self) -> str:
        """Equal for two students who have the same data."""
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
        return PredictionRules(spec, self.routes.key("exact"), ASKS[spec.ask].axis)

    def __getstate__(self) -> dict[str, object]:
        """The routes hold compiled formulas, which cannot be sent between processes."""
        return {name: value for name, value in vars(self).items() if name != "routes"}
