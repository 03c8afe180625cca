"""Marking one student's answers to one problem."""

from collections.abc import Sequence

from grader.answers.marks import Mark
from grader.answers.parsing.commas import uses_decimal_commas
from grader.answers.readings import Chosen, NotMeaningful, Reading
from grader.marking.follow_through import OwnAnswer
from grader.marking.judging import Judging
from grader.marking.reading import read_answer
from grader.marking.slip_search import DataAsEntered
from grader.marking.verdicts import AS_ENTERED
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.problems.wording.compose import compose
from grader.problems.wording.statement import Statement
from grader.solver.columns import Points
from grader.solver.exact import Number, plain, setting
from grader.solver.walk import Walk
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
        elif mark.verdict == "wrong" and isinstance(reading, Chosen):
            mark = _followed_conclusion(variant, part, spec, reading, judging.own_answers) or mark
        marks.append(mark)
    return marks


def _followed_conclusion(
    variant: Variant, part: Part, spec: PartSpec, reading: Chosen, own_answers: Sequence[OwnAnswer]
) -> Mark | None:
    """The mark for a test's conclusion that is right for the student's own wrong r or p-value."""
    ask = ASKS[part.ask]
    if not (ask.tests and ask.choice):
        return None
    slips = {own.name: own for own in own_answers if own.name in ask.choice.needs and own.can_be_followed}
    values = {name: own.finding.value for name, own in slips.items()}
    believed = variant.routes.key("exact").fork({**part.facts, **values})
    if not slips or not _is_right_on(believed, variant.numbers.points, part, spec, reading):
        return None
    is_explained = all(own.finding.explained for own in slips.values())
    credit = spec.credit.follow_through if is_explained else spec.credit.unexplained_follow_through
    used = " and ".join(f"{own.quantity.words} ({plain(own.finding.value)})" for own in slips.values())
    return Mark("follow-through", setting(credit), f"This is the right conclusion from your {used}.")


def _is_judged_rightly(part: Part, spec: PartSpec, reading: Reading, data: DataAsEntered) -> bool:
    """Whether a choice or a refusal is the right one for the data as it was entered."""
    ask, exact = ASKS[part.ask], data.routes.key("exact")
    if not exact.values("r"):
        return False
    if ask.predicts and isinstance(reading, NotMeaningful):
        return data.ruling(part, spec).refusal is not None
    return isinstance(reading, Chosen) and _is_right_on(
        exact.fork(part.facts), data.points, part, spec, reading
    )


def _is_right_on(walk: Walk, points: Points, part: Part, spec: PartSpec, reading: Chosen) -> bool:
    """Whether the chosen option would be right if these were the numbers."""
    choice = ASKS[part.ask].choice
    if not choice or choice.is_by_eye:
        return False
    try:
        right = choice.decide(Evidence(walk, points, Number(spec.alpha)))
    except Unclear as unclear:
        right = unclear.leaning
    except Unfair:
        return False
    return part.options[reading.index].key == right
