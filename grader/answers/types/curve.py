"""An answer that is an exponential or a power model."""

from collections.abc import Sequence

from grader.answers.expected import Expected
from grader.answers.fields import Fields, NumberBox, Wording
from grader.answers.parsing.reader import read_model
from grader.answers.readings import Reading, Vocabulary
from grader.answers.types.two_numbers import TwoNumberAnswer
from grader.text.notation import Notation


class ExponentialAnswer(TwoNumberAnswer):
    name = "model"
    example = "y = a(b)^x"
    component_names = ("Multiplier", "Growth factor")
    apart = "a = {}; b = {}"

    def _read_with_any_warning(self, typed: str, words: Vocabulary) -> Reading:
        return read_model(typed, words, is_power=False)

    def written(self, numbers: Sequence[str], notation: Notation) -> str:
        return f"{notation.y} = {numbers[0]}({numbers[1]})^{notation.x}"

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return wording.notation.without_logs.lettered(rf"$\hat{{y}} = {numbers[0]}({numbers[1]})^x$")

    def fields(self, wording: Wording) -> Fields:
        return Fields((NumberBox(0, "$a =$"), NumberBox(1, "$b =$")))


class PowerAnswer(ExponentialAnswer):
    example = "y = ax^n"
    component_names = ("Multiplier", "Power")
    apart = "a = {}; n = {}"

    def _read_with_any_warning(self, typed: str, words: Vocabulary) -> Reading:
        return read_model(typed, words, is_power=True)

    def written(self, numbers: Sequence[str], notation: Notation) -> str:
        return f"{notation.y} = {numbers[0]}{notation.x}^{numbers[1]}"

    def worked_key(self, expected: Expected, numbers: Sequence[str], wording: Wording) -> str:
        return wording.notation.without_logs.lettered(rf"$\hat{{y}} = {numbers[0]}x^{{{numbers[1]}}}$")

    def fields(self, wording: Wording) -> Fields:
        return Fields((NumberBox(0, "$a =$"), NumberBox(1, "$n =$")))


EXPONENTIAL_MODEL, POWER_MODEL = ExponentialAnswer(), PowerAnswer()
