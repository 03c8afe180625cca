"""The answer types."""

from collections.abc import Sequence
from typing import Literal

from grader.answers.parsing.reader import read_choice, read_interval, read_line, read_number
from grader.answers.readings import Blank, Doubtful, Reading, Vocabulary

Kind = Literal["number", "line", "interval", "choice", "text"]

_NUMERIC = {"number": read_number, "line": read_line, "interval": read_interval}


def read(kind: Kind, typed: str, words: Vocabulary, options: Sequence[str] = ()) -> Reading:
    if kind in _NUMERIC:
        return _NUMERIC[kind](typed, words)
    if kind == "choice":
        return read_choice(typed, options)
    return Doubtful("Written answers are marked by the instructor.") if typed.strip() else Blank()
