"""An answer with its numbers put as what they stand for, so that classmates' answers can be compared."""

from typing import NamedTuple

from grader.sentences.amounts import Fit
from grader.sentences.answer import Answer
from grader.sentences.naming import Naming
from grader.sentences.tagging import tagged
from grader.sentences.truth import Truth

# What an answer may give, by the variable in whose unit it is. The p-value comes last, since it is slow to find.
_GIVEN = (
    *((name, "Y") for name in ("slope", "intercept", "residual", "observed", "prediction")),
    *((name, "X") for name in ("at", "x_min", "x_max")),
    *((name, "") for name in ("r", "r_squared", "unexplained", "n")),
    *((name, "Y") for name in ("residual_sd", "slope_low", "slope_high")),
    ("p_value", ""),
)


class Shape(NamedTuple):
    text: str
    has_other_numbers: bool


def shape_of(typed: str, naming: Naming, truth: Truth) -> Shape:
    if (words := tagged(typed, naming)) is None:
        return Shape(typed, has_other_numbers=True)
    answer = Answer(words, naming, truth)
    levels = [
        number for name in ("alpha", "confidence") if truth.spans(name) for number in answer.exactly(name)
    ]
    pieces, end, has_others = [], 0, False
    for number in answer.words.tagged("NUMBER!ZERO|ONE"):
        if number in levels:
            continue
        names = (
            name
            for name, letter in _GIVEN
            if answer.fit(number, name, letter, number.has("SIGNED")) == Fit.RIGHT
        )
        if name := next(names, ""):
            pieces += [typed[end : number.start], f"<{'-' if number.has('SIGNED') else ''}{name}>"]
            end = number.end
        else:
            has_others = True
    text = " ".join("".join([*pieces, typed[end:]]).casefold().split())
    return Shape(text.removesuffix("."), has_others)
