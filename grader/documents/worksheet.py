"""What a worksheet's layout is told about a sheet. Nothing here touches an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from math import ceil, inf
from string import ascii_uppercase
from unicodedata import east_asian_width

from grader.course.model.results import moment_text
from grader.course.model.sheets import Exercise, Sheet, SheetEntry
from grader.course.model.students import Student
from grader.documents.page_marks import PageCode, digest
from grader.documents.plots import describe, svg
from grader.documents.qr import qr_code
from grader.documents.shared_rules import share_rules
from grader.documents.typst_source import Source, call, content, value
from grader.problems.variant import Part
from grader.problems.wording.statement import DataTable, Picture, Plot, Printout, Question
from grader.text.plain_text import plain_text
from grader.topics.model.specs import PartSpec

MOST_UPRIGHT_ROWS = 12
ROW_CHARACTERS = 66
LONGEST_SHORT_PROMPT = 130  # characters; a part with no more takes half the width
OPTION_COLUMNS = ((4, 17), (2, 46), (1, inf))  # each number of columns, with the longest option that fits
LONGEST_SHORT_SOURCE = 16  # which goes beside the title
LONGEST_WORD_IN_UNIT = 9  # that fits between a box and a tick
LETTER_WIDTH, DIGIT_WIDTH = 0.43, 0.52  # ems, on average and at most
PLENTY = 35  # millimetres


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


def sheet_details(sheet: Sheet, student: Student | None, due: datetime | None) -> list[str]:
    """The section, the due date and "Retake", where each applies."""
    details = [student.section if student else "", f"Due {moment_text(due)}" if due else ""]
    details.append("Retake" if sheet.entry.purpose == "retake" else "")
    return [detail for detail in details if detail]


def figure(plot: Plot | Picture) -> dict[str, str]:
    return {"svg": svg(plot), "alt": describe(plot)}


def setting(exercise: Exercise, plots: Sequence[Plot]) -> dict[str, object]:
    words = exercise.words
    return {
        "number": exercise.number,
        "title": content(words.title),
        "points": points_label(exercise.template.total_points),
        "text": content(words.text) if words.text else None,
        "data": _data(words.table) if words.table else None,
        "pictures": [figure(picture) for picture in words.pictures],
        "plots": [figure(plot) for plot in plots if not plot.title],
        "small-plots": [figure(plot) for plot in plots if plot.title],
        "facts": [[content(fact) for fact in row] for row in words.facts],
        "output": map(_printout, words.output),
        "source": content(words.source) if words.source else None,
        "source-is-short": 0 < len(words.source) <= LONGEST_SHORT_SOURCE,
        "rules": [content(rule) for rule in words.rules],
    }


def _printout(printout: Printout) -> dict[str, object]:
    rows = [[label, *map(with_minus, cells)] for label, *cells in printout.rows]
    return {"title": printout.title, "header": printout.header, "rows": rows, "notes": printout.notes}


def _width(text: str, per_character: float) -> float:
    """The text's width in ems. This is an estimate, since Typst takes longer to measure a table than to set it."""
    return round(
        sum(1 if east_asian_width(c) in ("W", "F") else 0.8 if c.isupper() else per_character for c in text),
        1,
    )


def _data(table: DataTable) -> dict[str, object]:
    count = len(table.xs)
    longest = max(len(cell) for column in table.columns for cell in column.cells)
    fits = max(ROW_CHARACTERS // (longest + 2), 1)
    cells = (
        column.cells if column.holds == "labels" else map(with_minus, column.cells)
        for column in table.columns
    )
    return {
        "headings": [content(column.title) for column in table.columns],
        "heading-widths": [
            _width(f"{column.heading}, {column.letter}", LETTER_WIDTH) for column in table.columns
        ],
        "cell-widths": [max(_width(cell, DIGIT_WIDTH) for cell in column.cells) for column in table.columns],
        "rows": zip(*cells, strict=True),
        "upright": count <= MOST_UPRIGHT_ROWS,
        "per-row": ceil(count / ceil(count / fits)),
    }


def options(question: Question) -> list[dict[str, str]]:
    lettered = zip(ascii_uppercase, question.fields.options, strict=False)
    return [{"letter": letter, "text": content(text)} for letter, text in lettered]


def _option_columns(texts: Sequence[str]) -> int:
    longest = max(map(len, map(plain_text, texts)), default=0)
    return next(columns for columns, most in OPTION_COLUMNS if longest <= most)


def _is_short(question: Question) -> bool:
    """Whether the question fits half the page's width."""
    fields = question.fields
    if not fields.boxes or len(fields.ticks) > 1 or len(plain_text(question.prompt)) > LONGEST_SHORT_PROMPT:
        return False
    if len(fields.boxes) > 1:
        return not fields.unit
    return not fields.ticks or all(len(word) <= LONGEST_WORD_IN_UNIT for word in fields.unit.split())


def _question(
    label: str, part: Part, spec: PartSpec, question: Question, shows_points: bool
) -> dict[str, object]:
    fields, need = question.fields, part.answer.room_to_work
    return {
        "label": label,
        "prompt": content(question.prompt),
        "points": f"({points_label(spec.points)})" if shows_points else None,
        "frame": [content(piece) for piece in fields.frame],
        "ticks": fields.ticks,
        "options": options(question),
        "option-columns": _option_columns(fields.options),
        "text-area": fields.text_area,
        "is-short": _is_short(question),
        "is-bare-box": _is_short(question) and len(fields.boxes) == 1 and not (fields.unit or fields.ticks),
        "least-room": PLENTY if spec.space == "plenty" and (need or fields.text_area) else 0,
        "share-of-room": 0 if spec.space == "none" else need,
    }


def _problem(exercise: Exercise, rules: Sequence[str]) -> dict[str, object]:
    uneven = len({spec.points for spec in exercise.template.parts}) > 1
    asked = zip(exercise.parts(), exercise.words.questions, strict=True)
    parts = [_question(*part, question, uneven) for part, question in asked]
    return setting(exercise, exercise.words.plots) | {"parts": parts, "rules": map(content, rules)}


@dataclass(frozen=True)
class Cover:
    """What a worksheet says besides its problems."""

    due: datetime | None = None
    link: str | None = None
    assignment: str = ""  # its tag in each page's code
    design: bytes = b""  # everything else that decides where the boxes fall
    has_rules: bool = True


def worksheet(sheet: Sheet, student: Student | None, cover: Cover) -> tuple[PageCode, Source]:
    link = cover.link and {"url": cover.link, "svg": qr_code(cover.link)}
    shared, own = share_rules(
        [exercise.words.rules if cover.has_rules else () for exercise in sheet.exercises]
    )
    top = identity(sheet.entry, student) | {
        "details": sheet_details(sheet, student, cover.due),
        "link": link,
        "rules": [content(rule) for rule in shared],
    }
    problems = Source(value(map(_problem, sheet.exercises, own)))
    code = PageCode(cover.assignment, sheet.entry.code, digest(cover.design + f"{top}{problems}".encode(), 5))
    return code, call("worksheet", top | {"page-code": qr_code(str(code))}, problems)
