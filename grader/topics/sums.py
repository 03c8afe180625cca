"""The sums, means and standard deviations of the data."""

from functools import partial

from grader.solver.columns import columns_of
from grader.solver.exact import ZERO, Precision, decimal_places
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import (
    NO_UNIT,
    X_UNIT,
    Y_UNIT,
    Dimension,
    Quantity,
    Role,
    by,
    given,
    quantity,
    where,
)
from grader.topics.model.flags import BY_SXY, LOGS, SXY_ASKED
from grader.topics.model.topic import Ask, Scene, Topic

SXY = "(n*sum_xy - sum_x*sum_y)"
SXX = "(n*sum_x2 - sum_x**2)"
SYY = "(n*sum_y2 - sum_y**2)"
SXY_NAMES = ("sxx", "sxy", "syy")

_public = partial(quantity, is_public=True)
_sum = partial(_public, role=Role.EXACT)


def by_sxy(text: str) -> Formula:
    """A formula for problems that are worked from Sxx, Sxy and Syy."""
    return Formula(text, ("sxy",), if_given=(BY_SXY,))


QUANTITIES = {
    "x": Quantity("x", "x", role=Role.COLUMN),
    "y": Quantity("y", "y", role=Role.COLUMN),
    "n": given("n", "n", labels=("n",), is_public=True),
    "x_min": given("least x", r"{$x}_{\min}", is_public=True),
    "x_max": given("greatest x", r"{$x}_{\max}", is_public=True),
    "sum_x": _sum("Σx", r"\sum x", "total(x)", dimension=X_UNIT),
    "sum_y": _sum("Σy", r"\sum y", "total(y)", dimension=Y_UNIT),
    "sum_xy": _sum("Σxy", r"\sum xy", "total(x*y)", dimension=Dimension(1, 1)),
    "sum_x2": _sum("Σx²", r"\sum x^2", "total(x**2)", dimension=Dimension(x=2)),
    "sum_y2": _sum("Σy²", r"\sum y^2", "total(y**2)", dimension=Dimension(y=2)),
    "mean_x": _public("mean of x", r"\bar{x}", "sum_x/n", dimension=X_UNIT),
    "mean_y": _public("mean of y", r"\bar{y}", "sum_y/n", dimension=Y_UNIT),
    "sxx": quantity(
        "Sxx",
        "S_{xx}",
        "sum_x2 - sum_x**2/n",
        where(SXY_ASKED, use="sum_x2 - n*mean_x**2"),
        dimension=Dimension(x=2),
        labels=("sxx",),
    ),
    "sxy": quantity(
        "Sxy",
        "S_{xy}",
        "sum_xy - sum_x*sum_y/n",
        where(SXY_ASKED, use="sum_xy - n*mean_x*mean_y"),
        dimension=Dimension(1, 1),
        labels=("sxy",),
    ),
    "syy": quantity(
        "Syy",
        "S_{yy}",
        "sum_y2 - sum_y**2/n",
        where(SXY_ASKED, use="sum_y2 - n*mean_y**2"),
        dimension=Dimension(y=2),
        labels=("syy",),
    ),
    "var_x": _public("variance of x", "s_x^2", f"{SXX}/(n*(n - 1))", dimension=Dimension(x=2)),
    "var_y": _public("variance of y", "s_y^2", f"{SYY}/(n*(n - 1))", dimension=Dimension(y=2)),
    "covariance": _public("covariance", "s_{xy}", f"{SXY}/(n*(n - 1))", dimension=Dimension(1, 1)),
    "sd_x": _public(
        "standard deviation of x",
        "s_x",
        f"sqrt({SXX}/(n*(n - 1)))",
        by("covariance", "sqrt(var_x)"),
        by_sxy("sqrt(sxx/(n - 1))"),
        dimension=X_UNIT,
    ),
    "sd_y": _public(
        "standard deviation of y",
        "s_y",
        f"sqrt({SYY}/(n*(n - 1)))",
        by("covariance", "sqrt(var_y)"),
        by_sxy("sqrt(syy/(n - 1))"),
        dimension=Y_UNIT,
    ),
}


def _places_in_full(name: str, scene: Scene) -> Precision:
    if not scene.facts.keys().isdisjoint(LOGS):
        return scene.working
    if not scene.points:
        return Precision(decimal_places(scene.facts.get(name, ZERO)) or 0)
    x, y = (
        max(decimal_places(value) or 0 for value in column) for column in columns_of(scene.points).values()
    )
    powers = QUANTITIES[name].dimension or NO_UNIT
    return Precision(x * powers.x + y * powers.y)


