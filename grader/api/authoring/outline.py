"""An assignment's problems and parts as the builder lists them, and the parts that can be added."""

from dataclasses import dataclass
from typing import Any

from grader.api.browse import sample_of
from grader.course.assignments.assignment import Assignment
from grader.course.assignments.entries import Use
from grader.errors import KeyPath
from grader.problems.schema.template import Template
from grader.solver.exact import Number
from grader.topics.catalogue import ASKS, TOPICS
from grader.topics.model.topic import Ask

PartKeys = dict[str, Any]  # a part as a file has it
_OUTSIDE = "@outside"


@dataclass(frozen=True)
class ListedProblem:
    keys: KeyPath  # of its entry in assignment.yaml
    name: str
    use: Use
    template: Template  # with every setting settled
    parts: list[PartKeys]  # each with its points, so that it stands for itself alone

    @property
    def points(self) -> Number:
        return Number(self.template.total_points)

    def prompts(self) -> list[str]:
        """Each part's question, on sample numbers."""
        sample = sample_of(self.name, self.template, f"1/{self.name}")
        found = {
            part.index: q.prompt for part, q in zip(sample.variant.parts, sample.words.questions, strict=True)
        }
        return [found[index] for index in range(len(self.parts))]


def listed_problems(assignment: Assignment) -> list[ListedProblem]:
    listed, edition = [], assignment.edition
    for index, (entry, pool) in enumerate(zip(assignment.settings.problems, edition.pools, strict=True)):
        for place, (use, problem) in enumerate(zip(entry.uses, pool.problems, strict=True)):
            written = use.applied_to(edition.templates[use.use]).parts
            parts = [
                spec.model_dump(mode="json", exclude_unset=True)
                | {"points": f"{settled.points.normalize():f}"}
                for spec, settled in zip(written, problem.template.parts, strict=True)
            ]
            keys: KeyPath = ("problems", index, "from", place) if entry.pool else ("problems", index)
            listed.append(ListedProblem(keys, problem.name, use, problem.template, parts))
    return listed


def kinds_of_part() -> dict[str, dict[str, str]]:
    """By topic, the words for each kind of part that needs nothing more from its author."""
    found = {
        topic.title: {
            kind: words for name, ask in topic.asks.items() for kind, words in _kinds(name, ask).items()
        }
        for topic in TOPICS
    }
    return {title: kinds for title, kinds in found.items() if kinds}


def _kinds(name: str, ask: Ask) -> dict[str, str]:
    if ask.spec.required:
        return {}
    words = ask.about.replace("`at`", f"a given {ask.axis}")
    words = words[0].upper() + words[1:] if words[1:2].isalpha() or words[0] == "a" else words
    return (
        {name: words, f"{name}{_OUTSIDE}": f"{words}, outside the data"}
        if _may_be_outside(name)
        else {name: words}
    )


def _may_be_outside(name: str) -> bool:
    return ASKS[name].at == "new" and (ASKS[name].predicts or bool(ASKS[name].choice or ASKS[name].rubric))


def kind_of(part: PartKeys) -> str:
    return str(part["ask"]) + (
        _OUTSIDE if part.get("at") == "outside" and _may_be_outside(part["ask"]) else ""
    )


def part_of_kind(kind: str) -> PartKeys:
    name = kind.removesuffix(_OUTSIDE)
    return {"ask": name} if name == kind else {"ask": name, "at": "outside"}


def short_words(ask: str) -> str:
    """A few words for a kind of question, for a list that has no room for the question itself."""
    return _kinds(ask, ASKS[ask]).get(ask, "Your own question")
