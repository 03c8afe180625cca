"""What the instructor has said about the columns of their files."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from grader.course.model.submissions import ColumnMapping
from grader.course.record.tables import Tables
from grader.course.roster.headers import fold
from grader.solver.exact import Number


class MappingTables(Tables):
    def of_roster(self) -> dict[str, str]:
        return dict(
            self.connection.execute("SELECT header, meaning FROM column_mappings WHERE assignment IS NULL")
        )

    def save_roster(self, mapping: Mapping[str, str]) -> None:
        self.connection.execute("DELETE FROM column_mappings WHERE assignment IS NULL")
        self.connection.executemany("INSERT INTO column_mappings VALUES (NULL, '', 0, ?, ?)", mapping.items())

    def of_responses(self) -> list[ColumnMapping]:
        rows = self.query("SELECT file, form, header, meaning FROM column_mappings WHERE assignment = ?1")
        found = []
        for (file, _), columns in groupby(sorted(rows), key=lambda row: row[:2]):
            meanings = {fold(header): meaning for _, _, header, meaning in columns}
            found.append(ColumnMapping(file, frozenset(meanings), {h: m for h, m in meanings.items() if m}))
        return found

    def save_responses(self, mappings: Iterable[ColumnMapping]) -> None:
        self.query("DELETE FROM column_mappings WHERE assignment = ?1")
        rows = (
            (mapping.file, form, header, mapping.meanings.get(header, ""))
            for form, mapping in enumerate(mappings)
            for header in sorted(mapping.headers)
        )
        self.each("INSERT INTO column_mappings VALUES (?1, ?2, ?3, ?4, ?5)", rows)

    def maxima(self) -> dict[str, Number]:
        """What each gradebook column was said to be out of, by its header."""
        rows = self.query("SELECT header, out_of FROM gradebook_columns WHERE assignment = ?1")
        return {header: Number(out_of) for header, out_of in rows}

    def save_maximum(self, header: str, out_of: Number) -> None:
        self.query("REPLACE INTO gradebook_columns VALUES (?1, ?2, ?3)", header, str(out_of))
