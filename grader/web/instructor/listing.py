"""Lists of students: what each is called on the pages, searching, and one page at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Generic, TypeVar

from flask import abort, request, url_for

from grader.course.model.students import Student
from grader.course.model.submissions import Claim, Work
from grader.course.record.record import Record
from grader.course.roster.headers import fold
from grader.course.roster.matching import Directory
from grader.errors import InputError

T = TypeVar("T")
PER_PAGE = 100


class Names:
    """A student goes by their name. Their ID is added only where two share one."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.students = {student.key: student for student in students}
        self._uses = Counter(student.name for student in self.students.values())

    @cached_property
    def _folded(self) -> dict[int, str]:
        return {key: fold(self(student)) for key, student in self.students.items()}

    def __call__(self, student: Student) -> str:
        return student.name if self._uses[student.name] == 1 and student.name else str(student)

    def of(self, key: int) -> str:
        return self(self.students[key])

    def options(self) -> list[str]:
        return [self(student) for student in self.students.values()]

    def find(self, typed: str) -> Student | None:
        """The student with that name as the pages show it, or with that ID, login or address."""
        typed = " ".join(typed.split())
        for student in self.students.values():
            if self(student) == typed:
                return student
        match = Directory(self.students.values(), {}).match([Claim("id", typed)])
        if match.doubt:
            raise InputError.of("unknown-student", f"“{typed}” {match.doubt}. Pick one from the list.")
        return match.student

    def required(self, typed: str) -> Student:
        if not typed.strip():
            raise InputError.of("missing-value", "Say which student.")
        if student := self.find(typed):
            return student
        similar = " or ".join(map(self, self.resembling(typed)))
        close = f" Did you mean {similar}?" if similar else ""
        raise InputError.of("unknown-student", f"Nobody in the class is called “{typed}”.{close}")

    def likely(self, held: Work) -> list[Student]:
        """The students whom a held row may belong to."""
        named = [self.students[key] for key in held.placement.may_own if key in self.students]
        return named or self.resembling(held.submission.sender)

    def resembling(self, typed: str) -> list[Student]:
        """The students whose name the text could be a slip for, or a part of."""
        from rapidfuzz import fuzz, process

        found = process.extract(fold(typed), self._folded, scorer=fuzz.WRatio, score_cutoff=80, limit=5)
        return [self.students[key] for _, _, key in found]


def student_with(record: Record, key: int) -> Student:
    return next(iter(record.people.all([key])), None) or abort(404, "There is no such student.")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    last: int
    total: int

    @staticmethod
    def link(**changes: object) -> str:
        """The address of this list, with its search and order kept unless they are changed."""
        kept = {key: request.args[key] for key in ("q", "section", "sort", "show") if request.args.get(key)}
        return url_for(request.endpoint or "", **(kept | changes))  # type: ignore[arg-type]


def paged(items: Sequence[T]) -> Page[T]:
    last = max(ceil(len(items) / PER_PAGE), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    return Page(items[(number - 1) * PER_PAGE : number * PER_PAGE], number, last, len(items))


def searched(items: Iterable[T], student: Callable[[T], Student]) -> list[T]:
    """The items whose student fits the page's search box and section."""
    words = fold(request.args.get("q", "")).split()
    section = request.args.get("section", "")

    def fits(one: Student) -> bool:
        known = fold(" ".join([one.name, *one.identifiers.values()])) if words else ""
        return section in ("", one.section) and all(word in known for word in words)

    return [item for item in items if fits(student(item))]
