"""Reading the numbers among an answer's words, each with its sign, its size and its unit."""

import re
from dataclasses import replace
from decimal import Decimal

from grader.answers.units import MONEY_SIZES, SIZE_WORDS
from grader.sentences.amounts import Amount
from grader.sentences.naming import VARIABLE_TAGS, Naming
from grader.sentences.vocabulary.keywords import NUMBER_WORDS, TENS
from grader.sentences.vocabulary.measures import CURRENCY_SIGNS
from grader.sentences.words import Found, Word
from grader.solver.exact import HALF, ZERO, Number, power_of_ten

SPELLED = {word: Number(value) for value, word in enumerate(NUMBER_WORDS.split())} | {"half": HALF}
SPELLED |= dict.fromkeys(("nought", "naught", "nil"), ZERO)
SPELLED |= {word: Number(10 * tens) for tens, word in enumerate(TENS.split(), start=3)}
# Beside a number, m and b are more often meters and a coefficient.
SIZES = {word: power for word, power in (SIZE_WORDS | MONEY_SIZES).items() if word not in ("ten", "m", "b")}
SIZES |= {f"{word}s": power for word, power in SIZE_WORDS.items()}
LARGEST_SIZE = 10**12
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_POWER = re.compile(r"e| ?[x*] ?10\^")


def with_amounts(words: Found, naming: Naming) -> Found:
    """A number takes in the words that are part of it, as in "minus $1.8 thousand"."""
    kept: Found = []
    for index, word in enumerate(words):
        if kept and (word.start < kept[-1].end or _is_taken_as_size(word, kept[-1])):
            continue
        if word.text in SIZE_WORDS and word.has("SIZE"):  # "each extra thousand dollars"
            size = power_of_ten(SIZES[word.text])
            word.amount, word.tags = Amount(size, size, size), {"NUMBER", "SPELLED"}
        elif word.has("NUMBER"):
            word.amount = _amount(word.text)
            if [other.text for other in words[index + 1 : index + 4]] == ["and", "a", "half"]:
                word.amount = Amount(word.amount.value + HALF, Number(1, 10))
                word.end, word.tags = words[index + 3].end, {"NUMBER"}
            _take_in_prefixes(word, kept, naming)
        kept.append(word)
    for index, word in reversed(list(enumerate(kept))):
        if word.amount:
            word.amount = _with_unit(word, word.amount, kept[index + 1 : index + 4], naming)
            word.tags |= {tag for tag, value in (("ZERO", 0), ("ONE", 1)) if word.amount.value == value}
    return _with_mixed_units(kept)


def _with_mixed_units(words: Found) -> Found:
    """Makes one number of "3 minutes 21 seconds"."""
    kept: Found = []
    for word in words:
        earlier = [other for other in kept[-3:] if not other.has("and") and other.clause == word.clause][-2:]
        if (
            len(earlier) == 2
            and (whole := _joined(earlier[0].amount, word.amount))
            and earlier[1].has("OF_NUMBER")
        ):
            first = earlier[0]
            del kept[kept.index(first) :]
            word.amount, word.start = whole, first.start
        kept.append(word)
    return kept


def _joined(large: Amount | None, small: Amount | None) -> Amount | None:
    if not (large and small and large.measure and small.measure and large.value > 0):
        return None
    ratio = large.measure.size / small.measure.size
    is_remainder = large.measure.dimension == small.measure.dimension and 0 < small.value < ratio
    return replace(small, value=large.value * ratio + small.value) if is_remainder and ratio > 1 else None


def _amount(text: str) -> Amount:
    if text in SPELLED:
        return Amount(SPELLED[text], Number(1))
    digits, power, *_ = *_POWER.split(text), "0"
    is_grouped = bool(_GROUPED.fullmatch(digits))
    number = Decimal(digits.replace(",", "" if is_grouped else "."))
    size = power_of_ten(int(power.strip("()")))
    step = power_of_ten(int(number.normalize().as_tuple().exponent))
    is_unclear = is_grouped and "." not in digits and digits.count(",") == 1
    return Amount(Number(number) * size, step * size, has_unclear_comma=is_unclear)


def _is_taken_as_size(word: Word, last: Word) -> bool:
    if not (word.has("SIZE") and last.amount and last.amount.size < LARGEST_SIZE):
        return False
    last.amount, last.end = _sized(last.amount, power_of_ten(SIZES[word.text])), word.end
    return True


def _sized(amount: Amount, size: Number) -> Amount:
    return replace(amount, value=amount.value * size, step=amount.step * size, size=amount.size * size)


def _take_in_prefixes(word: Word, earlier: Found, naming: Naming) -> None:
    while word.amount and earlier and earlier[-1].clause == word.clause:
        prefix = earlier[-1]
        is_subtraction = len(earlier) > 1 and earlier[-2].has("NUMBER") and earlier[-2].clause == word.clause
        if prefix.text in CURRENCY_SIGNS:
            word.amount = replace(word.amount, measure=naming.measures[prefix.text], units=_units_of(prefix))
            word.tags |= prefix.tags & VARIABLE_TAGS
        elif prefix.text == "-" or (prefix.text in ("minus", "negative") and not is_subtraction):
            word.amount = replace(word.amount, value=-word.amount.value)
            word.tags.add("SIGNED")
        else:
            return
        word.start = earlier.pop().start


def _units_of(word: Word) -> str:
    return "".join(letter for letter in "XY" if word.has(f"{letter}_UNIT"))


def _with_unit(word: Word, amount: Amount, following: Found, naming: Naming) -> Amount:
    """The amount with the unit after it, as in "42 seconds", "42 more seconds", and the 14 of "14 to 88 cents"."""
    following = [other for other in following if other.clause == word.clause]
    if following[1:] and following[0].has("to|and|until") and (end := following[1].amount):
        if not amount.is_sized and abs(amount.value) * end.size < 1000 * abs(end.value):
            amount = _sized(amount, end.size)
        return amount if amount.measure else replace(amount, measure=end.measure, units=end.units)
    unit = next((other for other in following if not other.has("more|fewer|less|EXTRA")), None)
    if amount.measure or not (unit and unit.has("MEASURE|X_UNIT|Y_UNIT!NUMBER")):
        return amount
    unit.tags = unit.tags - {"EXTREME"} | {"OF_NUMBER"}  # "min" is then no minimum
    return replace(amount, measure=naming.measures.get(unit.text), units=_units_of(unit))
