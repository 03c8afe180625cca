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


def _preset(notation: str, outside: str, not_significant: str, working: str = "") -> dict[str, str]:
    rules = {"notation": notation, "when_outside": outside, "when_not_significant": not_significant}
    return rules | ({"working": working} if working else {})


PRESETS = {
    "refuse": _preset("mx+b", "not-meaningful", "not-meaningful"),
    "mean": _preset("b0+b1x", "not-meaningful", "mean"),
    "ap": _preset("a+bx", "warn", "predict"),
    "openstax": _preset("a+bx", "not-meaningful", "not-meaningful", "ti-84"),
    "triola": _preset("b0+b1x", "not-meaningful", "mean", "sums"),
    "practice-of-statistics": _preset("a+bx", "warn", "predict", "ti-84"),
    "openintro": _preset("b0+b1x", "warn", "predict", "spreadsheet"),
    "edexcel": _preset("a+bx", "warn", "predict", "sxy"),
    "ib": _preset("ax+b", "warn", "predict", "ti-84"),
}
Preset = Literal[
    "refuse", "mean", "ap", "openstax", "triola", "practice-of-statistics", "openintro", "edexcel", "ib"
]


class Settings(Model):
    preset: Preset | None = None
    notation: NotationName = "mx+b"
    carry: KeyCarry = "rounded-equation"
    when_outside: Literal["not-meaningful", "warn", "predict"] = "not-meaningful"
    when_not_significant: Literal["not-meaningful", "mean", "predict"] = "not-meaningful"
    alpha: Annotated[DecimalValue, Field(ge=Decimal("0.0001"), le=Decimal("0.5"))] = Decimal("0.05")
    tail: Literal["both", "less", "greater"] = "both"
    critical_values: Literal["printed", "look-up"] = "printed"
    working: Literal["sums", "sxy", "ti-84", "desmos", "spreadsheet"] = "sums"
    space: Literal["none", "some", "plenty"] = "some"
    shuffle_predictions: bool = False
    hedge: Literal["required", "optional"] = "required"
    tolerance: Tolerance = Field(default_factory=Tolerance)
    credit: Credit = Field(default_factory=Credit)

    @property
    def two_tailed_alpha(self) -> Decimal:
        """The level of the two-tailed test that has the same critical values."""
        return self.alpha if self.tail == "both" else 2 * self.alpha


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
