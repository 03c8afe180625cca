"""An answer that is one number."""

from collections.abc import Sequence
from itertools import product

from grader.answers.expected import Expected
from grader.answers.fields import Fields, NumberBox, Wording
from grader.answers.marks import Finding, Mark
from grader.answers.parsing.reader import read_number
from grader.answers.readings import Candidates, NotMeaningful, Numbers, Reading, Vocabulary
from grader.answers.types.base import AnswerType, Echo
from grader.text.notation import Notation
from grader.text.wording import escape


class NumberAnswer(AnswerType):
    name = "number"
    room_to_work = 7
    has_numbers = True

    def _read(self, typed: str, words: Vocabulary) -> Reading:
        reading = self._read_with_any_warning(typed, words)
        # "0.29, not significant" is a number and a true remark.
        if isinstance(reading, NotMeaningful) and reading.number:
            return Numbers((reading.number,))
        return reading

    def _read_with_any_warning(self, typed: str, words: Vocabulary) -> Reading:
        return read_number(typed, words)

    def numbers(self, reading: Reading, expected: Expected) -> tuple[Candidates, ...]:
        return reading.entries if isinstance(reading, Numbers) else ()

    def _mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        if not findings:
            return Mark(
                "wrong", feedback="Only a prediction can be “not meaningful”: this part needs a number."
            )
        (only,) = findings
        return Mark(only.verdict, only.credit, only.why, only.mistake, (only,))

    def echo(self, reading: Reading, notation: Notation) -> Echo:
        if isinstance(reading, NotMeaningful):
            return Echo("Read as “not meaningful”")
        if isinstance(reading, Numbers):
            forms = [self.written(list(map(str, figures)), notation) for figures in product(*reading.entries)]
            return echo_of(forms, forms[0])
        return super().echo(reading, notation)

    def key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return self.written(numbers, wording.notation)

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        gap = "" if wording.unit in ("", escape("%")) else " "
        return f"${self.written(numbers, wording.notation)}${gap}{wording.unit}"

    def fields(self, wording: Wording) -> Fields:
        return Fields(
            (NumberBox(0, f"${wording.symbol} =$" if wording.symbol else ""),), wording.unit, wording.ticks
        )

    def from_fields(self, numbers: Sequence[str], marked: Sequence[str], notation: Notation) -> str:
        return ", ".join(filter(None, [*numbers, *marked]))


def echo_of(forms: Sequence[str], only: str) -> Echo:
    """Says how the answer was read, or asks which of several forms was meant."""
    return Echo(f"Read as {only}") if len(forms) == 1 else Echo("Which do you mean?", False, tuple(forms))


NUMBER = NumberAnswer()
