"""What a written answer is marked on, and its model answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from grader.answers.marks import Component, State
from grader.sentences.marker import Judge
from grader.sentences.truth import Truth
from grader.topics.model.settings import Settings


@dataclass(frozen=True)
class Criterion:
    """One component of a rubric. Its sentences never give away the answer, so a student may see them at once."""

    title: str
    if_missing: str
    if_false: str
    is_spare: bool = False  # any three of those that are spare will do

    def advice(self, state: State) -> str:
        return self.if_false if state == "false" else self.if_missing


@dataclass(frozen=True)
class Rubric:
    criteria: Mapping[str, Criterion]  # by each component's name
    judge: Judge
    model_answer: str  # Jinja2, then Markdown
    about: tuple[str, ...] = ()  # the quantities that are interpreted, which a student must be able to find
    needs: tuple[str, ...] = ()  # any other quantities that a student must be able to find
    words: Callable[[Truth], Mapping[str, object]] = lambda truth: {}  # more names for the model answer
    is_by_eye: bool = False  # it is answered from a plot, so no earlier answer bears on it

    def components(self, settings: Settings) -> tuple[Component, ...]:
        """The components as they are before an answer is read."""
        return tuple(
            Component(name, criterion.title, is_spare=criterion.is_spare, advice=criterion.if_missing)
            for name, criterion in self.criteria.items()
            if name != "predicted" or settings.hedge == "required"
        )
