"""Filling one column of an LMS's own gradebook export. Every other byte stays as it was."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from grader.course.model.results import ClassResults, StudentResult, points_text
from grader.course.model.submissions import Claim
from grader.course.roster.headers import fold, roles
from grader.course.roster.matching import Directory
from grader.course.roster.reading import header_row, locate_students
from grader.errors import InputError
from grader.files.disk import read_bytes
from grader.files.editing import with_cells
from grader.files.tables import MAX_BYTES, Row, Table, read_tables
from grader.solver.exact import ZERO, Number, round_to

PLACES = 2  # as gradebooks show them
_MAXIMUM = re.compile(r"(?:Total Pts:(?: up to)?|MaxPoints:)\s*(\d+(?:[.,]\d+)?)")
_DECORATION = re.compile(r"^\w+: | \((\d+|Real)\)$| \[Total Pts.*| Points Grade.*")


@dataclass
class Filled:
    content: bytes = b""
    column: str = ""
    count: int = 0
    notes: list[str] = field(default_factory=list)


def fill_column(
    path: Path,
    column: str,
    results: ClassResults,
    directory: Directory,
    out_of: Number | None,
    provisional: bool,
) -> Filled:
    table, listed = locate_students(read_tables(path), {})
    header, content = header_row(table, {}), read_bytes(path, MAX_BYTES)
    if table.delimiter is None or content.startswith(b"PK") or header is None:
        raise InputError(
            f"{path}: is not a gradebook export in CSV or tab-separated text. Download it as that."
        )
    index = _column(table, header, column)
    points_row = next((row for row in table.rows if fold(row[0]) == "points possible"), None)
    out_of = out_of or _maximum(header[index], points_row[index] if points_row else "")
    is_canvas = "lms" in roles(header.cells, {})
    comma = any(re.fullmatch(r"\d+,\d{1,2}", cell) for row in table.rows for cell in row.cells)
    by_key = {result.student.key: result for result in results.students}
    filled, cells = Filled(column=header[index]), {}
    reasons: dict[str, list[str]] = {}
    for row, student in listed:
        claims = [
            Claim(kind, value)
            for kind, value in (*student.identifiers.items(), ("name", student.name))
            if value
        ]
        match = directory.match(claims)
        result = by_key.pop(match.student.key, None) if match.student else None
        if result is None:
            reason = f"Left as it was, since the line {match.doubt or 'matches no student, or repeats one'}"
        else:
            cell, reason = _cell(result, out_of, is_canvas, provisional)
            if cell:
                cells[row.line, index] = cell.replace(".", ",") if comma else cell
        reasons.setdefault(reason, []).append(str(result.student if result else student))
    reasons["Not in this export, though they have a score"] = [
        str(r.student) for r in by_key.values() if r.attempt
    ]
    filled.notes = [f"{reason}: {', '.join(names)}." for reason, names in reasons.items() if reason and names]
    if out_of and any(result.out_of != out_of for result in results.students):
        filled.notes.append(f"Scores were scaled to the column's {points_text(out_of)} points.")
    filled.content, filled.count = with_cells(content, table, cells), len(cells)
    return filled


def _cell(
    result: StudentResult, out_of: Number | None, is_canvas: bool, provisional: bool
) -> tuple[str, str]:
    """What to write, if anything, and what to tell the instructor."""
    if result.status == "excused":
        return ("EX", "") if is_canvas else ("", "Excused, which this LMS takes only by hand")
    score = ZERO if result.is_overdue(datetime.now(UTC)) else result.score
    if result.may_own_held and not (score or provisional):
        return "", "Left as it was, since work that is held could be theirs (or use --provisional)"
    if score is None:
        return "", "Left as it was, since nothing has been handed in"
    if result.to_review and not provisional:
        return "", "Left as it was, since answers await review (or use --provisional)"
    score = score * out_of / result.out_of if out_of and result.out_of else score
    reason = "Answers that await review count as zero for" if result.to_review else ""
    return points_text(round_to(score, PLACES)), reason or (
        "" if result.attempt else "Zero, for missing work"
    )


def _column(table: Table, header: Row, wanted: str) -> int:
    free: Mapping[int, str] = {
        index: cell
        for index, (cell, role) in enumerate(zip(header.cells, roles(header.cells, {}), strict=True))
        if cell and (role is None or role[0].isdigit())
    }
    tests = (
        lambda cell: cell == wanted,
        lambda cell: fold(_DECORATION.sub("", cell)) == fold(wanted) and not cell.startswith("Feedback"),
        lambda cell: f" {fold(wanted)} " in f" {fold(cell)} ",
    )
    for test in tests:
        if len(found := [index for index, cell in free.items() if test(cell)]) == 1:
            return found[0]
    raise InputError(
        f"{table.where(header)}: '{wanted}' does not name one column. Make the assignment in the LMS before you "
        f"export, and name its column with --into. The columns are: {'; '.join(free.values())}."
    )


def _maximum(header: str, points_possible: str) -> Number | None:
    found = _MAXIMUM.search(header) or re.fullmatch(r"(\d+(?:[.,]\d{1,2})?)", points_possible)
    return Number(found[1].replace(",", ".")) if found else None
