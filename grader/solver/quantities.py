"""The table of quantities. Every answer, valid route, mistake and worked step is read from it."""

import re
from dataclasses import dataclass, replace
from enum import Enum

from grader.solver.formula import Formula


class Role(Enum):
    """How a student carries a quantity into the next step."""

    EXACT = "exact"  # never rounded
    INTERMEDIATE = "intermediate"  # at the working precision
    COEFFICIENT = "coefficient"  # at the working precision, or at the places asked for it


@dataclass(frozen=True, eq=False)
class Quantity:
    words: str
    symbol: str  # LaTeX
    formulas: tuple[Formula, ...]  # the key uses the first that applies
    role: Role = Role.INTERMEDIATE
    uses_equation: bool = False  # worked from the line as written down


def _quantity(
    words: str, symbol: str, *formulas: str | Formula, role: Role = Role.INTERMEDIATE, line: bool = False
) -> Quantity:
    return Quantity(
        words, symbol, tuple(Formula(f) if isinstance(f, str) else f for f in formulas), role, line
    )


def _by(method: str, text: str) -> Formula:
    return Formula(text, (method,))


def _squares(slope: str, intercept: str) -> tuple[str, str]:
    """Each residual may be squared as it is, or rounded first."""
    residual = f"y - ({slope}*x + {intercept})"
    return f"total(({residual})**2)", f"total(round({residual}, places)**2)"


SXY = "(n*sum_xy - sum_x*sum_y)"
SXX = "(n*sum_x2 - sum_x**2)"
SYY = "(n*sum_y2 - sum_y**2)"

