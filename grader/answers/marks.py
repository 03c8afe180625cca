"""The result of marking, for any output to present."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.solver.exact import ZERO, Number

Verdict = Literal["blank", "review", "correct", "follow-through", "wrong", "rounding", "partial"]
State = Literal["earned", "missing", "false", "unsure"]
FULL = Number(1)
MOST_QUOTED = 3  # pieces of one component's evidence
SPARE_NEEDED = 3  # of the components that a rubric offers a choice of


@dataclass(frozen=True, slots=True)
class Finding:
    """The mark for one number."""

    value: Number
    verdict: Verdict
    credit: Number
    why: str
    mistake: str = ""
    explained: bool = True  # false where later answers that follow from it earn the unexplained credit
    sources: tuple[tuple[str, Number], ...] = ()  # the student's own answers that it was worked from


@dataclass(frozen=True, slots=True)
class Component:
    """One item of a written answer's rubric."""

    name: str
    title: str  # what it asks for, without giving away the answer
    weight: Number = FULL
    is_spare: bool = False  # any three of those that are spare will do
    state: State = "unsure"
    evidence: tuple[tuple[int, int], ...] = ()  # where its words start and end, in what was typed
    advice: str = ""  # for a student who did not earn it

    def quoted(self, typed: str) -> str:
        """The student's words that are evidence for this component, in quotation marks; or nothing."""
        words = " … ".join(typed[start:end] for start, end in self.evidence[:MOST_QUOTED])
        return f"“{words}”" if words else ""


def credit_for(components: Iterable[Component]) -> Number:
    """The share of the points. Something false rules out full credit, even where there are components to spare."""
    listed = list(components)
    needed = [component for component in listed if not component.is_spare]
    spare = [component.state for component in listed if component.is_spare]
    earned = sum((component.weight for component in needed if component.state == "earned"), ZERO)
    earned += min(spare.count("earned"), SPARE_NEEDED - ("false" in spare))
    total = sum((component.weight for component in needed), ZERO) + min(len(spare), SPARE_NEEDED)
    return earned / total if total else ZERO


@dataclass(frozen=True, slots=True)
class Mark:
    verdict: Verdict
    credit: Number = ZERO  # from 0 to 1
    feedback: str = ""
    mistake: str = ""
    findings: tuple[Finding, ...] = ()  # one for each number read
    by_instructor: bool = False
    by_author: bool = False  # the mistake is one that the problem's author named
    components: tuple[Component, ...] = ()  # of a written answer
    model_answer: str = ""  # for a written answer, from the student's own numbers
    likeness: str = ""  # equal for written answers that differ only in each student's numbers


def rubric_mark(typed: str, components: tuple[Component, ...]) -> Mark:
    """Its feedback gives the words that earned each component, and what to do about any that was lost."""
    credit, sentences = credit_for(components), []
    for component in components:
        if component.state == "earned":
            sentences.append(f"{component.title}: {component.quoted(typed) or 'yes'}.")
        elif component in lost(components):
            sentences.append(
                f"{component.title}: {'not right' if component.state == 'false' else 'missing'}."
            )
            sentences += filter(None, [component.advice])
    return Mark(verdict_for(credit), credit, " ".join(sentences), components=components)


def verdict_for(credit: Number) -> Verdict:
    return "correct" if credit == 1 else "partial" if credit else "wrong"


def lost(components: Sequence[Component]) -> list[Component]:
    """The components that cost points. A spare one that was left out costs none if enough others were earned."""
    has_enough = sum(c.is_spare and c.state == "earned" for c in components) >= SPARE_NEEDED
    return [
        c
        for c in components
        if c.state == "false" or (c.state == "missing" and not (c.is_spare and has_enough))
    ]


def with_evidence(typed: str, components: Sequence[Component]) -> list[tuple[str, list[int]]]:
    """What was typed, in pieces, each with the numbers of any components that rest on it, counting from 1."""
    spans = sorted((*span, number) for number, c in enumerate(components, start=1) for span in c.evidence)
    joined: list[tuple[int, int, set[int]]] = []
    for start, end, number in spans:
        if joined and start < joined[-1][1]:
            first, last, numbers = joined.pop()
            joined.append((first, max(last, end), {*numbers, number}))
        else:
            joined.append((start, end, {number}))
    pieces, done = [], 0
    for start, end, numbers in joined:
        pieces += [(typed[done:start], []), (typed[start:end], sorted(numbers))]
        done = end
    return [*pieces, (typed[done:], [])]
