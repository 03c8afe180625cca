"""`import-points`: points for answers in words, from a table in which they were marked by hand."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from grader.answers.parsing.tidying import tidy
from grader.api import proposals
from grader.api.decisions import deciding
from grader.api.opening import having_recorded, open_gradebook
from grader.api.outcome import count, typed_path
from grader.api.results import Graded, refresh_results
from grader.course.grading.class_results import answers_to_review
from grader.course.grading.gradebook import Gradebook
from grader.course.model.answers import answer_key
from grader.course.model.decisions import Decision
from grader.course.model.results import points_text
from grader.course.model.students import KINDS
from grader.course.model.submissions import Claim
from grader.course.reports.spreadsheets import MARKS
from grader.course.roster.headers import fold, part_label, role, roles
from grader.course.roster.reading import person
from grader.course.submissions.deciding import decide_all
from grader.errors import InputError
from grader.files.disk import csv_bytes, from_text_cell
from grader.files.tables import Row, Table, read_tables
from grader.solver.exact import Number
from grader.text.labels import Label

TABLE = ("student", "name", "part", "answer", "out of", "points", "comment")
_POINTS = {"points", "score", "mark", "marks", "grade"}
_COMMENTS = {"comment", "comments", "feedback"}
_WHO = (*KINDS, "name", "first", "last")


class _Entry(NamedTuple):
    """One student's points for one part, as the table has them."""

    where: str
    claims: list[Claim]
    label: str
    points: str
    comment: str
    answer: str | None  # the one that was marked, if the table says


@dataclass
class Imported:
    decisions: list[int]  # the numbers of the new ones
    unchanged: int
    refused: int
    notes: list[str]  # on why

    @property
    def summary(self) -> str:
        had = f" {count(self.unchanged, 'answer')} had those points already." if self.unchanged else ""
        left = f" Left out {count(self.refused, 'entry', 'entries')}." if self.refused else ""
        return f"Gave points to {count(len(self.decisions), 'answer')}.{had}{left}"


def import_points(folder: str | PathLike[str], table: str | PathLike[str], *, part: str = "") -> Graded:
    """The table has a column of points for each part, or one headed "points" for the `part` or beside a "part"."""
    imported = record_points(Path(folder), Path(table), part)
    if made := imported.decisions:
        undoing = f"grader override {typed_path(Path(folder))} --undo {made[0]}-{made[-1]}"
        imported.notes.append(f"To take them all back: {undoing}")
    with having_recorded(imported.summary, f"grader grade {typed_path(Path(folder))}"):
        graded = refresh_results(folder)
    graded.summary = f"{imported.summary}\n{graded.summary}"
    graded.notes = [*imported.notes, *graded.notes]
    return graded


def record_points(folder: Path, path: Path, part: str) -> Imported:
    """A row that cannot be used is reported, and does not stop the others."""
    notes = []
    with deciding(folder) as book:
        if part and part_label(part) not in book.edition.labels_in_words:
            known = ", ".join(book.edition.labels_in_words) or "none"
            raise InputError.of(
                "unknown-part", f"'{part}' is not a part that is answered in words. Those are: {known}."
            )
        proposed: dict[tuple[int, int], dict[Decision, str]] = defaultdict(dict)  # by person and part
        for entry in _entries(path, part):
            try:
                decision = _decision(book, entry)
                proposed[decision.person, decision.part_id][decision] = entry.where
            except InputError as error:
                notes.append(f"{entry.where}: {error.details[0].message}")
        for rows in (rows for rows in proposed.values() if len(rows) > 1):
            notes += [f"{where}: another row marks the same answer differently." for where in rows.values()]
        agreed = [decision for rows in proposed.values() if len(rows) == 1 for decision in rows]
        made = decide_all(book, agreed)
    return Imported(made, len(agreed) - len(made), len(notes), list(dict.fromkeys(notes)))


