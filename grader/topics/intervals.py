"""Confidence and prediction intervals."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from grader.answers.types.choice import CHOICE
from grader.answers.types.interval import INTERVAL
from grader.solver.exact import Number, Precision, round_to
from grader.solver.mistakes import mistake
from grader.solver.quantity import Y_UNIT, Dimension, Quantity, given, quantity
from grader.solver.student_t import critical_t
from grader.topics.model.choice import Alternative, Choice
from grader.topics.model.specs import PartSpec, PlacedSpec
from grader.topics.model.topic import Ask, Scene, Topic
from grader.topics.model.values import DecimalValue

DEFAULT_CONFIDENCE = Decimal("0.95")
T_PLACES = 3
TABLE_ROWS = ("row_below", "nearest_row", "sparse_row_below")
_SPARSE_ROWS = (30, 40, 50, 60, 80, 100, 1000)
AS_IN_A_TABLE = f"Give it to {T_PLACES} decimal places."
_SE_OF_MEAN = "residual_sd*sqrt(1/n + (at - mean_x)**2/((n - 1)*sd_x**2))"
_WITH_T_STAR = {"t_table": "{% if not is_looked_up %}Use $t^* = {{ t_table }}$.{% endif %}"}


def _interval(
    name: str, centre: str, error: str, dimension: Dimension, **traits: bool
) -> dict[str, Quantity]:
    """The margin and the two ends of an interval."""
    margin = f"{name}_margin"
    return {
        margin: quantity("margin of error", r"\text{margin}", f"t_star*{error}", dimension=dimension),
        f"{name}_low": quantity(
            "lower end", r"\text{lower}", f"{centre} - {margin}", dimension=dimension, **traits
        ),
        f"{name}_high": quantity(
            "upper end", r"\text{upper}", f"{centre} + {margin}", dimension=dimension, **traits
        ),
    }


QUANTITIES = {
    "confidence": given("confidence", r"\text{confidence}"),
    **{name: given("row of the table", r"\text{df}") for name in TABLE_ROWS},
    "t_table": given("critical t, as printed", "t^*"),
    "t_star": quantity(
        "critical t",
        "t^*",
        "t_table",
        *(f"critical_t(1 - confidence, {df})" for df in ("df", *TABLE_ROWS)),
        is_size=True,
        labels=("t",),
    ),
    **_interval("slope", "slope", "se_slope", Dimension(x=-1, y=1), restates_inputs=True),
    "se_prediction": quantity(
        "standard error of the prediction",
        r"\text{SE}_{\text{pred}}",
        "residual_sd*sqrt(1 + 1/n + (at - mean_x)**2/((n - 1)*sd_x**2))",
        dimension=Y_UNIT,
        is_public=True,
    ),
    **_interval("prediction", "prediction", "se_prediction", Y_UNIT),
    "se_mean": quantity(
        "standard error of the mean",
        r"\text{SE}_{\text{mean}}",
        _SE_OF_MEAN,
        dimension=Y_UNIT,
    ),
    **_interval("mean", "prediction", "se_mean", Y_UNIT),
}


class IntervalSpec(PartSpec):
    confidence: Annotated[DecimalValue, Field(ge=Decimal("0.5"), le=Decimal("0.9999"))] | None = None

    def facts(self) -> dict[str, Number]:
        return {"confidence": Number(self.confidence or DEFAULT_CONFIDENCE)}


class PlacedIntervalSpec(PlacedSpec, IntervalSpec):
    pass


def table_rows(scene: Scene, precision: Precision) -> dict[str, Number]:
    """The rows that a student may use, where a printed table has none for these degrees of freedom."""
    df = int(scene.facts.get("n", 0)) - 2
    if df <= _SPARSE_ROWS[0]:
        return {}
    rows = (df // 10 * 10, (df + 5) // 10 * 10, max(row for row in _SPARSE_ROWS if row <= df))
    return dict(zip(TABLE_ROWS, map(Number, rows), strict=True))


def printed_t(scene: Scene, precision: Precision) -> dict[str, Number]:
    if "n" not in scene.facts:
        return {}
    rows = table_rows(scene, precision) if scene.settings.critical_values == "look-up" else {}
    return rows | {
        "t_table": round_to(critical_t(1 - scene.facts["confidence"], scene.facts["n"] - 2), T_PLACES)
    }


def _ask_at(about: str, prompt: str, ends: tuple[str, str]) -> Ask:
    """An interval for y at one value of x."""
    return Ask(
        about,
        prompt,
        ends,
        INTERVAL,
        PlacedIntervalSpec,
        at="new",
        shows_unit=True,
        facts=printed_t,
        essentials=_WITH_T_STAR,
    )


INTERVAL_MEANING = Choice(
    {
        "right": Alternative(
            "We are {{ percent }}% confident that it contains the slope of the population's line.",
            "Intervals made in this way capture the population's slope in {{ percent }}% of samples.",
        ),
        "sample": Alternative(
            "We are {{ percent }}% confident that it contains the slope of this sample's line.",
            unless="The sample's slope is known, and is the interval's center: the interval is for the population's.",
            misconception="sample-for-population",
        ),
        "points": Alternative(
            "It contains about {{ percent }}% of the values of {{ y.the }} in the population.",
            unless="The interval is for the slope, not for values of y.",
            misconception="share-of-points",
        ),
        "future": Alternative(
            "It is sure to contain the slopes of {{ percent }}% of all future samples.",
            unless="The interval estimates the population's slope: it makes no promise about other samples.",
            misconception="sample-for-population",
        ),
    }
)

TOPIC = Topic(
    "Intervals",
    QUANTITIES,
    {
        "slope-interval": Ask(
            "a confidence interval for the slope",
            "Find a {{ percent }}% confidence interval for the population's slope.",
            ("slope_low", "slope_high"),
            INTERVAL,
            IntervalSpec,
            shows_unit=True,
            facts=printed_t,
            essentials=_WITH_T_STAR,
        ),
        "t-star": Ask(
            "the critical t for an interval",
            "Find the critical value $t^*$ for a {{ percent }}% confidence interval for the slope.",
            ("t_star",),
            spec=IntervalSpec,
            facts=table_rows,
            own_precision=lambda scene: Precision(T_PLACES),
            rounding_note=AS_IN_A_TABLE,
            first_step="Use the $t$ distribution with $n - 2 = {{ (n - 2)|int }}$ degrees of freedom.",
            shows_arithmetic=False,
        ),
        "interval-meaning": Ask(
            "what the slope's interval means",
            "What does a {{ percent }}% confidence interval for the slope tell us?",
            answer=CHOICE,
            spec=IntervalSpec,
            choice=INTERVAL_MEANING,
            facts=printed_t,
        ),
        "mean-interval": _ask_at(
            "a confidence interval for the mean of y at `at`",
            "Find a {{ percent }}% confidence interval for the mean of {{ y.the }} when {{ x.equals(at) }}.",
            ("mean_low", "mean_high"),
        ),
        "prediction-interval": _ask_at(
            "a prediction interval at `at`",
            "Find a {{ percent }}% prediction interval for {{ y.the }} of one new case, when {{ x.the }} is "
            "{{ x.amount(at) }}.",
            ("prediction_low", "prediction_high"),
        ),
    },
    {
        "z-for-t": mistake(
            "z used for t",
            "You used the normal distribution's critical value: use t, with n − 2 degrees of freedom.",
            {"t_star": "critical_t(1 - confidence, 100000)"},
        ),
        "margin-without-t": mistake(
            "Critical value left out of the margin",
            "You went one standard error each way: multiply it by the critical t first.",
            {"slope_margin": "se_slope", "prediction_margin": "se_prediction", "mean_margin": "se_mean"},
        ),
        "interval-for-one-case": mistake(
            "Prediction interval given for the mean",
            "You found the interval for one new value: for the mean of y, there is no 1 under the square root.",
            {"se_mean": "se_prediction"},
        ),
        "interval-for-mean": mistake(
            "Interval for the mean given",
            "You found the interval for the mean of y: for one new value, add 1 under the square root.",
            {"se_prediction": _SE_OF_MEAN},
        ),
    },
)
