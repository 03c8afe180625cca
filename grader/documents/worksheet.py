"""What a worksheet's layout is told about a sheet. Nothing here touches an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from math import ceil
from string import ascii_uppercase

from grader.course.model.results import moment_text
from grader.course.model.sheets import Exercise, Sheet, SheetEntry
from grader.course.model.students import Student
from grader.documents.page_marks import PageCode, digest
from grader.documents.plots import describe, svg
from grader.documents.qr import qr_code
from grader.documents.typst_source import Source, call, content, value
from grader.problems.wording.statement import DataTable, Picture, Plot, Printout, Question

MOST_UPRIGHT_ROWS = 12
ROW_CHARACTERS = 66


def with_minus(text: str) -> str:
    return text.replace("-", "−")


def points_label(points: Decimal) -> str:
    return f"{points.normalize():f} point{'' if points == 1 else 's'}"


def identity(entry: SheetEntry, student: Student | None) -> dict[str, object]:
    name = (student.name or student.id) if student else ""
    return {
        "version": None if student else entry.owner,
        "name": name,
        "id": student.id if student and student.id != name else None,
        "code": entry.code,
    }


def figure(plot: Plot | Picture) -> dict[str, str]:
    return {"svg": svg(plot), "alt": describe(plot)}


def setting(exercise: Exercise, plots: Sequence[Plot]) -> dict[str, object]:
    words = exercise.words
    return {
        "number": exercise.number,
        "title": content(words.title),
        "points": points_label(sum((spec.points for spec in exercise.template.parts), Decimal(0))),
        "text": content(words.text) if words.text else None,
        "data": _data(words.table) if words.table else None,
        "pictures": [figure(picture) for picture in words.pictures],
        "plots": [figure(plot) for plot in plots if not plot.title],
        "small-plots": [figure(plot) for plot in plots if plot.title],
        "facts": [[content(fact) for fact in row] for row in words.facts],
        "output": map(_printout, words.output),
        "source": content(words.source) if words.source else None,
        "rules": [content(rule) for rule in words.rules],
    }


def _printout(printout: Printout) -> dict[str, object]:
    rows = [[label, *map(with_minus, cells)] for label, *cells in printout.rows]
    return {"title": printout.title, "header": printout.header, "rows": rows, "notes": printout.notes}


def _data(table: DataTable) -> dict[str, object]:
    count, longest = len(table.xs), max(len(cell) for column in table.columns for cell in column.cells)
    fits = max(ROW_CHARACTERS // (longest + 2), 1)
    cells = (
        column.cells if column.holds == "labels" else map(with_minus, column.cells)
        for column in table.columns
    )
    return {
        "headings": [content(column.title) for column in table.columns],
        "rows": zip(*cells, strict=True),
        "upright": count <= MOST_UPRIGHT_ROWS,
        "per-row": ceil(count / ceil(count / fits)),
    }


def options(question: Question) -> list[dict[str, str]]:
    lettered = zip(ascii_uppercase, question.fields.options, strict=False)
    return [{"letter": letter, "text": content(text)} for letter, text in lettered]


def _question(label: str, question: Question, room: int, points: Decimal | None) -> dict[str, object]:
    return {
        "label": label,
        "prompt": content(question.prompt),
        "points": None if points is None else f"({points_label(points)})",
        "frame": [content(piece) for piece in question.fields.frame],
        "ticks": question.fields.ticks,
        "options": options(question),
        "text-area": question.fields.text_area,
        "room": room,
    }


def _problem(exercise: Exercise) -> dict[str, object]:
    uneven = len({spec.points for spec in exercise.template.parts}) > 1
    parts = [
        _question(label, question, part.answer.room_to_work, spec.points if uneven else None)
        for (label, part, spec), question in zip(exercise.parts(), exercise.words.questions, strict=True)
    ]
    return setting(exercise, exercise.words.plots) | {"parts": parts}


@dataclass(frozen=True)
class Cover:
    """What a worksheet says besides its problems."""

    due: datetime | None = None
    link: str | None = None
    assignment: str = ""  # its tag in each page's code
    design: bytes = b""  # everything else that decides where the boxes fall


def worksheet(sheet: Sheet, student: Student | None, cover: Cover) -> tuple[PageCode, Source]:
    details = [student.section if student else "", f"Due {moment_text(cover.due)}" if cover.due else ""]
    details.append("Retake" if sheet.entry.purpose == "retake" else "")
    link = cover.link and {"url": cover.link, "svg": qr_code(cover.link)}
    top = identity(sheet.entry, student) | {"details": [detail for detail in details if detail], "link": link}
    problems = Source(value(map(_problem, sheet.exercises)))
    code = PageCode(cover.assignment, sheet.entry.code, digest(cover.design + f"{top}{problems}".encode(), 5))
    return code, call("worksheet", top | {"page-code": qr_code(str(code))}, problems)