def table_to_fill(folder: Path) -> bytes:
    """Each answer in words that awaits review, with room for its points."""
    with open_gradebook(folder) as book:
        answers = [(result.student, part) for result, part in answers_to_review(book.record) if part.likeness]
    answers.sort(key=lambda pair: Label.parse(pair[1].label))
    rows = (
        [who.id, who.name, part.label, part.typed, points_text(part.out_of), "", ""] for who, part in answers
    )
    return csv_bytes(TABLE, rows)


def _entries(path: Path, part: str) -> list[_Entry]:
    for table in read_tables(path):
        if header := table.header(_likeness_to_a_header):
            if tuple(header.cells) == MARKS:
                why = "holds the marks that were given already, and would make them all yours."
                raise InputError.at(
                    path, "own-results", why, "Use a table of only the points that you have given."
                )
            return [entry for entry in _read(table, header, part_label(part) or "") if entry.points]
    why = "needs a column that says who each student is, and one of points, headed like 1c or “points”."
    raise InputError.at(path, "no-columns", why)


def _likeness_to_a_header(cells: Sequence[str]) -> int:
    has_points = any(fold(cell) in _POINTS or part_label(cell) for cell in cells)
    return sum(role(cell) in (*_WHO, "student") for cell in cells) if has_points else 0


def _read(table: Table, header: Row, part: str) -> Iterator[_Entry]:
    rows, headings = table.below(header), [fold(cell) for cell in header.cells]
    who = [{"student": "id"}.get(found or "", found) for found in roles(header.cells, {}, rows)]

    def column(names: Collection[str]) -> int | None:
        return next((index for index, heading in enumerate(headings) if heading in names), None)

    points = column(_POINTS)
    comment = column(_COMMENTS)
    labels = column({"part"})
    answer = column({"answer", "typed"})
    columns = {index: label for index, cell in enumerate(header.cells) if (label := part_label(cell))}
    if points is not None and (part or labels is not None):
        columns = {points: part}
    elif not (columns := {index: label for index, label in columns.items() if part in ("", label)}):
        raise InputError.at(
            table.path,
            "which-part",
            "does not say which part its points are for.",
            "Head their column like 1c.",
        )
    for row in rows:
        claims = [Claim(kind, value) for kind, value in person(row, who).items() if kind in _WHO]
        said = "" if comment is None else from_text_cell(row[comment])
        marked = None if answer is None or len(columns) > 1 else from_text_cell(row[answer])
        for index, label in columns.items():
            own = label if labels is None else part_label(row[labels]) or row[labels]
            if part in ("", own):
                yield _Entry(
                    table.place(row).capitalize(),
                    claims,
                    own,
                    "" if row[index] in ("-", "–") else row[index],
                    said,
                    marked,
                )


def _decision(book: Gradebook, entry: _Entry) -> Decision:
    match = book.directory.match(entry.claims)
    if match.student is None or match.stray:
        named = " ".join(claim.value for claim in entry.claims)
        why = match.doubt or (
            f"has {match.stray_words}, which is not theirs" if match.stray else "matches no student"
        )
        alike = None if match.student else book.directory.resembling(named)
        raise InputError.of("unknown-student", f"'{named}' {why}.{f' Is it {alike}?' if alike else ''}")
    decision = proposals.on_answer(
        book, match.student.id, entry.label, _points(entry.points), only_words=True
    )
    if entry.answer is not None and answer_key(entry.answer) != answer_key(decision.typed):
        raise InputError.of("stale-form", f"{match.student} now has another answer to {entry.label}.")
    return replace(decision, comment=entry.comment)


def _points(text: str) -> Number:
    text = tidy(text)
    if not re.fullmatch(r"-?\d{0,6}[.,]?\d{1,15}(e[-+]?\d\d?)?", text):
        raise InputError.of("bad-value", f"'{text[:40]}' is not a number of points.")
    return Number(Decimal(text.replace(",", ".")))
