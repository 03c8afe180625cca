"""Marking one student's answers to one problem."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from grader.answers.kinds import read
from grader.answers.readings import (
    Blank,
    Candidates,
    Chosen,
    Doubtful,
    Figure,
    NotMeaningful,
    Numbers,
    Reading,
    Vocabulary,
)
from grader.marking.follow_through import OwnAnswer
from grader.marking.marks import FULL, Finding, Mark, Verdict
from grader.marking.numbers import NumberJudge, words_for
from grader.problems.asks import ASKS
from grader.problems.compose import compose
from grader.problems.key import REASONS
from grader.problems.plain_text import plain_text
from grader.problems.statement import Statement
from grader.problems.template import Template
from grader.problems.variant import Part, Target, Variant
from grader.solver.exact import HALF, ZERO, Number
from grader.solver.mistakes import MISTAKES
from grader.solver.plan import depth

_SHARES = ("r", "r_squared", "p_value")  # never measured in percent, whatever the variables are
_PLACES = ("at", "observed", "confidence")  # an answer holds for another part only where these agree
_BELOW_THE_LAST_PLACE = re.compile(r"(p(-?value)? ?)?(<|less than) ?0?[.,]000*1", re.IGNORECASE)
_OBSTACLE_MISTAKES = {"outside": "extrapolated", "not-significant": "not-significant"}


def read_answer(template: Template, part: Part, typed: str, options: Sequence[str] = ()) -> Reading:
    """How an answer is understood. The key plays no part in it."""
    x, y = template.x, template.y
    notation = template.parts[part.index].notation
    words = Vocabulary(x.name or "x", y.name or "y", x.unit, y.unit, notation, part.facts.get("at"))
    if part.ask == "p-value" and _BELOW_THE_LAST_PLACE.fullmatch(typed.strip()):
        typed = "0"
    return read(part.kind, typed, words, [plain_text(option) for option in options])


def mark_problem(
    template: Template, variant: Variant, typed: Sequence[str], statement: Statement | None = None
) -> list[Mark]:
    """One mark for each part. `template` supplies the settings that apply now, and `statement` the choices' words."""
    if statement is None and any(part.options for part in variant.parts):
        statement = compose(template, variant)
    readings = [
        read_answer(template, part, text, statement.questions[position].options if statement else ())
        for position, (part, text) in enumerate(zip(variant.parts, typed, strict=True))
    ]
    readings = [_without_aside(*pair) for pair in zip(variant.parts, readings, strict=True)]
    findings = _judge_numbers(template, variant, readings)
    return [_mark(*entry) for entry in zip(variant.parts, typed, readings, findings, strict=True)]


def _without_aside(part: Part, reading: Reading) -> Reading:
    """A caution beside a number is a true remark, not a refusal, on r or where the mean stands in for the line."""
    if not isinstance(reading, NotMeaningful) or part.caution or part.refusal:
        return reading
    if part.kind != "number" and not ASKS[part.ask].predicts:
        return Doubtful("Your answer has a warning in it, and it is not clear what it stands by.")
    predicts_by_line = ASKS[part.ask].predicts and not part.targets[0].quantity.startswith("mean_")
    return Numbers((reading.number,)) if reading.number and not predicts_by_line else reading


def _entries(part: Part, reading: Reading) -> tuple[Candidates, ...]:
    if isinstance(reading, Numbers):
        return reading.entries
    return (reading.number,) if isinstance(reading, NotMeaningful) and reading.number and part.caution else ()


def _judge_numbers(template: Template, variant: Variant, readings: Sequence[Reading]) -> list[list[Finding]]:
    """Inputs are judged before what follows from them, in whatever order they were asked."""
    queue = [
        (depth(target.quantity), len(part.targets), position, slot, candidates)
        for position, (part, reading) in enumerate(zip(variant.parts, readings, strict=True))
        for slot, (target, candidates) in enumerate(zip(part.targets, _entries(part, reading), strict=False))
    ]
    findings: list[dict[int, Finding]] = [{} for _ in variant.parts]
    earlier: list[OwnAnswer] = []
    for _, _, position, slot, candidates in sorted(queue):
        part = variant.parts[position]
        target = part.targets[slot]
        figure = _nearest(candidates, target, template)
        finding = NumberJudge(
            figure, target, part.facts, template.parts[part.index], variant, earlier
        ).finding()
        findings[position][slot] = finding
        facts = {name: value for name, value in part.facts.items() if name in _PLACES}
        facts = {} if target.quantity.startswith("mean_") else facts
        earlier.append(OwnAnswer(target.quantity, facts, target.precision, finding))
    return [[found[slot] for slot in sorted(found)] for found in findings]


