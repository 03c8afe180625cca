"""The cells of a workbook's visible tabs, as text."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from grader.errors import InputError

MAX_CELLS = 20_000_000  # from A1 to the last row and column that hold anything
# The place of each cell that is not empty.
_CELL = re.compile(rb"""[<:]c\s(?:[^<>]*?\s)?r=["']([A-Z]{1,3})(\d{1,10})["'][^<>]*(?<!/)>(?!</)""")

Records = Iterator[tuple[int, list[str]]]  # each row's number and cells


def visible_tabs(content: bytes, path: Path) -> Iterator[tuple[str, Records]]:
    if zipfile.is_zipfile(io.BytesIO(content)):
        _refuse_far_cells(content, path)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for tab in workbook.sheets_metadata:
        if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            _refuse_size(last_row + 1, last_column + 1, path)
            yield tab.name, _records(sheet.to_python(skip_empty_area=False, preserve_errors=True))


def _records(rows: Iterable[Iterable[object]]) -> Records:
    return ((line, [_text(cell) for cell in row]) for line, row in enumerate(rows, start=1))


def _refuse_far_cells(content: bytes, path: Path) -> None:
    """The library makes room for every cell up to the farthest, before it can say how many that is."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            if "worksheets/" in name and (cells := _CELL.findall(archive.read(name))):
                columns, rows = {column for column, _ in cells}, {row for _, row in cells}
                _refuse_size(max(map(int, rows)), max(map(_column_number, columns)), path)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _refuse_size(rows: int, columns: int, path: Path) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError.at(
            path,
            "over-limit",
            f"a tab reaches to row {rows:,} and column {columns:,}, which is over the limit of "
            f"{MAX_CELLS:,} cells. Press Ctrl+End to find a stray cell, and delete it.",
        )


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet shows
    if isinstance(cell, CellError):
        return cell.value
    return cell.isoformat() if isinstance(cell, date) else str(cell)
