"""A person in a course."""

from dataclasses import dataclass, field

KINDS = ("id", "login", "email", "lms")  # a student goes by the first of these that they have


@dataclass(frozen=True, slots=True)
class Student:
    """Only `key` is permanent. The rest is what is known about the person today."""

    id: str  # what they go by in every file
    name: str = ""
    identifiers: dict[str, str] = field(default_factory=dict)  # by kind
    section: str = ""
    enrolled: bool = True  # false for those who are not on the roster
    key: int = 0  # 0 until they are recorded
    former: tuple[tuple[str, str], ...] = ()  # the kind and value of each earlier identifier or name

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id