QUANTITIES: dict[str, Quantity] = {
    "sum_x": _quantity("Σx", r"\sum x", "total(x)", role=Role.EXACT),
    "sum_y": _quantity("Σy", r"\sum y", "total(y)", role=Role.EXACT),
    "sum_xy": _quantity("Σxy", r"\sum xy", "total(x*y)", role=Role.EXACT),
    "sum_x2": _quantity("Σx²", r"\sum x^2", "total(x**2)", role=Role.EXACT),
    "sum_y2": _quantity("Σy²", r"\sum y^2", "total(y**2)", role=Role.EXACT),
    "mean_x": _quantity("mean of x", r"\bar{x}", "sum_x/n"),
    "mean_y": _quantity("mean of y", r"\bar{y}", "sum_y/n"),
    "var_x": _quantity("variance of x", "s_x^2", f"{SXX}/(n*(n - 1))"),
    "var_y": _quantity("variance of y", "s_y^2", f"{SYY}/(n*(n - 1))"),
    "covariance": _quantity("covariance", "s_{xy}", f"{SXY}/(n*(n - 1))"),
    "sd_x": _quantity(
        "standard deviation of x", "s_x", f"sqrt({SXX}/(n*(n - 1)))", _by("covariance", "sqrt(var_x)")
    ),
    "sd_y": _quantity(
        "standard deviation of y", "s_y", f"sqrt({SYY}/(n*(n - 1)))", _by("covariance", "sqrt(var_y)")
    ),
    "r": _quantity(
        "r",
        "r",
        Formula(f"{SXY}/(sqrt({SXX})*sqrt({SYY}))", ("sums", "summary")),
        _by("covariance", "covariance/(sd_x*sd_y)"),
        Formula("sign(slope)*sqrt(r_squared)", if_given="r_squared"),
    ),
    "r_squared": _quantity("r²", "r^2", "r**2"),
    "slope": _quantity(
        "slope",
        "m",
        _by("sums", f"{SXY}/{SXX}"),
        _by("covariance", "covariance/var_x"),
        _by("summary", "r*(sd_y/sd_x)"),
        role=Role.COEFFICIENT,
    ),
    "intercept": _quantity(
        "intercept",
        "b",
        _by("sums", "sum_y/n - slope*(sum_x/n)"),
        "mean_y - slope*mean_x",
        role=Role.COEFFICIENT,
    ),
    "prediction": _quantity("prediction", r"\hat{y}", "slope*at + intercept", line=True),
    "residual": _quantity("residual", "d", "observed - prediction"),
    "reverse_slope": _quantity(
        "slope of x on y",
        "m'",
        _by("sums", f"{SXY}/{SYY}"),
        _by("covariance", "covariance/var_y"),
        _by("summary", "r*(sd_x/sd_y)"),
        role=Role.COEFFICIENT,
    ),
    "reverse_intercept": _quantity(
        "intercept of x on y",
        "b'",
        _by("sums", "sum_x/n - reverse_slope*(sum_y/n)"),
        "mean_x - reverse_slope*mean_y",
        role=Role.COEFFICIENT,
    ),
    "reverse_prediction": _quantity(
        "prediction of x", r"\hat{x}", "reverse_slope*at + reverse_intercept", line=True
    ),
    "estimate": _quantity("estimate", r"\hat{y}", "drawn_slope*at + drawn_intercept"),
    "sse": _quantity("sum of squared residuals", r"\text{SSE}", *_squares("slope", "intercept"), line=True),
    "sse_1": _quantity("sum for line 1", r"\text{SSE}_1", *_squares("slope_1", "intercept_1")),
    "sse_2": _quantity("sum for line 2", r"\text{SSE}_2", *_squares("slope_2", "intercept_2")),
    "residual_sd": _quantity(
        "standard deviation of the residuals",
        "s",
        Formula("sqrt(sse/(n - 2))", ("sums", "covariance")),
        _by("summary", "sd_y*sqrt((1 - r**2)*(n - 1)/(n - 2))"),
    ),
    "se_slope": _quantity("standard error", r"\text{SE}", "residual_sd/(sd_x*sqrt(n - 1))"),
    "se_intercept": _quantity(
        "standard error of the intercept",
        r"\text{SE}_0",
        "residual_sd*sqrt(1/n + mean_x**2/((n - 1)*sd_x**2))",
    ),
    "t": _quantity("t", "t", "slope/se_slope", "r*sqrt(n - 2)/sqrt(1 - r**2)"),
    "df": _quantity("degrees of freedom", r"\text{df}", "n - 2", role=Role.EXACT),
    "p_value": _quantity("p-value", "p", "two_tails(t, df)"),
    "t_star": _quantity("critical t", "t^*", "t_table", "critical_t(1 - confidence, df)"),
    "slope_margin": _quantity("margin of error", r"\text{margin}", "t_star*se_slope"),
    "slope_low": _quantity("lower end", r"\text{lower}", "slope - slope_margin"),
    "slope_high": _quantity("upper end", r"\text{upper}", "slope + slope_margin"),
    "se_prediction": _quantity(
        "standard error of the prediction",
        r"\text{SE}_{\text{pred}}",
        "residual_sd*sqrt(1 + 1/n + (at - mean_x)**2/((n - 1)*sd_x**2))",
    ),
    "prediction_margin": _quantity("margin of error", r"\text{margin}", "t_star*se_prediction"),
    "prediction_low": _quantity("lower end", r"\text{lower}", "prediction - prediction_margin"),
    "prediction_high": _quantity("upper end", r"\text{upper}", "prediction + prediction_margin"),
}

# The same formulas on the data without its outlier: slope_rest, r_rest and what they are worked from.
REST = "_rest"
_REPEATED = [name for name in QUANTITIES if re.fullmatch(r"(sum|var|sd)_\w+|covariance|r|slope", name)]


def _on_the_rest(formula: Formula) -> Formula:
    names = "|".join(["n", *_REPEATED])
    return replace(formula, text=re.sub(rf"\b({names})\b", rf"\1{REST}", formula.text))


def _without_outlier(name: str) -> Quantity:
    quantity = QUANTITIES[name]
    if quantity.role is Role.EXACT:
        term = re.sub(r"\b([xy])\b", r"outlier_\1", quantity.formulas[0].text.removeprefix("total"))
        formulas: tuple[Formula, ...] = (Formula(f"{name} - {term}"),)
    else:
        formulas = tuple(_on_the_rest(formula) for formula in quantity.formulas if not formula.if_given)
    return replace(quantity, words=f"{quantity.words} without the outlier", formulas=formulas)


QUANTITIES |= {name + REST: _without_outlier(name) for name in _REPEATED}
