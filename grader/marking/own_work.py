"""What a student's earlier answers lead to, for one number that they are asked."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.answers.expected import Target
from grader.answers.windows import Span
from grader.marking.follow_through import Consequence, FollowThrough, OwnAnswer
from grader.marking.near_misses import too_wide
from grader.problems.variant import Variant
from grader.solver.exact import Number
from grader.solver.routes import Routes
from grader.solver.walk import Walk


@dataclass
class OwnWork:
    variant: Variant
    target: Target
    facts: Mapping[str, Number]  # of its question
    earlier: Sequence[OwnAnswer]

    @cached_property
    def _inputs(self) -> list[OwnAnswer]:
        """The student's answers to this quantity's inputs, and to the quantity itself."""
        if not self.earlier:
            return []
        upstream = self.variant.routes.key("exact").fork(self.facts).plan.upstream(self.target.quantity)
        return [own for own in self.earlier if own.name in upstream and own.holds_beside(self.facts)]

    @cached_property
    def routes(self) -> Routes:
        """Every valid route, which may also carry the student's correct answers as they wrote them."""
        correct = (own for own in self._inputs if own.is_correct and own.name != self.target.quantity)
        return self.variant.routes.carrying((own.name, own.finding.value) for own in correct)

    @cached_property
    def bounds(self) -> Span:
        """The recorded bounds cover correct answers that have just the places asked."""
        if all(own.is_as_asked for own in self._inputs if own.is_correct):
            return self.target.bounds
        values = [*self.target.bounds, *self.values_by(self.routes.mixed)]
        return min(values), max(values)

    @cached_property
    def consequences(self) -> list[Consequence]:
        """What follows from the student's wrong answers, with what earns full credit first."""
        slips, name = [own for own in self._inputs if own.can_be_followed], self.target.quantity
        restated = [own for own in slips if own.name == name and own.finding.value]
        options = [Consequence((own.finding.value,), frozenset([own])) for own in restated]
        if slips:
            for walk in self.routes.mixed:
                options += FollowThrough(walk.fork(self.facts), slips).consequences(name)
        narrow = (option for option in options if self.is_narrow(option.span))
        return sorted(narrow, key=lambda option: not option.explained)

    def is_narrow(self, span: Span) -> bool:
        """Whether a guess is unlikely to land in the span."""
        widest = too_wide(self.variant, self.target)
        return not widest or span[1] - span[0] < widest

    def values_by(self, walks: Iterable[Walk]) -> Iterable[Number]:
        return (value for walk in walks for value in walk.fork(self.facts).values(self.target.quantity))

    def words_for(self, option: Consequence) -> str:
        """Names the answers that a consequence rests on, as in "slope (0.075) and intercept (-6.317)"."""
        used = (own for own in self._inputs if own in option.sources)
        return " and ".join(dict.fromkeys(own.in_words for own in used))

    def sources(self, slips: Collection[OwnAnswer]) -> tuple[tuple[str, Number], ...]:
        return tuple((own.name, own.finding.value) for own in self._inputs if own.is_correct or own in slips)
