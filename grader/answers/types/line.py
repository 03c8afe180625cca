"""An answer that is the equation of a line."""

import re
from collections.abc import Sequence

from grader.answers.expected import Expected
from grader.answers.fields import Fields, NumberBox, Wording
from grader.answers.marks import Finding, Mark
from grader.answers.parsing.reader import read_line
from grader.answers.readings import Reading, Vocabulary
from grader.answers.types.two_numbers import TwoNumberAnswer
from grader.text.notation import Notation
from grader.text.plain_text import plain_text

_LABELLED_A = re.compile(r"\ba\s*=")


class LineAnswer(TwoNumberAnswer):
    name = "line"
    room_to_work = 3
    component_names = ("Slope", "Intercept")
    apart = "slope = {}; intercept = {}"

    def example_for(self, fields: Fields) -> str:
        """It starts as the printed equation does, such as "log y = …"."""
        return plain_text(fields.frame[0]).replace("\u0302", "") + " …"

    def _read_with_any_warning(self, typed: str, words: Vocabulary) -> Reading:
        return read_line(typed, words)

    def _mark(self, typed: str, reading: Reading, expected: Expected, findings: Sequence[Finding]) -> Mark:
        mark = super()._mark(typed, reading, expected, findings)
        if mark.mistake == "swapped-coefficients" and _LABELLED_A.search(typed):
            return Mark("review", feedback="Calculators differ on whether a or b is the slope.")
        return mark

    def written(self, numbers: Sequence[str], notation: Notation) -> str:
        return notation.typed_equation(*numbers)

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return f"${wording.notation.equation(*numbers)}$"

    def fields(self, wording: Wording) -> Fields:
        notation = wording.notation
        left, x = f"${notation.left_side} =$", notation.x_term
        if notation.slope_first:
            return Fields((NumberBox(0, left), NumberBox(1, f"${x} +$")))
        return Fields((NumberBox(1, left), NumberBox(0, "$+$", f"${x}$")))


LINE = LineAnswer()
