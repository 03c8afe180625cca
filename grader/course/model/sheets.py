"""Students, and the sheets that they are handed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Literal

from grader.errors import InputError
from grader.problems.key import Key, key
from grader.problems.statement import Statement
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Part, Variant

Purpose = Literal["student", "retake", "version", "lms"]
COMBINED = "+"  # joins the codes of the variants that an LMS dealt to one student, a problem each


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    identifiers: dict[str, str] = field(default_factory=dict)  # by kind: id, login, email, lms
    section: str = ""
    enrolled: bool = True  # false once dropped from the roster
    version: str = ""  # the one that they get online, where versions are shared

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id


@dataclass(frozen=True, slots=True)
class SheetEntry:
    """A sheet without its contents."""

    code: str
    purpose: Purpose
    owner: str  # a student's id, or a version's letter
    edition: int
    serial: int = 0  # rises with each sheet recorded
    issued: str = ""

    @property
    def problem_number(self) -> int:
        """Of a variant for an LMS, whose owner is its place and its number there, like 2/17."""
        return int(self.owner.partition("/")[0])


@dataclass(frozen=True, slots=True)
class Exercise:
    """One problem on one sheet."""

    number: int
    name: str
    template: Template
    variant: Variant
    statement: Statement | None = None  # left out where only marks are wanted

    @property
    def words(self) -> Statement:
        assert self.statement is not None
        return self.statement

    def parts(self) -> Iterator[tuple[str, Part, PartSpec]]:
        for letter, part in zip(ascii_lowercase, self.variant.parts, strict=False):
            yield f"{self.number}{letter}", part, self.template.parts[part.index]

    def keyed_parts(self) -> Iterator[tuple[str, Part, PartSpec, Key]]:
        for label, part, spec in self.parts():
            yield label, part, spec, key(self.template, self.variant, part)


@dataclass(frozen=True, slots=True)
class Sheet:
    entry: SheetEntry
    exercises: tuple[Exercise, ...]

    def parts(self) -> Iterator[tuple[str, Part, PartSpec]]:
        for exercise in self.exercises:
            yield from exercise.parts()

    def keyed_parts(self) -> Iterator[tuple[str, Part, PartSpec, Key]]:
        for exercise in self.exercises:
            yield from exercise.keyed_parts()

    def locate(self, label: str) -> tuple[Exercise, int]:
        """The problem that a part is in, and the part's position there."""
        for exercise in self.exercises:
            for position, (found, _, _) in enumerate(exercise.parts()):
                if found == label:
                    return exercise, position
        raise InputError(f"Sheet {self.entry.code} has no part {label}.")


def label_order(label: str) -> tuple[int, str]:
    return int(label[:-1]), label[-1]
