"""Printing to the terminal."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

import typer

if TYPE_CHECKING:
    from grader.api.outcome import Outcome

T = TypeVar("T")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", *, error: bool = False, colour: str | None = None, bold: bool = False) -> None:
    """Control characters are dropped, so that a student's text cannot drive the terminal."""
    typer.secho(_CONTROLS.sub("", text), err=error, fg=colour, bold=bold)


def columns(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    widths = [max(len(row[column]) for row in rows) for column in range(len(rows[0]))] if rows else []
    for row in rows:
        say(indent + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def progress_bar(items: Iterable[T], total: int, description: str) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)


def report(outcome: "Outcome") -> None:
    say(outcome.summary, bold=True)
    for note in outcome.notes:
        say(f"! {note}", colour="yellow")
    if outcome.written:
        say("Wrote:")
        columns([(str(path), purpose) for path, purpose in outcome.written.items()], indent="  ")
    if outcome.next_step:
        say(f"Next: {outcome.next_step}")
