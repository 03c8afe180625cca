"""Marking one student's answers to one problem."""

from collections.abc import Sequence

from grader.answers.marks import Mark
from grader.answers.parsing.commas import uses_decimal_commas
from grader.answers.readings import Chosen, NotMeaningful, Reading
from grader.marking.judging import Judging
from grader.marking.reading import read_answer
from grader.marking.slip_search import DataAsEntered
from grader.marking.verdicts import AS_ENTERED
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.problems.wording.compose import compose
from grader.problems.wording.statement import Statement
from grader.solver.exact import Number, setting
from grader.topics.catalogue import ASKS
from grader.topics.model.choice import Evidence, Unclear
from grader.topics.model.specs import PartSpec
from grader.topics.model.unfair import Unfair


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
        if mark.verdict == "wrong" and data and _is_judged_rightly(part, spec, reading, data):
            mark = Mark("follow-through", setting(spec.credit.follow_through), AS_ENTERED)
        marks.append(mark)
    return marks


def _is_judged_rightly(part: Part, spec: PartSpec, reading: Reading, data: DataAsEntered) -> bool:
    """Whether a choice or a refusal is the right one for the data as it was entered."""
    ask, exact = ASKS[part.ask], data.routes.key("exact")
    if not exact.values("r"):
        return False
    if ask.predicts and isinstance(reading, NotMeaningful):
        return data.ruling(part, spec).refusal is not None
    if not ask.choice or ask.choice.is_by_eye or not isinstance(reading, Chosen):
        return False
    try:
        right = ask.choice.decide(Evidence(exact.fork(part.facts), data.points, Number(spec.alpha)))
    except Unclear as unclear:
        right = unclear.leaning
    except Unfair:
        return False
    return part.options[reading.index].key == right
