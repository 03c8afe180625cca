"""The named mistakes that come back from one assignment to the next."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.topics.catalogue import MISTAKES


@dataclass
class MistakeHistory:
    title: str
    lesson: str
    # The assignments in which each person made the mistake.
    made: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def repeaters(self) -> list[int]:
        """The people who made the mistake in more than one assignment."""
        return [person for person, assignments in self.made.items() if len(assignments) > 1]

    def count_in(self, assignment: str) -> int:
        return sum(assignment in assignments for assignments in self.made.values())


def histories(made: Iterable[tuple[str, str, int]]) -> list[MistakeHistory]:
    """Gathers (mistake, assignment, person) triples by mistake, with the most widely repeated first."""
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
