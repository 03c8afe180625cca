"""What each student is allowed, and what they have been shown online."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from grader.course.model.sheets import Sheet
from grader.course.record.database import now
from grader.course.record.tables import Tables, listed


class Allowance(NamedTuple):
    """An entry under `extensions` or `excused`."""

    written: str  # the ID or name
    extension: str = ""  # in ISO form; empty for an excusal


class AccessTables(Tables):
    def allowances(self) -> dict[Allowance, int]:
        """The allowances that assignment.yaml gives, each with its person's key."""
        rows = self.query("SELECT written, extension, person FROM allowances WHERE assignment = ?1")
        return {Allowance(written, extension): person for written, extension, person in rows}

    def save_allowances(self, allowances: Mapping[Allowance, int]) -> None:
        self.query("DELETE FROM allowances WHERE assignment = ?1")
        self.each(
            "INSERT INTO allowances VALUES (?, ?, ?, ?)", ((*found, key) for found, key in allowances.items())
        )

    def versions(self, keys: Iterable[int] | None = None) -> dict[int, str]:
        """The shared version that each person gets online."""
        among = "" if keys is None else f"AND person IN {listed(keys)}"
        return dict(self.query(f"SELECT person, version FROM online_versions WHERE assignment = ?1 {among}"))

    def save_versions(self, versions: Mapping[int, str]) -> None:
        self.each("REPLACE INTO online_versions VALUES (?, ?, ?)", versions.items())

    def note_seen(self, person: int, sheet: Sheet) -> None:
        unseen = {exercise.numbers_id for exercise in sheet.exercises} - self.seen_by([person])
        rows = ((numbers, person, now()) for numbers in unseen)
        self.connection.executemany("INSERT OR IGNORE INTO solutions_seen VALUES (?, ?, ?)", rows)

    def seen_by(self, keys: Iterable[int]) -> set[int]:
        """The numbers whose solutions these people have seen."""
        rows = self.connection.execute(f"SELECT numbers FROM solutions_seen WHERE person IN {listed(keys)}")
        return {numbers for (numbers,) in rows}

    def sightings(self) -> list[tuple[str, int, str]]:
        """For each time that anyone first saw a solution: the data's identity, its numbers, and when."""
        query = "SELECT identity, numbers, seen FROM solutions_seen JOIN numbers ON id = numbers WHERE assignment = ?1"
        return self.query(query).fetchall()

    def note_finished(self, person: int, serial: int) -> None:
        self.connection.execute("INSERT OR IGNORE INTO finished_sheets VALUES (?, ?)", (serial, person))

    def finished_by(self, keys: Iterable[int]) -> set[int]:
        """The numbers on which these people have given up their remaining attempts."""
        rows = self.connection.execute(
            "SELECT numbers FROM finished_sheets JOIN sheet_problems USING (sheet) JOIN variants ON id = variant "
            f"WHERE person IN {listed(keys)}"
        )
        return {numbers for (numbers,) in rows}

    def sharing_numbers(self, sheet: Sheet, after_serial: int) -> Iterator[tuple[int, int, str]]:
        """The person, sheet and deadline of everyone on the roster who holds some of this sheet's data.

        Anyone with a shared version may have been handed any of them on paper.
        """
        identities = [exercise.variant.numbers.identity for exercise in sheet.exercises]
        return self.query(
            f"""SELECT results.person, serial, due FROM results
                JOIN people ON key = results.person JOIN sheets ON serial = current_sheet
                WHERE results.assignment = ?1 AND enrolled AND serial > ?2 AND (
                    (purpose = 'version' AND ?3) OR EXISTS (
                        SELECT 1 FROM sheet_problems AS held JOIN variants ON variants.id = held.variant
                        JOIN numbers ON numbers.id = variants.numbers
                        WHERE held.sheet = serial AND identity IN ({", ".join("?" * len(identities))})))""",
            after_serial,
            sheet.entry.purpose == "version",
            *identities,
        )
