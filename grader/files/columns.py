"""Two columns of numbers from a table, whichever marks it uses for decimals and thousands."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from grader.errors import InputError, did_you_mean
from grader.files.tables import Row, Table, read_tables

_MISSING = {"", "na", "n/a", "nan", "#n/a", "null", "-", "."}
_TIDY = str.maketrans({"−": "-", "–": "-"} | dict.fromkeys("$€£% '’\u00a0\u202f"))


def _pattern(point: str, comma: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{comma}]\d{{3}}){{1,8}}|\d{{1,30}}"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{point}]\d{{0,30}})?|[{point}]\d{{1,30}})(?:[eE][-+]?\d\d?)?")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


@dataclass(frozen=True)
class Columns:
    x_name: str
    y_name: str
    xs: list[Decimal]
    ys: list[Decimal]
    lines: tuple[int, int]  # the first and the last
    skipped: list[int]  # the lines on which a value was missing
    notes: tuple[str, ...]
    labels: Sequence[str] = ()


def read_columns(
    path: Path, x: str | None = None, y: str | None = None, labels: str | None = None
) -> Columns:
    """The named columns; without names, those headed x and y, or else the only two that hold numbers."""
    table = max(read_tables(path), key=lambda table: sum(_count_numbers(row) >= 2 for row in table.rows))
    start = next((i for i, row in enumerate(table.rows) if _count_numbers(row) >= 2), None)
    if start is None:
        raise InputError.at(
            path, "bad-data", "no row holds two numbers. Put x in one column and y in another."
        )
    while start and _count_numbers(table.rows[start - 1]) and _is_gappy(table.rows[start - 1]):
        start -= 1
    above = [row for row in table.rows[:start] if sum(map(bool, row.cells)) >= 2]
    header = above[-1] if above else Row(0, [])
    if _count_numbers(header) and len(above) > 1:  # a first row of data with a slip in it
        header = above[-2]
    rows = [row for row in table.rows if row.line > header.line] if above else table.rows[start:]
    rows = [row for row in rows if row.cells != header.cells]
    first, second = _choose(table, header, rows, x, y)
    _refuse_spill(table, header, rows)
    lines = rows[0].line, rows[-1].line
    skipped = [row.line for row in rows if {row[first].lower(), row[second].lower()} & _MISSING]
    rows = [row for row in rows if not {row[first].lower(), row[second].lower()} & _MISSING]
    mark = _decimal_mark(table, [(row, row[column]) for row in rows for column in (first, second)])
    xs, ys = ([_number(row[column], mark) for row in rows] for column in (first, second))
    named = [row[_headed(table, header, labels)] for row in rows] if labels else []
    return Columns(header[first] or "x", header[second] or "y", xs, ys, lines, skipped, table.notes, named)


def unambiguous_number(cell: str) -> Decimal | None:
    """None for what is no number, and for one such as 2,000 whose mark could be of either kind."""
    readings = {_number(cell, mark) for mark in _marks(cell)}
    return readings.pop() if len(readings) == 1 else None


def _marks(cell: str) -> set[str]:
    """The decimal marks under which the cell is a number."""
    return {mark for mark, pattern in _PATTERNS.items() if pattern.fullmatch(_tidy(cell))}


def _tidy(cell: str) -> str:
    tidy = unicodedata.normalize("NFKC", cell).translate(_TIDY)
    return f"-{tidy[1:-1]}" if tidy.startswith("(") and tidy.endswith(")") else tidy


def _number(cell: str, mark: str) -> Decimal:
    return Decimal(_tidy(cell).replace("," if mark == "." else ".", "").replace(mark, "."))


def _count_numbers(row: Row) -> int:
    return sum(bool(_marks(cell)) for cell in row.cells)


def _is_gappy(row: Row) -> bool:
    return len(row.cells) > 1 and all(_marks(cell) or cell.lower() in _MISSING for cell in row.cells)


def _choose(table: Table, header: Row, rows: list[Row], x: str | None, y: str | None) -> tuple[int, int]:
    names = [cell.lower() for cell in header.cells]
    if x is None and y is None and not {"x", "y"} <= set(names):
        width, sample = max(len(row.cells) for row in rows), rows[:100]
        numeric = [c for c in range(width) if 2 * sum(bool(_marks(row[c])) for row in sample) >= len(sample)]
        if len(numeric) == 3 and names and not header[numeric[0]]:  # row numbers, as R and pandas write them
            del numeric[0]
        if len(numeric) != 2:
            found = ", ".join(header[c] or f"column {c + 1}" for c in numeric) or "none"
            _refuse_spill(table, header, rows)
            raise InputError.at(
                table.path,
                "bad-data",
                f"two columns of numbers are needed, and it has {len(numeric)} ({found}). "
                "Head two columns x and y, or name the ones to use.",
            )
        return numeric[0], numeric[1]
    return _headed(table, header, x or "x"), _headed(table, header, y or "y")


def _headed(table: Table, header: Row, name: str) -> int:
    names = [cell.lower() for cell in header.cells]
    if names.count(name.lower()) != 1:
        fault = "several columns are" if name.lower() in names else "no column is"
        raise InputError.at(
            table.where(header), "bad-data", f"{fault} headed '{name}'. {did_you_mean(name, header.cells)}"
        )
    return names.index(name.lower())


def _refuse_spill(table: Table, header: Row, rows: list[Row]) -> None:
    if header.cells:
        for row in rows:
            if any(row.cells[len(header.cells) :]):
                raise InputError.at(
                    table.where(row),
                    "bad-data",
                    "has more cells than the header. Put quotes round numbers with commas.",
                )


def _decimal_mark(table: Table, cells: list[tuple[Row, str]]) -> str:
    possible = {".", ","}
    for row, cell in cells:
        if not (marks := _marks(cell)):
            raise InputError.at(
                table.where(row),
                "bad-data",
                f"'{cell[:40]}' is not a number. Correct it or delete the row.",
            )
        if not (possible := possible & marks):
            raise InputError.at(
                table.where(row),
                "bad-data",
                f"'{cell}' mixes decimal marks with the rows above. Use one kind.",
            )
    if len(possible) == 1:
        return possible.pop()
    for row, cell in cells:
        if table.delimiter in (";", "\t") and ("," in cell or (table.delimiter == ";" and "." in cell)):
            raise InputError.at(
                table.where(row),
                "ambiguous-comma",
                f"the mark in '{cell}' could be a decimal mark or separate thousands.",
                "Save the file as xlsx, or without thousands separators and with commas between the columns.",
            )
    return "."
