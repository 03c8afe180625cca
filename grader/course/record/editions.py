"""An assignment's editions, and the lasting IDs of their parts."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any

from grader.course.assignments.edition import Edition
from grader.course.assignments.edits import kept_parts
from grader.course.record.stored.editions import read_edition, write_edition
from grader.course.record.tables import Tables
from grader.digests import digest
from grader.problems.schema.template import Template


class Editions(Tables):
    @cached_property
    def _bodies(self) -> dict[int, str]:
        return dict(self.query("SELECT id, body FROM editions WHERE assignment = ?1 ORDER BY id"))

    def __getitem__(self, number: int) -> Edition:
        return read_edition(self._bodies[number])

    @property
    def numbers(self) -> list[int]:
        """The editions' numbers, oldest first."""
        return list(self._bodies)

    @property
    def latest(self) -> Edition:
        return self[self.numbers[-1]]

    def digests(self, without: Collection[str] = ()) -> dict[int, str]:
        """A digest of each edition's templates, `without` the settings that a document does not show."""
        unshown: Any = dict.fromkeys(without, True) | {"parts": {"__all__": set(without)}}
        return {
            number: digest(
                [template.model_dump_json(exclude=unshown) for template in self[number].by_name.values()]
            )
            for number in self.numbers
        }

    def add(self, edition: Edition) -> None:
        part_ids = {name: self._part_ids(name, template) for name, template in edition.by_name.items()}
        body = write_edition(replace(edition, part_ids=part_ids))
        self._bodies[self.insert("INSERT INTO editions (assignment, body) VALUES (?1, ?2)", body)] = body

    def update(self, number: int, edition: Edition) -> bool:
        """Stores edits that change no numbers, and says whether there were any."""
        body = write_edition(replace(edition, part_ids=self[number].part_ids))
        if body == write_edition(self[number]):
            return False
        self.query("UPDATE editions SET body = ?2 WHERE assignment = ?1 AND id = ?3", body, number)
        self._bodies[number] = body
        return True

    def _part_ids(self, name: str, template: Template) -> tuple[int, ...]:
        """A problem that keeps its numbers keeps its parts' IDs, in whatever order they now stand."""
        for earlier in map(self.__getitem__, reversed(self.numbers)):
            if name in earlier.by_name and (kept := kept_parts(earlier.by_name[name], template)):
                return tuple(earlier.part_ids[name][index] for index in kept)
        new_part = "INSERT INTO parts (assignment, problem, ask) VALUES (?1, ?2, ?3)"
        return tuple(self.insert(new_part, name, spec.ask) for spec in template.parts)
