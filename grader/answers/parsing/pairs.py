"""Reads the two numbers of a curved model, or of a line that was drawn."""

import re

from grader.answers.parsing.numerals import MARK, mask
from grader.answers.parsing.unreadable import Unreadable
from grader.answers.parsing.variables import in_x_and_y
from grader.answers.parsing.wording import undecorated
from grader.answers.parsing.working import value_of
from grader.answers.readings import Candidates, Figure, Numbers, Reading, Vocabulary

NO_MODEL = "Your answer could not be read as a model of the form asked for."
NO_POINTS = "Your answer could not be read as two points on your line."

_NUMBER = rf"([-+]?{MARK})"
_LEFT = r"(?:[a-z()]+=)?"
_APART = re.compile(rf"\(?(?:a=)?{_NUMBER}(?:[,;]|and)(?:[bn]=)?{_NUMBER}\)?")  # a = 2.3, b = 1.5
_APART_BACKWARD = re.compile(rf"[bn]={_NUMBER}(?:[,;]|and)a={_NUMBER}")
_EXPONENTIAL = re.compile(rf"{_LEFT}\(?{_NUMBER}\)?[*x]?\(?{_NUMBER}\)?\^\(?x\)?")  # y = 2.3(1.5)^x
_POWER = re.compile(rf"{_LEFT}\(?{_NUMBER}\)?\*?\(?x\)?\^\(?{_NUMBER}\)?")  # y = 2.3x^1.5
_POINT = rf"\({_NUMBER}[,;]{_NUMBER}\)"
_TWO_POINTS = re.compile(rf"{_POINT}(?:[,;]|and|to)?{_POINT}")


def _numbers(text: str, *patterns: re.Pattern[str]) -> tuple[Candidates, ...]:
    """The numbers found by the first pattern that matches the whole text, or none."""
    masked = mask(text)
    shape = masked.shape.replace(" ", "").removesuffix(".")
    found = next(filter(None, (pattern.fullmatch(shape) for pattern in patterns)), None)
    return tuple(value_of(number, masked) for number in found.groups()) if found else ()


def model_in(text: str, words: Vocabulary, is_power: bool) -> Reading:
    plain = undecorated(in_x_and_y(text, words)).replace("**", "^")
    # "2.3 x 1.5^x" has an x for a times sign.
    plain = re.sub(r"(?<=\d) ?x ?(?=[\d(]|x)", "*", plain)
    if numbers := _numbers(plain, _APART, _POWER if is_power else _EXPONENTIAL):
        return Numbers(numbers)
    if numbers := _numbers(plain, _APART_BACKWARD):
        return Numbers(numbers[::-1])
    raise Unreadable(NO_MODEL)


def heights_in(text: str, words: Vocabulary) -> Reading:
    """The heights of the student's line at the two values of x asked for, from those or from any two points."""
    if points := _numbers(re.sub(r",(?! )", ", ", text), _TWO_POINTS):
        x1, y1, x2, y2 = (candidates[0].value for candidates in points)
        if x1 == x2:
            raise Unreadable(NO_POINTS)
        return Numbers(tuple((Figure(y1 + (y2 - y1) * (x - x1) / (x2 - x1), None),) for x in words.guides))
    if heights := _numbers(text, _APART):
        return Numbers(heights)
    raise Unreadable(NO_POINTS)
