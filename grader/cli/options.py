"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Directory = Annotated[Path, typer.Argument(metavar="DIR", help="The assignment's folder.")]
NoPdf = Annotated[bool, typer.Option("--no-pdf", help="Write the spreadsheets only.")]
PerStudent = Annotated[bool, typer.Option("--per-student", help="Also write one PDF for each student.")]
Reissue = Annotated[bool, typer.Option("--reissue", help="Accept edits that change the numbers.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="HEADER=MEANING",
        help="Say what a column holds: a part such as 1a, student, name, email, ignore and so on. Repeatable.",
    ),
]


def column_mapping(entries: list[str] | None) -> dict[str, str]:
    mapping = {}
    for entry in entries or []:
        header, _, meaning = entry.rpartition("=")
        if not header:
            raise typer.BadParameter(f'write it like "Slope=1a", not "{entry}"', param_hint="--column")
        mapping[header] = meaning
    return mapping
