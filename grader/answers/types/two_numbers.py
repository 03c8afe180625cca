"""What an equation and an interval share: two numbers, each worth half."""

import re
from collections.abc import Sequence

from grader.answers.expected import Expected
from grader.answers.marks import Finding, Mark, Verdict
from grader.answers.readings import Doubtful, NotMeaningful, Reading, Vocabulary
from grader.answers.types.number import NumberAnswer
from grader.solver.exact import HALF
from grader.text.notation import Notation

_PLAIN_NUMBER = re.compile(r"-?[\d.]+")


class TwoNumberAnswer(NumberAnswer):
    component_names: tuple[str, str]
    apart: str  # a way to type the two in which an empty box or a decimal comma cannot be misread

    def _read(self, typed: str, words: Vocabulary) -> Reading:
        reading = self._read_with_any_warning(typed, words)
        if isinstance(reading, NotMeaningful):
            return Doubtful("Your answer has a warning in it, and it is not clear what it stands by.")
        return reading

    def _mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        first, second = findings
        if first.why == second.why:
            why = first.why
        else:
            named = zip(self.component_names, findings, strict=True)
            why = " ".join(f"{name}: {finding.why}" for name, finding in named)
        credit = (first.credit + second.credit) * HALF
        return Mark(_verdict(findings), credit, why, first.mistake or second.mistake, (first, second))

    def from_fields(self, numbers: Sequence[str], marked: Sequence[str], notation: Notation) -> str:
        if not any(numbers):
            return ""
        if all(map(_PLAIN_NUMBER.fullmatch, numbers)):
            return self.written(numbers, notation)
        return self.apart.format(*(text or "?" for text in numbers))


def _verdict(findings: Sequence[Finding]) -> Verdict:
    verdicts = {finding.verdict for finding in findings}
    if len(verdicts) == 1:
        return verdicts.pop()
    if "wrong" in verdicts:
        return "partial"
    return "rounding" if "rounding" in verdicts else "follow-through"
