"""The entries under `problems`: a template, a template with changes, or a pool to pick from."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from grader.problems.schema.parts import Parts
from grader.problems.schema.sources import Generate
from grader.problems.schema.template import Givens, Software, Template
from grader.topics.model.settings import Settings, stated
from grader.topics.model.specs import PartSpec
from grader.topics.model.values import DecimalValue, Round, Text

MAX_PROBLEMS = 99


class Use(Settings):
    use: str
    title: Text = ""
    text: Text = ""
    round: Round | None = None
    given: Givens = ()
    software: Software = "minitab"
    generate: Generate | None = None
    points: Annotated[DecimalValue, Field(ge=0, le=1000)] | None = None  # for each part
    parts: Parts = ()

    def applied_to(self, template: Template) -> Template:
        changes = {key: value for key, value in stated(self).items() if key in Template.model_fields}
        if "credit" in changes:
            changes["credit"] = template.credit.model_copy(update=stated(self.credit))
        if self.generate and template.generate:
            changes["generate"] = template.generate.model_copy(update=stated(self.generate))
        parts = [part for wanted in self.parts for part in _matching(wanted, template)] or template.parts
        if self.points is not None:
            own = {id(part) for part in self.parts if "points" in part.model_fields_set}
            parts = [
                part if id(part) in own else part.model_copy(update={"points": self.points}) for part in parts
            ]
        return template.model_copy(update=changes | {"parts": tuple(parts)})


def _matching(wanted: PartSpec, template: Template) -> list[PartSpec]:
    """An ask named alone stands for the template's own parts of that ask. Anything else is a part as written."""
    own = [part for part in template.parts if wanted.model_fields_set == {"ask"} and part.ask == wanted.ask]
    return own or [wanted]


def _named(value: Any) -> Any:
    return {"use": value} if isinstance(value, str) else value


class Entry(Use):
    use: str = ""
    pick: Annotated[int, Field(ge=1)] | None = None
    pool: Annotated[
        tuple[Annotated[Use, BeforeValidator(_named, json_schema_input_type=str | Use)], ...],
        Field(max_length=MAX_PROBLEMS),
    ] = Field((), alias="from")

    @model_validator(mode="after")
    def _one_kind(self) -> "Entry":
        if bool(self.use) == bool(self.pool) or (self.pick is None) == bool(self.pool):
            raise ValueError("give a problem's name, or 'use' with changes, or both 'pick' and 'from'")
        if self.pick and self.pick > len(self.pool):
            raise ValueError(f"cannot pick {self.pick} from {len(self.pool)}. Pick fewer")
        return self

    @property
    def uses(self) -> list[Use]:
        """Whatever is set on a pool goes to each problem in it."""
        shared = {key: value for key, value in stated(self).items() if key not in ("pick", "pool", "use")}
        return [use.model_copy(update=shared | stated(use)) for use in self.pool] or [self]


Entries = Annotated[
    tuple[Annotated[Entry, BeforeValidator(_named, json_schema_input_type=str | Entry)], ...],
    Field(min_length=1, max_length=MAX_PROBLEMS),
]
