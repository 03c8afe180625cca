"""Reading a file of responses: one student a row, or one answer a row."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from grader.course.grading.remnants import CUT_SHORT
from grader.course.model.students import KINDS
from grader.course.model.submissions import Claim, ColumnMapping, Submission
from grader.course.roster.headers import IGNORE, fold, part_label, roles
from grader.course.roster.reading import person
from grader.course.submissions.mappings import Mappings
from grader.course.submissions.time_columns import TimeColumns, find_time_columns, holds_dates
from grader.errors import InputError, Note
from grader.files.tables import Row, Table, is_error, read_tables
from grader.files.yaml_files import read_yaml
from grader.problems.bank import SUFFIXES
from grader.text.labels import Label, is_label

_CLAIMS = (*KINDS, "name", "code", "version")
_WHO = {*_CLAIMS, "first", "last"} - {"version"}
# What forms and quizzes add of their own accord.
_CHATTER = {
    "start time", "started on", "started", "last modified time", "time taken", "duration", "attempt",
    "state", "status", "score", "total score", "total points", "quiz feedback", "institution", "department",
}  # fmt: skip
# The headers under which a form records who was signed in.
_SIGNED_IN = {"email", "email address", "username", "sis id"}
# The headers under which a rewritten report says why a row is held, and lists the parts that may not be whole.
FAULT, CUT, OPEN_ENDED = "cannot be marked", "cut short", "may be cut short"
_ERROR_CELL = "The spreadsheet shows an error in place of this answer, so your instructor will look at it."

# Makes a plain table of an LMS's report, and gives advice on any answers that the report cuts short.
Rewrite = Callable[[Table], tuple[Table, str]]


@dataclass
class Responses:
    submissions: list[Submission] = field(default_factory=list)
    mappings: list[ColumnMapping] = field(default_factory=list)  # those that were used
    notes: list[str] = field(default_factory=list)
    cut_advice: str = ""


def read_responses(
    path: Path, labels: Collection[str], mappings: Mappings, rewrite: Rewrite = lambda table: (table, "")
) -> Responses:
    """`labels` are the assignment's parts. Rows with no answer at all are not submissions."""
    tables = [_one_student(path)] if path.suffix.lower() in SUFFIXES else read_tables(path)
    found, layouts = Responses(notes=list(tables[0].notes)), list[_Layout]()
    for table, advice in map(rewrite, tables):
        found.cut_advice = found.cut_advice or advice
        layouts += filter(None, [_Layout.of(table, mappings)])
    if not layouts:
        raise InputError.at(
            path,
            "no-header",
            "no header row has both a column for the student and columns for the answers. Head them "
            f"student, {', '.join(sorted(labels, key=Label.parse)[:2])} and so on.",
            'Or map yours, like --column "Slope=1a" --column "Who=student".',
            mapping="Who=student",
        )
    for layout in layouts:
        if {"ask", "answer", "exact"} <= set(layout.header.cells):
            raise InputError.at(
                path,
                "bad-responses",
                "is the key, not the students' answers. Give the file of their responses.",
            )
        rows = layout.long() if layout.is_long else layout.wide(labels)
        found.submissions += (row for row in rows if any(row.answers.values()) or row.fault or row.doubts)
        found.mappings.append(layout.mapping)
        found.notes += layout.notes()
    return found


def _one_student(path: Path) -> Table:
    """A YAML file with who it is from and the answers, which may be under a key of their own."""
    file = read_yaml(path)
    if file.repeats:
        raise InputError(*file.repeats)
    nested = file.data.get("answers")
    values = {key: value for key, value in file.data.items() if value is not nested} | (
        nested if isinstance(nested, dict) else {}
    )
    for key, value in values.items():
        if isinstance(value, dict):
            raise InputError(
                file.fault((key,), "bad-value", "should be one answer. Put single quotes round it")
            )
    cells = [
        f"({', '.join(map(str, value))})" if isinstance(value, list) else value.strip()
        for value in values.values()
    ]
    return Table(path, [Row(0, list(values)), Row(1, cells)], notes=tuple(file.notes))


def _is_label(role: str | None) -> bool:
    return role is not None and is_label(role)


def _score(columns: list[str | None]) -> int:
    answers = sum(map(_is_label, columns)) + ("part" in columns and "answer" in columns)
    return answers + 1 if answers and _WHO & set(columns) else 0


