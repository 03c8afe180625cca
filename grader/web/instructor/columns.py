"""Asking what the columns of an uploaded table hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from flask import request

from grader.course.roster.headers import IGNORE
from grader.errors import InputError
from grader.files.tables import HEADER_WITHIN, read_tables

ABOUT_A_STUDENT = {
    "": "Work it out",
    IGNORE: "Nothing that matters",
    "name": "Full name",
    "first": "First name",
    "last": "Last name",
    "id": "Student ID",
    "login": "Login",
    "email": "Email address",
    "section": "Section",
}
ABOUT_WORK = {"version": "Version", "code": "The sheet's code", "time": "Time of handing in"}
_FIELD = "column:"
MOST_COLUMNS = 300


@dataclass(frozen=True)
class ColumnQuestion:
    path: Path
    meanings: Mapping[str, str]

    @property
    def mapping(self) -> dict[str, str]:
        """What the form that was just sent says."""
        said = ((name, meaning) for name, meaning in request.form.items() if name.startswith(_FIELD))
        return {name.removeprefix(_FIELD): meaning for name, meaning in said if meaning}

    def columns(self) -> dict[str, str]:
        """Each heading, with an example of what is under it. Empty if the file is no table."""
        try:
            table = read_tables(self.path)[0]
        except InputError:
            return {}
        header = max(table.rows[:HEADER_WITHIN], key=lambda row: sum(map(bool, row.cells)))
        rows = table.below(header)[:HEADER_WITHIN]
        return {
            heading: next((row[index] for row in rows if row[index]), "")
            for index, heading in enumerate(header.cells[:MOST_COLUMNS])
            if heading
        }
