"""A template's two variables, and the sources of its data."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from grader.files.yaml_files import Model
from grader.topics.model.values import MAX_POINTS, Band, Counts, DecimalValue, Positive, Share, Text, listed

MAX_POPULATION = 100_000
MOST_LABEL_LETTERS = 100
Shape = Literal[
    "straight", "curved", "fan", "outlier", "influential", "leverage", "skewed", "exponential", "power"
]
Count = Annotated[int, Field(ge=3, le=100_000)]
DataColumn = Annotated[tuple[DecimalValue, ...], Field(max_length=MAX_POINTS)]
OtherNames = Annotated[
    tuple[Annotated[str, Field(max_length=100)], ...],
    BeforeValidator(listed, json_schema_input_type=str | list[str]),
    Field(max_length=50),
]


def _letter(value: str) -> str:
    if value and not re.fullmatch("[A-DF-Za-df-z]", value):
        raise ValueError("should be one letter other than e, such as t")
    return value


Letter = Annotated[str, AfterValidator(_letter)]
Label = Annotated[str, Field(max_length=MOST_LABEL_LETTERS), WithJsonSchema({"type": ["string", "number"]})]


class Coding(Model):
    """The variable is (original − minus)/over."""

    letter: Letter = ""  # of the original
    minus: DecimalValue = Decimal(0)
    over: Positive = Decimal(1)


class Axis(Model):
    name: Text = ""
    unit: Text = ""
    singular: Text = ""
    letter: Letter = ""
    coding: Coding | None = None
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
    x: DataColumn = ()
    y: DataColumn = ()
    file: Text = Field("", alias="from")  # read into x and y, which are recorded with the template


class Derived(Model):
    """The data's y is this measurement, and the y that the line is fitted to is worked out from it."""

    measured: Annotated[str, Field(alias="from", min_length=1, max_length=100)]
    unit: Text = ""
    formula: Text  # of one row's x and y


class Cases(Model):
    """A label for each row of the data."""

    name: Text = ""
    column: Text = ""
    labels: Annotated[tuple[Label, ...], Field(max_length=MAX_POPULATION)] = ()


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
    population: SkipJsonSchema[Population | None] = None  # read from `file`, and recorded with the template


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


class Statistics(Model):
    """Any statistics that an exercise states. Each is printed with the digits that it is written with."""

    n: Count | None = None
    x_range: Band | None = None
    slope: DecimalValue | None = None
    intercept: DecimalValue | None = None
    r: Annotated[DecimalValue, Field(ge=-1, le=1)] | None = None
    r_squared: Share | None = None
    sum_x: DecimalValue | None = None
    sum_y: DecimalValue | None = None
    sum_xy: DecimalValue | None = None
    sum_x2: Positive | None = None
    sum_y2: Positive | None = None
    sxx: Positive | None = None
    sxy: DecimalValue | None = None
    syy: Positive | None = None
    mean_x: DecimalValue | None = None
    mean_y: DecimalValue | None = None
    sd_x: Positive | None = None
    sd_y: Positive | None = None
    se_slope: Positive | None = None
    se_intercept: Positive | None = None
    residual_sd: Positive | None = None
    t: DecimalValue | None = None
    ssr: Positive | None = None
    sse: Positive | None = None
    sst: Positive | None = None


class Predictor(Model):
    """One of several. An indicator has `levels`: the words for 0 and for 1."""

    name: Annotated[str, Field(min_length=1, max_length=100)]
    unit: Text = ""
    singular: Text = ""
    levels: tuple[Label, Label] | None = None
    range: Band | None = None
    decimals: Annotated[int, Field(ge=0, le=8)] | None = None
    coefficient: DecimalValue | Band
    se: Positive | None = None
