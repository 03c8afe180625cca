"""The table of asks. An entry here works in print, on the web, in exports and in marking."""

from dataclasses import dataclass
from typing import Literal

from grader.answers.kinds import Kind
from grader.problems import choices
from grader.problems.choice import Choice


@dataclass(frozen=True)
class Ask:
    prompt: str  # Jinja2, then Markdown
    quantities: tuple[str, ...] = ()  # one for each number in the answer
    kind: Kind = "number"
    at: Literal["new", "observed"] | None = None  # a value to predict at, or one of the data's points
    axis: Literal["x", "y"] = "x"  # the variable that `at` is a value of
    unit: Literal["x", "y"] | None = None  # the variable whose unit the answer has
    predicts: bool = False  # the rules on "not meaningful" apply
    tests: bool = False  # its answer depends on alpha
    degrees: tuple[int, int] | None = None  # of a sum in x and y, which is asked in full
    extra: Literal["outlier", "drawn-line", "confidence", "places"] | None = (
        None  # more that its question holds
    )
    shows: str | None = None  # what it adds to the template's `given`
    choice: Choice | None = None
    keys: tuple[str, ...] = ()  # of the template's part, that only this ask takes


def _sum(symbol: str, quantity: str, x: int, y: int) -> Ask:
    return Ask(rf"Find $\sum {symbol}$.", (quantity,), degrees=(x, y))


def _squares(line: int) -> Ask:
    prompt = f"Find the sum of the squared residuals for line {line}."
    return Ask(prompt, (f"sse_{line}",), extra="places", shows="lines")


_METHOD = (
    "{% if method == 'summary' %}, from $r$ and the standard deviations"
    "{% elif method == 'sums' %}, from the sums{% endif %}."
)
_T_STAR = " Use $t^* = {{ t_table }}$."
_OUTLIER = "the point $({{ outlier_x }}, {{ outlier_y }})$"
_X_FROM_Y = "the least-squares line for predicting {{ x.the }} from {{ y.the }}"

