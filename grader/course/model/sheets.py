"""The sheets that students are handed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from grader.errors import InputError
from grader.problems.key import Key, key
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.problems.wording.statement import Statement
from grader.text.labels import Label
from grader.topics.model.specs import PartSpec

Purpose = Literal["student", "retake", "version", "lms"]
COMBINED = "+"  # joins the codes of the variants that an LMS dealt to one student, a problem each


@cache
def _label(number: int, position: int) -> str:
    return str(Label(number, position))


@dataclass(frozen=True, slots=True)
class SheetEntry:
    """A sheet without its contents."""

    code: str
    purpose: Purpose
    owner: str  # a student's ID, a version's letter, or an LMS variant's place and number, like 2/17
    edition: int
    serial: int = 0  # rises with each sheet recorded
    issued: str = ""
    person: int = 0  # the key of the student whose own sheet it is
    retake: int = 0  # the decision that it was issued under
    is_withdrawn: bool = False  # that decision has been undone

    @property
    def problem_number(self) -> int:
        """The place on the quiz of one variant for an LMS."""
        return int(self.owner.partition("/")[0])


@dataclass(frozen=True, slots=True)
class Exercise:
    """One problem on one sheet. Its IDs are the record's, so a preview has none."""

    number: int
    name: str
    template: Template
    variant: Variant
    statement: Statement | None = None  # left out where only marks are wanted
    numbers_id: int = 0  # stays the same where a reissue keeps the problem
    variant_id: int = 0
    edition: int = 0
    part_ids: tuple[int, ...] = ()  # in the template's order

    @property
    def words(self) -> Statement:
        assert self.statement is not None
        return self.statement

    def parts(self) -> Iterator[tuple[str, Part, PartSpec]]:
        for position, part in enumerate(self.variant.parts):
            yield _label(self.number, position), part, self.template.parts[part.index]

    def keyed_parts(self) -> Iterator[tuple[str, Part, PartSpec, Key]]:
        for label, part, spec in self.parts():
            yield label, part, spec, key(self.template, self.variant, part)

    def labelled_ids(self) -> dict[str, int]:
        """The lasting ID of each part, by its label on this sheet."""
        return {label: self.part_ids[part.index] for label, part, _ in self.parts()}

    def numbers_of(self, part: Part) -> object:
        """What a part's answer rests on. It is equal for two students who were given the same numbers."""
        numbers = self.variant.numbers
        return numbers.identity, numbers.variables, part.facts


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
        raise InputError.of("unknown-part", f"Sheet {self.entry.code} has no part {label}.")
