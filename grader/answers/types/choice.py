"""An answer that is one of several options."""

from collections.abc import Sequence
from string import ascii_uppercase

from grader.answers.expected import Expected
from grader.answers.fields import Fields, Wording
from grader.answers.marks import FULL, Finding, Mark
from grader.answers.parsing.reader import read_choice
from grader.answers.parsing.tidying import tidy
from grader.answers.readings import Chosen, Reading, Vocabulary
from grader.answers.types.base import AnswerType
from grader.solver.exact import ZERO


class ChoiceAnswer(AnswerType):
    name = "choice"
    has_few_answers = True

    def read(self, typed: str, words: Vocabulary) -> Reading:
        # A lone dash could be a minus sign, for "negative".
        return self._read(typed, words) if tidy(typed) == "-" else super().read(typed, words)

    def _read(self, typed: str, words: Vocabulary) -> Reading:
        return read_choice(typed, words.options, words.short_forms)

    def _mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        assert isinstance(reading, Chosen)
        right = ascii_uppercase[expected.correct]
        if reading.index == expected.correct:
            return Mark("correct", FULL, f"Correct: the answer is {right}.")
        option = expected.options[reading.index]
        return Mark("wrong", ZERO, option.why or f"The answer is {right}.", option.mistake)

    def key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return ascii_uppercase[expected.correct]

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return f"{ascii_uppercase[expected.correct]}. {wording.options[expected.correct]}"

    def fields(self, wording: Wording) -> Fields:
        return Fields(options=wording.options)


CHOICE = ChoiceAnswer()
