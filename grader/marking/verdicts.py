"""The verdict on one number. `zones` is the one statement of their order, for the checker and the LMS exports."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from grader.answers.expected import Target
from grader.answers.marks import FULL, Finding, Verdict
from grader.answers.readings import Figure
from grader.answers.windows import Span, Window
from grader.marking.counts import predicts_count
from grader.marking.follow_through import Consequence, OwnAnswer, follow_through_credit
from grader.marking.near_misses import between, one_unit_out, rounded_early, rounded_short
from grader.marking.own_work import OwnWork
from grader.problems.key import key_number, window
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.solver.exact import HALF, ZERO, Number, decimal_places, round_to, setting
from grader.solver.routes import describe_route
from grader.solver.walk import Walk
from grader.topics.catalogue import MISTAKES
from grader.topics.model.flags import BY_SXY, raised

NEAR_MISS = Number(1, 4)  # a slip this close to right needs no explanation
SXY_REACH = Number(1, 10)  # rounding Sxy and Sxx is not tried for an answer further out than this
AT_THE_END = Number(1, 200)  # this close to a quantity's bound, a value may be rounded to it
_ONCE = "and a slip is charged only once"
AS_ENTERED = f"This is right for the data as you seem to have entered it, {_ONCE}."
_ONE_OUT = "it is one out in the last digit"
_MOVED_OFF = "the rounding in your working moved it off every valid value"


class Zone(NamedTuple):
    """A span of answers, ends included, and the mark that they get."""

    span: Span
    verdict: Verdict
    credit: Number
    why: str
    mistake: str = ""
    explained: bool = True
    sources: tuple[tuple[str, Number], ...] = ()


@dataclass
class NumberJudge:
    template: Template
    variant: Variant
    part: Part
    target: Target
    figure: Figure | None = None  # with none, the zones are those of any answer that stands alone
    earlier: Sequence[OwnAnswer] = ()
    # The right answers for the data as the student seems to have entered it.
    as_entered: Sequence[Number] = ()

    def __post_init__(self) -> None:
        self.spec, self.precision = self.template.parts[self.part.index], self.target.precision
        self.window = window(self.target, self.spec)
        self.own = OwnWork(self.variant, self.target, self.part.facts, self.earlier)
        self.value = self._value(self.figure) if self.figure else None

    def _value(self, figure: Figure) -> Number:
        if not figure.is_bound:
            return figure.value
        # "< 0.001" stands for the key if it is true, and otherwise for a value that it would be true of.
        if self.target.valid.span()[0] < figure.value:
            return min(self.target.keys.values())
        return min(figure.value, self.precision.unit(ZERO)) * HALF

    def zones(self) -> Iterator[Zone]:
        """Every span of answers that gets a particular mark. The first zone that holds an answer decides its mark."""
        yield from self._by_valid_route()
        yield from self._from_correct_answers()
        yield from self._by_sxy()
        # 52 is the right 52.465 rounded short; but 52.000 claims three places, so it may be a mistake's value.
        if self._has_every_place:
            yield from chain(self._follow_through(), self._from_data_as_entered(), self._mistakes())
        yield from self._whole_count()
        yield from self._follow_through()
        yield from self._from_data_as_entered()
        yield from self._rounded_short()
        yield from self._mistakes()
        yield from self._near_misses()
        yield from self._nearly_follows()

    def finding(self) -> Finding:
        assert self.value is not None
        for zone in self.zones():
            if zone.span[0] <= self.value <= zone.span[1] and self._can_be(zone.verdict, self.value):
                return Finding(self.value, *zone[1:])
        near = abs(self.value - self.target.exact) <= NEAR_MISS * abs(self.target.exact)
        why = self._no_route
        if self._is_right_but_short:
            why = f"This earns nothing, since {self._too_far} (the key has {self._key})."
        return Finding(self.value, "wrong", ZERO, why, explained=near)

    def _can_be(self, verdict: Verdict, value: Number) -> bool:
        """A p-value of -0.0004 is not nearly 0, and an r of 1 says more than a rounding of 0.96 does."""
        measured = self.variant.table[self.target.quantity]
        if verdict == "rounding" and value in (measured.bounds or ()):
            return abs(value - self.target.exact) <= AT_THE_END
        return measured.is_possible(value) or verdict not in ("correct", "rounding")

    def room(self) -> Number:
        """The width of the range in which a wrong answer like this one could have fallen by accident."""
        value = self.value
        assert value is not None
        spans = [option.span for option in self.own.consequences]
        if holding := [high - low for low, high in spans if self.window.holds(value, low, high)]:
            return min(holding)
        return 4 * min(
            abs(value - centre) for centre in (self.target.exact, *((a + b) * HALF for a, b in spans))
        )

    def _by_valid_route(self) -> Iterator[Zone]:
        tight = Window(self.precision)
        if not self.target.slack:
            for low, high, route in self.target.valid:
                if self._may_hold(span := tight.around(low, high)):
                    yield Zone(
                        span, "correct", FULL, f"Correct, {describe_route(route, self.variant.working)}."
                    )
        if self.window != tight:
            how = (
                "as nearly as it can be read from the plot"
                if self.target.slack
                else "within the tolerance that was set"
            )
            for low, high, _ in self.target.valid:
                yield Zone(self.window.around(low, high), "correct", FULL, f"Correct, {how}.")

    def _from_correct_answers(self) -> Iterator[Zone]:
        routes = self.own.routes
        if not routes.also:
            return
        # The bounds are quick to find, and rule out nearly every answer before the routes are walked.
        if self._may_hold(self.window.around(*self.own.bounds)):
            why, sources = "Correct, working from your own earlier answers.", self.own.sources(())
            for value in self._nearest(self.own.values_by(walk for _, walk in routes.valid)):
                yield Zone(self.window.around(value, value), "correct", FULL, why, sources=sources)

    @cached_property
    def _from_sxy(self) -> Walk | None:
        """Any student may work from Sxy and Sxx. That route is recorded only where the problem or the course does."""
        exact, right = self.variant.routes.key("exact").fork(self.part.facts), self.target.exact
        is_far = self.value is not None and abs(self.value - right) > SXY_REACH * abs(right)
        if is_far or BY_SXY in exact.facts or "sum_xy" not in exact.plan.upstream(self.target.quantity):
            return None
        return Walk(self.variant.table, {**exact.facts, **raised(BY_SXY)})

    def _by_sxy(self) -> Iterator[Zone]:
        if not self._from_sxy:
            return
        walks = (self._from_sxy.by(carry, "sxy") for carry in self.variant.routes.rounding.valid.values())
        values = {value for walk in walks for value in walk.values(self.target.quantity)}
        for value in self._nearest(values):
            yield Zone(
                self.window.around(value, value), "correct", FULL, "Correct, working from Sxy and Sxx."
            )

    def _whole_count(self) -> Iterator[Zone]:
        if self._is_count:
            for whole in _wholes(self._valid_ends):
                yield Zone((whole, whole), "correct", FULL, "Correct, to the nearest whole number.")

    def _follow_through(self) -> Iterator[Zone]:
        for option in self.own.consequences:
            spans = [self.window.around(*option.span)]
            spans += [(whole, whole) for whole in _wholes(option.span)] if self._is_count else []
            for span in filter(self._may_hold, spans):
                ending = (
                    _ONCE if option.explained else "but it starts from a value too far out for full credit"
                )
                why = f"This follows correctly from your {self.own.words_for(option)}, {ending}."
                sources = self.own.sources(option.sources)
                yield Zone(span, "follow-through", self._credit(option), why, "", option.explained, sources)

    def _from_data_as_entered(self) -> Iterator[Zone]:
        spans = [self.window.around(value, value) for value in self.as_entered]
        spans += [(whole, whole) for whole in _wholes(self.as_entered)] if spans and self._is_count else []
        for span in spans:
            yield Zone(span, "follow-through", setting(self.spec.credit.follow_through), AS_ENTERED)

    def _rounded_short(self) -> Iterator[Zone]:
        if not self._is_rounded or not self._may_be_short:
            return
        values = rounded_short(self._valid_ends, self.precision)
        yield from self._nearly(((value, value) for value in values), self._too_far)

    def _mistakes(self) -> Iterator[Zone]:
        if self.value == 0:  # which is what a student with no answer writes
            return
        tight, own = Window(self.precision), self.spec.mistake_labels()
        spans = [(label, tight.around(value, value)) for label, value in self.target.mistakes]
        spans = [(label, span) for label, span in spans if self._may_hold(span)]
        is_ambiguous = self.figure is not None and len({label for label, _ in spans}) > 1
        for label, span in spans:
            lesson = (
                own[label].feedback
                if label in own
                else self.template.notation_of(self.spec).in_words(MISTAKES[label].lesson)
            )
            yield (
                Zone(span, "wrong", ZERO, self._no_route)
                if is_ambiguous
                else Zone(span, "wrong", ZERO, lesson, label)
            )

    def _near_misses(self) -> Iterator[Zone]:
        target, variant = self.target, self.variant
        if not self._is_rounded:
            return
        if self._is_near(self.window.around(*target.bounds)):
            yield from self._nearly(
                one_unit_out(target.valid.rounded(self.precision), self.precision), _ONE_OUT
            )
            yield from self._nearly(between(variant, target, self.window, target.bounds), _MOVED_OFF)
        early = self._nearest(rounded_early(variant, self.part.facts, target))
        spans = (self.window.around(value, value) for value in early)
        yield from self._nearly(spans, "a step was rounded one place too early")
        if self._from_sxy:
            mixed = self._from_sxy.by(variant.routes.rounding.mixed, "sxy", bounds=True)
            ends = mixed.values(target.quantity)
            spans_by_sxy = between(variant, target, self.window, (min(ends), max(ends))) if ends else ()
            yield from self._nearly(spans_by_sxy, _MOVED_OFF)

    def _nearest(self, values: Iterable[Number]) -> Iterable[Number]:
        """Only the value on each side of the answer can reach it, since a window grows no faster than its value."""
        if self.value is None:
            return values
        ordered = sorted(values)
        place = bisect(ordered, self.value)
        return ordered[max(place - 1, 0) : place + 1]

    def _nearly_follows(self) -> Iterator[Zone]:
        """A slip in rounding what follows from the student's own answers, or from their data."""
        for option in self.own.consequences:
            if self._is_near(option.span):
                source = f"your {self.own.words_for(option)}"
                yield from self._nearly_from(option.span, source, self._credit(option), option.explained)
        for value in self._nearest(self.as_entered):
            credit = setting(self.spec.credit.follow_through)
            yield from self._nearly_from((value, value), "the data as you entered it", credit)
        if (
            self.own.routes.also
            and self.own.bounds != self.target.bounds
            and self.own.is_narrow(self.own.bounds)
        ):
            yield from self._nearly_from(self.own.bounds, "your earlier answers", FULL)

    def _nearly_from(self, span: Span, source: str, credit: Number, explained: bool = True) -> Iterator[Zone]:
        near = [((value, value), self._too_far) for value in rounded_short(span, self.precision)]
        near += [(around, _ONE_OUT) for around in one_unit_out(span, self.precision)]
        for around, fault in near:
            why = f"Nearly: this follows from {source}, but {fault}."
            yield Zone(around, "rounding", credit * setting(self.spec.credit.rounding), why, "", explained)

    def _nearly(self, spans: Iterable[Span], fault: str) -> Iterator[Zone]:
        if held := list(filter(self._may_hold, spans)):
            why = f"Nearly: {self._too_far if self._is_right_but_short else fault} (the key has {self._key})."
            credit = setting(self.spec.credit.rounding)
            yield from (Zone(span, "rounding", credit, why) for span in held)

    def _is_near(self, span: Span) -> bool:
        """Whether a slip in rounding could lead from the span to the answer. If not, no zones need be listed."""
        if self.value is None:
            return True
        reach = max(
            20 * self.precision.unit(self.value), abs(self.value) / 10 if self._may_be_short else ZERO
        )
        return span[0] - reach <= self.value <= span[1] + reach

    def _may_hold(self, span: Span) -> bool:
        return self.value is None or span[0] <= self.value <= span[1]

    @property
    def _is_rounded(self) -> bool:
        """False for an estimate from a plot, and for a number that is whole by its nature."""
        return not (self.target.slack or self.variant.table[self.target.quantity].is_whole)

    @property
    def _has_every_place(self) -> bool:
        """Whether the answer is padded with zeros to the places asked. Any whole number is, if none are asked."""
        if self.figure is None or self.value is None:
            return False
        asked = self.precision.places(self.value)
        return asked == 0 or (self.figure.places or 0) >= asked > (decimal_places(self.value) or 0)

    @cached_property
    def _is_right_but_short(self) -> bool:
        """Whether the answer is a valid value rounded to fewer places than asked, however few."""
        if not self.value or not self._may_be_short:
            return False
        places = decimal_places(self.value) or 0
        return any(round_to(end, places) == self.value for end in self._valid_ends)

    @cached_property
    def _may_be_short(self) -> bool:
        return self.value is None or self.precision.finer(-1).round(self.value) == self.value

    @cached_property
    def _is_count(self) -> bool:
        return predicts_count(self.template, self.variant, self.part)

    @cached_property
    def _valid_ends(self) -> list[Number]:
        return [end for low, high, _ in self.target.valid for end in (low, high)]

    def _credit(self, option: Consequence) -> Number:
        return follow_through_credit(self.spec, option.explained)

    @cached_property
    def _too_far(self) -> str:
        return f"it is rounded too far, where the question asks for {self.precision}"

    @cached_property
    def _no_route(self) -> str:
        return f"No valid way of working gives {self.figure} from your numbers (the key has {self._key})."

    @cached_property
    def _key(self) -> str:
        return key_number(self.variant, self.target, self.spec)


def _wholes(values: Iterable[Number]) -> list[Number]:
    return list(dict.fromkeys(round_to(value, 0) for value in values))
