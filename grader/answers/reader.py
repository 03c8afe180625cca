"""Reads what a student typed. Whatever is not clear is Doubtful: the reader never guesses."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from grader.answers.parsing.choices import choice_in
from grader.answers.parsing.doubt import Doubt
from grader.answers.parsing.intervals import interval_in
from grader.answers.parsing.lines import line_in
from grader.answers.parsing.numbers import number_in
from grader.answers.parsing.tidying import tidy
from grader.answers.readings import Blank, Doubtful, Reading, Vocabulary

LONGEST_ANSWER = 2000

Context = TypeVar("Context")


def read_number(typed: str, words: Vocabulary) -> Reading:
    """Numbers with one entry, or Blank, Doubtful or NotMeaningful."""
    return _read(number_in, typed, words)


def read_line(typed: str, words: Vocabulary) -> Reading:
    """Numbers with the slope and the intercept, or Blank, Doubtful or NotMeaningful."""
    return _read(line_in, typed, words)


def read_interval(typed: str, words: Vocabulary) -> Reading:
    """Numbers with the lower and the upper end, or Blank, Doubtful or NotMeaningful."""
    return _read(interval_in, typed, words)


def read_choice(typed: str, options: Sequence[str]) -> Reading:
    """Chosen, Blank or Doubtful."""
    return _read(choice_in, typed, options)


def _read(understand: Callable[[str, Context], Reading], typed: str, context: Context) -> Reading:
    if len(typed) > LONGEST_ANSWER:
        return Doubtful("Your answer is too long to be read automatically.")
    text = tidy(typed)
    if not text:
        return Blank()
    try:
        return understand(text, context)
    except Doubt as doubt:
        return Doubtful(str(doubt))
