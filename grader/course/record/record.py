"""The record, as one of its assignments sees it."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

from grader.course.assignments.course import RECORD_FILE, Course
from grader.course.record.access import AccessTables
from grader.course.record.database import Source, connect, fresh_connection, not_built, transaction
from grader.course.record.decisions import Decisions
from grader.course.record.editions import Editions
from grader.course.record.judgements import Judgements
from grader.course.record.mappings import MappingTables
from grader.course.record.outputs import Outputs
from grader.course.record.people import People
from grader.course.record.renaming import assignment_in
from grader.course.record.results import Results
from grader.course.record.scans import ScanTables
from grader.course.record.sheets import Sheets
from grader.course.record.submissions import Submissions
from grader.course.record.tables import Tables
from grader.errors import InputError

T = TypeVar("T")


class _Column(Generic[T]):
    """An attribute that is a column of the course's row, or of the assignment's."""

    def __init__(self, table: str = "assignments") -> None:
        self.table, self.row = table, "?1 IS NOT NULL" if table == "course" else "id = ?1"

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, record: Tables, owner: Any = None) -> T:
        value: T = record.column(f"SELECT {self.name} FROM {self.table} WHERE {self.row}")[0]
        return value

    def __set__(self, record: Tables, value: T) -> None:
        if value != self.__get__(record):
            record.query(f"UPDATE {self.table} SET {self.name} = ?2 WHERE {self.row}", value)


class Record(Tables):
    """migrations/format_2.sql says what each table and column holds."""

    roster = _Column[str]("course")
    address = _Column[str]("course")
    timezone = _Column[str]("course")
    roster_digest = _Column[str]("course")
    identity = _Column[str]("course")
    folder = _Column[str]()
    former_folder = _Column[str]()
    lms_column = _Column[str]()
    secret = _Column[str]()
    versions = _Column[int]()
    printed_through = _Column[int]()
    written_through = _Column[int]()
    read_from = _Column[str]()
    policy = _Column[str]()
    flagged_from = _Column[str]()
    has_changed = _Column[bool]()
    has_unplaced = _Column[bool]()

    def __init__(self, connection: sqlite3.Connection, assignment: int, folder: Path) -> None:
        super().__init__(connection, assignment)
        self.submissions = Submissions(connection, assignment)
        self.decisions = Decisions(connection, assignment)
        self.results = Results(connection, assignment)
        self.access = AccessTables(connection, assignment)
        self.mappings = MappingTables(connection, assignment)
        self.scans = ScanTables(connection, assignment)
        self.outputs = Outputs(connection, assignment, folder)
        self.forget()

    def forget(self) -> None:
        """Drops what has been read, since it may have changed."""
        self.people = People(self.connection)
        self.editions = Editions(self.connection, self.assignment)
        self.sheets = Sheets(self.connection, self.assignment, self.editions)
        self.judgements = Judgements(self.connection, self.assignment)

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self.connection)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """A transaction whose changes are thrown away."""
        self.connection.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self.connection.rollback()
            self.forget()

    def snapshot(self) -> AbstractContextManager[None]:
        """A transaction in which every query sees the same state."""
        return transaction(self.connection, "DEFERRED")

    def others_changes(self) -> int:
        """A number that changes whenever another command or page writes to the record."""
        return int(self.connection.execute("PRAGMA data_version").fetchone()[0])

    def assignment_names(self) -> list[str]:
        """The folder name of every assignment that has been in the record."""
        return [name for (name,) in self.connection.execute("SELECT folder FROM assignments")]

    def printed_files(self) -> list[str]:
        """The PDFs that were made from the record, by their paths within the course."""
        query = "SELECT folder || '/' || path FROM outputs JOIN assignments ON id = assignment WHERE path GLOB '*.pdf'"
        return [name for (name,) in self.connection.execute(query)]

    def exported(self, lms: str) -> tuple[int, list[str]]:
        """How many problems were exported with variants, and the boxes of the answer sheet."""
        row = self.query(
            "SELECT problems, boxes FROM exports WHERE assignment = ?1 AND lms = ?2", lms
        ).fetchone()
        return (row[0], row[1].split()) if row else (0, [])

    def save_exported(self, lms: str, problems: int, boxes: list[str]) -> None:
        self.query("REPLACE INTO exports VALUES (?1, ?2, ?3, ?4)", lms, problems, " ".join(boxes))


@contextmanager
def open_record(folder: Path, create: bool = False, source: Source = fresh_connection) -> Iterator[Record]:
    """Opens the record for the assignment in a folder."""
    course = Course.of(folder)
    if not (create or (course.path / RECORD_FILE).is_file()):
        raise not_built(folder)
    with open_assignment(course.path, course.name_of(folder), create, folder, source) as record:
        yield record


@contextmanager
def open_assignment(
    course: Path,
    name: str,
    create: bool = False,
    folder: Path | None = None,
    source: Source = fresh_connection,
) -> Iterator[Record]:
    """`name` is the assignment's folder within the course, and `folder` its path as the instructor gave it."""
    folder = folder or course / name
    with connect(course, create, source) as connection:
        record = Record(connection, assignment_in(connection, Course(course), name, create), folder)
        if not (create or record.editions.numbers):
            raise not_built(folder)
        yield record


@contextmanager
def open_course(course: Course, source: Source = fresh_connection) -> Iterator[Record]:
    """Opens the record for what belongs to no one assignment: the people, and the decisions about them."""
    with connect(course.path, True, source) as connection:
        yield Record(connection, 0, course.path)


def is_issued(folder: Path) -> bool:
    """Whether anything of that assignment has been built or exported."""
    try:
        with open_record(folder):
            return True
    except InputError as error:
        if error.details[0].code != "not-built":
            raise
        return False
