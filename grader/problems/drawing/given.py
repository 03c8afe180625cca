"""The numbers that a student is shown. Everything is worked out from these, as printed."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from grader.problems.drawing.derived import derived_columns, derived_places
from grader.problems.schema.sources import Axis, Coding, Statistics, Summary, Sums
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.solver.columns import Points, columns_of
from grader.solver.exact import Number, Precision, decimal_places, magnitude, round_to, without_root_error
from grader.solver.facts import SUMMARY, SUMS, point_facts
from grader.solver.walk import Walk
from grader.topics.catalogue import ASKS, exact_walk
from grader.topics.model.flags import (
    ANOVA,
    BY_SXY,
    DERIVED_PLACES,
    LOG_PLACES,
    LOGS_PRINTED,
    SQUARES_ASKED,
    SXY_ASKED,
    raised,
)
from grader.topics.model.unfair import Unfair
from grader.topics.sums import SXY_NAMES
from grader.topics.transformations import with_logs

R_PLACES = 3
SUMMARY_FIGURES = 3
ANOVA_FIGURES = 4  # of the mean square error
SQUARES = ("ssr", "sse", "sst")
_SIX = Precision(6, figures=True)
# For standard errors, t, p and r².
_OUTPUT_DIGITS = {
    "minitab": (Precision(4, figures=True), Precision(2), Precision(3), Precision(3)),
    "r": (Precision(4, figures=True), Precision(3), Precision(3, figures=True), Precision(4, figures=True)),
    "excel": (_SIX,) * 4,
    "ti-84": (_SIX,) * 4,
}


def as_points(xs: Sequence[Decimal], ys: Sequence[Decimal]) -> Points:
    return tuple(zip(map(Number, xs), map(Number, ys), strict=True))


def stated_values(source: Sums | Summary | Statistics) -> dict[str, Decimal]:
    """The source's values by the names of their quantities, with the digits that the author wrote."""
    prefix = "sum_" if isinstance(source, Sums) else ""
    values = source.model_dump(exclude_none=True, exclude={"x_range"})
    stated = {name if name == "n" else prefix + name: Decimal(value) for name, value in values.items()}
    return stated | dict(zip(("x_min", "x_max"), source.x_range or (), strict=False))


def fixed_facts(source: Sums | Summary | Statistics) -> dict[str, Number]:
    return {name: Number(value) for name, value in stated_values(source).items()}


def flags_of(template: Template) -> dict[str, Number]:
    """The facts that say how the problem is worked, and how its variables are coded."""
    facts = raised(*(f"{kind}:{letter}" for letter, kind in zip("xy", template.logs, strict=True) if kind))
    if template.transform:
        facts[LOG_PLACES] = Number(template.round.digits)
    if template.derived:
        facts[DERIVED_PLACES] = Number(derived_places(template))
    if "logs" in template.shown:
        facts |= raised(LOGS_PRINTED)
    if template.shows_sxy or template.working == "sxy":
        facts |= raised(BY_SXY)
    if template.asked.intersection(SXY_NAMES):
        facts |= raised(SXY_ASKED)
    if template.asked & {"sst", "ssr"}:
        facts |= raised(SQUARES_ASKED)
    if "anova" in template.shown or any(getattr(template.statistics, name, None) for name in SQUARES):
        facts |= raised(ANOVA)
    if template.x.coding or template.y.coding:
        for letter, coding in (("x", template.x.coding or Coding()), ("y", template.y.coding or Coding())):
            facts |= {f"{letter}_minus": Number(coding.minus), f"{letter}_over": Number(coding.over)}
    return facts


def column_places(axis: Axis, values: Sequence[Number]) -> int:
    """The places to which a variable is printed: never fewer than its values need."""
    return max([axis.decimals or 0, *(decimal_places(value) or 0 for value in values)])


