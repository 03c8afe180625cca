"""Marking a written interpretation, beside the student's own earlier answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.answers.marks import Mark, Verdict, rubric_mark
from grader.digests import digest
from grader.marking.follow_through import OwnAnswer
from grader.marking.judging import Judging
from grader.problems.drawing.variables import draw_words
from grader.problems.schema.template import Template
from grader.problems.truth import believed_truth, truth_of
from grader.problems.variant import Part, Variant
from grader.sentences.marker import mark_sentence
from grader.sentences.naming import Described, Naming, naming_for
from grader.sentences.shapes import shape_of
from grader.solver.exact import setting
from grader.solver.walk import Walk
from grader.topics.catalogue import ASKS

_NUMBER = re.compile(r"\d[\d.,]*")


def mark_written(
    template: Template, variant: Variant, part: Part, typed: str, judging: Judging, others: Sequence[Mark]
) -> Mark:
    """`others` are the marks of the problem's numbers."""
    spec, rubric = template.parts[part.index], ASKS[part.ask].rubric
    assert rubric is not None
    naming, blank = naming_of(template, variant), rubric.components(spec)
    own = [answer for answer in judging.own_answers if answer.holds_beside(part.facts)]
    correct = {answer.name: answer.finding.value for answer in own if answer.is_correct}
    as_it_is = mark_sentence(typed, rubric.judge, blank, naming, truth_of(template, variant, part, correct))
    marked = [as_it_is]
    if not (as_it_is.is_full or rubric.is_by_eye):
        truths = (believed_truth(template, variant, part, walk) for walk in _beliefs(variant, own, judging))
        marked += [mark_sentence(typed, rubric.judge, blank, naming, truth) for truth in truths]
    # An answer that might be right for the student's own numbers is not marked down for the true ones.
    best = max(marked, key=lambda found: (found.is_full, bool(found.doubts), found.credit))
    components = tuple(replace(c, advice=rubric.criteria[c.name].advice(c.state)) for c in best.components)
    doubts = best.doubts
    if any(c.state == "false" for c in components) and any(mark.verdict == "review" for mark in others):
        doubts += ("It may follow from an earlier answer that awaits review.",)
    if doubts:
        return Mark("review", feedback=" ".join(doubts), components=components)
    mark = rubric_mark(typed, components)
    if best.credit <= as_it_is.credit:
        return mark
    credit = as_it_is.credit + (best.credit - as_it_is.credit) * setting(spec.credit.follow_through)
    verdict: Verdict = "follow-through" if best.is_full else "partial"
    return replace(
        mark,
        verdict=verdict,
        credit=credit,
        feedback=f"This follows from your earlier answers. {mark.feedback}",
    )


def naming_of(template: Template, variant: Variant) -> Naming:
    x, y = (Described(axis.name, axis.unit, axis.also) for axis in (template.x, template.y))
    return naming_for(x, y, f"{template.text} {draw_words(template, variant.seed)}")


def _beliefs(variant: Variant, own: Sequence[OwnAnswer], judging: Judging) -> Iterator[Walk]:
    slips = {
        answer.name: answer.finding.value
        for answer in own
        if not answer.is_correct
        and answer.finding.value
        and answer.quantity.is_possible(answer.finding.value)
    }
    if slips:
        yield variant.routes.key("exact").fork(slips)
    if judging.as_entered:
        yield judging.as_entered.routes.key("exact")


def likeness_of(template: Template, variant: Variant, part: Part, typed: str, key: str) -> str:
    """A digest that two answers share if they, and their keys, differ only in each student's own numbers."""
    shape = shape_of(typed, naming_of(template, variant), truth_of(template, variant, part))
    # A number that is not known could be right for one student and wrong for another.
    own = (variant.numbers.identity, part.facts, variant.numbers.variables) if shape.has_other_numbers else ()
    return digest(shape.text, _NUMBER.sub("#", key), own)