def _nearest(candidates: Candidates, target: Target, template: Template) -> Figure:
    if candidates[0].percent and target.quantity not in _SHARES and _uses_percent(template):
        candidates = tuple(
            Figure(c.value * 100, None if c.places is None else c.places - 2) for c in candidates
        )
    return min(candidates, key=lambda figure: abs(figure.value - target.exact))


def _uses_percent(template: Template) -> bool:
    words = f"{template.x.name} {template.x.unit} {template.y.name} {template.y.unit}".lower()
    return "%" in words or "percent" in words or "per cent" in words


def _mark(part: Part, typed: str, reading: Reading, findings: list[Finding]) -> Mark:
    if isinstance(reading, Blank):
        return Mark("blank", feedback="No answer was given.")
    if isinstance(reading, Doubtful):
        return Mark("review", feedback=reading.why)
    if isinstance(reading, Chosen):
        return _chosen(part, reading.index)
    refuses = isinstance(reading, NotMeaningful)
    if part.refusal and refuses:
        return Mark(
            "correct", FULL, f"Correct: the prediction is not meaningful, as {REASONS[part.refusal]}."
        )
    if part.refusal:
        mark = _named(_OBSTACLE_MISTAKES[part.refusal])
        numbers = (candidates[0].value for candidates in _entries(part, reading))
        return replace(
            mark, findings=tuple(Finding(n, "wrong", ZERO, mark.feedback, mark.mistake) for n in numbers)
        )
    if part.caution:
        return _with_caution(findings, refuses)
    if refuses and ASKS[part.ask].predicts:
        mark = _named("refused-good-prediction")
        is_mean = part.targets[0].quantity.startswith("mean_")
        return (
            replace(mark, feedback="As r is not significant, the worksheet's rule is to predict the mean.")
            if is_mean
            else mark
        )
    if refuses:
        return Mark("wrong", feedback="Only a prediction can be “not meaningful”: this part needs a number.")
    if len(findings) > 1:
        mark = _averaged(part, findings)
        if mark.mistake == "swapped-coefficients" and re.search(r"\ba\s*=", typed):
            return Mark("review", feedback="Calculators differ on whether a or b is the slope.")
        return mark
    only = findings[0]
    if only.verdict == "wrong" and _may_be_percent(only.value, part.targets[0]):
        return Mark("review", feedback="This looks like a percentage without its % sign.")
    return Mark(only.verdict, only.credit, only.why, only.mistake, (only,))


def _chosen(part: Part, index: int) -> Mark:
    if index == part.correct:
        return Mark("correct", FULL, f"Correct: the answer is {ascii_uppercase[index]}.")
    option = part.options[index]
    return Mark(
        "wrong", ZERO, option.why or f"The answer is {ascii_uppercase[part.correct]}.", option.mistake
    )


def _may_be_percent(value: Number, target: Target) -> bool:
    return target.quantity == "r_squared" and value > 1 and abs(value - 100 * target.exact) < 1


def _named(mistake: str) -> Mark:
    return Mark("wrong", ZERO, MISTAKES[mistake].lesson, mistake)


def _with_caution(findings: list[Finding], warned: bool) -> Mark:
    """The number and the warning are worth half each."""
    if not findings:
        return Mark("partial", HALF, "It is extrapolation, as you say, but the number was asked for too.")
    number = findings[0]
    verdict: Verdict
    if warned:
        verdict = number.verdict if number.credit else "partial"
        why = f"{number.why[:-1]}; and it is extrapolation, as you say."
        return Mark(verdict, (number.credit + 1) * HALF, why, number.mistake, (number,))
    verdict = "partial" if number.credit else "wrong"
    why = f"{number.why[:-1]}; but you did not warn that it is extrapolation."
    return Mark(verdict, number.credit * HALF, why, number.mistake or "extrapolated", (number,))


def _averaged(part: Part, findings: list[Finding]) -> Mark:
    verdicts = {finding.verdict for finding in findings}
    verdict: Verdict
    if "wrong" in verdicts:
        verdict = "wrong" if len(verdicts) == 1 else "partial"
    else:
        verdict = (
            "rounding"
            if "rounding" in verdicts
            else "follow-through"
            if len(verdicts) > 1
            else verdicts.pop()
        )
    if len({finding.why for finding in findings}) == 1:
        why = findings[0].why
    else:
        named = zip(part.targets, findings, strict=True)
        why = "; ".join(f"{words_for(t.quantity)}: {f.why[0].lower()}{f.why[1:-1]}" for t, f in named)
        why = f"{why[0].upper()}{why[1:]}."
    credit = sum((finding.credit for finding in findings), ZERO) / len(findings)
    mistake = next((finding.mistake for finding in findings if finding.mistake), "")
    return Mark(verdict, credit, why, mistake, tuple(findings))
