"""An interpretation in the student's own words, which is marked by its ask's rubric."""

from grader.answers.parsing.giving_up import giving_up
from grader.answers.readings import Blank, Prose, Reading, Vocabulary
from grader.answers.types.text import TextAnswer


class WrittenAnswer(TextAnswer):
    name = "sentence"
    needs_instructor = False

    def _read(self, typed: str, words: Vocabulary) -> Reading:
        if not typed.strip():
            return Blank()
        return giving_up(typed) or Prose()


class WrittenVerdict(WrittenAnswer):
    """A written answer that turns on a yes or a no."""

    has_few_answers = True


WRITTEN, WRITTEN_VERDICT = WrittenAnswer(), WrittenVerdict()
