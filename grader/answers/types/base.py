"""What every type of answer does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from grader.answers.expected import Expected
from grader.answers.fields import Fields, Wording
from grader.answers.marks import Finding, Mark
from grader.answers.parsing.giving_up import giving_up
from grader.answers.readings import Blank, Candidates, Doubtful, GaveUp, Reading, Vocabulary
from grader.text.notation import Notation


@dataclass(frozen=True)
class Echo:
    """What a student is told about how their answer is read."""

    text: str = ""
    is_clear: bool = True
    alternatives: tuple[str, ...] = ()  # ways to retype an answer that could be read in two ways


class AnswerType(ABC):
    name: str  # as the manual calls it
    example = ""  # shown in a page's empty box
    room_to_work = 0  # its share of a page's spare room; in Word, millimetres
    has_numbers = False  # so words alone mean the same on every sheet, and fresh data makes a fresh question
    has_few_answers = False  # so a mark would let a student find the right one by elimination
    is_in_words = False  # the student answers in their own words
    needs_instructor = False  # even the key goes to review
    is_drawn = False  # online, it can be dragged on the plot
    may_hold_less_than = False  # students type a < between its numbers

    def example_for(self, fields: Fields) -> str:
        return self.example

    def read(self, typed: str, words: Vocabulary) -> Reading:
        """What the typed text says. It is read without the key, so that a reading cannot favour the right answer."""
        reading = self._read(typed, words)
        return (giving_up(typed) or reading) if isinstance(reading, Doubtful) else reading

    def numbers(self, reading: Reading, expected: Expected) -> tuple[Candidates, ...]:
        """The numbers in the answer that are to be judged, one for each target."""
        return ()

    def mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        """`findings` are the verdicts on its `numbers`."""
        if isinstance(reading, Blank | GaveUp):
            return Mark("blank", feedback="No answer was given.")
        if isinstance(reading, Doubtful):
            return Mark("review", feedback=reading.why)
        if held := next((finding for finding in findings if finding.verdict == "review"), None):
            return Mark("review", feedback=held.why)
        return self._mark(typed, reading, expected, findings)

    def echo(self, reading: Reading, notation: Notation) -> Echo:
        if isinstance(reading, Doubtful):
            return Echo(reading.why, is_clear=False)
        return Echo("Read as no answer") if isinstance(reading, GaveUp) else Echo()

    def written(self, numbers: Sequence[str], notation: Notation) -> str:
        """An answer made of these numbers, as a student could type it."""
        return ", ".join(numbers)

    @abstractmethod
    def key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        """The right answer, as a student could type it."""

    @abstractmethod
    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        """The right answer as Markdown, for the end of a worked solution."""

    @abstractmethod
    def fields(self, wording: Wording) -> Fields: ...

    def from_fields(self, numbers: Sequence[str], marked: Sequence[str], notation: Notation) -> str:
        """One answer, from what is in each number's box and the labels or letters that are ticked."""
        return " and ".join(marked)

    @abstractmethod
    def _read(self, typed: str, words: Vocabulary) -> Reading: ...

    @abstractmethod
    def _mark(
        self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]
    ) -> Mark: ...
