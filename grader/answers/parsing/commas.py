"""Whether the comma in a number such as 14,020 may be a decimal comma. It must never mend a thousandfold error."""

import re
from collections.abc import Iterable

from grader.answers.readings import Vocabulary
from grader.solver.exact import Number

_EITHER = re.compile(r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?!\d|[.,]\d)")
_AFTER_CURRENCY = re.compile(r"(?<=[$£])(-?[1-9]\d{0,2}),(?=\d{3}(?!\d))")  # dollars and pounds take a point
_DECIMAL = re.compile(r"(?<![\d.,(])(?:0,\d+|\d+,(?:\d{1,2}|\d{4,}))(?!\d|[.,]\d)")
COMMA_UNCLEAR = "It is not clear whether the comma in your answer is a decimal comma."


def uses_decimal_commas(answers: Iterable[str]) -> bool:
    """Whether any of a student's answers has a comma that can only be a decimal one, as in 0,24."""
    return any("," in answer and _DECIMAL.search(answer) for answer in answers)


def without_grouping_commas(text: str, words: Vocabulary) -> tuple[str, bool]:
    """The text without each comma that is taken to group thousands, and whether any of those could be decimal."""
    if "," not in text or words.precision is None:
        return text, False
    precision = words.precision
    text = _AFTER_CURRENCY.sub(r"\1", text)

    def ungrouped(number: re.Match[str]) -> str:
        # Three decimals, the last not 0, are what a question that asks for three places expects.
        whole, decimals = number.groups()
        is_as_asked = precision.places(Number(f"{whole}.{decimals}")) >= 3 and not decimals.endswith("0")
        is_money_or_scaled = words.unit.is_money or words.unit.exponent
        may_be_decimal = words.decimal_commas or (is_as_asked and not is_money_or_scaled)
        return number[0] if may_be_decimal else whole + decimals

    result = _EITHER.sub(ungrouped, text)
    return result, result != text
