"""Putting a name together from its columns, and noticing a column that may be a part left out."""

import re
from collections.abc import Iterator, Sequence

from grader.course.model.students import Student
from grader.course.roster.headers import SAMPLE, fold
from grader.errors import Note
from grader.files.tables import Row, Table

NAME_ROLES = ("first", "name", "last")
_ABOUT_A_NAME = re.compile(r"name|naam|namn|navn|nimi|\bnom|apelli|middle|tussenvoegsel")
_NOT_THE_STUDENT = re.compile(
    r"\b(course|class|section|group|team|school|teacher|instructor|advis|parent|quiz)"
)
_WORDS = re.compile(r"[^\W\d_]+(?:[ '’.-]+[^\W\d_]+){0,3}\.?")


def full_name(pieces: Sequence[tuple[str, str]]) -> str:
    """From each column's role and cell. Beside one half of a name, "name" is the whole or else the other half."""
    first, names, last = ([text for role, text in pieces if role == wanted] for wanted in NAME_ROLES)
    halves = [*dict.fromkeys(first), *last[:2]]
    if len(names) > 1 and " " not in names[0] and _WORDS.fullmatch(names[1]):  # two columns with one header
        names = names[1:] if fold(names[0]) in fold(names[1]).split() else [" ".join(names[:2])]
    if not names or (first and last):
        return " ".join(halves)
    has_both = set(fold(" ".join(halves)).split()) < set(fold(names[0]).split())
    return names[0] if has_both or not halves else " ".join([*first[:1], names[0], *last[:2]])


def unread_name_notes(
    table: Table, header: Row, columns: Sequence[str | None], found: Sequence[tuple[Row, Student]]
) -> Iterator[str]:
    """A column is suspected for its header; or, where names are single words, for holding varied words."""
    sample = found[:SAMPLE]
    is_half = all(len(student.name.split()) < 2 for _, student in sample)
    for column in (column for column, role in enumerate(columns) if role is None):
        words = fold(header[column])
        cells = [row[column] for row, student in sample if fold(row[column]) not in fold(student.name)]
        if not cells or not all(map(_WORDS.fullmatch, cells)) or _NOT_THE_STUDENT.search(words):
            continue
        if _ABOUT_A_NAME.search(words) or (is_half and 2 * len(set(cells)) > len(cells)):
            name = header[column]
            yield Note.of(
                "unread-name",
                f"{table.where(header)}: column {column + 1}, '{name}', was not read, but may be part of a name.",
                f'Build again with --column "{name}=last", "{name}=first" or "{name}=ignore".',
                header=name,
            )
