"""What a command reports when it has finished."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Outcome:
    summary: str = ""
    written: dict[Path, str] = field(default_factory=dict)  # each file, and what it is for
    notes: list[str] = field(default_factory=list)  # things that the instructor should look at
    next_step: str = ""


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def typed_path(path: Path) -> str:
    """The path as it would be typed in a command."""
    return f'"{path}"' if " " in str(path) else str(path)
