"""Finding the one slip in entering the data that accounts for a student's wrong answers.

Each slip is weighed against accident. An answer that it reproduces to the last place, where an accident could have
landed on any of a thousand values, makes it a thousand times likelier. Floats screen, and exact arithmetic confirms.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.answers.marks import Finding
from grader.answers.windows import Window
from grader.marking.data_slips import PossibleSlips, Slip, Totals, likeliest
from grader.marking.near_misses import keeps_slope
from grader.marking.verdicts import NumberJudge
from grader.problems.drawing.given import column_places
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.solver.columns import Points, columns_of
from grader.solver.estimates import Estimator, estimators
from grader.solver.exact import ZERO, Number
from grader.solver.facts import SUMS
from grader.solver.plan import Facts, Plan
from grader.solver.routes import KEY_CARRIES, Routes
from grader.topics.catalogue import ASKS
from grader.topics.model.flags import is_flag
from grader.topics.model.specs import PartSpec
from grader.topics.prediction_rules import PredictionRules, Ruling

MOST_ROWS = 100  # nobody types a longer table in by hand
MOST_CLUES = 2  # wrong answers by which slips are screened, since the first may have another cause
# The odds against accident that a slip needs: where it gives one number alone; one wrong answer and some right ones,
# which few slips do; or several wrong answers. They are set by measurement, as accidents are reckoned generously.
ODDS_ALONE, ODDS_AMONG_RIGHT, ODDS_ON_SEVERAL = 20, 3, 0.15
# What it costs a slip to disagree with an answer that is right for the true data, or with one that is not.
AGAINST_CORRECT, AGAINST_WRONG = 0.05, 0.3
FEWEST_WRONG_VALUES = 16  # among which an accident falls, however near the right value it is
CLEARLY_LIKELIER = 3  # unless the likeliest slip is by this much, the next is named too
_FLOAT_ERROR = 1e-9


@dataclass(eq=False)
class Clue:
    """One number that the student gave, with its verdict on the true data."""

    judge: NumberJudge
    finding: Finding

    @property
    def name(self) -> str:
        return self.judge.target.quantity

    @property
    def is_unexplained(self) -> bool:
        return self.finding.verdict in ("wrong", "rounding") and not self.finding.mistake

    @cached_property
    def facts(self) -> dict[str, Number]:
        """The facts of the question that no slip can change."""
        table = self.judge.variant.table
        return {
            name: value
            for name, value in self.judge.part.facts.items()
            if is_flag(name) or not table[name].formulas
        }

    @cached_property
    def span(self) -> tuple[float, float]:
        """The range of unrounded results that round to the student's number."""
        value = float(self.finding.value)
        reach = float(self.judge.target.precision.unit(self.finding.value)) / 2 + _FLOAT_ERROR * abs(value)
        return value - reach, value + reach

    @cached_property
    def surprise(self) -> float:
        """How many values an accident could as well have given."""
        if self.finding.verdict == "correct" or self.finding.mistake:
            return 1
        value = self.finding.value
        asked = self.judge.target.precision.unit(value)
        room = max(self.judge.room(), FEWEST_WRONG_VALUES * asked if self.is_unexplained else ZERO)
        # Final zeros prove little, since guesses and tidy data both give round numbers.
        last_figure = asked
        while not value % (10 * last_figure):
            last_figure *= 10
        return max(float(room / last_figure), 1)


@dataclass
class DataAsEntered:
    """A student's data with one slip in it."""

    slip: Slip
    variant: Variant
    source: Facts  # the table, and any printed statistics that the student worked from
    sentence: str = ""
    explains: list[Clue] = field(default_factory=list)  # the wrong answers that it reproduces

    @cached_property
    def points(self) -> Points:
        return self.slip.entered(self.variant.numbers.points)

    @cached_property
    def routes(self) -> Routes:
        """The routes through the mistyped data. The range stays the printed table's, since it is read there."""
        facts = {**self.source, **columns_of(self.points), "n": Number(len(self.points))}
        return Routes((facts,), self.variant.routes.rounding)

    def ruling(self, part: Part, spec: PartSpec) -> Ruling:
        """What the course's rules decide for a prediction from this data."""
        rules = PredictionRules(spec, self.routes.key("exact"), ASKS[part.ask].axis)
        return rules.ruling(part.facts["at"])

    def values(self, name: str, facts: Facts) -> Iterator[Number]:
        """A quantity's value by each of the key's routes."""
        for carry in KEY_CARRIES:
            walk = self.routes.key(carry).fork(facts)
            if keeps_slope(walk):
                yield from walk.values(name)

    def valid_values(self, name: str, facts: Facts) -> list[Number]:
        """A quantity's values by every valid route."""
        walks = (walk.fork(facts) for _, walk in self.routes.valid)
        return list({*self.values(name, facts), *(value for walk in walks for value in walk.values(name))})

    def gives(self, clue: Clue) -> bool:
        tight, values = Window(clue.judge.target.precision), self.values(clue.name, clue.facts)
        return any(tight.holds(clue.finding.value, value, value) for value in values)


