"""The commands that need no assignment."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import grader
from grader.cli.output import columns, progress_bar, report, say

app = typer.Typer()


@app.command("list")
def list_problems(
    word: Annotated[
        str, typer.Argument(help="Only problems with this topic, level, question type or word.")
    ] = "",
) -> None:
    """Show the problems in the bank."""
    entries = grader.list_problems(word)
    columns([(entry.name, entry.level, entry.title, ", ".join(entry.topics)) for entry in entries])
    say("Next: see one with 'grader preview NAME', and put its name under 'problems' in assignment.yaml.")


@app.command()
def preview(
    template: Annotated[str, typer.Argument(help="A name in the bank, or a file.")],
    seed: Annotated[str, typer.Option(help="Another seed gives another variant.")] = "1",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: NAME-preview.pdf.")] = None,
    no_pdf: Annotated[bool, typer.Option("--no-pdf", help="Only print it here.")] = False,
) -> None:
    """Show one variant of a problem, with its solution."""
    report(grader.preview(template, seed=seed, pdf=not no_pdf, out=out))


@app.command()
def check(
    templates: Annotated[
        list[str] | None, typer.Argument(help="Names or files. Default: the whole bank.")
    ] = None,
    variants: Annotated[
        int | None,
        typer.Option(
            "--variants",
            "-n",
            min=1,
            max=100_000,
            help="How many to draw. Default: 300, or 100 for the whole bank.",
        ),
    ] = None,
) -> None:
    """Draw many variants of a problem, and report what could trouble a class."""
    checks = grader.check(*templates or (), variants=variants, progress=progress_bar)
    for found in checks:
        say(f"{found.name}: {found.status}. {found.summary}", bold=True)
        columns([(f"({r.letter})", r.ask, r.answers) for r in found.ranges], indent="  ")
        for warning in found.warnings:
            say(f"  ! {warning}", colour="yellow")
        for error in found.errors:
            say(f"  x {error}", colour="red")
    failed = [found.name for found in checks if found.errors]
    say(f"{len(checks) - len(failed)} of {len(checks)} passed.")
    if failed:
        say(f"Next: mend {', '.join(failed)}, and check again.")
        raise typer.Exit(1)


@app.command()
def schema(kind: Annotated[str, typer.Argument(help="template or assignment.")] = "template") -> None:
    """Print the JSON Schema that lets an editor check and complete YAML files."""
    say(json.dumps(grader.schema(kind), indent=2))


@app.command()
def solve(
    data: Annotated[
        Path, typer.Argument(help="A table with two columns, or YAML with data, sums or summary.")
    ],
    at: Annotated[list[str] | None, typer.Option(metavar="X", help="Predict at this x. Repeatable.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    steps: Annotated[bool, typer.Option("--steps", help="Print the worked solution too.")] = False,
    places: Annotated[int, typer.Option("--round", min=0, max=15, help="Decimal places.")] = 3,
    carry: Annotated[
        str, typer.Option(help="rounded-equation, rounded-steps or exact.")
    ] = "rounded-equation",
    alpha: Annotated[str, typer.Option(help="For the test of r.")] = "0.05",
    x: Annotated[str | None, typer.Option(metavar="HEADER", help="The column of x values.")] = None,
    y: Annotated[str | None, typer.Option(metavar="HEADER", help="The column of y values.")] = None,
) -> None:
    """Work out the regression of any data, exactly."""
    solved = grader.solve(data, at=at or (), places=places, x=x, y=y, steps=steps, carry=carry, alpha=alpha)
    found = solved.as_json()
    if as_json:
        say(json.dumps(found, indent=2))
        return
    columns([("", "rounded", "exact"), *(_row(name, found[name]) for name in solved.values)])
    say(f"\n{solved.equation}", bold=True)
    if solved.critical_r:
        verdict = "significant" if solved.significant else "not significant"
        say(f"r is {verdict}: the critical value for n = {solved.n} is {solved.critical_r.rounded}.")
    for prediction in found["predictions"]:
        detail = prediction.get("reason") or f"exact: {prediction['exact_form']}"
        say(f"At x = {prediction['at']}: {prediction['answer']} ({detail})")
    if found["residuals"]:
        say()
        columns([("x", "y", "residual", "exact"), *((r["x"], *_row(r["y"], r)) for r in found["residuals"])])
    if carry != "exact" and (found["residuals"] or found["predictions"]):
        say(
            "Rounded predictions and residuals come from the rounded equation, unless you give --carry exact."
        )
    if solved.steps:
        say("\n".join(["", *solved.steps]))
    for note in solved.notes:
        say(f"! {note}", colour="yellow")


def _row(name: str, value: dict[str, Any]) -> tuple[str, str, str]:
    return name, value["rounded"], value["exact_form"]
