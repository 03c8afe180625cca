"""Reads what a student typed. Whatever is not clear is Doubtful: the reader never guesses."""

import re
from collections.abc import Callable, Sequence

from grader.answers.parsing.amounts import (
    in_own_unit,
    other_units,
    with_at_as_asked,
    with_unit_on_both_ends,
    without_own_unit,
)
from grader.answers.parsing.choices import choice_in
from grader.answers.parsing.commas import COMMA_UNCLEAR, without_grouping_commas
from grader.answers.parsing.definitions import without_definitions
from grader.answers.parsing.intervals import interval_in
from grader.answers.parsing.lines import line_in
from grader.answers.parsing.numbers import number_in
from grader.answers.parsing.numerals import plain_decimal
from grader.answers.parsing.pairs import heights_in, model_in
from grader.answers.parsing.rates import without_per
from grader.answers.parsing.tidying import tidy
from grader.answers.parsing.unreadable import Unreadable
from grader.answers.parsing.variables import in_x_and_y, left_unlogged
from grader.answers.readings import (
    Blank,
    Candidates,
    Doubtful,
    Figure,
    NotMeaningful,
    Numbers,
    Reading,
    Vocabulary,
)
from grader.solver.exact import Number

LONGEST_ANSWER = 2000
# "4.1×10−3" and "4.1×103" have probably lost a superscript, unless they are work that leads to a result.
_LOST_POWER = re.compile(r"\d ?[x*] ?10 ?[-+]? ?[1-9]\d?(?![\d.,]*\d)(?![^=]*=)")


# The sign of a critical value, and the star of t*, which would be read as times.
_LEADING_SIGN = re.compile(r"(^|=) *(?:±|\+/?-|[-−–])|(?<=^t)\*")


def read_number(typed: str, words: Vocabulary) -> Reading:
    """Numbers with one entry, or Blank, Doubtful or NotMeaningful."""
    if words.is_size:
        typed = _LEADING_SIGN.sub(r"\1", typed)
    if figure := plain_decimal(typed):  # as most answers are
        rivals = tuple(other_units(typed, words, was_converted=False))
        return Numbers(((Figure(figure.value, figure.places, rivals=rivals) if rivals else figure,),))
    return _read(typed, lambda text: _in_unit(number_in, text, words))


def read_line(typed: str, words: Vocabulary) -> Reading:
    """Numbers with the slope and the intercept, or Blank, Doubtful or NotMeaningful."""
    if unlogged := left_unlogged(typed[:LONGEST_ANSWER], words):
        return Doubtful(f"Your equation has {unlogged} where its logarithm belongs.")
    return _read(typed, lambda text: _in_unit(line_in, in_x_and_y(text, words), words, has_variables=True))


def read_interval(typed: str, words: Vocabulary) -> Reading:
    """Numbers with the lower and the upper end, or Blank, Doubtful or NotMeaningful."""
    return _read(typed, lambda text: _in_unit(interval_in, with_unit_on_both_ends(text, words.unit), words))


def read_model(typed: str, words: Vocabulary, is_power: bool) -> Reading:
    """Numbers with the multiplier and then the growth factor or the power, or Blank or Doubtful."""
    return _read(typed, lambda text: model_in(text, words, is_power))


def read_heights(typed: str, words: Vocabulary) -> Reading:
    """Numbers with the two heights of a drawn line, or Blank or Doubtful."""
    return _read(typed, lambda text: heights_in(text, words))


def read_choice(typed: str, options: Sequence[str], short_forms: Sequence[Sequence[str]] = ()) -> Reading:
    """Chosen, Blank or Doubtful. Each option may have `short_forms` that stand for it."""
    return _read(typed, lambda text: choice_in(text, options, short_forms))


def _read(typed: str, understand: Callable[[str], Reading]) -> Reading:
    if len(typed) > LONGEST_ANSWER:
        return Doubtful("Your answer is too long to be read automatically.")
    text = tidy(typed)
    if not text:
        return Blank()
    try:
        return understand(text)
    except Unreadable as unreadable:
        return Doubtful(str(unreadable))


def _in_unit(
    understand: Callable[[str, Vocabulary], Reading],
    text: str,
    words: Vocabulary,
    has_variables: bool = False,
) -> Reading:
    """The reading, with its numbers in the part's own unit."""
    if _LOST_POWER.search(text):
        raise Unreadable("A power of ten in your answer seems to have lost its ^ sign.")
    text = with_at_as_asked(without_per(without_definitions(text, words), words), words)
    bare = text if has_variables else without_own_unit(text, words.unit)
    says_scaled_unit = bare != text and words.unit.exponent != 0
    converted = bare if says_scaled_unit else in_own_unit(bare, words, has_variables)
    ungrouped, may_be_decimal = without_grouping_commas(converted, words)
    reading = understand(ungrouped, words)
    rivals = [] if says_scaled_unit else list(other_units(text, words, was_converted=converted != bare))
    if may_be_decimal:
        rivals.append((Number(1, 1000), COMMA_UNCLEAR))
    if not rivals and not words.unit.is_percent:
        return reading

    def finished(candidates: Candidates) -> Candidates:
        return tuple(_finished(figure, words, tuple(rivals)) for figure in candidates)

    if isinstance(reading, NotMeaningful):
        return NotMeaningful(finished(reading.number))
    return Numbers(tuple(map(finished, reading.entries))) if isinstance(reading, Numbers) else reading


def _finished(figure: Figure, words: Vocabulary, rivals: tuple[tuple[Number, str], ...]) -> Figure:
    """The figure with its rivals, and with 42.5% as 42.5 where the unit is percent."""
    if not (figure.percent and words.unit.is_percent):
        return Figure(figure.value, figure.places, figure.percent, figure.is_bound, rivals)
    return Figure(
        figure.value * 100, None if figure.places is None else max(figure.places - 2, 0), rivals=rivals
    )
