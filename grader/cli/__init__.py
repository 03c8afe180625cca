"""The command line. Each command calls the API and prints what it returns."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from grader.cli import bank_commands, class_commands, course_commands, review_commands
from grader.errors import InputError
from grader.gc_tuning import RARE_COLLECTION

app = typer.Typer(
    help="Linear regression homework with different data for every student. Try: grader open, or grader demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # plain help starts much faster
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.add_typer(course_commands.app)
app.add_typer(class_commands.app)
app.add_typer(review_commands.app)
app.add_typer(bank_commands.app)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"grader {version('regression-grader')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a name's letters must not stop the work.
            stream.reconfigure(errors="replace")
    gc.set_threshold(*RARE_COLLECTION)
    atexit.register(gc.freeze)  # or Python spends a tenth of a second tidying as it leaves
    try:
        app(prog_name="grader")
    except (InputError, OSError) as error:
        from grader.cli.output import say

        say(str(error), error=True)
        sys.exit(1)