def find_slip(template: Template, variant: Variant, clues: Sequence[Clue]) -> DataAsEntered | None:
    """The data with the slip that explains the wrong answers, if any does. `clues` are in working order."""
    numbers = variant.numbers
    # A student with no answer writes 0.
    clues = [clue for clue in clues if clue.finding.value != 0]
    was_typed_in = numbers.tabled and not template.transform and len(numbers.points) <= MOST_ROWS
    if not (was_typed_in and _could_be_enough(variant, clues)):
        return None
    places = [column_places(template.axis(name), numbers.columns[name]) for name in ("x", "y")]
    possible = PossibleSlips(numbers.points, places)
    # Printed sums are those of the true data, so a student who slipped did not use them.
    sources = (
        {name: value for name, value in facts.items() if name not in SUMS} for facts in numbers.sources
    )
    return next(filter(None, (_Search(variant, source, possible, clues).best() for source in sources)), None)


def _could_be_enough(variant: Variant, clues: Sequence[Clue]) -> bool:
    """Whether the likeliest slip could reach the odds. Most wrong answers stand among right ones, and cannot."""
    if not any(clue.is_unexplained for clue in clues):
        return False
    wrong = [clue for clue in clues if clue.finding.verdict != "correct"]
    right = {clue.name for clue in clues} - {clue.name for clue in wrong}
    if len(wrong) == 1:
        (only,) = wrong
        inputs = {source for formula in variant.table[only.name].formulas[:1] for source in formula.inputs}
        if inputs <= right | only.facts.keys():
            return False  # the data reaches it only through answers that are right
        # A slip that changed it would have changed what is worked from it.
        against = sum(only.name in variant.routes.key("exact").plan.upstream(name) for name in right)
        odds = likeliest(len(variant.numbers.points)) * only.surprise * AGAINST_CORRECT**against
        return odds >= (ODDS_AMONG_RIGHT if right else ODDS_ALONE)
    return True


class _Search:
    def __init__(
        self, variant: Variant, source: Facts, possible: PossibleSlips, clues: Sequence[Clue]
    ) -> None:
        self.variant, self.source, self.possible = variant, source, possible
        self.points = variant.numbers.points
        distinct: dict[object, Clue] = {}
        for clue in filter(self._is_from_data, clues):
            distinct.setdefault((clue.name, clue.finding.value), clue)
        self.clues = list(distinct.values())

    def _plan(self, clue: Clue) -> Plan:
        return self.variant.table.plan(frozenset({*self.source, *clue.facts}))

    def _is_from_data(self, clue: Clue) -> bool:
        return clue.name not in self.variant.numbers.printed and "x" in self._plan(clue).upstream(clue.name)

    def best(self) -> DataAsEntered | None:
        screened = sorted(self._screened(), key=lambda entry: -entry[0])
        if not screened:
            return None
        (odds, slip), *rivals = screened
        found = DataAsEntered(slip, self.variant, self.source)
        fits = [found.gives(clue) for clue in self.clues]
        if not self._odds(slip, fits):
            return None
        found.explains = [
            c for c, fit in zip(self.clues, fits, strict=True) if fit and c.finding.verdict != "correct"
        ]
        alike = [rival for rival_odds, rival in rivals[:1] if rival_odds * CLEARLY_LIKELIER > odds]
        distinct = [rival for rival in alike if sorted(rival.entered(self.points)) != sorted(found.points)]
        causes = dict.fromkeys(each.words(self.points, self.possible.places) for each in (slip, *distinct))
        found.sentence = f"It looks as if {', or as if '.join(causes)}."
        return found

    def _screened(self) -> list[tuple[float, Slip]]:
        """Each slip that floats find likely enough, with its odds."""
        leads = [clue for clue in self.clues if clue.is_unexplained and self._estimators(clue)]
        for lead in leads[:MOST_CLUES]:
            indices = sorted(self._fitting(lead, self.possible.totals))
            if likely := [(odds, slip) for odds, slip in self._weighed(indices) if odds]:
                return likely
        return []

    def _weighed(self, indices: Sequence[int]) -> Iterator[tuple[float, Slip]]:
        if not indices:
            return
        totals = [self.possible.totals[index] for index in indices]
        fitting = [self._fitting(clue, totals) if self._estimators(clue) else None for clue in self.clues]
        for position, slip in enumerate(map(self.possible.slip, indices)):
            yield self._odds(slip, [None if found is None else position in found for found in fitting]), slip

    def _estimators(self, clue: Clue) -> tuple[Estimator, ...]:
        return estimators(self._plan(clue), self.variant.routes.rounding, clue.name)

    def _fitting(self, clue: Clue, totals: Sequence[Totals]) -> set[int]:
        """The positions of the totals that lead to the clue's number."""
        (low, high), found = clue.span, set[int]()
        facts = {**self.source, **clue.facts}
        for estimator in self._estimators(clue):
            values = estimator.on_each(totals, [float(facts[name]) for name in estimator.constants])
            found.update([index for index, value in enumerate(values) if low <= value <= high])
        return found

    def _odds(self, slip: Slip, fits: Sequence[bool | None]) -> float:
        """The odds on a slip against accident, or 0 if they are too short. `fits` has None for an untried clue."""
        odds, explained = self.possible.likelihood(slip), 0
        for clue, fit in zip(self.clues, fits, strict=True):
            is_correct = clue.finding.verdict == "correct"
            if fit:
                odds *= max(clue.surprise / max(len(self._estimators(clue)), 1), 1)
                explained += not is_correct and clue.surprise > 1
            elif fit is not None:
                odds *= AGAINST_CORRECT if is_correct else AGAINST_WRONG
        keeps_right = any(
            fit and clue.finding.verdict == "correct" for clue, fit in zip(self.clues, fits, strict=True)
        )
        needed = ODDS_ON_SEVERAL if explained > 1 else ODDS_AMONG_RIGHT if keeps_right else ODDS_ALONE
        return odds if odds >= needed else 0
