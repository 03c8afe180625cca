"""An answer in the student's own words, which the instructor marks."""

from collections.abc import Sequence

from grader.answers.expected import Expected
from grader.answers.fields import Fields, Wording
from grader.answers.marks import Finding, Mark
from grader.answers.readings import Blank, Doubtful, GaveUp, Reading, Vocabulary
from grader.answers.types.base import AnswerType, Echo
from grader.text.notation import Notation
from grader.text.plain_text import plain_text

_BY_INSTRUCTOR = "Written answers are marked by the instructor."


class TextAnswer(AnswerType):
    name = "text"
    is_in_words = True
    needs_instructor = True

    def _read(self, typed: str, words: Vocabulary) -> Reading:
        return Doubtful(_BY_INSTRUCTOR) if typed.strip() else Blank()

    def mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        if isinstance(reading, GaveUp) and reading.may_refuse:  # which the question may well invite
            return self._mark(typed, reading, expected, findings)
        return super().mark(typed, reading, expected, findings)

    def _mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        return Mark("review", feedback=_BY_INSTRUCTOR)

    def echo(self, reading: Reading, notation: Notation) -> Echo:
        return Echo()

    def key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return plain_text(wording.model_answer)

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return wording.model_answer

    def fields(self, wording: Wording) -> Fields:
        return Fields(text_area=True)


TEXT = TextAnswer()
