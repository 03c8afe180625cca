"""The template format."""

from typing import Annotated, Literal, cast

from pydantic import BeforeValidator, Field, WithJsonSchema

from grader.problems.schema.parts import Parts
from grader.problems.schema.sources import Axis, Data, Generate, Summary, Sums
from grader.solver.exact import Precision
from grader.solver.plan import Definitions
from grader.topics.catalogue import ASKS, TABLE
from grader.topics.model.settings import Settings
from grader.topics.model.topic import AxisName
from grader.topics.model.values import (
    Round,
    Text,
    listed,
)

Given = Literal[
    "table", "plot", "grid", "sums", "summary", "equation", "output", "line", "lines", "residuals"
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

    def axis(self, letter: AxisName) -> Axis:
        return self.x if letter == "x" else self.y

    def shuffled_groups(self) -> list[list[int]]:
        """The parts that are mixed among themselves: those of one ask that shuffles, where the setting is on."""
        mixed = [
            i for i, spec in enumerate(self.parts) if spec.shuffle_predictions and ASKS[spec.ask].shuffles
        ]
        asks = sorted({self.parts[index].ask for index in mixed})
        return [[index for index in mixed if self.parts[index].ask == ask] for ask in asks]

    def shuffled_with(self, index: int) -> list[int]:
        """The parts that may stand in this part's place on a sheet, itself among them."""
        return next((group for group in self.shuffled_groups() if index in group), [index])

    def unit_of(self, index: int) -> str:
        """As it is printed beside the part's box."""
        spec = self.parts[index]
        dimension = TABLE[self.quantities(index)[0]].dimension if ASKS[spec.ask].shows_unit else None
        return self.axis(dimension.measured_in).unit if dimension and dimension.measured_in else spec.own_unit

    def quantities(self, index: int) -> tuple[str, ...]:
        spec = self.parts[index]
        return (spec.own_name or f"part_{index + 1}",) if spec.own_formula else ASKS[spec.ask].quantities

    def key_method(self, index: int) -> str:
        """The way of working that a part's key follows: the one that the slope is asked by."""
        first = next((spec.slope_method for spec in self.parts if spec.ask == "slope"), None)
        return self.parts[index].slope_method or first or ("summary" if "summary" in self.shown else "sums")

    @property
    def definitions(self) -> Definitions:
        return tuple(
            (self.quantities(i)[0], spec.own_formula) for i, spec in enumerate(self.parts) if spec.own_formula
        )
