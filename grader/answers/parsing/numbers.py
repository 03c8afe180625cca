"""Reads an answer that should be one number, or a refusal to give one."""

import re

from grader.answers.parsing.asides import without_context
from grader.answers.parsing.doubt import NO_NUMBER, SEVERAL_ANSWERS, UNREADABLE, Doubt
from grader.answers.parsing.numerals import MARK, Masked, mask, plain_decimal
from grader.answers.parsing.refusals import refuses
from grader.answers.parsing.units import check_units, hide_own_words
from grader.answers.parsing.wording import check_wording, implies_negative, undecorated
from grader.answers.parsing.working import one_result, results_in
from grader.answers.readings import Candidates, NotMeaningful, Numbers, Reading, Vocabulary

_DIGIT = re.compile(r"\d")
_TIMES = re.compile(r"(?<=[\d)])(?:x(?=\.?\d)| x (?=[\d.(]))")
_TIGHT_POINT = re.compile(r"\((-?\d+),(-?\d*\.\d+)\)")
# "6.5x10-2" has probably lost its superscript, and "(5)" may be an accountant's minus five.
_AMBIGUOUS = re.compile(r"\d ?[x*] ?10-\d{1,2}$|^(?:\(\$|\$\()[\d.,]+\)$|^\([\d.]+\)$")
_BARE_OR = re.compile(r"\bor\b(?! (?:about|approx|roughly|around|~))")


def number_in(text: str, words: Vocabulary) -> Reading:
    if figure := plain_decimal(text):
        return Numbers(((figure,),))
    if not _DIGIT.search(text):
        return refusal_in(text)
    if _AMBIGUOUS.search(text):
        raise Doubt(UNREADABLE)
    text = _TIGHT_POINT.sub(r"(\1, \2)", _TIMES.sub("*", text))
    masked = mask(undecorated(hide_own_words(text, words)))
    refusal = refuses(masked.shape)
    number = _stated(masked, words, refusal)
    if refusal:
        return NotMeaningful(number)
    if not number:
        raise Doubt(NO_NUMBER)
    return Numbers((number,))


def refusal_in(text: str) -> NotMeaningful:
    """The only thing that an answer without digits can be read as."""
    if not refuses(text):
        raise Doubt(NO_NUMBER)
    return NotMeaningful()


def _stated(masked: Masked, words: Vocabulary, refusal: bool) -> Candidates:
    shape = without_context(masked, words.at, refusal)
    if not re.search(MARK, shape):
        return ()
    results = results_in(shape, masked)
    if not results:
        raise Doubt(NO_NUMBER)
    check_units(shape, words)
    if not refusal:  # whose reasons may well say "more than"
        check_wording(shape)
    has_alternative = _BARE_OR.search(shape) is not None
    if has_alternative and len(results) == 1 and not refusal and not re.search(r"\bor so\b", shape):
        raise Doubt(SEVERAL_ANSWERS)
    number = one_result(results, may_be_rounded=not has_alternative)
    if number[0].value > 0 and implies_negative(shape) and not refusal:
        raise Doubt("Your number is positive but your words suggest a negative one.")
    return number
