"""The one error that users see. Anything else is our fault, and keeps its traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Input that was refused. Each fault says where it is and how to mend it."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    words = list(known)
    if close := get_close_matches(word.lower(), words, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(words)}."
