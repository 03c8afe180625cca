"""What follows from a student's own earlier answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from grader.answers.marks import Finding
from grader.answers.windows import Span
from grader.solver.exact import HALF, Number, Precision, plain, setting
from grader.solver.quantity import Quantity, Role
from grader.solver.walk import Values, Walk, evaluate, extremes
from grader.topics.model.specs import PartSpec


@dataclass(frozen=True, eq=False)
class OwnAnswer:
    name: str
    quantity: Quantity
    facts: Mapping[str, Number]  # those of its question that it depends on, such as `at`
    precision: Precision
    finding: Finding

    @property
    def is_correct(self) -> bool:
        return self.finding.verdict == "correct"

    @property
    def is_as_asked(self) -> bool:
        return self.precision.round(self.finding.value) == self.finding.value

    @property
    def can_be_followed(self) -> bool:
        value = self.finding.value
        return not self.is_correct and self.quantity.is_possible(value) and value not in self.quantity.trivial

    @property
    def in_words(self) -> str:
        """The answer as feedback names it, such as "slope (0.075)"."""
        return f"{self.quantity.words} ({plain(self.finding.value)})"

    def holds_beside(self, facts: Mapping[str, Number]) -> bool:
        """Whether the answer applies to a question with these facts, as a prediction at another x does not."""
        return all(facts.get(name, value) == value for name, value in self.facts.items())


@dataclass(frozen=True, slots=True)
class Consequence:
    values: Values  # the least and the greatest
    sources: frozenset[OwnAnswer] = frozenset()

    @property
    def span(self) -> Span:
        return min(self.values), max(self.values)

    @property
    def explained(self) -> bool:
        return all(source.finding.explained for source in self.sources)


def follow_through_credit(spec: PartSpec, is_explained: bool) -> Number:
    """The credit for working correctly from wrong answers, which depends on whether those are explained."""
    return setting(spec.credit.follow_through if is_explained else spec.credit.unexplained_follow_through)


class FollowThrough:
    """Carries intervals through the table, each tagged with the slips that it rests on."""

    def __init__(self, mixed: Walk, slips: Sequence[OwnAnswer]) -> None:
        self.mixed, self.slips = mixed, slips
        self._options: dict[str, list[Consequence]] = {}

    def consequences(self, name: str) -> list[Consequence]:
        found = []
        for formula in self.mixed.formulas(name):
            if not any(
                slip.name in self.mixed.plan.upstream(i) for i in formula.inputs for slip in self.slips
            ):
                continue
            for inputs in product(*map(self._carried, formula.inputs)):
                sources = frozenset().union(*(option.sources for option in inputs))
                if sources and (values := evaluate(formula, [option.values for option in inputs])):
                    found.append(Consequence(extremes(values), sources))
        return found

    def _carried(self, name: str) -> list[Consequence]:
        if name not in self._options:
            right = Consequence(self.mixed.carried(name, ""))
            quantity = self.mixed.plan.quantities.get(name)
            role = quantity.role if quantity else Role.EXACT
            own = [_as_carried(slip, role) for slip in self.slips if slip.name == name]
            slipped = own or [self._rounded(name, found) for found in self.consequences(name)]
            # A student may have written one thing and worked on from another.
            may_be_right = not slipped or role is Role.COEFFICIENT or (own and role is not Role.EXACT)
            self._options[name] = [*slipped, right] if may_be_right else slipped
            if role is Role.COEFFICIENT:
                self._options[name] += self._as_written(name)
        return self._options[name]

    def _as_written(self, name: str) -> Iterator[Consequence]:
        """A coefficient's exact values, for where the digits that might have been carried leave too much room."""
        yield from (Consequence((value,)) for value in self.mixed.also.get(name, ()))
        for slip in self.slips:
            if slip.name == name:
                yield Consequence((slip.finding.value,), frozenset([slip]))
                yield from (Consequence((value,), frozenset([slip])) for value in self._implied(slip))

    def _implied(self, slope: OwnAnswer) -> Iterator[Number]:
        """The unrounded slope that the student's intercept shows they carried."""
        if slope.name == "slope" and self.mixed.plan.knows("mean_x"):
            for intercept in self.slips:
                (mean_x, *_), (mean_y, *_) = self.mixed.values("mean_x"), self.mixed.values("mean_y")
                if intercept.name == "intercept" and mean_x:
                    implied = (mean_y - intercept.finding.value) / mean_x
                    if slope.precision.round(implied) == slope.finding.value:
                        yield implied

    def _rounded(self, name: str, found: Consequence) -> Consequence:
        precisions = (None,) if name in self.mixed.plan.never_rounded else self.mixed.carry(name, "")
        values = [p.round(value) if p else value for value in found.values for p in precisions]
        return Consequence(extremes(values), found.sources)


def _as_carried(slip: OwnAnswer, role: Role) -> Consequence:
    """Any value that rounds to what was written, since a student may carry more digits than they write."""
    value, sources = slip.finding.value, frozenset([slip])
    if role is Role.EXACT or not slip.is_as_asked:
        return Consequence((value,), sources)
    half = slip.precision.unit(value) * HALF
    return Consequence((value - half, value + half), sources)
