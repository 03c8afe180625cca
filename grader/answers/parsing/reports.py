"""Clears what a report puts round a statistic: "t(13) = -1.05, p = .31, so we fail to reject"."""

import re
from functools import lru_cache

from grader.answers.readings import Vocabulary

_N = r"-? ?(?:\d*[.,])?\d+(?:e-?\d+)?(?: ?%)?"
_ALONE = r"(?![\d(]|[.,]\d| ?[-+*/^=])"  # no arithmetic follows
_FREEDOM = re.compile(
    r"""(?<=\b[tr]) (?: [ ]? \( (?:df[ ]?=[ ]?)? \d+ \) | _\d+ ) (?=[ ]?[=:])  # t(13) =
    | \b (?:with[ ]|on[ ])? (?<![.,]) \d+ [ ] (?:df|d\.f\.?|degrees[ ]of[ ]freedom) \b (?![ ]?[=:]|[ ]\d)  # with 18 df
    | \b (?:with[ ])? (?:df|d\.f\.?|degrees[ ]of[ ]freedom) [ ]? [=:]? [ ]? \d+ (?![.,]?\d)  # df = 18
    """,
    re.VERBOSE,
)
_CONCLUSION = re.compile(
    r"""\b (?: (?:fail(?:s|ed)?[ ]to | do[ ]not | don'?t | cannot | can'?t) [ ] )?
    reject (?:[ ]the)? (?: [ ] (?:null|h_?[0o]) )? (?:[ ]hypothesis)? \b
    | \b (?:not[ ])? (?:statistically[ ])? (?:in|non-?)? significant \b
    | \b (?:two|2) [- ] (?:tailed|sided) \b""",
    re.VERBOSE,
)
_ALPHA = r"(?:(?:alpha|α)(?: ?=? ?(?:0?[.,]\d+))?|0?[.,](?:05|01|10?)0?(?!\d))"
_AT_LEVEL = re.compile(rf"\bat (?:the )?(?:{_ALPHA}|(?:1|5|10) ?%)(?: level)?")
_COMPARED = r",? ?\(?(?:which is )?(?:[<>≤≥]|(?:is )?(?:greater|more|less|larger|smaller) than) ?"
_AGAINST_ALPHA = re.compile(rf"(?<=\d){_COMPARED}{_ALPHA}")
_EMPTY_BRACKETS = re.compile(r"\([ ,;]*\)")
_LEFT_OVER = re.compile(r"^[ ,;]+|(?:[ ,;.:→]|\b(?:so|we|and|therefore|it is|which is)\b)+$")


def without_report(text: str, words: Vocabulary) -> str:
    """The text without other statistics, comparisons and conclusions, provided that a number is left."""
    if not words.labels:
        return text
    compared, others = _patterns(words.labels, words.other_labels)
    rest = _AT_LEVEL.sub("", _CONCLUSION.sub("", _FREEDOM.sub("", text)))
    rest = compared.sub(r"\1", _AGAINST_ALPHA.sub("", rest))
    rest = _EMPTY_BRACKETS.sub("", others.sub("", rest))
    if rest == text or not re.search(r"(?<![a-zβ])\d", rest):
        return text
    rest = _LEFT_OVER.sub("", rest)
    return rest.removesuffix(")") if rest.count(")") > rest.count("(") else rest


@lru_cache(maxsize=256)
def _patterns(
    labels: tuple[str, ...], other_labels: tuple[str, ...]
) -> tuple[re.Pattern[str], re.Pattern[str]]:
    own, other = ("|".join(map(re.escape, names)) for names in (labels, (*other_labels, "alpha", "α")))
    start = r"(?<![\w*/^+-])"
    compared = rf"({start}(?:{own}) ?= ?{_N}){_COMPARED}(?:(?:the )?critical value(?: of)? |cv ?= ?)?{_N}"
    restated = rf"(?<=[,;(]) ?(?:{own}) ?[<>≤≥] ?{_ALPHA}"  # "p = .119, p > .05"
    return re.compile(compared), re.compile(rf"{start}(?:{other}) ?(?:[=:<>]|is) ?{_N}{_ALONE}|{restated}")
