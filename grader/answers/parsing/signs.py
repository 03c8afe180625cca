"""Reads a sign from words such as "2.82 below the line" and "falls by 1.9"."""

import re

from grader.answers.parsing.arithmetic import negative
from grader.answers.parsing.unreadable import Unreadable
from grader.answers.readings import Candidates
from grader.solver.quantity import SignWords

_LINE = (
    r" (?:the |its |what was )?(?:regression |least.squares |fitted |best.fit )?"
    r"(?:line|lsrl|prediction|predicted(?: value)?|expected(?: value)?)\b(?: by\b)?"
)
_POINT = r" (?:the )?(?:data )?(?:point|observation|(?:actual|observed)(?: value)?)\b(?: by\b)?"
_BELOW = r"\b(?:below|under|beneath|(?:less|lower|fewer) than)"
_ABOVE = r"\b(?:above|over|(?:more|higher|greater) than)"
_BY = r"(?:estimat|predict)(?:e|es|ed|s|ion)?\b(?: (?:by|of)\b)?"
_SIGNS: dict[SignWords, dict[int, re.Pattern[str]]] = {
    "side": {
        -1: re.compile(rf"{_BELOW}{_LINE}|{_ABOVE}{_POINT}|\bover[- ]?{_BY}|\bbelow\.?$"),
        1: re.compile(rf"{_ABOVE}{_LINE}|{_BELOW}{_POINT}|\bunder[- ]?{_BY}"),
    },
    "change": {
        -1: re.compile(
            r"\b(?:decreases?|declines?|drops?|falls?|dips?|shrinks?|goes down)(?: by| of)?(?= [$£€]?[\d.])"
        ),
        # A fall with no amount after it may be a fall in x, so it leaves the sign open.
        0: re.compile(r"\b(?:decreas|declin|drop|fall|less|fewer|lower)\w*\b(?!(?: by| of)? [$£€]?[\d.])"),
    },
}


def without_sign_words(text: str, kind: SignWords) -> tuple[str, int]:
    """The rest of the text, and the sign that the words give: 0 if they give none."""
    found = [sign for sign, words in _SIGNS[kind].items() for _ in words.finditer(text)]
    if found not in ([1], [-1]):
        return text, 0
    return _SIGNS[kind][found[0]].sub(" ", text).strip(), found[0]


def with_sign(candidates: Candidates, sign: int) -> Candidates:
    if sign > 0 and candidates[0].value < 0:
        raise Unreadable("Your number is negative but your words suggest a positive one.")
    return tuple(negative(figure) if sign < 0 < figure.value else figure for figure in candidates)
