"""The catalogue of common mistakes. Each swaps a formula of the table for a wrong one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from grader.solver.exact import Number
from grader.solver.formula import Formula
from grader.solver.plan import Plan
from grader.solver.quantities import SXX, SXY, SYY
from grader.solver.walk import Walk


@dataclass(frozen=True)
class Mistake:
    title: str
    lesson: str  # one sentence for the student
    # Each swap maps quantities to wrong formulas, whose inputs have their right values.
    swaps: tuple[dict[str, Formula], ...] = ()
    travels: bool = True  # its first swap is also named in later answers, where its own quantity is not asked


def _mistake(title: str, lesson: str, *swaps: dict[str, str], travels: bool = True) -> Mistake:
    formulas = tuple({name: Formula(text) for name, text in swap.items()} for swap in swaps)
    return Mistake(title, lesson, formulas, travels)


def _through(x1: str, y1: str, x2: str, y2: str) -> dict[str, str]:
    slope = f"({y2} - {y1})/({x2} - {x1})"
    return {"slope": slope, "intercept": f"{y1} - {slope}*{x1}"}


MISTAKES: dict[str, Mistake] = {
    "swapped-xy": _mistake(
        "x and y swapped",
        "You swapped x and y: the variable that you predict from is x, and the one that you predict is y.",
        {"slope": "reverse_slope", "intercept": "reverse_intercept"},
        {
            name.format(own): name.format(other)
            for name in ("sum_{}", "sum_{}2", "mean_{}", "sd_{}")
            for own, other in ("xy", "yx")
        },
    ),
    "swapped-coefficients": _mistake(
        "Slope and intercept swapped",
        "You swapped the slope and the intercept: the slope multiplies x, and the intercept stands alone.",
        {"slope": "intercept", "intercept": "slope", "prediction": "intercept*at + slope"},
    ),
    "end-points": _mistake(
        "Line through the two end points",
        "You used the line through the two end points, but the least-squares line uses every point.",
        _through("x_min", "y_at_min", "x_max", "y_at_max"),
        _through("x_first", "y_first", "x_last", "y_last"),
    ),
    "r-as-slope": _mistake(
        "r given as the slope",
        "You took r as the slope: r measures how closely the points follow a line, not how steep it is.",
        {"slope": "r"},
    ),
    "r-squared-as-slope": _mistake(
        "r² given as the slope",
        "You took r² as the slope: r² is the share of variation explained, not the change in y per unit of x.",
        {"slope": "r_squared"},
    ),
    "square-of-sum": _mistake(
        "(Σx)² and Σx² confused",
        "You confused (Σx)² with Σx²: for Σx², square each value first and then add.",
        {"sum_x2": "sum_x**2", "sum_y2": "sum_y**2", "slope": f"{SXY}/(n*sum_x**2 - sum_x**2)"},
        {"slope": f"{SXY}/(n*sum_x2 - sum_x2)"},
        travels=False,
    ),
    "product-of-sums": _mistake(
        "Σx·Σy for Σxy",
        "You multiplied the two totals: for Σxy, multiply each x by its own y first and then add.",
        {"sum_xy": "sum_x*sum_y"},
        travels=False,
    ),
    "n-left-out": _mistake(
        "n left out",
        "You left out n: it multiplies Σxy on the top of the slope's formula and Σx² on the bottom.",
        {"slope": "(sum_xy - sum_x*sum_y)/(sum_x2 - sum_x**2)"},
    ),
    "slope-upside-down": _mistake(
        "Slope upside down",
        "Your slope is upside down: it is the change in y over the change in x.",
        {"slope": f"{SXX}/{SXY}"},
    ),
    "r-left-out": _mistake(
        "r left out of the slope",
        "You left out r: the slope is r times the ratio of the standard deviations.",
        {"slope": "sd_y/sd_x"},
    ),
    "lost-sign": _mistake(
        "Lost sign",
        "The size is right but the sign is wrong: check each subtraction and carry every minus sign through.",
        {
            "slope": "-slope",
            "intercept": "-intercept",
            "r": "-r",
            "reverse_slope": "-reverse_slope",
            "t": "-t",
        },
        travels=False,
    ),
    "intercept-added": _mistake(
        "Added in the intercept's formula",
        "You added where you should subtract: the intercept is the mean of y minus the slope times the mean of x.",
        {"intercept": "mean_y + slope*mean_x"},
    ),
    "swapped-means": _mistake(
        "Means swapped in the intercept",
        "You swapped the means: the intercept is the mean of y minus the slope times the mean of x.",
        {"intercept": "mean_x - slope*mean_y"},
    ),
    "sums-for-means": _mistake(
        "Sums used for means",
        "You used a total where a mean belongs: divide it by n first.",
        {"mean_x": "sum_x", "mean_y": "sum_y", "intercept": "sum_y - slope*sum_x"},
        travels=False,
    ),
    "mean-over-n-minus-1": _mistake(
        "Mean divided by n − 1",
        "You divided by n − 1: that is for the standard deviation, and a mean divides by n.",
        {"mean_x": "sum_x/(n - 1)", "mean_y": "sum_y/(n - 1)"},
        travels=False,
    ),
    "population-sd": _mistake(
        "Population standard deviation",
        "You found the population standard deviation: for a sample, divide by n − 1, not by n.",
        {"sd_x": f"sqrt({SXX})/n", "sd_y": f"sqrt({SYY})/n"},
        travels=False,
    ),
    "variance-for-sd": _mistake(
        "Variance for the standard deviation",
        "You gave the variance: take its square root to get the standard deviation.",
        {"sd_x": "var_x", "sd_y": "var_y"},
        travels=False,
    ),
    "r-for-r-squared": _mistake(
        "r given for r²", "You gave r: square it to get r².", {"r_squared": "r"}, {"r_squared": "abs(r)"}
    ),
    "r-squared-for-r": _mistake(
        "r² given for r",
        "You gave r²: take its square root, with the sign of the slope, to get r.",
        {"r": "r_squared"},
        travels=False,
    ),
    "intercept-left-out": _mistake(
        "Intercept left out of a prediction",
        "You left out the intercept: multiply x by the slope and then add the intercept.",
        {"prediction": "slope*at"},
    ),
    "residual-reversed": _mistake(
        "Residual reversed",
        "You subtracted the wrong way round: a residual is the observed y minus the predicted y.",
        {"residual": "prediction - observed"},
    ),
    "prediction-for-residual": _mistake(
        "Prediction given for the residual",
        "You gave the predicted value: subtract it from the observed y to get the residual.",
        {"residual": "prediction"},
    ),
    "line-backwards": _mistake(
        "The y-on-x line used backwards",
        "You solved the line for y backwards: to predict x you need a new line, fitted with x as the response.",
        {
            "reverse_slope": "1/slope",
            "reverse_intercept": "-intercept/slope",
            "reverse_prediction": "(at - intercept)/slope",
        },
    ),
    "residuals-not-squared": _mistake(
        "Residuals not squared",
        "You added the sizes of the residuals: square each one before you add.",
        {f"sse{line}": f"total(abs(y - (slope{line}*x + intercept{line})))" for line in ("", "_1", "_2")},
        travels=False,
    ),
    "outlier-left-in": _mistake(
        "Outlier left in",
        "You used every point: leave the outlier out and work with the others.",
        {"slope_rest": "slope", "r_rest": "r"},
    ),
    "t-upside-down": _mistake(
        "t upside down",
        "You divided the wrong way round: t is the slope divided by its standard error.",
        {"t": "se_slope/slope"},
        travels=False,
    ),
    "one-tail": _mistake(
        "One tail for two",
        "You used one tail: the test is two-sided, so double it.",
        {"p_value": "two_tails(t, df)/2"},
    ),
    "z-for-t": _mistake(
        "z used for t",
        "You used the normal distribution's critical value: use t, with n − 2 degrees of freedom.",
        {"t_star": "critical_t(1 - confidence, 100000)"},
    ),
    "margin-without-t": _mistake(
        "Critical value left out of the margin",
        "You went one standard error each way: multiply it by the critical t first.",
        {"slope_margin": "se_slope", "prediction_margin": "se_prediction"},
    ),
    "interval-for-mean": _mistake(
        "Interval for the mean given",
        "You found the interval for the mean of y: for one new value, add 1 under the square root.",
        {"se_prediction": "residual_sd*sqrt(1/n + (at - mean_x)**2/((n - 1)*sd_x**2))"},
    ),
    # These are mistakes of judgement, so they have no formula.
    "extrapolated": _mistake(
        "A number given when extrapolating",
        "This value is outside the range of the data, so a prediction is not meaningful.",
    ),
    "not-significant": _mistake(
        "The line used when r is not significant",
        "The correlation is not significant, so the line should not be used to predict.",
    ),
    "refused-good-prediction": _mistake(
        "“Not meaningful” for a good prediction",
        "None of the worksheet's rules stands in the way of this prediction, so it needs a number.",
    ),
}


# Told one of these, a student could turn what they wrote into the answer without redoing the work.
GIVEAWAYS = {
    *(
        "lost-sign",
        "residual-reversed",
        "swapped-coefficients",
        "slope-upside-down",
        "t-upside-down",
        "one-tail",
    ),
    *("r-for-r-squared", "r-squared-for-r", "variance-for-sd"),
}


def mistaken_values(key: Walk, name: str, asked: frozenset[str]) -> Iterator[tuple[str, Number]]:
    """What each mistake would give for one quantity, on the key's route."""
    for label, swap in _swaps_for(key.plan, key.method, name, asked):
        if name in swap:
            values = key.apply(swap[name], name)
        else:
            pinned = {source: key.apply(formula, source) for source, formula in swap.items()}
            values = list(key.fork({}, pinned).values(name))
        for value in values:
            yield label, value


@lru_cache(maxsize=4096)
def _swaps_for(
    plan: Plan, method: str | None, name: str, asked: frozenset[str]
) -> list[tuple[str, dict[str, Formula]]]:
    """The swaps that change the quantity: in its own step, or in an earlier one that is not itself asked."""
    found = []
    for label, mistake in MISTAKES.items():
        for index, swap in enumerate(mistake.swaps):
            usable = {source: formula for source, formula in swap.items() if plan.knows(*formula.inputs)}
            if name in swap:
                found.append((label, {name: usable[name]} if name in usable else {}))
            elif mistake.travels and not index and not asked & swap.keys() & plan.upstream(name):
                # The working stops at the first swapped step, whose wrong formula covers those before it.
                stops = asked.union(swap)
                reached = (
                    s for s in usable if s not in plan.given and plan.reaches(name, s, method, stops - {s})
                )
                found.append((label, {source: usable[source] for source in reached}))
    return [(label, swap) for label, swap in found if swap]
