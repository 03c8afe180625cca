"""Rewrites the amounts in an answer in the part's own unit: in thousands of dollars, "$19,090" as "19.090"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from grader.answers.parsing.units import spellings_of
from grader.answers.parsing.unreadable import OTHER_UNIT, Unreadable
from grader.answers.readings import Vocabulary
from grader.answers.units import CURRENCY, MONEY_SIZES, SIZE_WORDS, Unit
from grader.solver.exact import Number, in_full, power_of_ten

_SIZES = "|".join(word for word in SIZE_WORDS if word != "ten")
_NUMERAL = r"""(?<![\w.,^/])
    (?P<digits> [1-9]\d{0,2} (?:[, ]\d{3}){1,5} (?:\.\d{1,9})? | \d{0,15} \.? \d{1,12} )  # 19,090.50 or 19090.5
    (?! [\d^] | [.,/]\d | e[-+]?\d )  # not the start of a longer number, a fraction or a power
"""
_SAYS_SIZE = re.compile(rf"(?<![a-z])(?:{_SIZES})|\d ?(?:{'|'.join(MONEY_SIZES)})\b")
_SAYS_PERCENT = re.compile(r"\d ?(?:%|per ?cent\b|pct\b)")
_ENDS_THEN_UNIT = re.compile(
    r"""(?<=\d) (?P<rest> (?: [ ]to[ ] | [ ]and[ ] | [,;][ ] | [ ]?[±-][ ]? ) -? [$£€]? [\d.,]{0,30}\d )
    (?P<bracket> [)\]]? ) [ ]? (?P<unit> [a-z][a-z ]{0,30}? ) \.? $""",
    re.VERBOSE,
)
_NOTHING = "(?!)"  # a pattern that never matches
_LARGEST_IN_UNIT = 3  # times the variable's largest value: "$" before a greater number means single dollars


def in_own_unit(text: str, words: Vocabulary, has_variables: bool) -> str:
    """Where an answer `has_variables`, the m of 1.4m is one of them, and not a million."""
    unit = words.unit
    if not (unit.exponent or (unit.text and _SAYS_SIZE.search(text))):
        return text

    amounts = _amounts(unit, has_variables)
    signed = [_value(amount) for amount in amounts.finditer(text) if _has_currency(amount)]
    # In a box for thousands of dollars, students write both $19.09 and $19,090. An equation does one or the other.
    limit = _LARGEST_IN_UNIT * words.largest if words.largest else power_of_ten(unit.exponent)
    all_in_base = has_variables and any(Number(value) >= limit for value in signed)

    def converted(amount: re.Match[str]) -> str:
        value = _value(amount)
        is_in_base = amount["base"] or (_has_currency(amount) and (all_in_base or Number(value) >= limit))
        if Number(value) == words.at or not (amount["size"] or (unit.exponent and is_in_base)):
            return amount[0]
        shift = _exponent(amount) - unit.exponent
        digits = f"{value.scaleb(shift):f}" if shift else amount["digits"]
        return (amount["sign"] or "") + digits

    def rescales(amount: re.Match[str]) -> bool:
        return bool(amount["size"] or amount["base"]) and _digits(converted(amount)) != _digits(amount[0])

    if has_variables and len(set(map(rescales, amounts.finditer(text)))) > 1:
        raise Unreadable("It is not clear which numbers in your equation its unit belongs to.")
    return amounts.sub(converted, text)


def _value(amount: re.Match[str]) -> Decimal:
    return Decimal(re.sub("[, ]", "", amount["digits"]))


def _exponent(amount: re.Match[str]) -> int:
    sizes = re.findall(r"\b(?!in\b)[a-z]+", amount["size"] or "")
    return sum((SIZE_WORDS | MONEY_SIZES)[size.removesuffix("s")] for size in sizes)


def _has_currency(amount: re.Match[str]) -> bool:
    return bool(amount["currency"] or amount["currency_after"])


def with_at_as_asked(text: str, words: Vocabulary) -> str:
    """In thousands of miles, "at 60,000 miles" repeats the question's 60."""
    unit, at = words.at_unit, words.at
    if at is None or not unit.exponent:
        return text

    def as_asked(amount: re.Match[str]) -> str:
        is_amount = amount["size"] or amount["base"] or _has_currency(amount)
        is_at = Number(_value(amount).scaleb(_exponent(amount) - unit.exponent)) == at
        return in_full(at) if is_amount and is_at else amount[0]

    return _amounts(unit, has_variables=False).sub(as_asked, text)


