"""An answer that is an exponential or a power model."""

from collections.abc import Sequence

from grader.answers.expected import Expected
from grader.answers.fields import Fields, NumberBox, Wording
from grader.answers.parsing.reader import read_model
from grader.answers.readings import Reading, Vocabulary
from grader.answers.types.two_numbers import TwoNumberAnswer
from grader.text.notation import Notation


class CurveAnswer(TwoNumberAnswer):
    """The forms have a place for x, for the multiplier (0) and for the second number (1)."""

    name = "model"

    def __init__(self, second: str, letter: str, typed_form: str, printed_form: str) -> None:
        self.letter, self.typed_form, self.printed_form = letter, typed_form, printed_form
        self.component_names = ("Multiplier", second)
        self.example = "y = " + typed_form.format("a", letter, x="x")
        self.apart = f"a = {{}}; {letter} = {{}}"

    def _read_with_any_warning(self, typed: str, words: Vocabulary) -> Reading:
        return read_model(typed, words, is_power=self is POWER_MODEL)

    def written(self, numbers: Sequence[str], notation: Notation) -> str:
        return f"{notation.y} = {self.typed_form.format(*numbers, x=notation.x)}"

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return wording.notation.without_logs.lettered(rf"$\hat{{y}} = {self.printed_form.format(*numbers)}$")

    def fields(self, wording: Wording) -> Fields:
        return Fields((NumberBox(0, "$a =$"), NumberBox(1, f"${self.letter} =$")))


EXPONENTIAL_MODEL = CurveAnswer("Growth factor", "b", "{0}({1})^{x}", "{0}({1})^x")
POWER_MODEL = CurveAnswer("Power", "n", "{0}{x}^{1}", "{0}x^{{{1}}}")
