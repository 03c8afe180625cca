"""A part's label, such as 12b: the problem's number, and a letter for the part's position on the sheet."""

import re
from string import ascii_lowercase
from typing import NamedTuple

MAX_PARTS = len(ascii_lowercase)
_LABEL = re.compile(r"(\d+)([a-z])")


class Label(NamedTuple):
    """Labels sort in the order of the sheet."""

    number: int
    position: int  # counted from 0

    @classmethod
    def parse(cls, text: str) -> "Label":
        found = _LABEL.fullmatch(text)
        assert found, text
        return cls(int(found[1]), ascii_lowercase.index(found[2]))

    def __str__(self) -> str:
        return f"{self.number}{letter_at(self.position)}"


def letter_at(position: int) -> str:
    return ascii_lowercase[position]


def is_label(text: str) -> bool:
    return _LABEL.fullmatch(text) is not None
