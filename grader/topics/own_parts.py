"""The parts that an author writes: a number from a formula, a choice, and a question in words."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from grader.answers.marks import Component
from grader.answers.types.choice import CHOICE
from grader.answers.types.text import TEXT
from grader.errors import Fault, KeyPath, did_you_mean, fault_at
from grader.files.yaml_files import Model
from grader.solver.exact import Number
from grader.solver.formula import Formula
from grader.solver.plan import Plan
from grader.topics.model.choice import RIGHT, Alternative, Choice
from grader.topics.model.flags import is_flag
from grader.topics.model.specs import AuthorMistake, PartSpec, PlacedSpec
from grader.topics.model.topic import Ask, Topic
from grader.topics.model.values import DecimalValue, Text

MOST_COMPONENTS = 9  # each has a digit for its key
_REMEDIES = {
    "at": "uses 'at', so the part needs at: inside",
    **dict.fromkeys("xy", "total() needs the table"),
}


class OwnNumberSpec(PlacedSpec):
    name: Annotated[str, Field(max_length=60)] = ""
    formula: Text = ""
    unit: Text = ""
    mistakes: Annotated[tuple[AuthorMistake, ...], Field(max_length=20)] = ()

    required = ("text", "formula")
    cosmetic = ("unit",)

    @property
    def own_name(self) -> str:
        return self.name

    @property
    def own_formula(self) -> str:
        return self.formula

    @property
    def own_unit(self) -> str:
        return self.unit

    def mistake_labels(self) -> dict[str, AuthorMistake]:
        return {m.name or f"{self.name or 'mistake'}-{n}": m for n, m in enumerate(self.mistakes, start=1)}

    def faults(self, plan: Plan) -> Iterator[Fault]:
        yield from _formula_faults(("formula",), self.formula, plan)
        for number, wrong in enumerate(self.mistakes):
            yield from _formula_faults(("mistakes", number, "formula"), wrong.formula, plan)


class Distractor(Model):
    text: Text
    feedback: Text = ""


def _worded(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


class OwnChoiceSpec(PartSpec):
    correct: Text = ""
    wrong: Annotated[
        tuple[Annotated[Distractor, BeforeValidator(_worded, json_schema_input_type=str | Distractor)], ...],
        Field(max_length=9),
    ] = ()

    required = ("text", "correct", "wrong")

    @property
    def own_choice(self) -> Choice:
        wrong = {
            str(index): Alternative(each.text, unless=each.feedback) for index, each in enumerate(self.wrong)
        }
        return Choice({RIGHT: Alternative(self.correct), **wrong})

    def option_texts(self) -> Iterator[tuple[KeyPath, str]]:
        yield ("correct",), self.correct
        yield from ((("wrong", index), each.text) for index, each in enumerate(self.wrong))

    def faults(self, plan: Plan) -> Iterator[Fault]:
        if len({text for _, text in self.option_texts()}) <= len(self.wrong):
            yield fault_at(("wrong",), "same-options", "two options are the same. Change one")


class RubricItem(Model):
    text: Annotated[
        str, Field(min_length=1, max_length=200), AfterValidator(lambda text: " ".join(text.split()))
    ]
    points: Annotated[DecimalValue, Field(ge=0, le=1000)] = Decimal(1)


def _few_enough(items: tuple[RubricItem, ...]) -> tuple[RubricItem, ...]:
    if len(items) > MOST_COMPONENTS:
        raise ValueError(f"has {len(items)} components, and the limit is {MOST_COMPONENTS}. Join some")
    return items


class OwnTextSpec(PartSpec):
    answer: Text = ""
    rubric: Annotated[
        tuple[Annotated[RubricItem, BeforeValidator(_worded, json_schema_input_type=str | RubricItem)], ...],
        AfterValidator(_few_enough),
    ] = ()

    required = ("text", "answer")

    @property
    def model_answer(self) -> str:
        return self.answer

    @property
    def own_components(self) -> tuple[Component, ...]:
        return tuple(Component(item.text, item.text, Number(item.points)) for item in self.rubric)

    @model_validator(mode="after")
    def _worth_its_rubric(self) -> Self:
        """A part is worth its rubric's total, unless it has points of its own to share out in proportion."""
        if self.rubric and "points" not in self.model_fields_set:
            vars(self)["points"] = sum(item.points for item in self.rubric)
            self.model_fields_set.add("points")
        return self

    def faults(self, plan: Plan) -> Iterator[Fault]:
        for item in (item for item in self.rubric if not item.points):
            yield fault_at(
                ("rubric",), "bad-value", f"'{item.text}' is worth nothing. Give it points, or remove it"
            )
        if len({item.text for item in self.rubric}) < len(self.rubric):
            yield fault_at(("rubric",), "same-components", "two components are the same. Change one")


def _formula_faults(keys: KeyPath, text: str, plan: Plan) -> Iterator[Fault]:
    try:
        inputs = Formula(text).inputs
    except ValueError as error:
        yield fault_at(keys, "bad-formula", str(error))
        return
    unknown = [name for name in inputs if not plan.knows(name)]
    for why in dict.fromkeys(_REMEDIES.get(name) or _why_unknown(name, plan) for name in unknown):
        yield fault_at(keys, "unknown-name", why)


def _why_unknown(name: str, plan: Plan) -> str:
    if "at" in plan.table.sources((name,)) and "at" not in plan.given:
        return f"'{name}' depends on 'at', so the part needs at: inside, or a number"
    if name in plan.quantities:
        return f"'{name}' cannot be worked out from what the student is shown. Add to 'given'"
    known = sorted(filter(plan.knows, {*plan.given, *plan.quantities} - {"x", "y"}))
    known = [name for name in known if not is_flag(name)]
    return f"'{name}' is not a quantity, a numeric variable or an earlier part. {did_you_mean(name, known)}"


TOPIC = Topic(
    "Your own parts",
    asks={
        "number": Ask("a number from [your own formula](#your-own-parts)", "", spec=OwnNumberSpec),
        "choice": Ask("one of your own options", "", answer=CHOICE, spec=OwnChoiceSpec),
        "text": Ask("an answer in words, which you mark", "", answer=TEXT, spec=OwnTextSpec),
    },
)
