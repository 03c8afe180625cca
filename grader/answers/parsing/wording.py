"""Clears away labels and decoration, and refuses wording that would change what a number means."""

import re

from grader.answers.parsing.numerals import MARK
from grader.answers.parsing.unreadable import UNREADABLE, Unreadable

_HOW_MANY = r"(?:\d{1,2}|one|two|three|four|five)"
_PLACES = r"(?:d\.?p\b\.?|s\.?f\b\.?|decimals?(?: places?)?|places|sig\w*\.? (?:fig|dig)\w*)"
_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"^(?:\[1\]|\(?\d?[a-h]\)|\d[a-h][.:]|\d\)) (?=\S)", ""),  # R's row number, or the part's own
        (r"[$£€¥₹\"]|^'|'$", ""),
        (r"(?<![a-z])r ?(?:\^ ?2|\^\(2\)|-? ?sq(?:uared?|rd)?\b)(?:\(adj\))?", "r2"),
        (r"(?<![a-z])y(?: ?(?:\^(?! ?\d|\(-)|'|[-_ ]?hat\b))|\^y\b|\bhat ?\(y\)", "y"),
        (r"\by[- ]?int(?:ercept)?\b", "intercept"),
        (r"(?<![a-z])(?:beta|β)[-_ ]?(?:hat|\^)", "β"),
        (r"(?<![a-z])(?:beta|β)(?:[_ ]?([01])(?![\d.,]))?(?:[-_ ]?hat)?", r"β\1"),
        (r"(?<![a-z])([bxy])_([01i])\b", r"\1\2"),
        (rf"(?<![\w.,]){_HOW_MANY} ?{_PLACES}", ""),
        (r"\b(?:the )?nearest (?:0?\.\d+|\w+)", ""),
        (r"\bplus or minus\b|\+ or -", "±"),
        (r"\(-\)", "-"),  # the calculator's key
        (r"\b(?:negative|neg\.(?= )|neg|minus) ?(?=\.?\d)", "-"),
        (r"\b(?:is )?(?:equal to|equals)\b|≈|(?<=[\w)] )~(?= ?-?\.?\d)", "="),
        (r"(?<=\d)\.{2,}(?!\d)", ""),
        (r"(?<=\d)\.(?=[a-df-z]| ?[-+=)])", ""),
        (r"(?<![\w.])0\. (?=\d)", "0."),
        (r"# ?of\b", "number of"),
        (r"\bsqrt\b ?", "√"),
        (r"[\[{]", "("),
        (r"[\]}]", ")"),
    )
]
_CHANGES_THE_NUMBER = re.compile(
    rf"""\b(?:than|least(?!.squares)|most|between|half|halves|thirds?|quarters?|twice|double|squared|cubed
    |root|times|divided|plus|minus|ln|log\d*|exp|sin|cos|tan|pi|inf|infinity|nan|err|wrong|repeating|recurring
    |hundreds?|thousands?|millions?|billions?|zero|two|three|four|five|six|seven|eight|nine|ten
    |\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|tho\w*s[ae]?n?ds?|thou|thous|[mb]il+i?ons?
    |jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)\b|π|\b(?:over|under|above|up\ to|point)\ -?{MARK}""",
    re.VERBOSE,
)
_SIZE_AFTER_NUMBER = re.compile(rf"(?<={MARK}) ?(?:hundred|thousand|million|billion)s?\b")
_IMPLIES_NEGATIVE = re.compile(
    r"""\b(?:neg[aei]?t\w+|neg|decreas\w+|declin\w+|drop\w*|fall(?!s?\ (?:with)?in)\w*|down\w*|below
    |less|fewer|lower|los[est]+|reduc\w+|depreciat\w+|over-?(?:estimat|predict)\w+|too\ high
    |invers\w+|deficit|debt|owe[sd]?|in\ the\ red|short(?:fall)?|dips?|slips?
    |shr[iau]nk\w*|sinks?|under(?![-\ ]?[a-z]))\b""",
    re.VERBOSE,
)
_ORDINARY = re.compile(rf"(?>(?:[a-zA-Zα-ω\s.,;:!?'()=~/°¢&%_→-]|{MARK}|(?<=[a-zα-ω])\d)*)")


def undecorated(text: str) -> str:
    """The text with one spelling for each label, and without currency signs or notes on rounding."""
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return text.strip()


def check_wording(shape: str) -> None:
    """Raises Unreadable for "less than 52" or "52 and a half". The size of a unit is checked with the units."""
    if _CHANGES_THE_NUMBER.search(_SIZE_AFTER_NUMBER.sub("", shape)):
        raise Unreadable("The words in your answer may change what its number means.")


def check_symbols(prose: str) -> None:
    """Raises Unreadable if anything but words and punctuation is left once the arithmetic is taken out."""
    if not _ORDINARY.fullmatch(prose):
        raise Unreadable(UNREADABLE)


def implies_negative(shape: str) -> bool:
    """As in "falls by 0.49", where the words may be carrying the sign."""
    return _IMPLIES_NEGATIVE.search(shape) is not None
