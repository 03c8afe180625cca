"""Filling columns of an LMS's own gradebook export. Every other byte stays as it was."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from grader.course.model.results import ClassResults, StudentResult, points_text
from grader.course.model.students import Student
from grader.course.model.submissions import Claim
from grader.course.roster.headers import IGNORE, identifies
from grader.course.roster.matching import Directory, Match
from grader.course.roster.names import are_unrelated
from grader.course.roster.reading import header_row, roster_columns, students_below
from grader.errors import InputError, Note
from grader.files.columns import unambiguous_number
from grader.files.disk import read_bytes
from grader.files.editing import with_cells
from grader.files.tables import MAX_BYTES, read_tables
from grader.lms.gradebook_columns import find_column, is_percentage, stated_maximum
from grader.solver.exact import ZERO, Number, round_to

PLACES = 2  # as gradebooks show them
_EXEMPT = ("EX", "N/A")  # Canvas's words for a student who is excused, or was not set the work
_HELD = "Left as it was, since work that is held could be theirs"
_IN_REVIEW = "Left as it was, since answers await review"
_DECIMAL_COMMA = re.compile(r"[\d. ]*\d,\d\d?( ?%)?")


@dataclass
class Filled:
    count: int = 0
    notes: list[str] = field(default_factory=list)


class Export:
    """An LMS's gradebook export. Its content changes as its columns are filled in."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.table = read_tables(path)[0]
        self.content = read_bytes(path, MAX_BYTES)
        header = header_row(self.table, {})
        if self.table.delimiter is None or self.content.startswith(b"PK") or header is None:
            why = "is not a gradebook export in CSV or tab-separated text. Download it as that."
            raise InputError.at(path, "bad-export", why)
        self.header = header
        self.columns = [cell for cell in header.cells if cell and not identifies(cell)]

    def known_maximum(self, column: str, remembered: Mapping[str, Number]) -> Number | None:
        stated = stated_maximum(self.table, self.header, self.header.cells.index(column))
        return stated or remembered.get(column)


class Upload:
    """One column of a gradebook export."""

    def __init__(self, export: Export, wanted: str) -> None:
        self.export, self.table, self.header = export, export.table, export.header
        self.index = find_column(self.table, self.header, wanted)
        self.column = self.header[self.index]

    def maximum(self, given: Number | None, remembered: Mapping[str, Number]) -> tuple[Number, list[str]]:
        """What the column is out of, with any notes on that. It is never guessed."""
        stated = stated_maximum(self.table, self.header, self.index)
        if stated and is_percentage(self.column) and self.column.endswith(")"):
            return stated, [
                "The column is filled with percentages. Moodle imports every number as points, so unless the "
                "item is out of 100, export it with the display type Real and fill that."
            ]
        if stated and is_percentage(self.column):
            return stated, []
        if given and stated and given != stated:
            return given, [
                f"The export says that the column is out of {points_text(stated)}, but your figure was used."
            ]
        if out_of := given or stated or remembered.get(self.column):
            return out_of, []
        raise InputError.at(
            self.table.path,
            "out-of-unknown",
            f"does not say clearly what '{self.column}' is out of.",
            "Look up its maximum grade in your LMS, and give it once, with --out-of.",
        )

    def fill(self, results: ClassResults, directory: Directory, out_of: Number, provisional: bool) -> Filled:
        columns = roster_columns(self.table, self.header, {self.column: IGNORE})
        lines = students_below(self.table, self.header, columns)
        comma = any(_DECIMAL_COMMA.fullmatch(cell) for row in self.table.rows for cell in row.cells)
        by_key = {result.student.key: result for result in results.students}
        cells, reasons = {}, dict[str, list[str]]()
        matches = _matches([line.student for line in lines], directory)
        suspected = {key for match in matches if not match.student for key in match.candidates}
        for line, match in zip(lines, matches, strict=True):
            result = by_key.pop(match.student.key, None) if match.student else None
            if result is None:
                reason = (
                    f"Left as it was, since the line {match.doubt or 'matches no student, or repeats one'}"
                )
            else:
                cell, reason = _cell(result, out_of, "lms" in columns, provisional)
                if (old := line.row[self.index]) in _EXEMPT and cell not in ("", old):
                    cell, reason = "", f"Left as it was, since the export has {old}"
                if cell and unambiguous_number(old) not in (None, unambiguous_number(cell)):
                    reasons.setdefault("Replaces another grade", []).append(f"{result.student} had {old}")
                if cell:
                    cells[line.row.line, self.index] = cell.replace(".", ",") if comma else cell
                if cell and are_unrelated(line.student.name, result.student.name):
                    reasons.setdefault("Filled by ID, under another name", []).append(
                        f"{result.student} as {line.student.name}"
                    )
            reasons.setdefault(reason, []).append(str(result.student if result else line.student))
        reasons["Not in this export, though they have a score"] = [
            str(r.student) for key, r in by_key.items() if r.attempt and key not in suspected
        ]
        notes = [f"{reason}: {', '.join(names)}." for reason, names in reasons.items() if reason and names]
        if reasons.keys() & {_HELD, _IN_REVIEW}:
            notes.append(
                Note.of(
                    "provisional", "Those scores may still change.", "To fill them in now, use --provisional."
                )
            )
        if any(result.out_of != out_of for result in results.students):
            notes.append(f"Scores were scaled to the column's {points_text(out_of)} points.")
        self.export.content = with_cells(self.export.content, self.table, cells)
        return Filled(len(cells), [*self.table.notes, *notes])


def _matches(lines: Sequence[Student], directory: Directory) -> list[Match]:
    """A name alone will do only if no other line could be that student."""
    found = [_match(line, directory) for line in lines]
    claimed = Counter(match.student.key for match in found if match.student)
    return [
        Match(None, "has only its name to go by, and another line could be that student")
        if match.student and match.by_name_alone and claimed[match.student.key] > 1
        else match
        for match in found
    ]


def _match(line: Student, directory: Directory) -> Match:
    """An ID outranks a name."""
    identifiers = [Claim(kind, value) for kind, value in line.identifiers.items()]
    match = directory.match([*identifiers, Claim("name", line.name)] if line.name else identifiers)
    if match.by_name_alone and match.stray:
        return Match(None, "has a student's name, but another ID")
    return directory.match(identifiers) if match.disagrees else match


def _cell(result: StudentResult, out_of: Number, is_canvas: bool, provisional: bool) -> tuple[str, str]:
    """What to write, if anything, and what to tell the instructor."""
    if result.status == "excused":
        return ("EX", "") if is_canvas else ("", "Excused, which this LMS takes only by hand")
    score = ZERO if result.is_overdue(datetime.now(UTC)) else result.score
    if result.may_own_held and not (score or provisional):
        return "", _HELD
    if score is None:
        return "", "Left as it was, since nothing has been handed in"
    if result.to_review and not provisional:
        return "", _IN_REVIEW
    score = score * out_of / result.out_of if result.out_of else score
    cell = points_text(round_to(score, PLACES))
    if result.to_review:
        return cell, "Answers that await review count as zero for"
    return cell, "" if result.attempt else "Zero, for missing work"
