"""Reads an answer that should be one number, or a refusal to give one."""

import re

from grader.answers.parsing.asides import without_context
from grader.answers.parsing.numerals import MARK, Masked, mask, plain_decimal
from grader.answers.parsing.refusals import refuses
from grader.answers.parsing.reports import without_report
from grader.answers.parsing.signs import with_sign, without_sign_words
from grader.answers.parsing.units import check_units, hide_own_words
from grader.answers.parsing.unreadable import NO_NUMBER, SEVERAL_ANSWERS, UNREADABLE, Unreadable
from grader.answers.parsing.wording import check_wording, implies_negative, undecorated
from grader.answers.parsing.working import one_result, results_in, value_of
from grader.answers.readings import Candidates, Figure, NotMeaningful, Numbers, Reading, Vocabulary
from grader.solver.exact import ZERO, Number

_DIGIT = re.compile(r"\d")
_TIMES = re.compile(r"(?<=[\d)])(?:x(?=\.?\d)| x (?=[\d.(]))")
_TIGHT_POINT = re.compile(r"\((-?\d+),(-?\d*\.\d+)\)")
_IN_BRACKETS = re.compile(r"^(?:\(\$|\$\()[\d.,]+\)$|^\([\d.]+\)$")  # "(5)" may be an accountant's minus five
_BOUND = re.compile(
    r"(?:p(?:[- ]?val(?:ue)?)? ?(?:=|is|:)? ?)?(?:<+|≤|less than|below|under) ?(?P<bound>[\d.,e-]+?)\.?"
)
USUAL_FLOOR = Number(1, 1000)
_BARE_OR = re.compile(r"\bor\b(?! (?:about|approx|roughly|around|~))")


def number_in(text: str, words: Vocabulary) -> Reading:
    if figure := plain_decimal(text):
        return Numbers(((figure,),))
    if not _DIGIT.search(text):
        return refusal_in(text)
    if _IN_BRACKETS.search(text):
        raise Unreadable(UNREADABLE)
    text = _TIGHT_POINT.sub(r"(\1, \2)", _TIMES.sub("*", text))
    text, sign = without_sign_words(text, words.signed_by) if words.signed_by else (text, 0)
    text = without_report(undecorated(hide_own_words(text, words)), words)
    if words.has_floor and (bound := _bound_in(text, words)):
        return Numbers(((bound,),))
    if words.has_floor and re.search(r"[<>≤≥]", text):
        raise Unreadable("Your answer gives a range, where the question asks for the value itself.")
    masked = mask(text)
    refusal = refuses(masked.shape)
    number = _stated(masked, words, refusal)
    if refusal:
        return NotMeaningful(number)
    if not number:
        raise Unreadable(NO_NUMBER)
    return Numbers((with_sign(number, sign),))


def _bound_in(text: str, words: Vocabulary) -> Figure | None:
    """From "p < 0.001", if that says as much as the places asked would."""
    if not (found := _BOUND.fullmatch(text)):
        return None
    masked = mask(found["bound"])
    figure = value_of(masked.shape, masked)[0]
    is_in_places = words.precision and not words.precision.figures
    floor = max(words.precision.unit(ZERO), USUAL_FLOOR) if words.precision and is_in_places else USUAL_FLOOR
    return Figure(figure.value, figure.places, is_bound=True) if 0 < figure.value <= floor else None


def refusal_in(text: str) -> NotMeaningful:
    """The only thing that an answer without digits can be read as."""
    if not refuses(text):
        raise Unreadable(NO_NUMBER)
    return NotMeaningful()


def _stated(masked: Masked, words: Vocabulary, refusal: bool) -> Candidates:
    shape = without_context(masked, words.at, refusal)
    if not re.search(MARK, shape):
        return ()
    results = results_in(shape, masked)
    if not results:
        raise Unreadable(NO_NUMBER)
    check_units(shape, words)
    if not refusal:  # whose reasons may well say "more than"
        check_wording(shape)
    has_alternative = _BARE_OR.search(shape) is not None
    if has_alternative and len(results) == 1 and not refusal and not re.search(r"\bor so\b", shape):
        raise Unreadable(SEVERAL_ANSWERS)
    number = one_result(results, may_be_rounded=not has_alternative)
    if number[0].value > 0 and implies_negative(shape) and not refusal:
        raise Unreadable("Your number is positive but your words suggest a negative one.")
    return number
