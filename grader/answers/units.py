"""The unit in which a part is asked, and how many of its base unit that is."""

import re
from dataclasses import dataclass
from functools import lru_cache

from grader.answers.parsing.tidying import tidy

CURRENCY = "[$£€¥₹]"
SIZE_WORDS = {"ten": 1, "hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
# These mean a size only beside money: otherwise k may be kelvin, and m metres.
MONEY_SIZES = {"k": 3, "grand": 3, "m": 6, "mn": 6, "mil": 6, "b": 9, "bn": 9}

_MONEY = re.compile(
    rf"{CURRENCY}|\b(?:dollars?|usd|euros?|eur|gbp|sterling|yen|yuan|rupees?|francs?|pesos?)\b"
)
_PERCENT = re.compile(r"%|\bper ?cent|\bpct\b")
# 1000s, £000, 10^6
_SIZE_IN_DIGITS = re.compile(r"(?<![\w.^-])(?:1|(?=000))((?:,?0)+)(?![\d.])|\b10\^(\d{1,2})\b")
PER_SIGN = re.compile(r"\bper\b(?! ?cent)|/")
_UNIT_IN_NAME = re.compile(r"\((.*)\)|\bin (.*)")  # as in "price in thousands of dollars"
_FILLERS = {"of", "in", "x", "s", "us"}


@dataclass(frozen=True, slots=True)
class Unit:
    text: str = ""  # as it is printed, tidied
    exponent: int = 0  # 3 for thousands of dollars
    base: tuple[str, ...] = ()  # the words for one of what it counts: "dollar"
    is_money: bool = False
    is_percent: bool = False  # 42.5% is then 42.5, and otherwise 0.425


@lru_cache(maxsize=256)
def unit_named(printed: str, variable: str = "") -> Unit:
    """From a unit's words. The name of its `variable` may say what those leave out."""
    text, name = tidy(printed), tidy(variable)
    noted = _UNIT_IN_NAME.search(name)
    described = text or (noted and (noted[1] or noted[2])) or ""
    above = PER_SIGN.split(described)[0]
    is_money = _MONEY.search(above) is not None
    sizes = SIZE_WORDS | MONEY_SIZES if is_money else SIZE_WORDS
    words = [word.removesuffix("s") for word in re.findall(r"[a-z]+", above) if word not in _FILLERS]
    exponent = _exponent(above, sizes) or (
        _exponent(noted[0], SIZE_WORDS) if noted and not PER_SIGN.search(name) else 0
    )
    if exponent and (not text or name.startswith("number of ")):  # "number of customers (in hundreds)"
        words += [word.removesuffix("s") for word in re.findall(r"[a-z]+", _UNIT_IN_NAME.sub("", name))[-1:]]
    return Unit(
        text,
        exponent,
        tuple(word for word in words if word not in sizes),
        is_money,
        mentions_percent(text or name),
    )


def mentions_percent(text: str) -> bool:
    return _PERCENT.search(text.lower()) is not None


def _exponent(text: str, sizes: dict[str, int]) -> int:
    in_words = sum(sizes.get(word.removesuffix("s"), 0) for word in re.findall(r"[a-z]+", text))
    in_digits = sum(
        int(power) if power else zeros.count("0") for zeros, power in _SIZE_IN_DIGITS.findall(text)
    )
    return in_words + in_digits