def show(template: Template, points: Points = ()) -> GivenNumbers:
    source, shown = template.stated_source, template.shown
    columns = {**columns_of(points), **(derived_columns(template, points) if template.derived else {})}
    hidden = GivenNumbers(columns, True, {}, flags_of(template))
    points = hidden.points
    facts = hidden.sources[0] if points else hidden.variables | (fixed_facts(source) if source else {})
    exact = exact_walk(facts)
    printed = fixed_facts(template.statistics) if template.statistics else {}

    def add(names: Sequence[str], precision: Precision | None = None) -> None:
        for name in filter(exact.plan.knows, names):
            value = without_root_error(exact.values(name)[0])
            printed[name] = precision.round(value) if precision and name not in facts else value

    in_full = template.round.finer(1) if template.transform else None  # a sum of logarithms never ends
    if "sums" in shown:
        add(SUMS, in_full)
    if "sxy" in shown:
        add(["sum_x", "sum_y"], in_full)
        add(SXY_NAMES, template.round)
    if "summary" in shown:
        places = summary_places(template, points) if points else {}
        for name in SUMMARY:
            add([name], Precision(places[name]) if places else template.round)
    if "r" in shown:
        add(["r"], Precision(R_PLACES))
    if "equation" in shown:
        add(["slope", "intercept"], template.round)
    if "output" in shown:
        _check_scattered(exact)
        for name, precision in output_precisions(template).items():
            if is_in_output(template, name):
                add([name], precision)
        if "p_value" in printed and any(spec.tail != "both" for spec in template.parts):
            printed["p_two_sided"] = printed.pop("p_value")
    if "anova" in shown:
        _check_scattered(exact)
        printed |= {name: value for name, value in _anova(exact).items() if name not in template.asked}
    if "table" not in shown:
        add(["n", "x_min", "x_max"])
        if any(ASKS[spec.ask].axis == "y" for spec in template.parts):
            add(["y_min", "y_max"])
    return replace(hidden, tabled="table" in shown, printed=printed)


def _check_scattered(exact: Walk) -> None:
    if exact.plan.knows("residual_sd") and not any(exact.values("residual_sd")):
        raise Unfair("given", "the points lie exactly on a line, so software output has no t. Change them")


def _anova(exact: Walk) -> dict[str, Number]:
    """The entries of the analysis of variance, rounded so that the table adds up."""
    ssr, sse, df = (exact.values(name)[0] for name in ("ssr", "sse", "df"))
    places = max(ANOVA_FIGURES - 1 - magnitude(sse / df), 0)
    # Sums of squares that the author states keep all their digits.
    if "n" in exact.facts and not exact.facts.keys().isdisjoint(SQUARES):
        places = max(places, *(decimal_places(value) or 0 for value in (ssr, sse)))
    ssr, sse = round_to(ssr, places), round_to(sse, places)
    return {
        "ssr": ssr,
        "sse": sse,
        "sst": ssr + sse,
        "mse": round_to(sse / df, places),
        "f": round_to(ssr * df / sse, 2),
    }


def is_in_output(template: Template, name: str) -> bool:
    """A statistic is hidden where a part asks the student to work it out. A calculator shows no standard errors."""
    if name == "p_value":
        return not any(spec.ask == "p-value" and spec.tail == "both" for spec in template.parts)
    if name in ("se_slope", "se_intercept"):
        return template.software != "ti-84"
    return name != "t" or name not in template.asked


def output_precisions(template: Template) -> dict[str, Precision]:
    """The digits to which the software prints each statistic. The equation follows the problem's rounding."""
    errors, t, p, r_squared = _OUTPUT_DIGITS[template.software]
    precisions = dict.fromkeys(["slope", "intercept"], template.round)
    precisions |= dict.fromkeys(["se_slope", "se_intercept", "residual_sd"], errors)
    return precisions | {"t": t, "p_value": p, "r_squared": r_squared}


def summary_places(template: Template, points: Points) -> dict[str, int]:
    """As a report would print them: a place more than the data, and enough to show the spread."""
    found, exact = {"r": R_PLACES}, exact_walk(point_facts(with_logs(points, *template.logs)))
    for column, (letter, axis) in enumerate((("x", template.x), ("y", template.y))):
        places = column_places(axis, [point[column] for point in points]) + 1
        places = max(places, SUMMARY_FIGURES - 1 - magnitude(exact.values(f"sd_{letter}")[0]))
        found |= dict.fromkeys([f"mean_{letter}", f"sd_{letter}"], places)
    return found
