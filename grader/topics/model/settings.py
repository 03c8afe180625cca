"""Course settings. They go on an assignment, a template or a part, and the nearest wins."""

from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from grader.files.yaml_files import Model
from grader.solver.routes import KeyCarry
from grader.text.notation import NotationName
from grader.topics.model.values import DecimalValue, Share


class Tolerance(Model):
    absolute: Annotated[DecimalValue, Field(ge=0)] = Decimal(0)
    relative: Share = Decimal(0)


class Credit(Model):
    follow_through: Share = Field(Decimal(1), alias="follow-through")
    unexplained_follow_through: Share = Field(Decimal("0.5"), alias="unexplained-follow-through")
    rounding: Share = Decimal("0.75")


PRESETS = {
    "refuse": {
        "notation": "mx+b",
        "when_outside": "not-meaningful",
        "when_not_significant": "not-meaningful",
    },
    "mean": {"notation": "b0+b1x", "when_outside": "not-meaningful", "when_not_significant": "mean"},
    "ap": {"notation": "a+bx", "when_outside": "warn", "when_not_significant": "predict"},
}


class Settings(Model):
    preset: Literal["refuse", "mean", "ap"] | None = None
    notation: NotationName = "mx+b"
    carry: KeyCarry = "rounded-equation"
    when_outside: Literal["not-meaningful", "warn", "predict"] = "not-meaningful"
    when_not_significant: Literal["not-meaningful", "mean", "predict"] = "not-meaningful"
    alpha: Annotated[DecimalValue, Field(ge=Decimal("0.0001"), le=Decimal("0.5"))] = Decimal("0.05")
    shuffle_predictions: bool = False
    hedge: Literal["required", "optional"] = "required"
    tolerance: Tolerance = Field(default_factory=Tolerance)
    credit: Credit = Field(default_factory=Credit)


S = TypeVar("S", bound=Settings)


def stated(model: Model) -> dict[str, Any]:
    """The keys that were written in the file, over those of its preset."""
    written = {name: getattr(model, name) for name in model.model_fields_set}
    return {**PRESETS.get(written.pop("preset", ""), {}), **written}


def inherit(near: S, far: Settings) -> S:
    taken = {name: value for name, value in stated(far).items() if name in Settings.model_fields}
    settings = taken | stated(near)
    if "credit" in settings:
        settings["credit"] = far.credit.model_copy(update=stated(near.credit))
    return near.model_copy(update=settings)
