"""An answer that is a number, a number with a warning, or "not meaningful"."""

from collections.abc import Sequence
from dataclasses import replace

from grader.answers.expected import Expected, Obstacle
from grader.answers.fields import Wording
from grader.answers.marks import FULL, Finding, Mark, Verdict
from grader.answers.readings import Candidates, GaveUp, NotMeaningful, Reading, Vocabulary
from grader.answers.types.base import Echo
from grader.answers.types.number import NumberAnswer, echo_of
from grader.solver.exact import HALF, ZERO
from grader.solver.mistakes import Mistake
from grader.text.notation import Notation

NOT_MEANINGFUL = "not meaningful"
EXTRAPOLATION = "extrapolation"
REASONS: dict[Obstacle, str] = {
    "outside": "the value is outside the range of the data",
    "not-significant": "the correlation is not significant",
}
# The mistake of judgement where each obstacle, or none, stands in the way.
MISJUDGEMENTS: dict[Obstacle | None, str] = {
    "outside": "extrapolated",
    "not-significant": "not-significant",
    None: "refused-good-prediction",
}
MISTAKES_OF_JUDGEMENT = {
    "extrapolated": Mistake(
        "A number given when extrapolating",
        "This value is outside the range of the data, so a prediction is not meaningful.",
    ),
    "not-significant": Mistake(
        "The line used when r is not significant",
        "The correlation is not significant, so the line should not be used to predict.",
    ),
    "refused-good-prediction": Mistake(
        "“Not meaningful” for a good prediction",
        "None of the worksheet's rules stands in the way of this prediction, so it is meaningful.",
    ),
}
_WARNING = f", but this is {EXTRAPOLATION}"
_MAY_REFUSE = "It is not clear whether your answer means “not meaningful”."


class PredictionAnswer(NumberAnswer):
    name = 'number, or "not meaningful"'
    has_few_answers = True

    def _read(self, typed: str, words: Vocabulary) -> Reading:
        return self._read_with_any_warning(typed, words)

    def numbers(self, reading: Reading, expected: Expected) -> tuple[Candidates, ...]:
        if isinstance(reading, NotMeaningful) and reading.number:
            return (reading.number,)
        return super().numbers(reading, expected)

    def mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        refusing_earns = expected.refusal or expected.caution
        if isinstance(reading, GaveUp) and reading.may_refuse and refusing_earns:
            return Mark("review", feedback=_MAY_REFUSE)
        return super().mark(typed, reading, expected, findings)

    def _mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        refuses = isinstance(reading, NotMeaningful)
        if expected.refusal and refuses:
            why = f"Correct: the prediction is not meaningful, as {REASONS[expected.refusal]}."
            return Mark("correct", FULL, why)
        if expected.refusal:
            mark = _misjudged(expected.refusal)
            given = (candidates[0].value for candidates in self.numbers(reading, expected))
            wrong = (Finding(value, "wrong", ZERO, mark.feedback, mark.mistake) for value in given)
            return replace(mark, findings=tuple(wrong))
        if expected.caution:
            return _with_caution(findings, refuses)
        # Where the mean stands in for the line, a caution beside it is a true remark.
        if not refuses or (findings and expected.by_mean):
            return super()._mark(typed, reading, expected, findings)
        return _needless_refusal(expected, findings)

    def echo(self, reading: Reading, notation: Notation) -> Echo:
        if isinstance(reading, GaveUp) and reading.may_refuse:
            return Echo(_MAY_REFUSE, is_clear=False)
        if isinstance(reading, NotMeaningful) and reading.number:
            warned = [f"{figure}{_WARNING}" for figure in reading.number]
            return echo_of(warned, f"{reading.number[0]}, with a warning that it is not meaningful")
        return super().echo(reading, notation)

    def key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        if expected.refusal:
            return NOT_MEANINGFUL
        return super().key(expected, numbers, wording) + (_WARNING if expected.caution else "")

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        if expected.refusal:
            return NOT_MEANINGFUL.capitalize()
        return super().worked_key(expected, numbers, wording) + (_WARNING if expected.caution else "")


def _misjudged(obstacle: Obstacle | None) -> Mark:
    name = MISJUDGEMENTS[obstacle]
    return Mark("wrong", ZERO, MISTAKES_OF_JUDGEMENT[name].lesson, name)


def _needless_refusal(expected: Expected, findings: Sequence[Finding]) -> Mark:
    mark = _misjudged(None)
    if expected.by_mean:
        why = "As r is not significant, the worksheet's rule is to predict the mean."
    elif not findings:
        why = f"{mark.feedback} It needs a number."
    elif findings[0].verdict == "correct":
        why = f"Your number is right, but your warning is not. {mark.feedback}"
    else:
        why = f"Your warning is not right. {mark.feedback} Your number: {findings[0].why}"
    return replace(mark, feedback=why)


def _with_caution(findings: Sequence[Finding], warned: bool) -> Mark:
    """The number and the warning are worth half each."""
    if not findings:
        return Mark("partial", HALF, "It is extrapolation, as you say, but the number was asked for too.")
    (number,) = findings
    verdict: Verdict
    if warned:
        verdict = number.verdict if number.credit else "partial"
        why = f"{number.why} It is extrapolation, as you say."
        return Mark(verdict, (number.credit + 1) * HALF, why, number.mistake, (number,))
    verdict = "partial" if number.credit else "wrong"
    why = f"{number.why} You did not warn that it is extrapolation."
    return Mark(verdict, number.credit * HALF, why, number.mistake or MISJUDGEMENTS["outside"], (number,))


PREDICTION = PredictionAnswer()
