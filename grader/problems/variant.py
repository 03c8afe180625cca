"""One student's numbers for one problem, with everything that marking them needs."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2s
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from grader.answers.kinds import Kind
from grader.answers.windows import ValidValues
from grader.solver.exact import ZERO, Number, Precision
from grader.solver.facts import Obstacle, point_facts
from grader.solver.plan import Definitions, Facts
from grader.solver.routes import KeyCarry, Routes, rounding_for

Exact = Annotated[Number, PlainValidator(lambda text: Number(text)), PlainSerializer(str)]


@dataclass(frozen=True, slots=True)
class Target:
    """One number that a student must find."""

    quantity: str
    precision: Precision
    exact: Exact
    keys: dict[KeyCarry, Exact]
    valid: ValidValues
    bounds: tuple[Exact, Exact]  # of everything that freely mixed precisions can give
    packed_mistakes: str  # a line of "value label" for each, unpacked only for an answer that is not correct
    slack: Exact = ZERO  # how far out an estimate read off a plot may be

    @property
    def mistakes(self) -> list[tuple[str, Number]]:
        pairs = (line.split(" ", 1) for line in self.packed_mistakes.split("\n") if line)
        return [(label, Number(value)) for value, label in pairs]


@dataclass(frozen=True, slots=True)
class Option:
    key: str  # in the table of choices, or the author's list
    why: str = ""  # it is wrong; empty for the right one
    mistake: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    index: int  # among the template's parts, which may have been shuffled
    ask: str
    kind: Kind
    facts: dict[str, Exact] = field(default_factory=dict)  # the numbers in its own question, such as `at`
    targets: tuple[Target, ...] = ()
    refusal: Obstacle | None = None  # why the answer is "not meaningful"
    caution: bool = False  # the answer is a number with a warning of extrapolation
    options: tuple[Option, ...] = ()  # of a choice, in this student's order
    correct: int = 0  # among the options


@dataclass(frozen=True)
class Numbers:
    """What a student is given."""

    points: tuple[tuple[Exact, Exact], ...]  # empty for fixed sums or summary statistics
    tabled: bool  # whether the student is shown them
    printed: dict[str, Exact]  # every other statistic shown
    variables: dict[str, Exact] = field(default_factory=dict)  # the template's own, and the lines to compare

    @cached_property
    def sources(self) -> tuple[Facts, ...]:
        if not self.tabled:
            return (self.printed | self.variables,)
        data = point_facts(self.points) | self.variables
        # Sums are printed in full, so they alone open no new route.
        rounded = any(name not in data and not name.startswith("sum_") for name in self.printed)
        return (data | self.printed, data) if rounded else (data | self.printed,)

    @cached_property
    def identity(self) -> str:
        """Equal for two students who have the same data."""
        pairs = (
            sorted(self.points) if self.tabled or len(self.printed) <= 3 else sorted(self.printed.items())
        )  # n and the range alone
        return blake2s(" ".join(f"{a},{b}" for a, b in pairs).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class Variant:
    seed: str
    numbers: Numbers
    working: Precision
    asked: tuple[tuple[str, Precision], ...]
    parts: tuple[Part, ...]
    definitions: Definitions = ()

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.numbers.sources, rounding_for(self.working, self.asked), self.definitions)
