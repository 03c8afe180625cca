"""Trying a template on many made-up students, to find what would trouble a real class."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from grader.answers.types.prediction import NOT_MEANINGFUL
from grader.errors import Note
from grader.marking.checker import mark_problem
from grader.problems.drawing.draw import Drawn, draw
from grader.problems.key import key
from grader.problems.schema.template import Template
from grader.problems.variant import Variant
from grader.problems.wording.compose import compose
from grader.solver.exact import Number, magnitude, plain
from grader.text.labels import letter_at
from grader.topics.catalogue import ASKS, MISTAKES, TABLE, choice_of
from grader.topics.model.unfair import Unfair

ENOUGH_TO_JUDGE = 50  # variants, before a pattern is called guessable
COMMON_NUMBER, COMMON_LETTER, COMMON_REFUSAL = 0.25, 0.75, 0.9
RARE_CLASH = 0.01  # of variants
USUAL_CLASH = 0.6  # of draws: redrawing so many favours odd data
MANY_DRAWS = 20
DRIFT = Number(1, 10)  # of the standard deviation of y
WANTED_FIGURES = 3


@dataclass(frozen=True)
class AnswerRange:
    letter: str
    ask: str
    answers: str


@dataclass
class Audit:
    name: str
    summary: str = ""
    ranges: list[AnswerRange] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        return "failed" if self.errors else "passed, with warnings" if self.warnings else "passed"


def key_drifts(template: Template, variant: Variant) -> bool:
    """Whether rounding moves a prediction in the key by over a tenth of the standard deviation of y."""
    exact = variant.routes.key("exact")
    drifts = [
        abs(target.keys[template.parts[part.index].carry] - target.exact)
        for part in variant.parts
        for target in part.targets
        if target.quantity == "prediction" and not part.caution
    ]
    return bool(
        drifts
        and not template.logs[1]
        and exact.plan.knows("sd_y")
        and max(drifts) > DRIFT * exact.values("sd_y")[0]
    )


def audit(name: str, template: Template, count: int) -> Audit:
    tally = _Tally(template)
    for number in range(min(count, ENOUGH_TO_JUDGE - 1) if template.is_fixed else count):
        try:
            tally.add(draw(template, f"check/{number}", tally.identities))
        except Unfair as obstacle:
            tally.errors[f"Variant {number + 1} could not be drawn. {obstacle.fault}"] += 1
            break
    found = Audit(name, errors=list(tally.errors))
    if tally.count:
        redrawn = 1 - tally.count / tally.draws
        found.summary = f"{tally.count:,} variants; {redrawn:.0%} of draws were redrawn."
        found.ranges, found.warnings = list(tally.ranges()), list(tally.warnings())
    return found


class _Tally:
    def __init__(self, template: Template) -> None:
        self.template, self.count, self.draws, self.drifts = template, 0, 0, 0
        self.identities: set[str] = set()
        self.errors: Counter[str] = Counter()
        self.held: Counter[str] = Counter()  # model answers that went to review, by ask
        self.clashes: Counter[tuple[str, str]] = Counter()
        self.tried: list[frozenset[tuple[str, str]]] = []
        self.answers: dict[int, Counter[str]] = defaultdict(Counter)  # by position on the sheet
        self.outcomes: dict[int, Counter[str]] = defaultdict(Counter)  # by the template's part
        self.values: dict[tuple[int, str], list[Number]] = defaultdict(list)

    def add(self, drawn: Drawn) -> None:
        variant = drawn.variant
        self.count, self.draws = self.count + 1, self.draws + drawn.draws
        self.identities.add(variant.numbers.identity)
        self.clashes.update(drawn.clashes)
        self.tried += drawn.tried
        typed = [key(self.template, variant, part).answer for part in variant.parts]
        try:
            marks = mark_problem(self.template, variant, typed, compose(self.template, variant))
        except ValueError as error:
            self.errors[f"Its text fails for some students: {error}."] += 1
            return
        for position, (part, answer, mark) in enumerate(zip(variant.parts, typed, marks, strict=True)):
            if mark.verdict == "review" and ASKS[part.ask].rubric:
                self.held[part.ask] += 1
            elif mark.verdict != ("review" if part.answer.needs_instructor else "correct"):
                self.errors[f"Its own key for '{part.ask}' is marked {mark.verdict}."] += 1
            self.answers[position][answer] += 1
            if part.refusal or part.options:
                outcome = part.options[part.correct].key if part.options else NOT_MEANINGFUL
                self.outcomes[part.index][outcome] += 1
            for target in part.targets:
                self.values[part.index, target.quantity].append(
                    target.keys[self.template.parts[part.index].carry]
                )
        self.drifts += key_drifts(self.template, variant)

    def ranges(self) -> Iterator[AnswerRange]:
        for index, spec in enumerate(self.template.parts):
            spans = [f"{plain(min(v))} to {plain(max(v))}" for (i, _), v in self.values.items() if i == index]
            shares = [
                f"{name} {number / self.count:.0%}" for name, number in self.outcomes[index].most_common()
            ]
            is_constant_choice = shares == ["right 100%"]
            described = "one right option" if is_constant_choice else "; ".join(spans + shares)
            yield AnswerRange(
                letter_at(index),
                spec.ask,
                described
                or ("marked by its rubric" if ASKS[spec.ask].rubric else "marked by the instructor"),
            )

    def warnings(self) -> Iterator[str]:
        if self.draws > MANY_DRAWS * self.count:
            yield f"A variant takes {self.draws / self.count:.0f} draws, so building is slow. Widen the ranges."
        for ask, number in self.held.items():
            yield (
                f"In {number / self.count:.0%} of variants, even the model answer to '{ask}' goes to review. "
                "Give the variables plainer names, which have no word in common."
            )
        is_experiment = re.search(
            r"experiment|randomly assign|assigned at random", self.template.text, re.IGNORECASE
        )
        if is_experiment and any(spec.ask == "explain-causation" for spec in self.template.parts):
            yield "This may be an experiment, but the answer to 'explain-causation' is always no. Use a text part."
        if self.count >= ENOUGH_TO_JUDGE:
            yield from self._guessable()
        redrawn = Counter(clash for clashes in self.tried for clash in clashes)
        for clash, number in (redrawn | self.clashes).items():
            if self.clashes[clash] > RARE_CLASH * self.count:
                yield self._clash(*clash, f"{self.clashes[clash] / self.count:.0%} of variants")
            elif number > USUAL_CLASH * len(self.tried):
                yield self._clash(*clash, f"{number / len(self.tried):.0%} of draws")
        if self.drifts > RARE_CLASH * self.count:
            yield Note.of(
                "key-drifts",
                f"In {self.drifts / self.count:.0%} of variants, rounding moves the key's prediction by over a tenth "
                "of the standard deviation of y.",
                "Ask for more places in the slope, set carry: exact, or count x from a nearer zero "
                "(years since 2000, say).",
            )

    def _guessable(self) -> Iterator[str]:
        for position, answers in self.answers.items():
            (answer, number), ask = answers.most_common(1)[0], ASKS[self.template.parts[position].ask]
            share = number / self.count
            code, remedy = "guessable", "Widen the ranges, or ask for more places."
            limit = COMMON_LETTER if choice_of(self.template.parts[position]) else COMMON_NUMBER
            if answer == NOT_MEANINGFUL:
                limit, code = COMMON_REFUSAL, "guessable-refusal"
                remedy = "Set shuffle_predictions: true, or use at: either."
            elif any(TABLE[name].has_floor for name in ask.quantities):
                code, remedy = "guessable-p-value", "Set avoid_tiny: true, or make the correlation weaker."
            if share > limit and not ask.answer.is_in_words:
                yield Note.of(
                    code,
                    f"Part ({letter_at(position)}) can be guessed: it is '{answer}' in {share:.0%}.",
                    remedy,
                )

    def _clash(self, quantity: str, label: str, share: str) -> str:
        words = TABLE[quantity].words if quantity in TABLE else quantity
        title = MISTAKES[label].title if label in MISTAKES else label
        slopes = [v for (_, name), values in self.values.items() if name == "slope" for v in values]
        own = [v for (_, name), values in self.values.items() if name == quantity for v in values]
        remedy = "Ask for more places, or move the ranges."
        for name, values in (("slope", slopes), (words, own)):
            typical = median(values) if values else 0
            places = WANTED_FIGURES - 1 - magnitude(Number(typical))
            if typical and not self.template.round.figures and places > self.template.round.digits:
                remedy = f"The {name} is about {plain(Number(typical), 1)}: ask for {places} places."
                break
        return (
            f"In {share}, the mistake '{title}' cannot be told from a valid {words} "
            f"or from another mistake. {remedy}"
        )
