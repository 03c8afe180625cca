"""The template format."""

from dataclasses import replace
from decimal import Decimal
from functools import cache
from typing import Annotated, Literal, cast

from pydantic import BeforeValidator, Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from grader.problems.schema.parts import Parts
from grader.problems.schema.sources import (
    Axis,
    Cases,
    Data,
    Derived,
    Generate,
    Predictor,
    Statistics,
    Summary,
    Sums,
)
from grader.solver.exact import Precision
from grader.solver.plan import Definitions
from grader.text.notation import NOTATIONS, Notation, NotationName
from grader.text.wording import Variable
from grader.topics.catalogue import ASKS, TABLE
from grader.topics.model.settings import Settings
from grader.topics.model.topic import AxisName
from grader.topics.model.values import (
    Round,
    Text,
    listed,
)
from grader.topics.several_predictors import MOST_PREDICTORS
from grader.topics.sums import SXY_NAMES

Given = Literal[
    "table",
    "plot",
    "grid",
    "sums",
    "summary",
    "equation",
    "output",
    "line",
    "lines",
    "residuals",
    "sxy",
    "r",
    "anova",
    "logs",
    "histogram",
    "guides",
    "model-plots",
    "r-plots",
    "shape-plots",
]
MATCHING_GIVENS = {"r-plots", "shape-plots"}  # which have data of their own
Software = Literal["minitab", "r", "excel", "ti-84"]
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


@cache
def _notation(name: NotationName, x: str, y: str, log_x: str, log_y: str) -> Notation:
    return replace(NOTATIONS[name], x=x, y=y, log_x=log_x, log_y=log_y)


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
    statistics: Statistics | None = None
    predictors: Annotated[tuple[Predictor, ...], Field(max_length=MOST_PREDICTORS)] = ()
    cases: Cases | None = None
    derived: Derived | None = None
    transform: Literal["log-y", "log-x", "log-both"] | None = None
    log: Annotated[
        Literal["10", "e"], BeforeValidator(str, json_schema_input_type=Literal[10, "10", "e"])
    ] = "10"
    given: Givens = ()
    software: Software = "minitab"
    # Each picture as SVG, by its file's name in `text`.
    pictures: SkipJsonSchema[dict[str, str]] = Field(default_factory=dict)
    round: Round = Precision(3)
    parts: Parts

    @property
    def stated_source(self) -> Sums | Summary | Statistics | None:
        return self.sums or self.summary or self.statistics

    @property
    def files_read(self) -> list[str]:
        """The names of its data file and its pictures, relative to the template's own folder."""
        table = self.data or self.generate
        data_file = [table.file] if table and table.file else []
        return [*data_file, *self.pictures]

    @property
    def total_points(self) -> Decimal:
        return sum((spec.points for spec in self.parts), Decimal(0))

    @property
    def is_fixed(self) -> bool:
        return self.generate is None and bool(self.data or self.stated_source)

    @property
    def has_points(self) -> bool:
        return bool(self.data or self.generate) and not self.predictors

    @property
    def shown(self) -> tuple[Given, ...]:
        needed = [cast(Given, given) for spec in self.parts for given in ASKS[spec.ask].shows]
        return tuple(dict.fromkeys([*(self.given or self._usual_given), *needed]))

    @property
    def _usual_given(self) -> tuple[Given, ...]:
        if self.predictors:
            return ("output",)
        if self.statistics:
            return ("equation",) if None not in (self.statistics.slope, self.statistics.intercept) else ()
        if self.sums:
            return ("sums",)
        if self.summary:
            return ("summary",)
        return ("table",) if self.has_points else ()

    @property
    def case_name(self) -> str:
        """What one row of the data is called, such as "Swimmer"."""
        return (self.cases and self.cases.name) or "Case"

    @property
    def logarithm(self) -> str:
        return "log" if self.log == "10" else "ln"

    @property
    def logs(self) -> tuple[str, str]:
        """For x and for y: "log", "ln", or empty where the line is fitted to the variable itself."""
        x, y = (self.logarithm if self.transform in (f"log-{letter}", "log-both") else "" for letter in "xy")
        return x, y

    @property
    def asked(self) -> set[str]:
        """The quantities that its parts ask for."""
        return {name for spec in self.parts for name in ASKS[spec.ask].quantities}

    @property
    def shows_sxy(self) -> bool:
        """Whether the problem itself works from Sxx, Sxy and Syy, whatever the course does."""
        stated = [name for name in SXY_NAMES if getattr(self.statistics, name, None) is not None]
        named = any(spec.slope_method == "sxy" for spec in self.parts)
        return bool(stated or named or "sxy" in self.shown or self.asked.intersection(SXY_NAMES))

    def notation_of(self, settings: Settings) -> Notation:
        return _notation(settings.notation, self.x.letter or "x", self.y.letter or "y", *self.logs)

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
        """The unit that is printed beside the part's box."""
        spec = self.parts[index]
        ask = ASKS[spec.ask]
        dimension = TABLE[ask.quantities[0]].dimension if ask.shows_unit else None
        if not (dimension and dimension.measured_in) or (self.transform and not ask.predicts):
            return spec.own_unit
        if dimension.x < 0:
            return self.variable("y").per(self.variable("x"))
        return self.axis(dimension.measured_in).unit

    def variable(self, letter: AxisName) -> Variable:
        axis = self.axis(letter)
        return Variable.of(axis.letter or letter, axis.name, axis.unit, axis.singular)

    def quantities(self, index: int) -> tuple[str, ...]:
        spec = self.parts[index]
        return (spec.own_name or f"part_{index + 1}",) if spec.own_formula else ASKS[spec.ask].quantities

    def key_method(self, index: int) -> str:
        """The way of working that a part's key follows: the one that the slope is asked by."""
        first = next((spec.slope_method for spec in self.parts if spec.ask == "slope"), None)
        by_course = "sxy" if self.working == "sxy" else "sums"
        usual = "sxy" if self.shows_sxy else "summary" if "summary" in self.shown else by_course
        return self.parts[index].slope_method or first or usual

    @property
    def definitions(self) -> Definitions:
        return tuple(
            (self.quantities(i)[0], spec.own_formula) for i, spec in enumerate(self.parts) if spec.own_formula
        )