def _digits(amount: str) -> str:
    return re.sub(r"[^\d.]", "", amount)


def with_unit_on_both_ends(interval: str, unit: Unit) -> str:
    """The "thousand" of "18 to 19 thousand" belongs to the 18 too."""
    if not (found := _ENDS_THEN_UNIT.search(interval)) or found["unit"] == unit.text:
        return interval
    if not _amounts(unit, has_variables=False).fullmatch(f"1 {found['unit']}"):
        return interval
    ends = f" {found['unit']}{found['rest']} {found['unit']}{found['bracket']}"
    return interval[: found.start()] + ends


def without_own_unit(text: str, unit: Unit) -> str:
    """The unit that is printed beside the box may always follow the answer, whatever its words."""
    if not unit.text or unit.text not in text:
        return text
    if unit.exponent == 0 and _SAYS_SIZE.search(text.replace(unit.text, "")):
        return text
    start = r"(?<=\s)" if unit.text[0].isdigit() else r"(?<=[\s\d)\]])"
    return re.sub(rf"{start}\(?{re.escape(unit.text)}\)?\.?$", _kept_bracket, text).strip() or text


def _kept_bracket(unit: re.Match[str]) -> str:
    """Any bracket after the unit that closes an interval, as in "(1.2, 3.4 grams)"."""
    return ")" * (unit[0].count(")") - unit[0].count("("))


def other_units(text: str, words: Vocabulary, was_converted: bool) -> Iterator[tuple[Number, str]]:
    """The factors by which an answer may be out because it leaves its unit unclear, each with a sentence."""
    unit, says_percent = words.unit, _SAYS_PERCENT.search(text)
    if words.is_share and not says_percent:
        yield Number(1, 100), "This looks like a percentage without its % sign."
    if unit.is_percent and not says_percent:
        yield Number(100), "This looks like a proportion, where the question asks for a percentage."
    if says_percent and not words.is_share and not (unit.is_percent and unit.text):
        factor = Number(1, 100) if unit.is_percent else Number(100)
        yield factor, "It is not clear what the % sign in your answer means here."
    if unit.exponent and not _SAYS_SIZE.search(text):
        factor = power_of_ten(unit.exponent if was_converted else -unit.exponent)
        yield factor, OTHER_UNIT


@lru_cache(maxsize=256)
def _amounts(unit: Unit, has_variables: bool) -> re.Pattern[str]:
    short_sizes = "|".join(MONEY_SIZES) if unit.is_money and not has_variables else _NOTHING
    money = ["dollar", "euro", "pound", "usd"] if unit.is_money else []
    base = "|".join([*unit.base, *map(spellings_of, unit.base), *money]) or _NOTHING
    return re.compile(
        rf"""(?: (?P<currency>{CURRENCY}) [ ]? (?P<sign>-)? )?
        {_NUMERAL}
        (?P<size> [ ]\(in[ ](?:{_SIZES})s\) | (?:[ ]in)? (?: [ ]? (?:{_SIZES})s?\b ){{1,2}}  # 19 thousand
          | [ ]? (?:{short_sizes})\b  # $19k
        )?
        (?: [ ]? (?P<currency_after>{CURRENCY})
          | [ ]? (?:of[ ])? (?P<base>{base})s?\b (?![ ]*\(?(?:in[ ])?(?:{_SIZES}))  # not "dollars (thousands)"
        )?
        """,
        re.VERBOSE,
    )
