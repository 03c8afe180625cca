"""The one error that users see. Anything else is our fault, and keeps its traceback."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Self

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Place:
    """Where a fault is, as far as that is known."""

    file: Path | None = None
    line: int = 0
    keys: KeyPath = ()  # within a YAML file, or among a form's fields
    tab: str = ""  # of a workbook that has several

    def __str__(self) -> str:
        steps = [
            str(self.file or ""),
            self.tab and f"tab '{self.tab}'",
            f"line {self.line}" if self.line else "",
        ]
        in_file = ", ".join(filter(None, steps))
        # Entries of a list are counted from 1, as people count them.
        name = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in self.keys)
        return ": ".join(filter(None, [in_file, name.lstrip(".")]))


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with the input."""

    code: str  # its kind, such as "unknown-key"
    message: str
    place: Place = Place()
    remedy: str = ""  # if it names a command or an option. The pages word their own, by the code
    values: Mapping[str, str] = field(default_factory=dict, compare=False)  # that a remedy may quote

    def under(self, *keys: str | int) -> "Fault":
        """The same fault, seen from further out in its file."""
        return replace(self, place=replace(self.place, keys=(*keys, *self.place.keys)))

    def __str__(self) -> str:
        is_unfinished = self.place != Place() and not self.message.endswith((".", "?"))
        message = self.message + "." if is_unfinished else self.message
        text = ("\n" if "\n" in message else " ").join(filter(None, [message, self.remedy]))
        return f"{self.place}: {text}" if str(self.place) else text


class Note(str):
    """A sentence for the instructor that ends with a remedy for the terminal. The pages word their own."""

    fault: Fault

    @classmethod
    def of(cls, code: str, message: str, remedy: str, **values: str) -> Self:
        note = cls(fault := Fault(code, message, remedy=remedy, values=values))
        note.fault = fault
        return note

    @classmethod
    def about(cls, subject: str, note: str) -> str:
        """The note, with what it is about put first."""
        if isinstance(note, cls):
            fault = note.fault
            return cls.of(fault.code, f"{subject}: {fault.message}", fault.remedy, **fault.values)
        return f"{subject}: {note}"


def fault_at(keys: KeyPath, code: str, message: str) -> Fault:
    return Fault(code, message, Place(keys=keys))


class InputError(Exception):
    """Input that was refused."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.details = faults

    @classmethod
    def of(cls, code: str, message: str, remedy: str = "") -> Self:
        """One fault, which is in no file."""
        return cls(Fault(code, message, remedy=remedy))

    @classmethod
    def at(cls, place: Place | Path | None, code: str, message: str, remedy: str = "", **values: str) -> Self:
        """One fault, in a file or at a place in one."""
        return cls(Fault(code, message, place if isinstance(place, Place) else Place(place), remedy, values))

    @property
    def faults(self) -> tuple[str, ...]:
        """The faults as text, each saying where it is and how to mend it."""
        return tuple(map(str, self.details))

    def __str__(self) -> str:
        return "\n".join(self.faults)


def nearest_word(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word.lower(), list(known), n=1)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    words = list(known)
    if close := nearest_word(word, words):
        return f"Did you mean '{close}'?"
    return f"Choose from: {', '.join(words)}."
