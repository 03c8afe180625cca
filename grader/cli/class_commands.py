"""The commands that work on an assignment's folder."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

import grader
from grader.cli.options import Columns, Directory, NoPdf, PerStudent, Reissue, column_mapping
from grader.cli.output import progress_bar, report

app = typer.Typer()


class Lms(Enum):
    MOODLE = "moodle"
    CANVAS = "canvas"
    GOOGLE_FORMS = "google-forms"


@app.command()
def demo(folder: Directory = Path("grader-demo"), no_pdf: NoPdf = False) -> None:
    """Do the whole job on a made-up class."""
    report(grader.demo(folder, pdf=not no_pdf, progress=progress_bar))


@app.command()
def init(
    folder: Directory,
    lesson: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A ready-made assignment: buildings, coasters, exam-review, or a textbook's preset such as openstax.",
        ),
    ] = None,
    reuse: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Reuse last term's assignment or course.")
    ] = None,
    course: Annotated[bool, typer.Option("--course", help="Start a course, to hold assignments.")] = False,
) -> None:
    """Start a folder with an assignment or a course, and a sample roster."""
    report(grader.init(folder, lesson=lesson, reuse=reuse, course=course))


@app.command()
def build(
    folder: Directory,
    roster: Annotated[Path | None, typer.Option(metavar="FILE", help="Instead of DIR/roster.csv.")] = None,
    versions: Annotated[
        int | None, typer.Option(min=1, max=26, metavar="N", help="N shared versions, which need no roster.")
    ] = None,
    no_pdf: NoPdf = False,
    per_student: PerStudent = False,
    docx: Annotated[bool, typer.Option("--docx", help="Also write the worksheets and key for Word.")] = False,
    reissue: Reissue = False,
    column: Columns = None,
    same: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID", help="If asked: this line of the roster is a student who was there. Repeatable."
        ),
    ] = None,
    different: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="If asked: this line is a new person. Repeatable.")
    ] = None,
) -> None:
    """Draw, record and print the worksheets."""
    built = grader.build(
        folder,
        roster=roster,
        versions=versions,
        pdf=not no_pdf,
        per_student=per_student,
        docx=docx,
        reissue=reissue,
        columns=column_mapping(column),
        same=same or (),
        different=different or (),
        progress=progress_bar,
    )
    report(built)


@app.command()
def grade(
    folder: Directory,
    responses: Annotated[
        list[Path] | None, typer.Argument(help="Files of answers, besides DIR/instructor/responses.csv.")
    ] = None,
    no_pdf: NoPdf = False,
    per_student: PerStudent = False,
    column: Columns = None,
    remark: Annotated[
        bool, typer.Option("--remark", help="Mark everything again, by this release and its bank.")
    ] = False,
) -> None:
    """Record new responses, mark them, and write the results."""
    graded = grader.grade(
        folder,
        *responses or (),
        pdf=not no_pdf,
        per_student=per_student,
        columns=column_mapping(column),
        remark=remark,
        progress=progress_bar,
    )
    report(graded)


@app.command()
def retake(
    folder: Directory,
    students: Annotated[
        list[str], typer.Argument(metavar="STUDENT...", help="IDs, logins, addresses or names.")
    ],
    no_pdf: NoPdf = False,
) -> None:
    """Give students fresh numbers, for the same gradebook column."""
    report(grader.retake(folder, *students, pdf=not no_pdf, progress=progress_bar))


@app.command()
def export(
    folder: Directory,
    to: Annotated[Lms, typer.Option(case_sensitive=False)],
    variants: Annotated[int, typer.Option(min=1, metavar="N", help="Of each problem.")] = 30,
    answer_sheet: Annotated[
        bool, typer.Option("--answer-sheet", help="Only boxes, for printed worksheets.")
    ] = False,
    reissue: Reissue = False,
) -> None:
    """Write a quiz for Moodle or Canvas, or an answer form for Google Forms."""
    report(
        grader.export(
            folder,
            to=to.value,
            variants=variants,
            answer_sheet=answer_sheet,
            reissue=reissue,
            progress=progress_bar,
        )
    )


@app.command()
def scan(
    folder: Directory,
    scans: Annotated[
        list[Path], typer.Argument(metavar="SCAN...", help="Copier PDFs, photos, or folders of them.")
    ],
    handed_in: Annotated[
        str, typer.Option(metavar="WHEN", help="When they came in, like 2027-03-01. Default: on time.")
    ] = "",
) -> None:
    """Read handwritten answers from scanned worksheets."""
    report(grader.scan(folder, *scans, handed_in=handed_in, progress=progress_bar))
