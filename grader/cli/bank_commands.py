"""The commands that need no assignment."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import grader
from grader.cli.output import columns, say

app = typer.Typer()


@app.command("list")
def list_problems() -> None:
    """Show the problems in the bank."""
    entries = grader.list_problems()
    columns([(entry.name, entry.title, ", ".join(entry.asks)) for entry in entries])
    say("Next: put the names that you want under 'problems' in assignment.yaml.")


@app.command()
def solve(
    data: Annotated[
        Path, typer.Argument(help="A table with two columns, or YAML with data, sums or summary.")
    ],
    at: Annotated[list[str] | None, typer.Option(metavar="X", help="Predict at this x. Repeatable.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    places: Annotated[int, typer.Option("--round", min=0, max=15, help="Decimal places.")] = 3,
    carry: Annotated[
        str, typer.Option(help="rounded-equation, rounded-steps or exact.")
    ] = "rounded-equation",
    alpha: Annotated[str, typer.Option(help="For the test of r.")] = "0.05",
    x: Annotated[str | None, typer.Option(metavar="HEADER", help="The column of x values.")] = None,
    y: Annotated[str | None, typer.Option(metavar="HEADER", help="The column of y values.")] = None,
) -> None:
    """Work out the regression of any data, exactly."""
    solved = grader.solve(data, at=at or (), places=places, x=x, y=y, carry=carry, alpha=alpha)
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
        detail = prediction.get("reason") or f"exact: {prediction['exact']}"
        say(f"At x = {prediction['at']}: {prediction['answer']} ({detail})")
    if found["residuals"]:
        say()
        columns([("x", "y", "residual", "exact"), *((r["x"], *_row(r["y"], r)) for r in found["residuals"])])
    for note in solved.notes:
        say(f"! {note}", colour="yellow")


def _row(name: str, value: dict[str, Any]) -> tuple[str, str, str]:
    return name, value["rounded"], value["exact"]
