"""The template format."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from grader.errors import did_you_mean
from grader.files.yaml_files import Model
from grader.problems.asks import ASKS
from grader.problems.fields import MAX_POINTS, At, Band, Counts, Figure, Positive, Round, Text, listed
from grader.problems.settings import Settings
from grader.solver.exact import Precision

MAX_PARTS = 26
Given = Literal["table", "plot", "grid", "sums", "summary", "equation"]
Count = Annotated[int, Field(ge=3, le=100_000)]
Column = Annotated[tuple[Figure, ...], Field(max_length=MAX_POINTS)]


class Axis(Model):
    name: Text = ""
    unit: Text = ""
    singular: Text = ""
    range: Band | None = None
    decimals: Annotated[int, Field(ge=-6, le=8)] | None = None
    limits: Band | None = None


class Generate(Model):
    n: Counts = (8, 10)
    r: Band | None = None


class Data(Model):
    x: Column
    y: Column


class Sums(Model):
    n: Count
    x: Figure
    y: Figure
    xy: Figure
    x2: Figure
    y2: Figure | None = None
    x_range: Band | None = None


class Summary(Model):
    mean_x: Figure
    sd_x: Positive
    mean_y: Figure
    sd_y: Positive
    r: Annotated[Figure, Field(ge=-1, le=1)]
    n: Count | None = None
    x_range: Band | None = None


def _known_ask(name: str) -> str:
    if name not in ASKS:
        raise ValueError(f"'{name}' is not an ask. {did_you_mean(name, ASKS)}")
    return name


class PartSpec(Settings):
    ask: Annotated[str, AfterValidator(_known_ask), Field(json_schema_extra={"enum": [*ASKS]})]
    text: Text = ""
    points: Annotated[Figure, Field(ge=0, le=1000)] = Decimal(1)
    round: Round | None = None
    at: At | None = None
    observed: Figure | None = None

    @property
    def uses_course_rules(self) -> bool:
        """Whether settings such as `when_outside` and `alpha` can change its answer."""
        return ASKS[self.ask].predicts


def _named_part(value: Any) -> Any:
    return {"ask": value} if isinstance(value, str) else value


Parts = Annotated[
    tuple[Annotated[PartSpec, BeforeValidator(_named_part, json_schema_input_type=str | PartSpec)], ...],
    Field(max_length=MAX_PARTS),
]
Givens = Annotated[tuple[Given, ...], BeforeValidator(listed, json_schema_input_type=Given | list[Given])]


class Template(Settings):
    title: Text = ""
    text: Text = ""
    x: Axis = Field(default_factory=Axis)
    y: Axis = Field(default_factory=Axis)
    generate: Generate | None = None
    data: Data | None = None
    sums: Sums | None = None
    summary: Summary | None = None
    given: Givens = ()
    round: Round = Precision(3)
    parts: Parts

    @property
    def is_fixed(self) -> bool:
        return self.generate is None

    @property
    def has_points(self) -> bool:
        return self.sums is None and self.summary is None

    @property
    def shown(self) -> tuple[Given, ...]:
        return self.given or (("sums",) if self.sums else ("summary",) if self.summary else ("table",))