ASKS: dict[str, Ask] = {
    "sum-x": _sum("x", "sum_x", 1, 0),
    "sum-y": _sum("y", "sum_y", 0, 1),
    "sum-xy": _sum("xy", "sum_xy", 1, 1),
    "sum-x2": _sum("x^2", "sum_x2", 2, 0),
    "sum-y2": _sum("y^2", "sum_y2", 0, 2),
    "mean-x": Ask("Find the mean of $x$.", ("mean_x",), unit="x"),
    "mean-y": Ask("Find the mean of $y$.", ("mean_y",), unit="y"),
    "sd-x": Ask("Find the sample standard deviation of $x$.", ("sd_x",), unit="x"),
    "sd-y": Ask("Find the sample standard deviation of $y$.", ("sd_y",), unit="y"),
    "r": Ask("Find the correlation coefficient.", ("r",)),
    "direction": Ask("What is the direction of the correlation?", kind="choice", choice=choices.DIRECTION),
    "significance": Ask(
        "Is the correlation significant? {{ critical_value }}",
        kind="choice",
        tests=True,
        choice=choices.SIGNIFICANCE,
    ),
    "r-squared": Ask("Find the coefficient of determination, $r^2$.", ("r_squared",)),
    "r-squared-meaning": Ask(
        "What does $r^2$ tell us here?", kind="choice", choice=choices.R_SQUARED_MEANING
    ),
    "slope": Ask("Find the slope of the least-squares line" + _METHOD, ("slope",), keys=("method",)),
    "slope-meaning": Ask("What does the slope tell us here?", kind="choice", choice=choices.SLOPE_MEANING),
    "intercept": Ask("Find the $y$-intercept of the least-squares line.", ("intercept",)),
    "intercept-meaning": Ask(
        "Taken literally, what does the intercept tell us?", kind="choice", choice=choices.INTERCEPT_MEANING
    ),
    "intercept-sense": Ask(
        "Does the intercept make sense as a prediction here?", kind="choice", choice=choices.INTERCEPT_SENSE
    ),
    "equation": Ask("Write the equation of the least-squares line.", ("slope", "intercept"), "line"),
    "prediction": Ask(
        "Predict {{ y.the }} when {{ x.equals(at) }}.",
        ("prediction",),
        at="new",
        unit="y",
        predicts=True,
    ),
    "why-not-meaningful": Ask(
        "Is it meaningful to use the line to predict {{ y.the }} when {{ x.equals(at) }}? "
        "{{ critical_value }}",
        kind="choice",
        at="new",
        tests=True,
        choice=choices.MEANINGFUL,
    ),
    "estimate": Ask(
        "Use the drawn line to estimate {{ y.the }} when {{ x.equals(at) }}. "
        "Your answer should be within {{ y.amount(within) }}.",
        ("estimate",),
        at="new",
        unit="y",
        extra="drawn-line",
        shows="line",
    ),
    "residual": Ask(
        "Find the residual of the observation with $x = {{ at }}$ and $y = {{ observed }}$.",
        ("residual",),
        at="observed",
        unit="y",
    ),
    "residual-meaning": Ask(
        "How does the least-squares line do for the observation with $x = {{ at }}$ and $y = {{ observed }}$?",
        kind="choice",
        at="observed",
        choice=choices.RESIDUAL_MEANING,
    ),
    "sse": Ask("Find the sum of the squared residuals for the least-squares line.", ("sse",), extra="places"),
    "sse-1": _squares(1),
    "sse-2": _squares(2),
    "better-line": Ask(
        "By the least-squares criterion, which line fits better?",
        kind="choice",
        shows="lines",
        choice=choices.BETTER_LINE,
    ),
    "predict-x": Ask(
        "How should {{ x.the }} be predicted from {{ y.the }}?", kind="choice", choice=choices.PREDICT_X
    ),
    "reverse-slope": Ask(f"Find the slope of {_X_FROM_Y}.", ("reverse_slope",)),
    "reverse-intercept": Ask(f"Find the intercept of {_X_FROM_Y}.", ("reverse_intercept",)),
    "reverse-prediction": Ask(
        "Use the appropriate regression line to predict {{ x.the }} when {{ y.equals(at) }}.",
        ("reverse_prediction",),
        at="new",
        axis="y",
        unit="x",
        predicts=True,
    ),
    "linearity": Ask(
        "Does a straight line suit these data?", kind="choice", shows="plot", choice=choices.LINEARITY
    ),
    "residual-plot": Ask(
        "What does the residual plot show?", kind="choice", shows="residuals", choice=choices.RESIDUAL_PLOT
    ),
    "outlier-slope": Ask(
        f"If {_OUTLIER} were removed, what would happen to the slope?",
        kind="choice",
        extra="outlier",
        shows="plot",
        choice=choices.OUTLIER_SLOPE,
    ),
    "outlier-r": Ask(
        f"If {_OUTLIER} were removed, what would happen to the correlation?",
        kind="choice",
        extra="outlier",
        shows="plot",
        choice=choices.OUTLIER_R,
    ),
    "slope-without-outlier": Ask(
        f"Leave out {_OUTLIER}, and find the slope.", ("slope_rest",), extra="outlier"
    ),
    "r-without-outlier": Ask(
        f"Leave out {_OUTLIER}, and find the correlation.", ("r_rest",), extra="outlier"
    ),
    "residual-sd": Ask("Find the standard deviation of the residuals.", ("residual_sd",), unit="y"),
    "slope-se": Ask("Find the standard error of the slope.", ("se_slope",)),
    "t": Ask("Find the $t$ statistic for testing whether the population's slope is 0.", ("t",)),
    "p-value": Ask(
        "Find the two-sided $p$-value for testing whether the population's slope is 0.", ("p_value",)
    ),
    "slope-test": Ask(
        r"What does the two-sided test of the slope show, at $\alpha = {{ alpha }}$?",
        kind="choice",
        tests=True,
        choice=choices.SLOPE_TEST,
    ),
    "slope-interval": Ask(
        "Find a {{ percent }}% confidence interval for the population's slope." + _T_STAR,
        ("slope_low", "slope_high"),
        "interval",
        extra="confidence",
        keys=("confidence",),
    ),
    "interval-meaning": Ask(
        "What does a {{ percent }}% confidence interval for the slope tell us?",
        kind="choice",
        extra="confidence",
        choice=choices.INTERVAL_MEANING,
        keys=("confidence",),
    ),
    "prediction-interval": Ask(
        "Find a {{ percent }}% prediction interval for {{ y.the }} of one new case, when {{ x.the }} is "
        "{{ x.amount(at) }}." + _T_STAR,
        ("prediction_low", "prediction_high"),
        "interval",
        at="new",
        unit="y",
        extra="confidence",
        keys=("confidence",),
    ),
    # An author's own parts.
    "number": Ask("", keys=("formula", "name", "unit", "mistakes", "at")),
    "choice": Ask("", kind="choice", keys=("correct", "wrong")),
    "text": Ask("", kind="text", keys=("answer",)),
}
