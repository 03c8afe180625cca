"""An assignment's folder: where things go, and one command at a time."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2s
from pathlib import Path

from filelock import FileLock, Timeout

from grader.course.assignments.course import ASSIGNMENT_FILE, COURSE_FILE, Course
from grader.course.model.sheets import COMBINED, SheetEntry
from grader.course.model.students import Student
from grader.errors import InputError
from grader.files.disk import remedy_for
from grader.gc_tuning import rare_collection

WAIT_SECONDS = 600


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def course(self) -> Course:
        return Course.of(self.path)

    @property
    def handout(self) -> Path:
        return self.path / "handout"

    @property
    def instructor(self) -> Path:
        return self.path / "instructor"

    @property
    def results(self) -> Path:
        return self.path / "results"

    @property
    def cache(self) -> Path:
        """Pieces of documents that need not be made again. It can be deleted."""
        return self.path / ".cache"

    @property
    def worksheets(self) -> Path:
        return self.handout / "worksheets.pdf"

    @property
    def new_worksheets(self) -> Path:
        return self.handout / "new-worksheets.pdf"

    @property
    def large_print(self) -> Path:
        return self.handout / "large-print.pdf"

    @property
    def responses(self) -> Path:
        return self.instructor / "responses.csv"

    @contextmanager
    def locked(self) -> Iterator["Folder"]:
        """A second command waits for the first, so that the outputs all tell of one state."""
        if self.path.is_file():
            raise InputError.at(self.path, "no-assignment", "is a file. Give the assignment's folder first.")
        if not (self.path / ASSIGNMENT_FILE).is_file():
            if (self.path / COURSE_FILE).is_file():
                why = "is a course. Give the folder of one of its assignments."
                raise InputError.at(self.path, "no-assignment", why)
            raise InputError.at(
                self.path,
                "no-assignment",
                f"has no {ASSIGNMENT_FILE}.",
                "Check the folder, or start one with 'grader init'.",
            )
        lock = FileLock(self.path / ".lock")
        try:
            lock.acquire(WAIT_SECONDS)
        except Timeout:
            raise InputError.at(
                self.path, "busy", "another grader command is using it. Wait for that to end."
            ) from None
        except OSError as error:
            raise InputError.at(
                self.path, "bad-folder", f"cannot be written to. {remedy_for(error)}"
            ) from None
        try:
            with rare_collection():
                yield self
        finally:
            lock.release()


def file_name(entry: SheetEntry, student: Student | None) -> str:
    """A name for the sheet's PDF that is safe on every system. An ID that had to be altered gains a digest."""
    who = student.id if student else f"version-{entry.owner}"
    safe = re.sub(r"[^\w@.-]+", "-", who).strip("-.")[:50]
    digest = "" if safe == who else f"-{blake2s(who.encode(), digest_size=3).hexdigest()}"
    return f"{safe}{digest}-{entry.code.partition(COMBINED)[0]}.pdf"
