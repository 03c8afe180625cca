"""A course's gradebook as spreadsheets."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.course.grading.course_scores import Column, Line
from grader.course.model.results import points_text
from grader.solver.exact import Number, round_to

Cell = str | Number | None
PERCENT_PLACES = 2
DETAILS = (
    "student",
    "name",
    "section",
    "assignment",
    "raw",
    "late_penalty",
    "adjustment",
    "score",
    "out_of",
    "status",
)


def headings(columns: Sequence[Column]) -> list[str]:
    """Each assignment's title, with its folder's name where that is needed to tell them apart."""
    used = Counter(["student", "name", "percent", *(column.title for column in columns)])
    return [c.title if used[c.title] == 1 else f"{c.title} ({c.folder.name})" for c in columns]


def summary(columns: Sequence[Column], lines: Sequence[Line]) -> Iterator[Sequence[Cell]]:
    """The header, then a row for each student."""
    yield "student", "name", *headings(columns), "percent"
    for line in lines:
        scores = (
            score and ("excused" if score.status == "excused" else score.points) for score in line.scores
        )
        percent = None if line.percent is None else round_to(line.percent, PERCENT_PLACES)
        yield line.student.id, line.student.name, *scores, percent


def details(columns: Sequence[Column], lines: Sequence[Line]) -> Iterator[Sequence[Cell]]:
    yield DETAILS
    titles = headings(columns)
    for line in lines:
        who = line.student.id, line.student.name, line.student.section
        for index, score in enumerate(line.scores):
            if score:
                status = f"{score.status}, dropped" if index in line.dropped else score.status
                yield (
                    *who,
                    titles[index],
                    score.raw,
                    score.penalty,
                    score.adjustment,
                    score.points,
                    score.out_of,
                    status,
                )


def as_text(row: Sequence[Cell]) -> list[str]:
    return [cell if isinstance(cell, str) else points_text(cell) for cell in row]


def workbook(columns: Sequence[Column], lines: Sequence[Line]) -> bytes:
    """Text is written as text, so an ID keeps its zeros and a name cannot run as a formula."""
    from xlsxwriter import Workbook

    saved = io.BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for title, rows in (("Gradebook", summary(columns, lines)), ("Details", details(columns, lines))):
            tab = book.add_worksheet(title)
            tab.freeze_panes(1, 2)
            tab.set_column(0, len(columns) + len(DETAILS), 16)
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if isinstance(cell, str):
                        tab.write_string(line, column, cell, None if line else bold)
                    elif cell is not None:
                        tab.write_number(line, column, float(points_text(cell)))
    return saved.getvalue()
