"""The table of asks. An entry here works in print, on the web, in exports and in marking."""

from dataclasses import dataclass
from typing import Literal

from grader.answers.kinds import Kind


@dataclass(frozen=True)
class Ask:
    prompt: str  # Jinja2, then Markdown
    quantities: tuple[str, ...] = ()  # one for each number in the answer
    kind: Kind = "number"
    at: Literal["new", "observed"] | None = None  # a value to predict at, or one of the data's points
    axis: Literal["x", "y"] = "x"  # the variable that `at` is a value of
    unit: Literal["x", "y"] | None = None  # the variable whose unit the answer has
    predicts: bool = False  # the rules on "not meaningful" apply
    unrounded: bool = False  # asked in full, unless the part says otherwise


def _sum(symbol: str, quantity: str) -> Ask:
    return Ask(rf"Find $\sum {symbol}$.", (quantity,), unrounded=True)


_LINE = ("slope", "intercept")

ASKS: dict[str, Ask] = {
    "sum-x": _sum("x", "sum_x"),
    "sum-y": _sum("y", "sum_y"),
    "sum-xy": _sum("xy", "sum_xy"),
    "sum-x2": _sum("x^2", "sum_x2"),
    "sum-y2": _sum("y^2", "sum_y2"),
    "mean-x": Ask("Find the mean of $x$.", ("mean_x",), unit="x"),
    "mean-y": Ask("Find the mean of $y$.", ("mean_y",), unit="y"),
    "sd-x": Ask("Find the sample standard deviation of $x$.", ("sd_x",), unit="x"),
    "sd-y": Ask("Find the sample standard deviation of $y$.", ("sd_y",), unit="y"),
    "r": Ask("Find the correlation coefficient.", ("r",)),
    "r-squared": Ask("Find the coefficient of determination, $r^2$.", ("r_squared",)),
    "slope": Ask("Find the slope of the least-squares line.", ("slope",)),
    "intercept": Ask("Find the $y$-intercept of the least-squares line.", ("intercept",)),
    "equation": Ask("Write the equation of the least-squares line.", _LINE, "line"),
    "prediction": Ask(
        "Predict {{ y.the }} when {{ x.the }} is {{ x.amount(at) }}.",
        ("prediction",),
        at="new",
        unit="y",
        predicts=True,
    ),
    "residual": Ask(
        "Find the residual of the observation with $x = {{ at }}$ and $y = {{ observed }}$.",
        ("residual",),
        at="observed",
        unit="y",
    ),
    "reverse-prediction": Ask(
        "Use the appropriate regression line to predict {{ x.the }} when {{ y.the }} is {{ y.amount(at) }}.",
        ("reverse_prediction",),
        at="new",
        axis="y",
        unit="x",
        predicts=True,
    ),
}
