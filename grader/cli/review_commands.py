"""The commands with which an instructor settles marks."""

import re
from pathlib import Path
from typing import Annotated

import typer

import grader
from grader.cli.options import Directory
from grader.cli.output import columns, report, say

app = typer.Typer()


@app.command()
def review(
    folder: Directory,
    settled: Annotated[
        bool, typer.Option("--settled", help="Look over the written answers that have their marks.")
    ] = False,
) -> None:
    """Settle doubtful answers, one key press each."""
    from grader.cli.reviewing import review_all

    review_all(folder, settled)


@app.command("import-points")
def import_points(
    folder: Directory,
    table: Annotated[Path, typer.Argument(help="A CSV file or workbook of students and points.")],
    part: Annotated[str, typer.Option(help="Such as 1c, if the table does not say.")] = "",
) -> None:
    """Give points for written answers from a table."""
    report(grader.import_points(folder, table, part=part))


@app.command()
def override(
    folder: Directory,
    student: Annotated[str, typer.Option(help="An ID, login, address or name.")] = "",
    part: Annotated[str, typer.Option(help="Such as 1a.")] = "",
    points: Annotated[
        str | None, typer.Option(metavar="N", help="Give this student N points for the part.")
    ] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Drop the part for everyone.")] = False,
    credit: Annotated[
        bool, typer.Option("--credit", help="Give the part's points to all who handed in.")
    ] = False,
    accept: Annotated[
        str, typer.Option(metavar="ANSWER", help="Accept this answer too, from anyone with the same numbers.")
    ] = "",
    problem: Annotated[str, typer.Option(help="Which problem of a pool the part is in.")] = "",
    row: Annotated[
        int | None, typer.Option(metavar="N", help="Give this row of responses to the student.")
    ] = None,
    version: Annotated[str, typer.Option(help="The version that the row answers.")] = "",
    discard: Annotated[bool, typer.Option("--discard", help="Set the row aside.")] = False,
    time: Annotated[str, typer.Option(metavar="WHEN", help="When the row was handed in.")] = "",
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Set aside all the student's work so far.")
    ] = False,
    extension: Annotated[str, typer.Option(metavar="WHEN", help="The student's own deadline.")] = "",
    excuse: Annotated[
        bool, typer.Option("--excuse", help="Give the student no zero for missing work.")
    ] = False,
    adjust: Annotated[
        str | None, typer.Option(metavar="N", help="Add N points to the student's total, or take some off.")
    ] = None,
    large_print: Annotated[
        bool, typer.Option("--large-print", help="Also print their sheets large.")
    ] = False,
    merge: Annotated[
        str, typer.Option(metavar="OTHER", help="OTHER is the same person as the student.")
    ] = "",
    new_link: Annotated[bool, typer.Option("--new-link", help="Replace the student's private link.")] = False,
    undo: Annotated[
        str, typer.Option(metavar="N", help="Take back decision N, or those in a range like 4-9.")
    ] = "",
    comment: Annotated[str, typer.Option(help="Shown to the student.")] = "",
    show: Annotated[
        bool, typer.Option("--list", help="List the decisions that stand; with --student, their rows too.")
    ] = False,
) -> None:
    """Decide on a mark, a part, a row or a student."""
    if show:
        _list_decisions(folder, student)
        return
    if not re.fullmatch(r"(\d{1,9}(-\d{1,9})?)?", undo):
        raise typer.BadParameter("give a decision's number, or a range like 4-9", param_hint="--undo")
    if "-" in undo:
        _undo_range(folder, *map(int, undo.split("-")))
        return
    graded = grader.override(
        folder,
        student=student,
        part=part,
        points=points,
        drop=drop,
        credit=credit,
        accept=accept,
        problem=problem,
        row=row,
        version=version,
        discard=discard,
        time=time,
        withdraw=withdraw,
        extension=extension,
        excuse=excuse,
        adjust=adjust,
        large_print=large_print,
        merge=merge,
        new_link=new_link,
        undo_number=int(undo) if undo else None,
        comment=comment,
    )
    report(graded)


def _undo_range(folder: Path, first: int, last: int) -> None:
    from grader.api.outcome import count
    from grader.api.results import refresh_results

    undone = grader.undo(folder, [number for number in grader.decisions(folder) if first <= number <= last])
    say(f"Undid {count(len(undone), 'decision')}.")
    report(refresh_results(folder))


def _list_decisions(folder: Path, student: str) -> None:
    if student:
        rows = grader.submissions(folder, student)
        lines = (f"{'Held: ' * (row.placement.state == 'held')}{row}" for row in rows)
        say("\n".join(lines) or "No rows have come in from them.")
    made = grader.decisions(folder, student=student)
    columns([(str(number), decision.when[:10], str(decision)) for number, decision in made.items()])
    say("Next: take a decision back with --undo N." if made else "No decisions stand.")


@app.command()
def fill(
    folder: Directory,
    export: Annotated[
        Path, typer.Argument(help="A gradebook from Canvas, Moodle, Blackboard or Brightspace.")
    ],
    into: Annotated[str, typer.Option(metavar="HEADER", help="Default: the assignment's title.")] = "",
    out_of: Annotated[float | None, typer.Option(metavar="N", help="Scale scores to N points.")] = None,
    provisional: Annotated[
        bool, typer.Option("--provisional", help="Include scores that await review.")
    ] = False,
) -> None:
    """Put an assignment's or a course's scores into your LMS's gradebook export."""
    report(grader.fill(folder, export, into=into, out_of=out_of, provisional=provisional))
