"""Finding an assignment's column in an LMS's gradebook export, and what it is out of."""

import re

from grader.course.roster.headers import fold, identifies
from grader.course.roster.reading import is_points_row
from grader.errors import InputError
from grader.files.columns import unambiguous_number
from grader.files.tables import Row, Table
from grader.solver.exact import Number

_MAXIMUM = re.compile(r"(?:Total Pts:(?: up to)?|MaxPoints:)\s*(\d(?:[\d.,\u00a0\u202f ]*\d)?)")
_DECORATION = re.compile(r"^[\w ]+: | \((\d+|Real)\)$| \[Total Pts.*| Points Grade.*")
_PERCENTAGE = re.compile(r" \((?:Prozent(?:satz)?|P(?:er|our|or)cent\w+|%)\)$| Percentage\]")
_NOT_A_NUMBER = re.compile(r" \(Letter\)$| (?:Letter|Text)\]| Scheme Symbol| Text Grade")
_FEEDBACK = re.compile(r"^Feedback: | \(Feedback\)$")


def find_column(table: Table, header: Row, wanted: str) -> int:
    free = {index: cell for index, cell in enumerate(header.cells) if cell and not identifies(cell)}
    scores = {index: cell for index, cell in free.items() if not _FEEDBACK.search(cell)}
    tests = (
        lambda cell: cell == wanted,
        lambda cell: fold(wanted) in _titles(cell),
        lambda cell: fold(wanted) in _titles(_PERCENTAGE.sub("", cell)),
        lambda cell: f" {fold(wanted)} " in f" {fold(cell)} ",
    )
    for test in tests:
        if len(found := [index for index, cell in scores.items() if test(cell)]) == 1:
            if _NOT_A_NUMBER.search(header[found[0]]):
                raise InputError.at(
                    table.where(header),
                    "bad-export",
                    f"'{header[found[0]]}' does not hold numbers. Export it as points.",
                )
            return found[0]
    raise InputError.at(
        table.where(header),
        "which-column",
        f"'{wanted}' does not name one column. The columns are: {'; '.join(free.values())}.",
        "Make the assignment in the LMS before you export, and name its column with --into.",
    )


def _titles(cell: str) -> set[str]:
    """Moodle puts the kind of activity before a colon, but a title may have a colon of its own."""
    bare = _DECORATION.sub("", cell)
    return {fold(bare), fold(cell[: cell.find(bare) + len(bare)])}


def is_percentage(column: str) -> bool:
    return bool(_PERCENTAGE.search(column))


def stated_maximum(table: Table, header: Row, index: int) -> Number | None:
    """None where the export does not say, or says it in a way that can be read as two numbers."""
    if is_percentage(header[index]):
        return Number(100)
    in_header = _MAXIMUM.search(header[index])
    in_rows = (row[index] for row in table.rows if is_points_row(row))
    number = unambiguous_number(in_header[1] if in_header else next(in_rows, ""))
    return Number(str(number)) if number and number > 0 else None