def _ask_sum(name: str) -> Ask:
    total = QUANTITIES[name]
    in_full = partial(_places_in_full, name)
    return Ask(
        f"{total.words}, unrounded",
        f"Find ${total.symbol}$.",
        (name,),
        own_precision=in_full,
        rounding_note="Do not round.",
    )


def _ask_statistic(words: str, name: str, letter: str) -> Ask:
    return Ask(f"the {words} of {letter}", f"Find the {words} of ${letter}$.", (name,), shows_unit=True)


TOPIC = Topic(
    "Sums and summaries",
    QUANTITIES,
    {
        "sum-x": _ask_sum("sum_x"),
        "sum-y": _ask_sum("sum_y"),
        "sum-xy": _ask_sum("sum_xy"),
        "sum-x2": _ask_sum("sum_x2"),
        "sum-y2": _ask_sum("sum_y2"),
        **{
            name: Ask(QUANTITIES[name].words, f"Find ${QUANTITIES[name].symbol}$.", (name,))
            for name in SXY_NAMES
        },
        "mean-x": _ask_statistic("mean", "mean_x", "x"),
        "mean-y": _ask_statistic("mean", "mean_y", "y"),
        "sd-x": _ask_statistic("sample standard deviation", "sd_x", "x"),
        "sd-y": _ask_statistic("sample standard deviation", "sd_y", "y"),
    },
    {
        "square-of-sum": mistake(
            "(Σx)² and Σx² confused",
            "You confused (Σx)² with Σx²: for Σx², square each value first and then add.",
            {"sum_x2": "sum_x**2", "sum_y2": "sum_y**2", "slope": f"{SXY}/(n*sum_x**2 - sum_x**2)"},
            {"slope": f"{SXY}/(n*sum_x2 - sum_x2)"},
            shows_later=False,
        ),
        "product-of-sums": mistake(
            "Σx·Σy for Σxy",
            "You multiplied the two totals: for Σxy, multiply each x by its own y first and then add.",
            {"sum_xy": "sum_x*sum_y"},
            shows_later=False,
        ),
        "correction-left-out": mistake(
            "Second term left out of Sxx, Sxy or Syy",
            "You gave only the first term: subtract the product of the totals, divided by n.",
            {"sxx": "sum_x2", "sxy": "sum_xy", "syy": "sum_y2"},
            shows_later=False,
        ),
        "correction-not-divided": mistake(
            "n left out of Sxx, Sxy or Syy",
            "You did not divide the product of the totals by n before subtracting it.",
            {"sxx": "sum_x2 - sum_x**2", "sxy": "sum_xy - sum_x*sum_y", "syy": "sum_y2 - sum_y**2"},
            shows_later=False,
        ),
        "variance-for-sxx": mistake(
            "Sxx, Sxy or Syy divided by n",
            "You divided the whole by n or by n − 1, which gives a variance or a covariance.",
            {name: f"{name}/n" for name in SXY_NAMES},
            {name: f"{name}/(n - 1)" for name in SXY_NAMES},
            shows_later=False,
            gives_away=True,
        ),
        "sums-for-means": mistake(
            "Sums used for means",
            "You used a total where a mean belongs: divide it by n first.",
            {"mean_x": "sum_x", "mean_y": "sum_y", "intercept": "sum_y - slope*sum_x"},
            shows_later=False,
        ),
        "mean-over-n-minus-1": mistake(
            "Mean divided by n − 1",
            "You divided by n − 1: that is for the standard deviation, and a mean divides by n.",
            {"mean_x": "sum_x/(n - 1)", "mean_y": "sum_y/(n - 1)"},
            shows_later=False,
        ),
        "population-sd": mistake(
            "Population standard deviation",
            "You found the population standard deviation: for a sample, divide by n − 1, not by n.",
            {"sd_x": f"sqrt({SXX})/n", "sd_y": f"sqrt({SYY})/n"},
            shows_later=False,
        ),
        "variance-for-sd": mistake(
            "Variance for the standard deviation",
            "You gave the variance: take its square root to get the standard deviation.",
            {"sd_x": "var_x", "sd_y": "var_y"},
            shows_later=False,
            gives_away=True,
        ),
    },
)
