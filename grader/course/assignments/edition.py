"""The problems as they were handed out, with the rules by which they are marked."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from grader.course.assignments.edits import changes_between, with_marking_of
from grader.problems.problem import Problem
from grader.problems.schema.template import Template
from grader.solver.exact import Number
from grader.text.labels import Label
from grader.topics.catalogue import ASKS
from grader.topics.model.settings import Settings
from grader.topics.model.specs import PartSpec
from grader.topics.model.values import DecimalValue


class Defaults(Settings):
    """What applies where no file says otherwise. An edition keeps the defaults that it was issued with."""

    points: DecimalValue = PartSpec.model_fields["points"].default

    @classmethod
    def of_this_release(cls) -> "Defaults":
        return cls.model_validate(cls().model_dump())  # so that every key counts as stated


@dataclass(frozen=True)
class Pool:
    """Each sheet takes `pick` of these. A problem that everyone does is a pool of one."""

    pick: int
    problems: tuple[Problem, ...]

    def __str__(self) -> str:
        names = ", ".join(problem.name for problem in self.problems)
        return names if len(self.problems) == 1 else f"{self.pick} of ({names})"


@dataclass(frozen=True)
class Edition:
    seed: str
    pools: tuple[Pool, ...]
    templates: dict[str, Template]  # as their files had them, before the assignment's settings
    defaults: Defaults
    part_ids: dict[str, tuple[int, ...]] = field(default_factory=dict)  # by problem, once it is recorded

    @cached_property
    def by_name(self) -> dict[str, Template]:
        return {problem.name: problem.template for pool in self.pools for problem in pool.problems}

    @property
    def titles(self) -> dict[str, str]:
        return {name: template.title or name for name, template in self.by_name.items()}

    @property
    def labels(self) -> list[str]:
        """The label of every part on a sheet: 1a, 1b and so on."""
        return [
            str(Label(number, position))
            for number, problems in enumerate(self.candidates, start=1)
            for position in range(max(len(problem.template.parts) for problem in problems))
        ]

    @property
    def labels_in_words(self) -> list[str]:
        """The labels of the parts that some student answers with a sentence."""
        found = (
            str(Label(number, position))
            for number, problems in enumerate(self.candidates, start=1)
            for problem in problems
            for position, spec in enumerate(problem.template.parts)
            if ASKS[spec.ask].answer.is_in_words
        )
        return list(dict.fromkeys(found))

    @property
    def points(self) -> Number:
        """The total points of a sheet that has the first problem at each place."""
        return Number(sum(problems[0].template.total_points for problems in self.candidates))

    @property
    def candidates(self) -> list[tuple[Problem, ...]]:
        """For each place on a sheet, the problems that can stand there. Picks keep their pool's order."""
        return [
            pool.problems[place : len(pool.problems) - pool.pick + place + 1]
            for pool in self.pools
            for place in range(pool.pick)
        ]

    def changes_to(self, new: "Edition") -> list[str]:
        """The edits that cannot apply to sheets already handed out."""
        changes = [f"seed: {self.seed} is now {new.seed}"] if self.seed != new.seed else []
        before, after = (", ".join(map(str, edition.pools)) for edition in (self, new))
        if before != after:
            changes.append(f"problems: {before} is now {after}")
        for name, template in new.by_name.items():
            if name in self.by_name:
                changes += [f"{name}: {change}" for change in changes_between(self.by_name[name], template)]
        return changes

    def differs_from(self, other: "Edition") -> bool:
        """Whether the two editions' problems differ at all, even in a word."""
        ours, theirs = (
            {name: found.model_dump() for name, found in each.by_name.items()} for each in (self, other)
        )
        return ours != theirs

    def marked_as(self, current: "Edition") -> "Edition":
        """This edition with today's points and tolerances, on each part that is still the same question."""

        def remarked(problem: Problem) -> Problem:
            template = with_marking_of(problem.template, current.by_name.get(problem.name, problem.template))
            return Problem(name=problem.name, template=template)

        pools = tuple(Pool(pool.pick, tuple(map(remarked, pool.problems))) for pool in self.pools)
        templates = {
            reference: with_marking_of(template, current.templates.get(reference, template))
            for reference, template in self.templates.items()
        }
        return replace(self, pools=pools, templates=templates, defaults=current.defaults)
