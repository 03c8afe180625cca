"""Reads the sign of a residual from words such as "2.82 below the line"."""

import re

from grader.answers.parsing.arithmetic import negative
from grader.answers.parsing.unreadable import Unreadable
from grader.answers.readings import Candidates

_LINE = (
    r" (?:the |its |what was )?(?:regression |least.squares |fitted |best.fit )?"
    r"(?:line|lsrl|prediction|predicted(?: value)?|expected(?: value)?)\b(?: by\b)?"
)
_POINT = r" (?:the )?(?:data )?(?:point|observation|(?:actual|observed)(?: value)?)\b(?: by\b)?"
_BELOW = r"\b(?:below|under|beneath|(?:less|lower|fewer) than)"
_ABOVE = r"\b(?:above|over|(?:more|higher|greater) than)"
_BY = r"(?:estimat|predict)(?:e|es|ed|s|ion)?\b(?: (?:by|of)\b)?"
_SIDES = {
    -1: re.compile(rf"{_BELOW}{_LINE}|{_ABOVE}{_POINT}|\bover[- ]?{_BY}"),
    1: re.compile(rf"{_ABOVE}{_LINE}|{_BELOW}{_POINT}|\bunder[- ]?{_BY}"),
}


def without_side(text: str) -> tuple[str, int]:
    """The rest of the text, and the sign that the words give: 0 if they give none."""
    signs = [sign for sign, side in _SIDES.items() if side.search(text)]
    if len(signs) != 1:
        return text, 0
    return _SIDES[signs[0]].sub(" ", text).strip(), signs[0]


def on_side(candidates: Candidates, sign: int) -> Candidates:
    if sign > 0 and candidates[0].value < 0:
        raise Unreadable("Your number is negative but your words suggest a positive one.")
    return tuple(negative(figure) if sign < 0 < figure.value else figure for figure in candidates)
