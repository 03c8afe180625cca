"""Units and names: hiding the harmless ones, and noticing those that change a number's size."""

import re
from functools import lru_cache
from itertools import product

from grader.answers.parsing.numerals import MARK
from grader.answers.parsing.tidying import tidy
from grader.answers.parsing.unreadable import OTHER_RATE, OTHER_UNIT, Unreadable
from grader.answers.readings import Vocabulary

OWN_WORD = "U"

# Within a family the units differ in size. Each lists its spellings.
_SIZES = (
    "hundreds?", "thousands?|k|grand|1,?000s?", "millions?|mil|mill|mn|m", "billions?|bn|b", "trillions?",
    "dozens?", "tenths?", "hundredths?", "thousandths?", "lakhs?", "crores?",
)  # fmt: skip
_FAMILIES = (
    ("millimet(?:er|re)s?|mm", "centimet(?:er|re)s?|cm", "met(?:er|re)s?|m", "kilomet(?:er|re)s?|km",
     "inch(?:es)?", "f(?:oo|ee)?t", "yards?|yds?", "miles?|mi"),
    ("milligrams?|mg", "grams?|g", "kilo(?:gram)?s?|kgs?", "ounces?|oz", "pounds?|lbs?", "ton(?:ne)?s?"),
    ("milliseconds?|ms", "sec(?:ond)?s?|s", "min(?:ute)?s?", "hours?|hrs?|h", "days?", "weeks?", "months?",
     "years?|yrs?"),
    ("millilit(?:er|re)s?|ml", "lit(?:er|re)s?|l", "gal(?:lon)?s?"),
    ("dollars?|usd", "cents?|¢"),
    ("celsius|c", "fahrenheit|f", "kelvins?|k"),
    ("mph|miles per hour", "kph|kmh|km/h|kilomet(?:er|re)s per hour"),
)  # fmt: skip
_POWER_OF_UNIT = re.compile(
    r"(?<![a-z])(ft|feet|in|yd|mi|[kcm]?m|s|sec|meters?|metres?)\^(?:-?[123]\b|\(-?[123]\))"
)
_METRES = re.compile(r"(?<![a-z])m(?=/[a-z]|\^)")  # where m cannot be "million"
_PER_AMOUNT = re.compile(r"(?:\bper|(?<=[a-z])/) ?(10+|1,000|100,000) ?(?=[a-z])")
_WORD_AFTER_NUMBER = re.compile(rf"{MARK}\)?[ °-]{{0,2}}([a-z¢]+)\b(?! ?=|')")


def hide_own_words(text: str, words: Vocabulary) -> str:
    """Hides what could pass for arithmetic or a caution: "ft^2", "L per 100 km", "outside temperature"."""
    if phrases := _own_phrases(words.x_name, words.y_name, words.x_unit, _y_unit(words), words.unit.text):
        text = phrases.sub(f" {OWN_WORD}", text)
    text = _POWER_OF_UNIT.sub(r"\1", _METRES.sub("metres", text))
    for amount in _PER_AMOUNT.findall(text):
        described = f"{words.y_name} {words.y_unit} {words.unit.text}".replace(",", "")
        if amount.replace(",", "") not in re.findall(r"\d+", described):
            raise Unreadable(OTHER_RATE)
    return _PER_AMOUNT.sub(" per ", text)


def _y_unit(words: Vocabulary) -> str:
    """The unit of y; or nothing where the part asks for another of its kind, as pounds in place of kilograms."""
    pairs = product(re.findall(r"[a-z]+", tidy(words.y_unit))[:1], words.unit.base)
    return "" if any(is_kin(*pair) for pair in pairs) else words.y_unit


def check_units(shape: str, words: Vocabulary) -> None:
    """Raises Unreadable for "52 thousand", or centimetres in place of metres, unless the problem says so."""
    for word in _WORD_AFTER_NUMBER.findall(shape):
        about_answer = f"{words.y_name}, {_y_unit(words)}, {words.unit.text}"
        if _changes_size(word, about_answer, f"{words.x_name}, {words.x_unit}"):
            raise Unreadable(OTHER_UNIT)


@lru_cache(maxsize=1024)
def _changes_size(word: str, about_answer: str, about_x: str) -> bool:
    def names(unit: str, about: str) -> bool:
        return re.search(rf"(?<![\w'])(?:{unit})(?!\w)", tidy(about)) is not None

    meanings = [(unit, kin) for kin in (_SIZES, *_FAMILIES) for unit in kin if re.fullmatch(unit, word)]
    if any(names(unit, about_answer) for unit, _ in meanings):
        return False
    if any(kin is _SIZES for _, kin in meanings):
        return True
    if any(names(unit, about_x) for unit, _ in meanings):
        return False
    return any(names(other, f"{about_answer}, {about_x}") for _, kin in meanings for other in kin)


@lru_cache(maxsize=256)
def _own_phrases(*names: str) -> re.Pattern[str] | None:
    # A name such as x or r2 is a symbol, and one such as "percent" belongs to the number.
    phrases = {name for name in map(tidy, names) if len(name) > 2 and not re.fullmatch("per ?cent", name)}
    if not phrases:
        return None
    longest_first = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?<![a-z])(?!(?<=[\d.,])\d)(?:{longest_first})(?![a-z\d^])")


def is_measure(word: str) -> bool:
    """Whether it is a unit of length, mass, time or the like."""
    return len(word) > 1 and any(re.fullmatch(unit, word) for kin in (_SIZES, *_FAMILIES) for unit in kin)


def spellings_of(word: str) -> str:
    """A pattern for the ways of writing a unit: "pound" has lb too."""
    return next(
        (unit for kin in _FAMILIES for unit in kin if len(word) > 1 and re.fullmatch(unit, word)), word
    )


def is_kin(word: str, other: str) -> bool:
    """Whether they are different units of one kind, as a month and a year are."""
    one, two = spellings_of(word), spellings_of(other)
    return one != two and any(one in kin and two in kin for kin in _FAMILIES)
