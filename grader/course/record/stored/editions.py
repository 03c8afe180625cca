"""An edition, as it is stored. Its templates are in the template format, which is public and so is permanent."""

from functools import lru_cache
from typing import Any

from pydantic import ValidationError, with_config
from typing_extensions import TypedDict

from grader.course.assignments.edition import Defaults, Edition, Pool
from grader.course.record.stored.codec import STRICT, Codec, not_understood
from grader.problems.problem import Problem
from grader.problems.schema.template import Template


@with_config(STRICT)
class StoredProblem(TypedDict):
    name: str
    template: dict[str, Any]  # with every key settled and written
    part_ids: tuple[int, ...]


@with_config(STRICT)
class StoredPool(TypedDict):
    pick: int
    problems: list[StoredProblem]


@with_config(STRICT)
class StoredEdition(TypedDict):
    seed: str
    pools: list[StoredPool]
    templates: dict[str, dict[str, Any]]  # copies of the files, with only the keys that those had
    defaults: dict[str, Any]


_EDITION = Codec(StoredEdition)


def write_edition(edition: Edition) -> str:
    def problem(found: Problem) -> StoredProblem:
        template = found.template.model_dump(mode="json")
        return {"name": found.name, "template": template, "part_ids": edition.part_ids[found.name]}

    stored: StoredEdition = {
        "seed": edition.seed,
        "pools": [
            {"pick": pool.pick, "problems": list(map(problem, pool.problems))} for pool in edition.pools
        ],
        "templates": {
            reference: template.model_dump(mode="json", exclude_unset=True)
            for reference, template in edition.templates.items()
        },
        "defaults": edition.defaults.model_dump(mode="json"),
    }
    return _EDITION.write(stored)


@lru_cache(maxsize=256)  # a server reads the same few at every request
def read_edition(body: str) -> Edition:
    def problem(found: StoredProblem) -> Problem:
        return Problem(name=found["name"], template=Template.model_validate(found["template"]))

    stored = _EDITION.read(body)
    try:
        return Edition(
            stored["seed"],
            tuple(Pool(pool["pick"], tuple(map(problem, pool["problems"]))) for pool in stored["pools"]),
            {reference: Template.model_validate(keys) for reference, keys in stored["templates"].items()},
            Defaults.model_validate(stored["defaults"]),
            {found["name"]: found["part_ids"] for pool in stored["pools"] for found in pool["problems"]},
        )
    except ValidationError as error:
        raise not_understood(error) from None
