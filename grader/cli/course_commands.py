"""The commands that work on a whole course."""

from pathlib import Path
from typing import Annotated

import typer

import grader
from grader.cli.output import report

app = typer.Typer()
CourseFolder = Annotated[Path, typer.Argument(metavar="DIR", help="The course's folder, or an assignment's.")]
Host = Annotated[str, typer.Option(metavar="H", help="Use 0.0.0.0 to let other computers in.")]
Port = Annotated[int, typer.Option(metavar="P", min=0, max=65535)]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the link.")]


@app.command("open")
def open_courses(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="Where the courses are. Default: grader, in your documents."),
    ] = None,
    host: Host = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="P", min=0, max=65535, help="Default: 8000, or the next that is free."),
    ] = None,
    no_browser: NoBrowser = False,
) -> None:
    """Open your courses in the browser."""
    grader.open_courses(folder, host=host, port=port, browser=not no_browser, started=report)


@app.command()
def serve(
    folder: CourseFolder, host: Host = "127.0.0.1", port: Port = 8000, no_browser: NoBrowser = False
) -> None:
    """Run one course's pages, for students and for you, until you press Ctrl+C."""
    grader.serve(folder, host=host, port=port, browser=not no_browser, started=report)


@app.command()
def gradebook(folder: CourseFolder) -> None:
    """Write every assignment's scores side by side, with a weighted percent."""
    report(grader.gradebook(folder))


@app.command()
def backup(
    folder: CourseFolder,
    out: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Default: a new file in DIR/backups.")
    ] = None,
) -> None:
    """Save the whole course in one zip file."""
    report(grader.backup(folder, out))


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the course in DIR, after backing it up.")
    ] = False,
) -> None:
    """Unpack a backup."""
    report(grader.restore(file, folder, replace=replace))
