"""Reading a file of responses: one student a row, or one answer a row."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from grader.course.model.sheets import label_order
from grader.course.model.students import KINDS
from grader.course.model.submissions import Claim, Submission
from grader.course.roster.headers import IGNORE, fold, part_label, roles
from grader.course.roster.reading import person
from grader.errors import InputError
from grader.files.tables import Row, Table, read_tables
from grader.files.yaml_files import read_yaml
from grader.problems.bank import SUFFIXES

_CLAIMS = (*KINDS, "name", "code", "version")
_WHO = {*_CLAIMS, "first", "last"} - {"version"}
# What forms and quizzes add of their own accord.
_CHATTER = {
    *(
        "start time",
        "started on",
        "started",
        "last modified time",
        "time taken",
        "duration",
        "state",
        "status",
    ),
    *(
        "score",
        "total score",
        "total points",
        "quiz feedback",
        "institution",
        "department",
        "attempt",
        "cannot be marked",
    ),
}
# The headers under which a form records who was signed in.
_SIGNED_IN = {"email", "email address", "username", "sis id"}
FAULT = "cannot be marked"  # the header of a column that says why a row is held


def read_responses(
    path: Path,
    labels: Collection[str],
    mapping: Mapping[str, str],
    rewrite: Callable[[Table], Table] = lambda table: table,
) -> list[Submission]:
    """`labels` are the assignment's parts. `rewrite` makes a plain table of an LMS's report.

    Rows with no answer at all are not submissions.
    """
    found: list[Submission] = []
    tables = [_one_student(path)] if path.suffix.lower() in SUFFIXES else read_tables(path)
    layouts = [layout for table in tables if (layout := _Layout.of(rewrite(table), mapping))]
    if not layouts:
        raise InputError(
            f"{path}: no header row has both a column for the student and columns for the answers. Head them "
            f"student, {', '.join(sorted(labels, key=label_order)[:2])} and so on, or map yours, like "
            '--column "Slope=1a" --column "Who=student".'
        )
    for layout in layouts:
        if {"ask", "answer", "exact"} <= set(layout.header.cells):
            raise InputError(
                f"{path}: is the key, not the students' answers. Give the file of their responses."
            )
        found += layout.long() if layout.is_long else layout.wide(labels)
    return [submission for submission in found if any(submission.answers.values()) or submission.fault]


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
            raise InputError(file.fault((key,), "should be one answer. Put single quotes round it"))
    cells = [
        f"({', '.join(map(str, value))})" if isinstance(value, list) else value.strip()
        for value in values.values()
    ]
    return Table(path, [Row(0, list(values)), Row(1, cells)])


def _is_label(role: str | None) -> bool:
    return role is not None and role[0].isdigit()


def _score(columns: list[str | None]) -> int:
    answers = sum(map(_is_label, columns)) + ("part" in columns and "answer" in columns)
    return answers + 1 if answers and _WHO & set(columns) else 0


@dataclass(frozen=True)
class _Layout:
    table: Table
    header: Row
    columns: list[str | None]
    rows: list[Row]

    @classmethod
    def of(cls, table: Table, mapping: Mapping[str, str]) -> "_Layout | None":
        header = table.header(lambda cells: _score(roles(cells, mapping)))
        return cls(table, header, roles(header.cells, mapping), table.below(header)) if header else None

    @property
    def is_long(self) -> bool:
        return not any(map(_is_label, self.columns))

    def wide(self, labels: Collection[str]) -> Iterator[Submission]:
        answers = [(role, column) for column, role in enumerate(self.columns) if role and _is_label(role)]
        self._refuse_doubt([label for label, _ in answers], labels)
        signed = self._signed_columns()
        for row in self.rows:
            yield self._submission(row, {label: row[column] for label, column in answers}, signed)

    def long(self) -> Iterator[Submission]:
        """A student's rows make one submission, until a part comes round again."""
        part, answer, signed = (
            self.columns.index("part"),
            self.columns.index("answer"),
            self._signed_columns(),
        )
        current: dict[tuple[Claim, ...], Submission] = {}
        for row in self.rows:
            if (label := part_label(row[part])) is None:
                fault = f"has '{row[part][:40]}' for its part, which should be written like 1a"
                yield replace(self._submission(row, {row[part][:40]: row[answer]}, signed), fault=fault)
                continue
            new = self._submission(row, {label: row[answer]}, signed)
            if old := current.get(new.claims):
                if label in old.answers or new.fault or old.fault:
                    yield old
                else:
                    new = replace(old, answers=old.answers | new.answers, when=new.when)
            current[new.claims] = new
        yield from current.values()

    def _signed_columns(self) -> list[str | None]:
        """The roles of the columns that a form filled in itself."""
        headers = zip(self.header.cells, self.columns, strict=True)
        return [
            role if "time" in self.columns and (role == "lms" or fold(text) in _SIGNED_IN) else None
            for text, role in headers
        ]

    def _submission(self, row: Row, answers: dict[str, str], signed_columns: list[str | None]) -> Submission:
        signed = {kind: value for kind, value in person(row, signed_columns).items() if value != "anonymous"}
        typed = person(
            row,
            [None if by_form else role for role, by_form in zip(self.columns, signed_columns, strict=True)],
        )
        claims = [Claim(kind, value, signed_in=True) for kind, value in signed.items()]
        claims += [Claim(kind, typed[kind]) for kind in _CLAIMS if kind in typed]
        fault = row[self.header.cells.index(FAULT)] if FAULT in self.header.cells else ""
        if any(row.cells[len(self.columns) :]):
            fault = "has more cells than the header, so its answers may have slipped: put quotes round commas"
        source = f"{self.table.path.name}, line {row.line}"
        return Submission(source, tuple(claims), answers, typed.get("time", ""), fault)

    def _refuse_doubt(self, found: list[str], labels: Collection[str]) -> None:
        where = self.table.where(self.header)
        if twice := [label for label in found if found.count(label) > 1]:
            raise InputError(
                f"{where}: several columns are headed as part {twice[0]}. Rename one, or pass it over with "
                f'--column "HEADER={IGNORE}".'
            )
        missing = sorted(set(labels) - set(found), key=label_order)
        unknown = [
            header or f"column {column + 1}"
            for column, (header, role) in enumerate(zip(self.header.cells, self.columns, strict=True))
            if (role is None or (_is_label(role) and role not in labels))
            and fold(header) not in _CHATTER
            and any(row[column] for row in self.rows)
        ]
        if missing and unknown:
            raise InputError(
                f"{where}: there is no column for {', '.join(missing)}, and '{unknown[0]}' matches no part. "
                f'Say what it holds, with --column "{unknown[0]}={missing[0]}" or --column "{unknown[0]}={IGNORE}".'
            )
