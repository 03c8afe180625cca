"""An answer that is a line drawn by eye, given by its heights at two values of x."""

from collections.abc import Sequence

from grader.answers.expected import Expected
from grader.answers.fields import Fields, NumberBox, Wording
from grader.answers.parsing.reader import read_heights
from grader.answers.readings import Numbers, Reading, Vocabulary
from grader.answers.types.base import Echo
from grader.answers.types.two_numbers import TwoNumberAnswer
from grader.solver.exact import plain
from grader.text.notation import Notation


class DrawnLineAnswer(TwoNumberAnswer):
    name = "two points"
    example = "(x, y), (x, y)"
    room_to_work = 0
    is_drawn = True
    component_names = ("Left point", "Right point")
    apart = "{}; {}"

    def _read_with_any_warning(self, typed: str, words: Vocabulary) -> Reading:
        return read_heights(typed, words)

    def written(self, numbers: Sequence[str], notation: Notation) -> str:
        return self.apart.format(*numbers)

    def echo(self, reading: Reading, notation: Notation) -> Echo:
        if not isinstance(reading, Numbers):
            return super().echo(reading, notation)
        left, right = (plain(candidates[0].value, 5) for candidates in reading.entries)
        return Echo(f"Read as a line of height {left} on the left and {right} on the right")

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return " and ".join(f"$({x}, {y})$" for x, y in zip(wording.guides, numbers, strict=True))

    def fields(self, wording: Wording) -> Fields:
        left, right = (x.replace("-", "−") for x in wording.guides)
        return Fields((NumberBox(0, f"({left},"), NumberBox(1, f"), ({right},", ")")))


DRAWN_LINE = DrawnLineAnswer()