@dataclass(frozen=True)
class _Layout:
    table: Table
    header: Row
    columns: list[str | None]
    rows: list[Row]
    mapping: ColumnMapping
    times: TimeColumns

    @classmethod
    def of(cls, table: Table, mappings: Mappings) -> "_Layout | None":
        header = table.header(lambda cells: _score(roles(cells, mappings.for_headers(cells).meanings)))
        if header is None:
            return None
        mapping, rows = mappings.for_headers(header.cells), table.below(header)
        columns = roles(header.cells, mapping.meanings, rows)
        return cls(
            table, header, columns, rows, mapping, find_time_columns(header, rows, columns, mapping.meanings)
        )

    @property
    def is_long(self) -> bool:
        return not any(map(_is_label, self.columns))

    def notes(self) -> Iterator[str]:
        file, time = self.table.path.name, self.times.date
        if time is not None and self.columns[time] is None:
            yield Note.of(
                "time-column",
                f"{file}: '{self.header[time]}' was taken for the time of handing in.",
                f'If it is not, use --column "{self.header[time]}={IGNORE}".',
                header=self.header[time],
            )
        edits = [c for c, name in enumerate(self.header.cells) if fold(name) == "last modified time"]
        if lines := [str(row.line) for c in edits for row in self.rows if row[c] not in ("", row[time])]:
            yield Note.of(
                "edited-later",
                f"{file}: line {', '.join(lines)} was changed after it was handed in.",
                "If its 'Last modified time' should count, give that with 'grader override --row N --time'.",
            )

    def wide(self, labels: Collection[str]) -> Iterator[Submission]:
        answers = [(role, column) for column, role in enumerate(self.columns) if role and _is_label(role)]
        self._refuse_doubt([label for label, _ in answers], labels)
        for row in self.rows:
            yield self._submission(row, {label: row[column] for label, column in answers})

    def long(self) -> Iterator[Submission]:
        """A student's rows make one submission, until a part comes round again or the time changes."""
        part, answer = self.columns.index("part"), self.columns.index("answer")
        current: dict[tuple[Claim, ...], Submission] = {}
        for row in self.rows:
            if (label := part_label(row[part])) is None and not row[answer]:
                continue
            if label is None:
                fault = f"has '{row[part][:40]}' for its part, which should be written like 1a"
                yield replace(self._submission(row, {row[part][:40]: row[answer]}), fault=fault)
                continue
            new = self._submission(row, {label: row[answer]})
            if old := current.get(new.claims):
                if label in old.answers or new.fault or old.fault or new.when not in ("", old.when):
                    yield old
                else:
                    new = replace(old, answers=old.answers | new.answers, doubts=old.doubts | new.doubts)
            current[new.claims] = new
        yield from current.values()

    @cached_property
    def _who(self) -> tuple[list[str | None], list[str | None]]:
        """The roles of the columns that a form filled in itself, and of those in which the sender is typed."""
        signed, typed = [], []
        for text, role in zip(self.header.cells, self.columns, strict=True):
            by_form = self.times.date is not None and (role == "lms" or fold(text) in _SIGNED_IN)
            signed.append(role if by_form else None)
            typed.append(role if not by_form and role in (*_WHO, "version") else None)
        return signed, typed

    @cached_property
    def _ours(self) -> list[int | None]:
        cells = self.header.cells
        return [cells.index(name) if name in cells else None for name in (FAULT, CUT, OPEN_ENDED)]

    def _submission(self, row: Row, answers: dict[str, str]) -> Submission:
        signed, typed = (person(row, columns) for columns in self._who)
        claims = [
            Claim(kind, value, True) for kind, value in signed.items() if value not in ("", "anonymous")
        ]
        claims += [Claim(kind, typed[kind]) for kind in _CLAIMS if kind in typed]
        fault, cut, open_ended = (row[column] for column in self._ours)
        if any(row.cells[len(self.columns) :]):
            fault = "has more cells than the header, so its answers may have slipped: put quotes round commas"
        doubts = {label: _ERROR_CELL for label, text in answers.items() if is_error(text)}
        return Submission(
            f"{self.table.path.name}, {self.table.place(row)}",
            tuple(claims),
            answers,
            " ".join(self.times.of(row).split()),
            fault,
            doubts=doubts | {label: CUT_SHORT for label in cut.split() if label in answers},
            open_ended=tuple(label for label in open_ended.split() if label in answers),
        )

    def _refuse_doubt(self, found: list[str], labels: Collection[str]) -> None:
        where = self.table.where(self.header)
        if twice := [label for label, times in Counter(found).items() if times > 1]:
            raise InputError.at(
                where,
                "repeated-column",
                f"several columns are headed as part {twice[0]}.",
                f'Rename one, or pass it over with --column "HEADER={IGNORE}".',
                mapping=f"HEADER={IGNORE}",
            )
        if not (missing := sorted(set(labels) - set(found), key=Label.parse)):
            return
        unknown = [
            header or f"column {column + 1}"
            for column, (header, role) in enumerate(zip(self.header.cells, self.columns, strict=True))
            if (role is None or (_is_label(role) and role not in labels))
            and fold(header) not in _CHATTER
            and column not in (self.times.date, self.times.clock)
            and not holds_dates(row[column] for row in self.rows)
            and any(row[column] for row in self.rows)
        ]
        if unknown:
            raise InputError.at(
                where,
                "unknown-column",
                f"there is no column for {', '.join(missing)}, and '{unknown[0]}' matches no part.",
                f'Say what it holds, with --column "{unknown[0]}={missing[0]}" or --column "{unknown[0]}={IGNORE}".',
                mapping=f"{unknown[0]}={missing[0]}",
                ignoring=f"{unknown[0]}={IGNORE}",
            )
