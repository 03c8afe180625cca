"""An answer that is an interval."""

from collections.abc import Sequence

from grader.answers.fields import Fields, NumberBox, Wording
from grader.answers.parsing.reader import read_interval
from grader.answers.readings import Reading, Vocabulary
from grader.answers.types.two_numbers import TwoNumberAnswer
from grader.text.notation import Notation


class IntervalAnswer(TwoNumberAnswer):
    name = "interval"
    example = "(lower, upper)"
    room_to_work = 10
    may_hold_less_than = True
    component_names = ("Lower end", "Upper end")
    apart = "({}; {})"

    def _read_with_any_warning(self, typed: str, words: Vocabulary) -> Reading:
        return read_interval(typed, words)

    def written(self, numbers: Sequence[str], notation: Notation) -> str:
        return "({}, {})".format(*numbers)

    def fields(self, wording: Wording) -> Fields:
        return Fields((NumberBox(0, "from"), NumberBox(1, "to")), wording.unit)


INTERVAL = IntervalAnswer()
