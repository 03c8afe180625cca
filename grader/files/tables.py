"""The one table reader: CSV, TSV, workbooks and web pages, as rows of text."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from python_calamine import CalamineError

from grader.errors import InputError, Place
from grader.files.disk import MEGABYTE, from_text_cell, read_bytes
from grader.files.html_tables import html_rows, is_html
from grader.files.text import decode
from grader.files.workbooks import visible_tabs

MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 16_384  # as in Excel
HEADER_WITHIN = 30  # rows
SAMPLE = 200  # lines, from which the delimiter is told
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_INVISIBLE = " \t\r\n\u00a0\u202f\u200b\ufeff"
_ERROR = re.compile(r"#(N/A|NV|[¡¿]?[^\W\d_][\w/ ]{1,15}[!?])|Err:\d{3}")

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The rows of one tab that are not empty."""

    path: Path
    rows: list[Row]
    delimiter: str | None = None  # None unless it is delimited text
    tab: str = ""  # its name, if the workbook has others
    is_html: bool = False
    notes: tuple[str, ...] = ()  # for the instructor, on how the file was read

    def place(self, row: Row) -> str:
        return f"tab '{self.tab}', line {row.line}" if self.tab else f"line {row.line}"

    def where(self, row: Row) -> Place:
        return Place(self.path, row.line, tab=self.tab)

    def header(self, score: Callable[[Sequence[str]], int]) -> Row | None:
        """The row near the top that looks most like the header, so that titles above it do no harm."""
        scores = [score(row.cells) for row in self.rows[:HEADER_WITHIN]]
        return self.rows[scores.index(max(scores))] if any(scores) else None

    def below(self, header: Row) -> list[Row]:
        """The rows under the header, without repeats of it, as where files have been pasted together."""
        return [row for row in self.rows if row.line > header.line and row.cells != header.cells]


def is_error(cell: str) -> bool:
    """Whether it is what a spreadsheet shows for a formula that failed, such as #N/A or #NAME?."""
    return bool(_ERROR.fullmatch(cell))


def read_tables(path: Path) -> list[Table]:
    """Every visible tab of the file that holds anything."""
    content = read_bytes(path, MAX_BYTES)
    try:
        content = _unzipped(content, path) if content.startswith(_ZIP) else content
        is_workbook = content.startswith((_ZIP, _OLD_EXCEL))
        tables = _tabs(content, path) if is_workbook else [_text_table(content, path)]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError.at(
            path, "unreadable-file", f"cannot be opened as a workbook ({error}). Save it as CSV or xlsx."
        ) from None
    if filled := [table for table in tables if table.rows]:
        return filled
    raise InputError.at(
        path, "unreadable-file", "is empty. Check that it is the right file, and that it was saved."
    )


def _unzipped(content: bytes, path: Path) -> bytes:
    """A CSV file that comes zipped, as from Google Forms. A workbook, itself a zip file, is left as it is."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        lone_csv = len(members) == 1 and members[0].filename.lower().endswith(".csv")
        limit = MAX_BYTES if lone_csv else MAX_UNPACKED_BYTES
        if sum(member.file_size for member in members) > limit:
            raise InputError.at(
                path, "over-limit", f"unpacks to over the limit of {limit // MEGABYTE} MB. Split it."
            )
        return archive.read(members[0]) if lone_csv else content


def _tabs(content: bytes, path: Path) -> list[Table]:
    tables = (Table(path, _rows(records, path), tab=name) for name, records in visible_tabs(content, path))
    filled = [table for table in tables if table.rows]
    return filled if len(filled) > 1 else [replace(table, tab="") for table in filled]


def _text_table(content: bytes, path: Path) -> Table:
    decoded = decode(content, path)
    if is_html(decoded.text):
        rows = _rows(enumerate(html_rows(decoded.text), start=1), path)
        return Table(path, rows, is_html=True, notes=decoded.notes)
    return replace(_delimited(decoded.text, path), notes=decoded.notes)


def _delimited(text: str, path: Path) -> Table:
    def fit(delimiter: str) -> tuple[int, int]:
        # Lines are counted, since the wrong delimiter breaks a quoted cell of several lines into many records.
        sample = list(takewhile(lambda record: record[0] <= SAMPLE, _records(text[:MEGABYTE], delimiter)))
        lines = Counter[int]()
        for _, cells in sample:
            lines[len(cells)] += 1 + sum(cell.count("\n") for cell in cells) if len(cells) > 1 else 0
        return min(lines.total(), SAMPLE), max(lines.values(), default=0)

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
            raise InputError.at(
                Place(path, line),
                "unreadable-file",
                'a quotation mark (") is never closed. Close or remove it.',
            )


def _rows(records: Iterable[tuple[int, list[str]]], path: Path) -> list[Row]:
    rows = []
    for line, cells in records:
        if any(cells[MAX_COLUMNS:]):
            raise InputError.at(
                Place(path, line), "over-limit", f"is over the limit of {MAX_COLUMNS:,} columns. Split it."
            )
        if any(cells):
            cleaned = [from_text_cell(cell.strip(_INVISIBLE)) for cell in cells[:MAX_COLUMNS]]
            if any(cleaned):
                rows.append(Row(line, cleaned))
        if len(rows) > MAX_ROWS:
            raise InputError.at(path, "over-limit", f"is over the limit of {MAX_ROWS:,} rows. Split it.")
    return rows
