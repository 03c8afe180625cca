"""A template's two variables, and the sources of its data."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema

from grader.files.yaml_files import Model
from grader.topics.model.values import MAX_POINTS, Band, Counts, DecimalValue, Positive, Text, listed

MAX_POPULATION = 100_000
Shape = Literal["straight", "curved", "fan", "outlier", "influential"]
Count = Annotated[int, Field(ge=3, le=100_000)]
DataColumn = Annotated[tuple[DecimalValue, ...], Field(max_length=MAX_POINTS)]
OtherNames = Annotated[
    tuple[Annotated[str, Field(max_length=100)], ...],
    BeforeValidator(listed, json_schema_input_type=str | list[str]),
    Field(max_length=50),
]


class Axis(Model):
    name: Text = ""
    unit: Text = ""
    singular: Text = ""
    also: OtherNames = ()
    range: Band | None = None
    decimals: Annotated[int, Field(ge=-6, le=8)] | None = None
    step: Positive | None = None
    limits: Band | None = None
    column: Text = ""
    count: bool | None = None  # None leaves it to the name, the unit and the data


def _yes_or_no(value: Any) -> Any:
    word = str(value).lower()
    return {"yes": "true", "no": "false"}.get(word, word)


class Data(Model):
    x: DataColumn
    y: DataColumn


class Population(Model):
    x: Annotated[tuple[DecimalValue, ...], Field(max_length=MAX_POPULATION)]
    y: Annotated[tuple[DecimalValue, ...], Field(max_length=MAX_POPULATION)]


class Generate(Model):
    n: Counts = (8, 10)
    r: Band | None = None
    slope: Band | None = None
    intercept: Band | None = None
    significant: (
        Annotated[
            Literal["true", "false", "either"],
            BeforeValidator(_yes_or_no, json_schema_input_type=bool | Literal["either"]),
        ]
        | None
    ) = None
    shape: Annotated[
        tuple[Shape, ...],
        BeforeValidator(listed, json_schema_input_type=Shape | list[Shape]),
        Field(min_length=1),
    ] = ("straight",)
    bend: Literal["up", "down"] | None = None
    spacing: Literal["uneven", "even"] = "uneven"
    order: Literal["sorted", "random"] = "sorted"
    file: Text = Field("", alias="from")
    population: SkipJsonSchema[Population | None] = (
        None  # read from that file, and recorded with the template
    )


class Sums(Model):
    n: Count
    x: DecimalValue
    y: DecimalValue
    xy: DecimalValue
    x2: DecimalValue
    y2: DecimalValue | None = None
    x_range: Band | None = None


class Summary(Model):
    mean_x: DecimalValue
    sd_x: Positive
    mean_y: DecimalValue
    sd_y: Positive
    r: Annotated[DecimalValue, Field(ge=-1, le=1)]
    n: Count | None = None
    x_range: Band | None = None
