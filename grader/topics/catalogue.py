"""The list of topics, and the tables that are made from it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from grader.answers.marks import Component
from grader.solver.mistakes import Mistake, MistakeFinder, swap
from grader.solver.plan import Facts, QuantityTable
from grader.solver.walk import Walk
from grader.topics import (
    anova,
    coding,
    conditions,
    correlation,
    data_entry,
    derived,
    description,
    hypotheses,
    inference,
    interpretation,
    intervals,
    line,
    matching,
    outliers,
    own_parts,
    prediction,
    ranks,
    residuals,
    several_predictors,
    sums,
    transformations,
    unusual_points,
    x_on_y,
)
from grader.topics.model.choice import Choice
from grader.topics.model.specs import PartSpec
from grader.topics.model.topic import Topic

T = TypeVar("T")

TOPICS: tuple[Topic, ...] = (
    sums.TOPIC,
    description.TOPIC,
    correlation.TOPIC,
    ranks.TOPIC,
    matching.TOPIC,
    line.TOPIC,
    coding.TOPIC,
    derived.TOPIC,
    prediction.TOPIC,
    residuals.TOPIC,
    x_on_y.TOPIC,
    unusual_points.TOPIC,
    outliers.TOPIC,
    hypotheses.TOPIC,
    inference.TOPIC,
    intervals.TOPIC,
    conditions.TOPIC,
    anova.TOPIC,
    transformations.TOPIC,
    several_predictors.TOPIC,
    interpretation.TOPIC,
    own_parts.TOPIC,
    data_entry.TOPIC,
)


def _merged(tables: Iterable[Mapping[str, T]]) -> dict[str, T]:
    merged: dict[str, T] = {}
    for table in tables:
        assert not merged.keys() & table.keys(), f"two topics define {merged.keys() & table.keys()}"
        merged |= table
    return merged


def _mistakes() -> dict[str, Mistake]:
    mistakes = _merged(topic.mistakes for topic in TOPICS)
    for topic in TOPICS:
        for name, formulas in topic.shared_mistakes.items():
            first, *others = mistakes[name].swaps
            mistakes[name] = replace(mistakes[name], swaps=(first | swap(formulas), *others))
    return mistakes


TABLE = QuantityTable(_merged(topic.quantities for topic in TOPICS))
ASKS = _merged(topic.asks for topic in TOPICS)
MISTAKES = _mistakes()
MISTAKE_FINDER = MistakeFinder(MISTAKES)


def exact_walk(facts: Facts) -> Walk:
    """Works out any quantity from these facts, with nothing rounded."""
    return Walk(TABLE, facts, single=True)


def choice_of(spec: PartSpec) -> Choice | None:
    return ASKS[spec.ask].choice or spec.own_choice


def components_of(spec: PartSpec) -> tuple[Component, ...]:
    """The components of the part's rubric, if it has one, as they are before an answer is read."""
    rubric = ASKS[spec.ask].rubric
    return rubric.components(spec) if rubric else spec.own_components
