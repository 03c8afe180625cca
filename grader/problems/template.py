"""The template format."""

from decimal import Decimal
from typing import Annotated, Any, Literal, cast

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from grader.errors import did_you_mean
from grader.files.yaml_files import Model
from grader.problems.asks import ASKS
from grader.problems.fields import MAX_POINTS, At, Band, Counts, Figure, Positive, Round, Text, listed
from grader.problems.settings import Settings
from grader.solver.exact import Precision
from grader.solver.plan import Definitions

MAX_PARTS = 26
MAX_POPULATION = 100_000
SHUFFLED_ASKS = ("prediction", "reverse-prediction", "why-not-meaningful")
Given = Literal[
    "table", "plot", "grid", "sums", "summary", "equation", "output", "line", "lines", "residuals"
]
Shape = Literal["straight", "curved", "fan", "outlier", "influential"]
Count = Annotated[int, Field(ge=3, le=100_000)]
Column = Annotated[tuple[Figure, ...], Field(max_length=MAX_POINTS)]


class Axis(Model):
    name: Text = ""
    unit: Text = ""
    singular: Text = ""
    range: Band | None = None
    decimals: Annotated[int, Field(ge=-6, le=8)] | None = None
    step: Positive | None = None
    limits: Band | None = None
    column: Text = ""


def _yes_or_no(value: Any) -> Any:
    word = str(value).lower()
    return {"yes": "true", "no": "false"}.get(word, word)


class Data(Model):
    x: Column
    y: Column


class Population(Model):
    x: Annotated[tuple[Figure, ...], Field(max_length=MAX_POPULATION)]
    y: Annotated[tuple[Figure, ...], Field(max_length=MAX_POPULATION)]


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


class AuthorMistake(Model):
    formula: Text
    feedback: Text
    name: Annotated[str, Field(max_length=60, pattern=r"^[^\n]*$")] = ""


class Distractor(Model):
    text: Text
    feedback: Text = ""


def _worded(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


class PartSpec(Settings):
    ask: Annotated[str, AfterValidator(_known_ask), Field(json_schema_extra={"enum": [*ASKS]})]
    text: Text = ""
    points: Annotated[Figure, Field(ge=0, le=1000)] = Decimal(1)
    round: Round | None = None
    at: At | None = None
    observed: Figure | None = None
    method: Literal["sums", "summary"] | None = None
    confidence: Annotated[Figure, Field(ge=Decimal("0.5"), le=Decimal("0.9999"))] | None = None
    # For an author's own parts.
    name: Annotated[str, Field(max_length=60)] = ""
    formula: Text = ""
    unit: Text = ""
    mistakes: Annotated[tuple[AuthorMistake, ...], Field(max_length=20)] = ()
    correct: Text = ""
    wrong: Annotated[
        tuple[Annotated[Distractor, BeforeValidator(_worded, json_schema_input_type=str | Distractor)], ...],
        Field(max_length=9),
    ] = ()
    answer: Text = ""
    solution: Text = ""

    @property
    def uses_course_rules(self) -> bool:
        """Whether settings such as `when_outside` and `alpha` can change its answer."""
        return ASKS[self.ask].predicts or ASKS[self.ask].tests

    def mistake_labels(self) -> dict[str, AuthorMistake]:
        return {m.name or f"{self.name or 'mistake'}-{n}": m for n, m in enumerate(self.mistakes, start=1)}


def _named_part(value: Any) -> Any:
    return {"ask": value} if isinstance(value, str) else value


Parts = Annotated[
    tuple[Annotated[PartSpec, BeforeValidator(_named_part, json_schema_input_type=str | PartSpec)], ...],
    Field(max_length=MAX_PARTS),
]
Givens = Annotated[tuple[Given, ...], BeforeValidator(listed, json_schema_input_type=Given | list[Given])]


# One entry is drawn for each student: a word, a number, or a set of words that go together.
Variables = dict[
    str,
    Annotated[
        tuple[Text | dict[str, Text], ...],
        Field(min_length=1, max_length=1000),
        WithJsonSchema({"type": "array"}),
    ],
]


class Template(Settings):
    title: Text = ""
    text: Text = ""
    source: Text = ""
    topics: Annotated[tuple[str, ...], BeforeValidator(listed, json_schema_input_type=str | list[str])] = ()
    level: Literal["basic", "standard", "advanced"] = "standard"
    variables: Variables = Field(default_factory=dict)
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
        given = self.given or (("sums",) if self.sums else ("summary",) if self.summary else ("table",))
        needed = [cast(Given, ASKS[spec.ask].shows) for spec in self.parts if ASKS[spec.ask].shows]
        return tuple(dict.fromkeys([*given, *needed]))

    def shuffled_with(self, index: int) -> list[int]:
        """The parts that may stand in this part's place on a sheet, itself among them."""
        spec = self.parts[index]
        if not (spec.shuffle_predictions and spec.ask in SHUFFLED_ASKS):
            return [index]
        return [
            i for i, other in enumerate(self.parts) if other.shuffle_predictions and other.ask == spec.ask
        ]

    def unit_of(self, index: int) -> str:
        axis = ASKS[self.parts[index].ask].unit
        return self.x.unit if axis == "x" else self.y.unit if axis == "y" else self.parts[index].unit

    def quantities(self, index: int) -> tuple[str, ...]:
        spec = self.parts[index]
        return (spec.name or f"part_{index + 1}",) if spec.formula else ASKS[spec.ask].quantities

    @property
    def definitions(self) -> Definitions:
        return tuple(
            (self.quantities(i)[0], spec.formula) for i, spec in enumerate(self.parts) if spec.formula
        )
