"""The problems as they were handed out, and telling which edits would change anyone's numbers."""

from collections.abc import Iterator
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from grader.files.yaml_files import Model
from grader.problems.problem import Problem
from grader.problems.settings import Settings
from grader.problems.template import Template
from grader.problems.variables import is_numeric
from grader.solver.exact import Number

MARKING_KEYS = {"points", "tolerance", "credit", "carry"}
WORDING_KEYS = {
    *(
        "title",
        "text",
        "source",
        "topics",
        "level",
        "unit",
        "singular",
        "notation",
        "answer",
        "solution",
        "preset",
    )
}
_LAYOUT_GIVENS = {"plot", "grid"}


class Pool(Model):
    """Each sheet takes `pick` of these. A problem that everyone does is a pool of one."""

    pick: int
    problems: tuple[Problem, ...]

    def __str__(self) -> str:
        names = ", ".join(problem.name for problem in self.problems)
        return names if len(self.problems) == 1 else f"{self.pick} of ({names})"


class Edition(Model):
    seed: str
    pools: tuple[Pool, ...]
    templates: dict[str, Template]  # as their files had them, before the assignment's settings

    @cached_property
    def by_name(self) -> dict[str, Template]:
        return {problem.name: problem.template for pool in self.pools for problem in pool.problems}

    @property
    def labels(self) -> list[str]:
        """Of every part on a sheet: 1a, 1b and so on."""
        return [
            f"{number}{letter}"
            for number, problems in enumerate(self.candidates, start=1)
            for letter in ascii_lowercase[: max(len(problem.template.parts) for problem in problems)]
        ]

    @property
    def points(self) -> Number:
        """Of a sheet that has the first problem at each place."""
        return Number(sum(spec.points for problems in self.candidates for spec in problems[0].template.parts))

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

    def marked_as(self, current: "Edition") -> "Edition":
        """This edition with today's points and tolerances, on each part that is still the same question."""

        def remarked(problem: Problem) -> Problem:
            template = _remarked(problem.template, current.by_name.get(problem.name, problem.template))
            return Problem(name=problem.name, template=template)

        pools = tuple(
            Pool(pick=pool.pick, problems=tuple(map(remarked, pool.problems))) for pool in self.pools
        )
        return Edition(seed=self.seed, pools=pools, templates=self.templates)


def _remarked(issued: Template, current: Template) -> Template:
    unmatched = list(current.parts)
    parts = []
    for part in issued.parts:
        same = next((new for new in unmatched if (new.ask, new.at) == (part.ask, part.at)), None)
        if same is not None:
            unmatched.remove(same)
        parts.append(part.model_copy(update={key: getattr(same or part, key) for key in MARKING_KEYS}))
    return issued.model_copy(update={"parts": tuple(parts)})


def changes_between(old: Template, new: Template) -> list[str]:
    before, after = (dict(_flatten(_essence(template))) for template in (old, new))
    if [part.ask for part in old.parts] != [part.ask for part in new.parts]:
        before, after = (
            {key: value for key, value in flat.items() if not key.startswith("parts")}
            | {"parts": [part.ask for part in template.parts]}
            for flat, template in ((before, old), (after, new))
        )
    keys = [key for key in before | after if before.get(key) != after.get(key)]
    return [f"{key}: {_brief(before.get(key))} is now {_brief(after.get(key))}" for key in keys]


def _essence(template: Template) -> dict[str, Any]:
    settled = Problem.of("", template, Settings()).template
    essence = settled.model_dump(exclude=set(Settings.model_fields))
    del essence["x"]["name"], essence["y"]["name"]
    essence["variables"] = {
        name: entries for name, entries in template.variables.items() if is_numeric(entries)
    }
    shown = set(template.shown)
    essence["given"] = sorted(shown - _LAYOUT_GIVENS if "table" in shown else shown)
    for part, spec in zip(essence["parts"], settled.parts, strict=True):
        if not spec.uses_course_rules:
            for key in Settings.model_fields:
                part.pop(key)
    return essence


def _flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in MARKING_KEYS | WORDING_KEYS:
                yield from _flatten(inner, f"{path}.{key}".lstrip("."))
    elif path == "parts":
        for number, part in enumerate(value, start=1):
            yield from _flatten(part, f"parts[{number}]")
    else:
        yield path, value


def _brief(value: Any) -> str:
    text = f"[{', '.join(map(str, value))}]" if isinstance(value, list | tuple) else str(value)
    return "not set" if value is None else text if len(text) < 120 else f"{text[:117]}..."
