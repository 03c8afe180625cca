"""Checks what a slope is given "per": each 1,000 people is not each person, nor a month a year."""

import re

from grader.answers.parsing.units import is_kin
from grader.answers.parsing.unreadable import OTHER_RATE, Unreadable
from grader.answers.readings import Vocabulary
from grader.answers.units import PER_SIGN, unit_named

_PER = re.compile(
    r"""(?: \bper\b (?![ ]?cent) | \bfor[ ](?:each|every)\b | (?<=[a-z\d]) / (?=[ ]?[a-z$]) ) [ ]?
    (?: (?:additional|extra|one|1(?=[ %])) [ ]? )*
    (?P<amount> [$£€]? (?: 10+ | 1(?:,000)+ | 100,000 ) \b )? [ %]*
    (?P<words> (?: (?:hundred|thousand|million|billion)s?[ ]? (?:of[ ])? )? [a-z]* )""",
    re.VERBOSE,
)
_ANY_UNIT = {"unit", "x"}


def without_per(text: str, words: Vocabulary) -> str:
    """Raises Unreadable if the rate is per something else than the unit of the variable that predicts."""
    unit = words.at_unit
    if not words.is_rate or not (unit.text or unit.exponent):
        return text
    own = (words.unit.text, unit.text)
    if any(PER_SIGN.search(each) for each in own):
        return text  # the units have a "per" of their own, as mph might

    def checked(per: re.Match[str]) -> str:
        said = unit_named(f"{per['amount'] or ''} {per['words']}".strip())
        if _ANY_UNIT.intersection(said.base):
            return per[0]
        is_other_measure = any(is_kin(word, base) for word in said.base for base in unit.base)
        if said.exponent != unit.exponent or is_other_measure:
            raise Unreadable(OTHER_RATE)
        return " per unit"

    return _PER.sub(checked, text)
