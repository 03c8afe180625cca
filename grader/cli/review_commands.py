"""The commands with which an instructor settles marks."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import grader
from grader.cli.options import Directory
from grader.cli.output import columns, report, say

if TYPE_CHECKING:
    from grader.api.review import Doubt

app = typer.Typer()
CREDITS = {"c": "1", "h": "0.5", "w": "0"}
KEYS = "[c]orrect  [h]alf  [w]rong  [r]ead as...  [s]kip  [u]ndo  [q]uit"


@app.command()
def review(folder: Directory) -> None:
    """Settle doubtful answers, one key press each."""
    doubts = grader.review(folder)
    made: list[list[int]] = []  # the decisions on each group passed so far
    while len(made) < len(doubts):
        doubt = doubts[len(made)]
        _show(doubt, f"{len(made) + 1} of {len(doubts)}")
        if (key := _key()) == "q":
            break
        if key == "u":
            grader.undo(folder, made.pop() if made else [])
            continue
        try:
            read_as = typer.prompt("Read it as") if key == "r" else ""
            made.append(
                [] if key == "s" else grader.settle(folder, doubt, credit=CREDITS.get(key), read_as=read_as)
            )
        except grader.InputError as error:
            say(str(error), colour="red")
    if any(made):
        from grader.api.opening import having_recorded
        from grader.api.outcome import count, typed_path
        from grader.api.results import refresh_results

        with having_recorded(
            f"Made {count(sum(map(len, made)), 'decision')}.", f"grader grade {typed_path(folder)}"
        ):
            report(refresh_results(folder))
    else:
        say(
            "Nothing was decided."
            if doubts
            else "No typed answer awaits review. Scans are confirmed in grader serve."
        )


def _show(doubt: "Doubt", place: str) -> None:
    group = doubt.group
    students = [str(result.student) for result, _ in group.answers]
    say(f"\n{place}. Part {group.first.label}: {doubt.question}", bold=True)
    rows = [
        ("From", ", ".join(students[:6]) + (f" and {len(students) - 6} more" if len(students) > 6 else "")),
        ("Typed", group.first.typed[:2000]),
        ("Key", "; ".join(group.keys[:6])),
        ("Doubt", group.first.mark.feedback),
    ]
    columns(rows, indent="  ")
    say(KEYS)


def _key() -> str:
    while True:
        key = typer.getchar() if sys.stdin.isatty() else sys.stdin.read(1) or "q"
        if key.lower() in (*CREDITS, "r", "s", "u", "q"):
            return key.lower()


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
    undo: Annotated[int | None, typer.Option(metavar="N", help="Take back decision N.")] = None,
    comment: Annotated[str, typer.Option(help="Shown to the student.")] = "",
    show: Annotated[
        bool, typer.Option("--list", help="List the decisions that stand; with --student, their rows too.")
    ] = False,
) -> None:
    """Decide on a mark, a part, a row or a student."""
    if show:
        _list_decisions(folder, student)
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
        undo_number=undo,
        comment=comment,
    )
    report(graded)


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
