"""The table of quantities. Every answer, valid route, mistake and worked step is read from it."""

from dataclasses import dataclass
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
}
