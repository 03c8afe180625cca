"""The keys of a template's part. An ask with options of its own has a subclass, whose methods say what they do."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, ClassVar

from pydantic import Field

from grader.answers.marks import Component
from grader.errors import Fault, KeyPath
from grader.files.yaml_files import Model
from grader.solver.exact import Number
from grader.solver.plan import Plan
from grader.topics.model.choice import Choice
from grader.topics.model.settings import Settings
from grader.topics.model.values import At, DecimalValue, Round, Text


class AuthorMistake(Model):
    formula: Text
    feedback: Text
    name: Annotated[str, Field(max_length=60, pattern=r"^[^\n]*$")] = ""


class PartSpec(Settings):
    ask: str
    text: Text = ""
    points: Annotated[DecimalValue, Field(ge=0, le=1000)] = Decimal(1)
    round: Round | None = None
    solution: Text = ""

    required: ClassVar[tuple[str, ...]] = ()  # options that an ask's name alone does not give
    cosmetic: ClassVar[tuple[str, ...]] = ()  # options whose edit leaves a sheet that was handed out as it is

    @property
    def position(self) -> At | None:
        """Where the question is placed among the data, if the author says."""
        return None

    @property
    def slope_method(self) -> str | None:
        """The way of working that the question names."""
        return None

    @property
    def own_name(self) -> str:
        return ""

    @property
    def own_formula(self) -> str:
        return ""

    @property
    def own_unit(self) -> str:
        return ""

    @property
    def own_choice(self) -> Choice | None:
        return None

    @property
    def stated_option(self) -> str:
        """The author's answer to a judgement."""
        return ""

    @property
    def model_answer(self) -> str:
        return ""

    @property
    def own_components(self) -> tuple[Component, ...]:
        """The components of the author's own rubric."""
        return ()

    @property
    def steers_draw(self) -> bool:
        """Whether data is redrawn until this part's mistakes can be told from its valid answers."""
        return True

    def facts(self) -> dict[str, Number]:
        """The numbers that its options put into the question."""
        return {}

    def mistake_labels(self) -> dict[str, AuthorMistake]:
        return {}

    def option_texts(self) -> Iterator[tuple[KeyPath, str]]:
        """Its options' texts that the student reads, each with its keys."""
        return iter(())

    def faults(self, plan: Plan) -> Iterator[Fault]:
        """The faults in the part's options, where `plan` says what the student can work out."""
        return iter(())


class PlacedSpec(PartSpec):
    at: At | None = None

    @property
    def position(self) -> At | None:
        return self.at


class ObservedSpec(PlacedSpec):
    observed: DecimalValue | None = None


class JudgementSpec(PartSpec):
    answer: Annotated[str, Field(max_length=60)] = ""

    @property
    def stated_option(self) -> str:
        return self.answer
