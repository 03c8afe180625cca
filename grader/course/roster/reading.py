"""Reading a roster: the simplest kind, an LMS download, or a plain list of names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

from grader.course.model.students import KINDS, Student
from grader.course.roster.headers import fold, identifies, roles
from grader.course.roster.name_columns import NAME_ROLES, full_name, unread_name_notes
from grader.course.roster.names import name_key
from grader.errors import Fault, InputError
from grader.files.tables import Row, Table, is_error, read_tables

FILE_NAME = "roster.csv"
MAX_STUDENTS = 50_000
MAX_NAME = 200
_WHO = {*KINDS, "name", "first", "last"}
_NOT_STUDENTS = {"points", "date", "class average", "student test", "test student"}


@dataclass(frozen=True)
class Line:
    table: Table
    row: Row
    student: Student


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    notes: list[str]  # on anything that was passed over, or may have been misread


def read_roster(path: Path, mapping: Mapping[str, str] | None = None) -> Roster:
    """Every visible tab with a header is read. If none has one, each is a list of names."""
    tables, mapping = read_tables(path), mapping or {}
    headed = [(table, header) for table in tables if (header := header_row(table, mapping))]
    notes, lines = list(tables[0].notes), list[Line]()
    for table, header in headed:
        columns = roster_columns(table, header, mapping)
        lines += (found := students_below(table, header, columns))
        notes += unread_name_notes(table, header, columns, [(line.row, line.student) for line in found])
    for table in (table for table in tables if all(table is not other for other, _ in headed)):
        if headed:
            notes.append(f"{path}: tab '{table.tab}' was not read, since no header in it names the students.")
        else:
            lines += (Line(table, row, _listed(row, table)) for row in table.rows if _has_words(*row.cells))
    lines = _without_repeated_tabs(lines)
    if not lines:
        raise InputError.at(
            path, "bad-roster", "lists no students. Add a line for each, under the header 'student,name'."
        )
    if len(lines) > MAX_STUDENTS:
        raise InputError.at(path, "over-limit", f"is over the limit of {MAX_STUDENTS:,} students. Split it.")
    if faults := list(_faults(lines)):
        raise InputError(*faults)
    return Roster([line.student for line in lines], notes)


def header_row(table: Table, mapping: Mapping[str, str]) -> Row | None:
    return table.header(lambda cells: _header_score(cells, mapping))


def roster_columns(table: Table, header: Row, mapping: Mapping[str, str]) -> list[str | None]:
    """Where a header is certain, one that only has its words, like "Your student ID quiz", is something else."""
    columns, mapped = roles(header.cells, mapping, table.below(header)), set(map(fold, mapping))
    is_certain = [identifies(cell) or fold(cell) in mapped for cell in header.cells]
    certain = set(compress(columns, is_certain)) & _WHO
    return [
        role if sure or role not in certain else None for role, sure in zip(columns, is_certain, strict=True)
    ]


def students_below(table: Table, header: Row, columns: list[str | None]) -> list[Line]:
    rows = (_rejoined(row, columns, table) for row in table.below(header) if not is_points_row(row))
    return [Line(table, row, student) for row in rows if (student := _student(row, columns))]


def is_points_row(row: Row) -> bool:
    """The row of a gradebook that says what each column is out of."""
    return row[0] == "Points" or any(cell.lower().split() == ["points", "possible"] for cell in row.cells)


def _without_repeated_tabs(lines: list[Line]) -> list[Line]:
    """A workbook may list a student under the whole class and again under a section."""
    first: dict[str, Line] = {}

    def is_repeat(line: Line) -> bool:
        student, earlier = line.student, first.setdefault(line.student.id.casefold(), line)
        is_same = bool(student.identifiers) and name_key(student.name) in ("", name_key(earlier.student.name))
        return earlier.table is not line.table and is_same

    return [line for line in lines if not is_repeat(line)] if lines and lines[0].table.tab else lines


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
        raise InputError.at(
            table.where(row),
            "bad-roster",
            "has more cells than the header. Put quotes round text with commas.",
        )
    last = len(columns) - 1
    return Row(row.line, [*row.cells[:last], ", ".join(filter(None, row.cells[last:]))])


def person(row: Row, columns: Sequence[str | None]) -> dict[str, str]:
    """The first value in the row for each role, with the name in one piece."""
    values: dict[str, str] = {}
    names: list[tuple[str, str]] = []
    for role, cell in zip(columns, row.cells, strict=False):
        if role in NAME_ROLES and cell:
            names.append((role, " ".join(cell.split())))
        elif role in KINDS and cell:
            # Brightspace puts # before its keys.
            values.setdefault(role, cell if is_error(cell) else cell.removeprefix("#"))
        elif role and cell:
            values.setdefault(role, " ".join(cell.split()))
    return values | {"name": full_name(names)} if names else values


def _student(row: Row, columns: list[str | None]) -> Student | None:
    values = person(row, columns)
    identifiers = {kind: values[kind] for kind in KINDS if values.get(kind)}
    name = values.get("name", "")
    is_dummy = fold(name) in _NOT_STUDENTS and not identifiers.keys() & {"id", "email"}
    if (
        is_dummy
        or values.get("login", "").endswith("_previewuser")
        or not _has_words(name, *identifiers.values())
    ):
        return None
    return Student(next(iter(identifiers.values()), name), name, identifiers, values.get("section", ""))


def _has_words(*cells: str) -> bool:
    """A line of dashes, say, names nobody."""
    return any(character.isalnum() for cell in cells for character in cell)


def _listed(row: Row, table: Table) -> Student:
    """A line of a list with no header: a name, perhaps with a number or an address."""
    cells = [cell for cell in row.cells if cell]
    emails = [cell for cell in cells if re.fullmatch(r"\S+@\S+", cell)]
    numbers = [cell for cell in cells if cell not in emails and re.fullmatch(r"\S*\d\S*", cell)]
    words = [cell for cell in cells if cell not in emails + numbers]
    if len(emails) > 1 or len(numbers) > 1 or len(words) > 3:
        raise InputError.at(
            table.where(row),
            "no-header",
            "no header says which column names the students. Head the columns 'student' and 'name'.",
            'Or map them, like --column "Matrikel=student".',
            mapping="Matrikel=student",
        )
    identifiers = {kind: found[0] for kind, found in (("id", numbers), ("email", emails)) if found}
    name = (", " if table.delimiter == "," else " ").join(words)
    return Student(next(iter(identifiers.values()), name), name, identifiers)


def _faults(lines: list[Line]) -> Iterator[Fault]:
    first: dict[str, Line] = {}
    for line in lines:
        student, where = line.student, line.table.where(line.row)
        if max(len(student.id), len(student.name)) > MAX_NAME:
            why = f"a name or ID is over the limit of {MAX_NAME} characters. Check its quotes."
            yield Fault("over-limit", why, where)
        elif re.fullmatch(r"\d\.\d+E\+\d+", student.id):
            why = f"a spreadsheet has cut the ID short, to {student.id}. Download it afresh."
            yield Fault("bad-roster", why, where)
        elif errors := list(filter(is_error, [*student.identifiers.values(), *student.name.split()])):
            yield Fault(
                "bad-roster", f"has the error {errors[0]} in place of a name or ID. Correct it.", where
            )
        elif (earlier := first.setdefault(student.id.casefold(), line)) is not line:
            yield Fault(
                "repeated-student",
                f"duplicate student '{student.id}', who is on {earlier.table.place(earlier.row)} too. "
                "Delete one line, or give each student an ID of their own.",
                where,
                'If a column has IDs, use --column "HEADER=id".',
            )
