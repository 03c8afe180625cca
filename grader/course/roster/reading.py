"""Reading a roster: the simplest kind, an LMS download, or a plain list of names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader.course.model.students import KINDS, Student
from grader.course.roster.headers import fold, roles
from grader.errors import InputError
from grader.files.tables import Row, Table, read_tables

FILE_NAME = "roster.csv"
MAX_STUDENTS = 50_000
MAX_NAME = 200
_WHO = {*KINDS, "name", "first", "last"}
_NOT_STUDENTS = {"points possible", "points", "date", "class average", "student test", "test student"}


def read_roster(path: Path, mapping: Mapping[str, str] | None = None) -> list[Student]:
    table, found = locate_students(read_tables(path), mapping or {})
    if not found:
        raise InputError(f"{path}: lists no students. Add a line for each, under the header 'student,name'.")
    if len(found) > MAX_STUDENTS:
        raise InputError(f"{path}: is over the limit of {MAX_STUDENTS:,} students. Split it.")
    if faults := list(_faults(table, found)):
        raise InputError(*faults)
    return [student for _, student in found]


def locate_students(
    tables: list[Table], mapping: Mapping[str, str]
) -> tuple[Table, list[tuple[Row, Student]]]:
    for table in tables:
        if header := header_row(table, mapping):
            columns = roles(header.cells, mapping)
            rows = (_rejoined(row, columns, table) for row in table.below(header))
            return table, [(row, student) for row in rows if (student := _student(row, columns))]
    return tables[0], [(row, _listed(row, tables[0])) for row in tables[0].rows]


def header_row(table: Table, mapping: Mapping[str, str]) -> Row | None:
    return table.header(lambda cells: _header_score(cells, mapping))


def _header_score(cells: Sequence[str], mapping: Mapping[str, str]) -> int:
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(fold(filled[0]).split()) > 2:  # a title
        return 0
    return sum(role in _WHO for role in roles(cells, mapping))


def _rejoined(row: Row, columns: list[str | None], table: Table) -> Row:
    """An unquoted "Okoro, Mina" spills over the end of the row."""
    extra = len(row.cells) - len(columns)
    if extra <= 0 or not any(row.cells[len(columns) :]):
        return row
    if columns[-1] != "name" and len(columns) > 1:
        raise InputError(
            f"{table.where(row)}: has more cells than the header. Put quotes round text with commas."
        )
    last = len(columns) - 1
    return Row(row.line, [*row.cells[:last], ", ".join(filter(None, row.cells[last:]))])


def person(row: Row, columns: Sequence[str | None]) -> dict[str, str]:
    """The first value in the row for each role, with the name in one piece."""
    values: dict[str, str] = {}
    for role, cell in zip(columns, row.cells, strict=False):
        if role and cell:
            # Brightspace puts # before its keys.
            values.setdefault(role, cell.removeprefix("#") if role in KINDS else " ".join(cell.split()))
    if name := " ".join(values.pop(half) for half in ("first", "last") if half in values):
        values["name"] = name if "name" not in values or " " in name else f"{name} {values['name']}"
    return values


def _student(row: Row, columns: list[str | None]) -> Student | None:
    values = person(row, columns)
    identifiers = {kind: values[kind] for kind in KINDS if values.get(kind)}
    name = values.get("name", "")
    is_dummy = fold(name) in _NOT_STUDENTS and not identifiers.keys() & {"id", "email"}
    if is_dummy or values.get("login", "").endswith("_previewuser") or not (identifiers or name):
        return None
    return Student(next(iter(identifiers.values()), name), name, identifiers, values.get("section", ""))


def _listed(row: Row, table: Table) -> Student:
    """A line of a list with no header: a name, perhaps with a number or an address."""
    cells = [cell for cell in row.cells if cell]
    emails = [cell for cell in cells if re.fullmatch(r"\S+@\S+", cell)]
    numbers = [cell for cell in cells if cell not in emails and re.fullmatch(r"\S*\d\S*", cell)]
    words = [cell for cell in cells if cell not in emails + numbers]
    if len(emails) > 1 or len(numbers) > 1 or len(words) > 3:
        raise InputError(
            f"{table.where(row)}: no header says which column names the students. Head the columns 'student' "
            "and 'name', or map them, like --column \"Matrikel=student\"."
        )
    identifiers = {kind: found[0] for kind, found in (("id", numbers), ("email", emails)) if found}
    name = (", " if table.delimiter == "," else " ").join(words)
    return Student(next(iter(identifiers.values()), name), name, identifiers)


def _faults(table: Table, found: list[tuple[Row, Student]]) -> Iterator[str]:
    first_line: dict[str, int] = {}
    for row, student in found:
        if max(len(student.id), len(student.name)) > MAX_NAME:
            yield f"{table.where(row)}: a name or ID is over the limit of {MAX_NAME} characters. Check its quotes."
        elif re.fullmatch(r"\d\.\d+E\+\d+", student.id):
            yield f"{table.where(row)}: a spreadsheet has cut the ID short, to {student.id}. Download it afresh."
        elif (line := first_line.setdefault(student.id.casefold(), row.line)) != row.line:
            yield (
                f"{table.where(row)}: duplicate student '{student.id}', who is on line {line} too. "
                "Delete one line, or give each student an ID of their own."
            )
