"""One answer beside its truth, and what is found in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.answers.marks import State
from grader.answers.windows import Span
from grader.sentences.amounts import ONE, PURE, Fit, Scale
from grader.sentences.naming import VARIABLE_TAGS, Naming
from grader.sentences.truth import Truth
from grader.sentences.words import Found, Word, Words, present
from grader.solver.exact import Number


class Judgement(NamedTuple):
    """The state of one component, with the words that show it."""

    state: State
    words: Sequence[Word] = ()
    is_contradiction: bool = False


Judgements = dict[str, Judgement]  # by each component's name


def weigh(right: Sequence[Word] = (), wrong: Sequence[Word] = (), maybe: Sequence[Word] = ()) -> Judgement:
    """Judges a component from the words for it and against it.

    `maybe` are words that could state the component in a way that no rule knows. With any, it is never missing.
    """
    if right and wrong:
        return Judgement("unsure", [*right, *wrong], is_contradiction=True)
    if right:
        return Judgement("earned", right)
    if wrong:
        return Judgement("false", wrong)
    return Judgement("unsure", maybe) if maybe else Judgement("missing")


class Doubt(NamedTuple):
    why: str
    words: Found
    bars_only_full_credit: bool = False  # it may be a further fault, but cannot excuse one


@dataclass
class Answer:
    words: Words
    naming: Naming
    truth: Truth
    doubts: list[Doubt] = field(default_factory=list)
    understood: set[Word] = field(default_factory=set)  # besides those that are evidence

    def doubt(self, why: str, words: Found) -> None:
        """Sends the answer to review, if there are any such words."""
        self.doubts.append(Doubt(why, words))

    def suspect(self, why: str, words: Found) -> None:
        """Sends the answer to review, if there are any such words and it would otherwise have full credit."""
        self.doubts.append(Doubt(why, words, bars_only_full_credit=True))

    def allow(self, words: Iterable[Word]) -> None:
        """Notes that these words are understood, and change nothing."""
        self.understood.update(words)

    def scale(self, letter: str) -> Scale:
        return self.naming.scales[letter] if letter else PURE

    def fit(
        self, word: Word, quantity: str, letter: str = "", is_signed: bool = True, times: Number = ONE
    ) -> Fit:
        """How well a number gives the quantity, or so many `times` it, in the unit of the variable of that letter."""
        amount = word.amount
        if amount is None or (word.text == "one" and not amount.units):
            return Fit.NONE
        if letter and amount.is_in_foreign_unit():
            return Fit.NEAR  # it may be a conversion that is not known

        def fit_to(spans: Sequence[Span]) -> Fit:
            return amount.fit(
                [(low * times, high * times) for low, high in spans], self.scale(letter), is_signed
            )

        return fit_to(self.truth.spans(quantity)) or min(fit_to(self.truth.bounds(quantity)), Fit.NEAR)

    def stating(self, quantity: str, letter: str = "", is_signed: bool = True, fit: Fit = Fit.RIGHT) -> Found:
        """The numbers that give the quantity."""
        return [
            word for word in self.words.tagged("NUMBER") if self.fit(word, quantity, letter, is_signed) == fit
        ]

    def exactly(self, quantity: str) -> Found:
        """The numbers that are a share such as α, as it is or as a percentage."""
        share = self.truth.value(quantity)
        return [n for n in self.words.tagged("NUMBER") if n.amount and n.amount.value in (share, 100 * share)]

    def with_units(self, numbers: Sequence[Word]) -> Found:
        return [*numbers, *present(*(self.words.after(number, "OF_NUMBER", 2) for number in numbers))]

    def take_as_pure(self, numbers: Sequence[Word]) -> None:
        """The percent sign of "95% confident" names no variable, even one that is a percentage."""
        for word in self.with_units(numbers):
            word.tags -= VARIABLE_TAGS
