"""Reads a line given as labelled coefficients, as calculators and statistics packages print it."""

import re

from grader.answers.parsing.numerals import MARK
from grader.answers.parsing.unreadable import SEVERAL_ANSWERS, UNREADABLE, Unreadable
from grader.answers.parsing.variables import VariableNames

VALUE = rf"(?:[-+][ ]?)?{MARK}(?:/{MARK})?"
_SYMBOL = r"(?:[bβ][01]|[abcmαβ])"
_LABELLED = re.compile(
    rf"""(?<![a-z])
    (?: (slope|gradient|intercept|int|constant) \)? (?:[ ]?\(?{_SYMBOL}\)?)? [ ]? (?:[=:]|is|of)?  # slope (b) is
      | ({_SYMBOL}) [ ]? (?: [=:] | is | (?=[ ]-?{MARK}) )                                         # b1 =
    ) \s? ({VALUE})
    (?! [ ]?[-+*/^(] | x | [ ]?[a-z][ ]?[-+] | [ ]x$ )  # not the start of an equation, as in b = 2x + 1
    """,
    re.VERBOSE,
)
# The general forms mx + b and a + bx.
_FORMS = (
    re.compile(rf"(?<![a-z])(?P<slope>{_SYMBOL}) ?\*? ?\(?x1?\)? ?\+ ?(?P<intercept>{_SYMBOL})(?![a-z])"),
    re.compile(rf"(?<![a-z])(?P<intercept>{_SYMBOL}) ?\+ ?(?P<slope>{_SYMBOL}) ?\*? ?\(?x1?\)?(?![a-z^\d])"),
)
_SLOPES = {"slope", "gradient", "m", "b1", "β1", "β"}
_INTERCEPTS = {"intercept", "int", "constant", "c", "b0", "β0", "α"}
_OTHER_MODEL = re.compile(r"\^|\b(?:ln|log|exp|or|(?:quad|cubic|exp|ln|pwr)reg)\b")
_NAME = r"[a-z][a-z\d_. ]{0,40}?"
# R prints the names above the values; Excel and Minitab print each beside its own.
_TABLES = (
    re.compile(rf"(?:.*\s)?\(intercept\) ({_NAME})\s({VALUE}) ({VALUE})", re.DOTALL),
    re.compile(rf"(?:[a-z: ]+\s)?\(?(?:intercept|constant)\)? {VALUE}\s({_NAME})(?: {MARK}(?= ))? {VALUE}"),
)


def without_form(shape: str) -> str:
    """Drops a general form such as y = mx + b."""
    for form in _FORMS:
        shape = re.sub(rf"(?:y1? ?[=~] ?)?{form.pattern}", ";", shape)
    return shape


def labelled_line(shape: str, names: VariableNames, notation: str) -> tuple[str, str]:
    """The equation that the labelled values make, or "" if there are none; and the rest of the shape."""
    if equation := _from_table(shape, names):
        return equation, ""
    labelled = [(word or symbol, value) for word, symbol, value in _LABELLED.findall(shape)]
    if not labelled:
        return "", without_form(shape)
    values = dict(labelled)
    if len(labelled) != 2 or len(values) != 2:
        raise Unreadable(SEVERAL_ANSWERS if len(labelled) > 1 else "Your answer gives only part of the line.")
    rest = without_form(_LABELLED.sub(";", shape))
    if _OTHER_MODEL.search(rest):
        raise Unreadable(UNREADABLE)
    slope = _slope_label(set(values), shape, notation)
    (intercept,) = values.keys() - {slope}
    return f"y={values[slope]}x+{values[intercept]}", rest


def _slope_label(labels: set[str], shape: str, notation: str) -> str:
    for form in _FORMS:
        if (stated := form.search(shape)) and {*stated.groups()} == labels:
            return stated["slope"]
    slopes, intercepts = labels & _SLOPES, labels & _INTERCEPTS
    if len(slopes) == 1:
        return slopes.pop()
    if len(intercepts) == 1:
        return (labels - intercepts).pop()
    if labels == {"a", "b"} and notation in ("a+bx", "mx+b", "ax+b"):
        return "b" if notation == "a+bx" else "a"
    raise Unreadable("It is not clear which of your numbers is the slope and which the intercept.")


def _from_table(shape: str, names: VariableNames) -> str:
    for table in _TABLES:
        if (row := table.fullmatch(shape)) and names.role(row[1]) == "X":
            values = re.findall(rf"(?<=\s){VALUE}", shape)
            return f"y={values[-1]}x+{values[0]}"
    return ""
