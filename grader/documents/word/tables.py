"""A problem's data and software output as Word tables."""

from collections.abc import Sequence
from math import ceil

from grader.documents.word import xml
from grader.documents.word.markdown import inline
from grader.documents.word.package import WordPackage
from grader.documents.worksheet import with_minus
from grader.problems.wording.statement import DataTable, Printout

_TWIPS_PER_POINT = 11  # the width of a character in a table, for each point of the page's type
_PADDING = 200
_LONGEST_HEADING = 22  # characters; a longer one wraps


def _width(characters: int, package: WordPackage) -> int:
    return characters * _TWIPS_PER_POINT * package.points + _PADDING


def data_table(data: DataTable, package: WordPackage) -> str:
    """A row for each variable, continued in further tables where the page is too narrow."""
    count = len(data.xs)
    heading = _width(min(max(len(column.heading) + 3 for column in data.columns), _LONGEST_HEADING), package)
    each = _width(max(len(cell) for column in data.columns for cell in column.cells), package)
    fits = max((package.width - heading) // each, 1)
    per_row = ceil(count / ceil(count / fits))
    tables = []
    for start in range(0, count, per_row):
        rows = []
        for column in data.columns:
            texts = column.cells[start : start + per_row]
            shown = texts if column.holds == "labels" else map(with_minus, texts)
            cells = (xml.text_cell(xml.run(text), "right") for text in shown)
            rows.append(xml.row([xml.text_cell(inline(column.title)), *cells]))
        widths = [heading] + [each] * min(per_row, count - start)
        tables.append(xml.table(rows, xml.fitted(widths, package.width)))
    return "".join(tables)


def output_table(printout: Printout, package: WordPackage) -> str:
    lines = [printout.header] if printout.header else []
    lines += [(label, *map(with_minus, cells)) for label, *cells in printout.rows]
    widths = [_width(max(map(len, column)), package) for column in zip(*lines, strict=True)] or [0]
    # A note may be longer than the rows are.
    needed = _width(max(map(len, (printout.title, *printout.notes))), package)
    widths[0] += max(min(needed, package.width) - sum(widths), 0)

    def across(text: str) -> str:
        return xml.row([xml.text_cell(xml.run(text, xml.CODE), span=len(widths))])

    rows = [across(printout.title)] if printout.title else []
    rows += [*map(_output_row, lines), *map(across, printout.notes)]
    return xml.table(rows, xml.fitted(widths, package.width), "Framed")


def _output_row(line: Sequence[str]) -> str:
    return xml.row(
        [xml.text_cell(xml.run(text, xml.CODE), "right" if n else "left") for n, text in enumerate(line)]
    )
