"""The one table reader: CSV, TSV and workbooks, as rows of text."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from grader.errors import InputError
from grader.files.disk import MEGABYTE, decode, from_text_cell, read_bytes

MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 500_000
MAX_CELLS = 20_000_000
HEADER_WITHIN = 30  # rows
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_INVISIBLE = " \t\r\n\u00a0\u202f\u200b\ufeff"

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The rows of one sheet that are not empty."""

    path: Path
    rows: list[Row]
    delimiter: str | None = None  # None for a workbook

    def where(self, row: Row) -> str:
        return f"{self.path}, line {row.line}"

    def header(self, score: Callable[[Sequence[str]], int]) -> Row | None:
        """The row near the top that looks most like the header, so that titles above it do no harm."""
        scores = [score(row.cells) for row in self.rows[:HEADER_WITHIN]]
        return self.rows[scores.index(max(scores))] if any(scores) else None

    def below(self, header: Row) -> list[Row]:
        """Without repeats of the header, as where files have been pasted together."""
        return [row for row in self.rows if row.line > header.line and row.cells != header.cells]


def read_tables(path: Path) -> list[Table]:
    """Every sheet of the file that holds anything."""
    content = read_bytes(path, MAX_BYTES)
    try:
        content = _unzipped(content, path) if content.startswith(_ZIP) else content
        is_workbook = content.startswith((_ZIP, _OLD_EXCEL))
        tables = list(_sheets(content, path)) if is_workbook else [_delimited(decode(content, path), path)]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{path}: cannot be opened as a workbook ({error}). Save it as CSV or xlsx."
        ) from None
    if filled := [table for table in tables if table.rows]:
        return filled
    raise InputError(f"{path}: is empty. Check that it is the right file, and that it was saved.")


def _unzipped(content: bytes, path: Path) -> bytes:
    """A CSV file that comes zipped, as from Google Forms. A workbook, itself a zip file, is left as it is."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        lone_csv = len(members) == 1 and members[0].filename.lower().endswith(".csv")
        limit = MAX_BYTES if lone_csv else MAX_UNPACKED_BYTES
        if sum(member.file_size for member in members) > limit:
            raise InputError(f"{path}: unpacks to over the limit of {limit // MEGABYTE} MB. Split it.")
        return archive.read(members[0]) if lone_csv else content


def _sheets(content: bytes, path: Path) -> Iterator[Table]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height * sheet.width > MAX_CELLS:
            raise InputError(f"{path}: sheet '{name}' is over the limit of {MAX_CELLS:,} cells. Split it.")
        lines = enumerate(sheet.to_python(skip_empty_area=False), start=1)
        yield Table(path, _rows(((line, [_text(cell) for cell in row]) for line, row in lines), path))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet shows
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def _delimited(text: str, path: Path) -> Table:
    def fit(delimiter: str) -> tuple[int, int]:
        sample = islice(_records(text[:MEGABYTE], delimiter), 200)
        widths = Counter(len(cells) for _, cells in sample if len(cells) > 1)
        return widths.total(), max(widths.values(), default=0)

    # On a tie the comma loses, since it may be a decimal mark.
    delimiter = max("\t;,", key=fit)
    if fit(delimiter)[0] == 0:
        delimiter = ","
    rows = _rows(_records(text, delimiter), path)
    _refuse_open_quote(text, delimiter, path)
    return Table(path, rows, delimiter)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _refuse_open_quote(text: str, delimiter: str, path: Path) -> None:
    """A quotation mark that is never closed would swallow the rows after it."""
    if '"' not in text:
        return
    for line, cells in _records(f"{text}\n\0", delimiter):
        if cells and cells[-1].endswith("\n\0"):
            raise InputError(
                f'{path}, line {line}: a quotation mark (") is never closed. Close or remove it.'
            )


def _rows(records: Iterable[tuple[int, list[str]]], path: Path) -> list[Row]:
    rows = []
    for line, cells in records:
        if any(cleaned := [from_text_cell(cell.strip(_INVISIBLE)) for cell in cells]):
            rows.append(Row(line, cleaned))
        if len(rows) > MAX_ROWS:
            raise InputError(f"{path}: is over the limit of {MAX_ROWS:,} rows. Split it.")
    return rows
