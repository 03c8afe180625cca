"""The named mistakes that come back from one assignment to the next."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.topics.catalogue import MISTAKES


@dataclass
class MistakeHistory:
    title: str
    lesson: str
    made: dict[int, list[str]] = field(
        default_factory=lambda: defaultdict(list)
    )  # the assignments, by person

    @property
    def repeaters(self) -> list[int]:
        """Those who made it in more than one assignment."""
        return [person for person, assignments in self.made.items() if len(assignments) > 1]

    def count_in(self, assignment: str) -> int:
        return sum(assignment in assignments for assignments in self.made.values())


def histories(made: Iterable[tuple[str, str, int]]) -> list[MistakeHistory]:
    """From each mistake, assignment and person. Those that most students repeat come first."""
    found: dict[str, MistakeHistory] = {}
    for name, assignment, person in made:
        if name not in found:
            known = MISTAKES.get(name)
            own_title = name.rpartition("\n")[2].replace("-", " ").capitalize()
            found[name] = (
                MistakeHistory(known.title, known.lesson) if known else MistakeHistory(own_title, "")
            )
        found[name].made[person].append(assignment)
    return sorted(found.values(), key=lambda history: (-len(history.repeaters), -len(history.made)))
