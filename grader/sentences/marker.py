"""Marking one written answer by its rubric."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.answers.marks import Component, State, credit_for
from grader.sentences.answer import Answer, Judgements
from grader.sentences.doubts import doubts_about
from grader.sentences.grammar import is_word_list
from grader.sentences.naming import Naming
from grader.sentences.tagging import tagged
from grader.sentences.truth import Truth
from grader.sentences.words import Word
from grader.solver.exact import Number

Judge = Callable[[Answer], Judgements]


@dataclass(frozen=True)
class Marked:
    components: tuple[Component, ...]
    doubts: tuple[str, ...] = ()  # sentences for the instructor; with any, the answer goes to review

    @property
    def credit(self) -> Number:
        return credit_for(self.components)

    @property
    def is_full(self) -> bool:
        return self.credit == 1 and not self.doubts


def mark_sentence(
    typed: str, judge: Judge, rubric: Sequence[Component], naming: Naming, truth: Truth
) -> Marked:
    """`rubric` holds the components as they are before anything is known."""
    if (words := tagged(typed, naming)) is None:
        return Marked(tuple(rubric), ("It is too long, or has too many numbers, to be marked unseen.",))
    answer = Answer(words, naming, truth)
    if is_word_list(answer.words):
        return Marked(tuple(rubric), ("It reads as a list of words.",))
    judgements = judge(answer)
    components = tuple(
        replace(blank, state=judgements[blank.name].state, evidence=_spans(judgements[blank.name].words))
        for blank in rubric
    )
    doubts = doubts_about(answer, judgements, is_full=credit_for(components) == 1)
    reasons = [f"{doubt.why}: {_quoted(typed, doubt.words)}." for doubt in doubts]
    if credit_for(_taken_as(components, "earned")) != credit_for(components):
        unsure = (component.title for component in components if component.state == "unsure")
        reasons.insert(0, f"Not sure of: {'; '.join(unsure)}.")
    return Marked(components if reasons else _taken_as(components, "missing"), tuple(dict.fromkeys(reasons)))


def _taken_as(components: Sequence[Component], state: State) -> tuple[Component, ...]:
    """The components, with each unsure one put in the given state."""
    return tuple(replace(c, state=state, evidence=()) if c.state == "unsure" else c for c in components)


def _spans(words: Sequence[Word]) -> tuple[tuple[int, int], ...]:
    """Words that are near each other make one span, with whatever is between them."""
    spans: list[tuple[int, int]] = []
    last = None
    for word in sorted(set(words), key=lambda word: word.index):
        if last and word.clause == last.clause and word.index - last.index <= 3:
            spans[-1] = spans[-1][0], word.end
        else:
            spans.append((word.start, word.end))
        last = word
    return tuple(spans)


def _quoted(typed: str, words: Sequence[Word]) -> str:
    return ", ".join(f"“{typed[start:end][:60]}”" for start, end in _spans(words)[:5])
