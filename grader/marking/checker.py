"""Marking one student's answers to one problem."""

from collections.abc import Sequence
from dataclasses import replace

from grader.answers.marks import Mark
from grader.answers.parsing.commas import uses_decimal_commas
from grader.answers.readings import Chosen, NotMeaningful, Prose, Reading
from grader.marking.follow_through import OwnAnswer, follow_through_credit
from grader.marking.judging import Judging
from grader.marking.reading import read_answer
from grader.marking.verdicts import AS_ENTERED
from grader.marking.written import mark_written
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.problems.wording.compose import compose
from grader.problems.wording.statement import Statement
from grader.solver.columns import Points
from grader.solver.exact import Number, setting
from grader.solver.walk import Walk
from grader.topics.catalogue import ASKS, components_of
from grader.topics.model.choice import Evidence, Unclear
from grader.topics.model.specs import PartSpec
from grader.topics.model.unfair import Unfair
from grader.topics.prediction_rules import PredictionRules


def mark_problem(
    template: Template, variant: Variant, typed: Sequence[str], statement: Statement | None = None
) -> list[Mark]:
    """One mark for each part. `template` supplies the settings that apply now, and `statement` the choices' words."""
    if statement is None and any(part.options for part in variant.parts):
        statement = compose(template, variant)
    decimal_commas, readings = uses_decimal_commas(typed), []
    for position, (part, text) in enumerate(zip(variant.parts, typed, strict=True)):
        options = statement.questions[position].fields.options if statement else ()
        readings.append(read_answer(template, variant, part, text, options, decimal_commas))
    judging, marks = Judging(template, variant, readings), []
    for position, (part, text, reading) in enumerate(zip(variant.parts, typed, readings, strict=True)):
        spec, data = template.parts[part.index], judging.as_entered
        mark = part.answer.mark(text, reading, part, judging.findings(position))
        if (
            mark.verdict == "wrong"
            and data
            and _is_right_on(data.routes.key("exact"), data.points, part, spec, reading)
        ):
            mark = Mark("follow-through", setting(spec.credit.follow_through), AS_ENTERED)
        elif mark.verdict == "wrong" and isinstance(reading, Chosen):
            mark = _followed_conclusion(variant, part, spec, reading, judging.own_answers) or mark
        marks.append(replace(mark, components=components_of(spec)) if mark.verdict == "review" else mark)
    of_numbers = [mark for mark, part in zip(marks, variant.parts, strict=True) if part.targets]
    return [
        mark_written(template, variant, part, text, judging, of_numbers)
        if isinstance(reading, Prose)
        else mark
        for part, text, reading, mark in zip(variant.parts, typed, readings, marks, strict=True)
    ]


def _followed_conclusion(
    variant: Variant, part: Part, spec: PartSpec, reading: Reading, own_answers: Sequence[OwnAnswer]
) -> Mark | None:
    """The mark for a test's conclusion that is right for the student's own r or p-value."""
    ask = ASKS[part.ask]
    tested = (*ask.choice.needs, *ask.choice.follows) if ask.tests and ask.choice else ()
    slips = {
        own.name: own
        for own in own_answers
        if own.name in tested and own.can_be_followed and own.holds_beside(part.facts)
    }
    believed = variant.routes.key("exact").fork({name: own.finding.value for name, own in slips.items()})
    if not slips or not _is_right_on(believed, variant.numbers.fitted_points, part, spec, reading):
        return None
    is_explained = all(own.finding.explained for own in slips.values())
    credit = follow_through_credit(spec, is_explained)
    used = " and ".join(own.in_words for own in slips.values())
    return Mark("follow-through", credit, f"This is the right conclusion from your {used}.")


def _is_right_on(exact: Walk, points: Points, part: Part, spec: PartSpec, reading: Reading) -> bool:
    """Whether a choice or a refusal would be right if these were the numbers."""
    ask = ASKS[part.ask]
    if exact.plan.knows("r") and not exact.values("r"):
        return False
    if ask.predicts and isinstance(reading, NotMeaningful):
        return PredictionRules(spec, exact, ask.axis).ruling(part.facts["at"]).refusal is not None
    if not ask.choice or ask.choice.is_by_eye or not isinstance(reading, Chosen):
        return False
    try:
        right = ask.choice.decide(Evidence(exact.fork(part.facts), points, Number(spec.alpha)))
    except Unclear as unclear:
        right = unclear.leaning
    except Unfair:
        return False
    return part.options[reading.index].key == right
