"""How surely a line of a new roster is a person who is already in the course."""

from enum import IntEnum
from typing import Literal

from rapidfuzz.distance import OSA

from grader.course.model.students import Student
from grader.course.roster.names import are_similar, loose, name_key

SHORTEST_MISTYPED = 5  # shorter IDs are one slip away from too many others


IdentifierKey = tuple[bool, str]


class Likeness(IntEnum):
    DIFFERENT = 0
    UNCLEAR = 1
    LIKELY = 2  # enough, unless somebody else fits too
    CERTAIN = 3


def name_of(student: Student) -> str:
    """The student's name, or else an ID that looks like one, as from a roster whose only column holds names."""
    is_name = " " in student.id and not any(map(str.isdigit, student.id))
    return student.name or (student.id if is_name else "")


def identifiers_of(student: Student) -> dict[str, str]:
    """The identifiers by kind, loosely spelt, without an ID that only repeats the name or another identifier."""
    found = {kind: loose(value) for kind, value in student.identifiers.items()}
    others = {loose(name_of(student)), *(value for kind, value in found.items() if kind != "id")}
    return {kind: value for kind, value in found.items() if kind != "id" or value not in others}


def identifier_key(kind: str, value: str) -> IdentifierKey:
    """Identifiers of any kinds may be equal, except that an LMS's own number can only equal another such number."""
    return kind == "lms", loose(value)


def keys_of(student: Student) -> set[IdentifierKey]:
    """The key of each identifier that the person has or had."""
    known = (*identifiers_of(student).items(), *student.former)
    return {identifier_key(kind, value) for kind, value in known if kind != "name"}


def likeness(line: Student, person: Student) -> Likeness:
    new, old, known = identifiers_of(line), identifiers_of(person), keys_of(person)
    agreeing = {kind for kind, value in new.items() if (kind == "lms", value) in known}
    contradicting = (new.keys() & old.keys()) - agreeing
    names = _compare_names(line, person)
    if agreeing:
        is_current = any(new[kind] in old.values() for kind in agreeing)
        found = _with_identifier(agreeing, bool(contradicting), names)
        return found if is_current else min(found, Likeness.LIKELY)
    is_mistyped = contradicting == {"id"} and _is_one_slip(new["id"], old["id"])
    if names == "same":
        return Likeness.LIKELY if is_mistyped or not contradicting else Likeness.UNCLEAR
    could_be = {"similar": is_mistyped or not contradicting, "unknown": is_mistyped, "other": False}[names]
    return Likeness.UNCLEAR if could_be and person.enrolled else Likeness.DIFFERENT


def _with_identifier(agreeing: set[str], is_contradicted: bool, names: str) -> Likeness:
    if len(agreeing) > 1 or names == "same" or (names == "unknown" and not is_contradicted):
        return Likeness.CERTAIN
    is_personal = agreeing <= {"email", "login"}  # a number may pass to someone else; an address hardly does
    if names == "other" and is_contradicted:
        return Likeness.UNCLEAR if is_personal else Likeness.DIFFERENT
    if names == "other" or is_contradicted:
        return Likeness.LIKELY if is_personal else Likeness.UNCLEAR
    return Likeness.LIKELY


def _compare_names(line: Student, person: Student) -> Literal["same", "similar", "other", "unknown"]:
    new, old = name_of(line), name_of(person)
    if not (new and old):
        return "unknown"
    if name_key(new) == name_key(old):
        return "same"
    return "similar" if are_similar(new, old) else "other"


def _is_one_slip(first: str, second: str) -> bool:
    return max(len(first), len(second)) >= SHORTEST_MISTYPED and OSA.distance(first, second) == 1
