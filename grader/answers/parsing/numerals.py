"""Single written numbers, and masking them so that a sentence can be matched by its shape."""

import re
from dataclasses import dataclass

from grader.answers.parsing.unreadable import TOO_BIG, Unreadable
from grader.answers.readings import Candidates, Figure
from grader.solver.exact import Number, power_of_ten

MOST_DIGITS = 50
LARGEST_EXPONENT = 40
MOST_NUMERALS = 64

# In a shape, each numeral is one private-use character that tells its position.
_FIRST_MARK = 0xE000
MARKS = "".join(chr(_FIRST_MARK + index) for index in range(MOST_NUMERALS))
MARK = f"[{MARKS[0]}-{MARKS[-1]}]"

# Python before 3.11.5 gets (...)*+ wrong, so these patterns say (?>(...)*).
_DIGITS = r"""
    (?: [1-9]\d{0,2} (?:[ ']\d{3}(?!\d))+  # 1 234 or 1'234
      | \d+ (?:[ ](?=\.\d))?               # 12, with any stray space before its decimal point
      | (?=\.\d)                           # nothing, before .5
    )
    (?>(?:[.,]\d+)*)                       # decimals, or groups of thousands
    (?:\.(?=e[-+]?\d))?                    # the point of 5.e3
"""
_POWER = r"""
    e[-+]?\d+ | [ ]e[ ]?[-+]?\d+                                       # e-5
    | [ ]?[x*][ ]? 10 [ ]?\^[ ]? (?:[-+]?\d+|\([-+]?\d+\)) (?!\.\d)    # x 10^-5
"""
_PERCENT = r"[ ]?% | [ ]?per[ ]?cent\b | [ ]?pct\b"
# Digits that end a word, as in r2, b1 and co2, are not a number.
_NUMERAL = re.compile(rf"(?=[\d.]) (?<!\w) ({_DIGITS}) ({_POWER})? ({_PERCENT})?", re.VERBOSE)
_PLAIN_DECIMAL = re.compile(r"-?(?=\.?\d)\d*\.?\d*")
_STYLES = (
    re.compile(r"([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?"),  # 1,234.5
    re.compile(r"(\d[\d ']*),(\d+)"),  # 1 234,5
    re.compile(r"([\d ']*)(?:\.(\d*))?"),  # 1 234.5
    re.compile(r"([1-9]\d{0,2}(?:\.\d{3})+),(\d+)"),  # 1.234,5
)


@dataclass(frozen=True, slots=True)
class Masked:
    """Text with a mark in place of each numeral."""

    shape: str
    numerals: list[tuple[str, str, str]]  # digits, power of ten, percent sign

    def candidates(self, mark: str) -> Candidates:
        digits, power, percent = self.numerals[ord(mark) - _FIRST_MARK]
        figures = _readings(digits)
        if not power and not percent:
            return figures
        shift = _exponent(power) - (2 if percent else 0)
        return tuple(
            Figure(each.value * power_of_ten(shift), max((each.places or 0) - shift, 0), bool(percent))
            for each in figures
        )


def mask(text: str) -> Masked:
    numerals: list[tuple[str, str, str]] = []

    def mark(numeral: re.Match[str]) -> str:
        if len(numerals) == MOST_NUMERALS:
            raise Unreadable(TOO_BIG)
        numerals.append((numeral[1], numeral[2] or "", numeral[3] or ""))
        return MARKS[len(numerals) - 1]

    return Masked(_NUMERAL.sub(mark, text), numerals)


def plain_decimal(text: str) -> Figure | None:
    """The figure, if the text is nothing but a decimal such as -0.065."""
    if len(text) > MOST_DIGITS or not _PLAIN_DECIMAL.fullmatch(text):
        return None
    whole, _, decimals = text.partition(".")
    return _figure(whole, decimals)


def _readings(digits: str) -> Candidates:
    if figure := plain_decimal(digits):
        return (figure,)
    if len(digits) > MOST_DIGITS:
        raise Unreadable(TOO_BIG)
    matches = [match for style in _STYLES if (match := style.fullmatch(digits))]
    if not matches:
        raise Unreadable("The commas and points in your answer do not make one number.")
    return tuple(_figure(re.sub(r"\D", "", match[1]), match[2] or "") for match in matches)


def _figure(whole: str, decimals: str) -> Figure:
    return Figure(Number(int(whole + decimals), 10 ** len(decimals)), len(decimals))


def _exponent(power: str) -> int:
    exponent = re.split(r"[e^]", power)[-1].strip(" ()") or "0"
    if len(exponent) > 5 or abs(int(exponent)) > LARGEST_EXPONENT:
        raise Unreadable(TOO_BIG)
    return int(exponent)
