"""The numbers that a student is shown. Everything is worked out from these, as printed."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from grader.problems.schema.sources import Axis, Summary, Sums
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.solver.columns import Points, columns_of
from grader.solver.exact import Number, Precision, decimal_places, magnitude, without_root_error
from grader.solver.facts import SUMMARY, SUMS, point_facts
from grader.topics.catalogue import ASKS, exact_walk
from grader.topics.model.unfair import Unfair

R_PLACES = 3
SUMMARY_FIGURES = 3


def as_points(xs: Sequence[Decimal], ys: Sequence[Decimal]) -> Points:
    return tuple(zip(map(Number, xs), map(Number, ys), strict=True))


def fixed_facts(source: Sums | Summary) -> dict[str, Number]:
    prefix = "sum_" if isinstance(source, Sums) else ""
    values = source.model_dump(exclude_none=True, exclude={"x_range"})
    facts = {name if name == "n" else prefix + name: Number(value) for name, value in values.items()}
    if source.x_range:
        facts["x_min"], facts["x_max"] = map(Number, source.x_range)
    return facts


def column_places(axis: Axis, values: Sequence[Number]) -> int:
    """The places to which a variable is printed: never fewer than its values need."""
    return max([axis.decimals or 0, *(decimal_places(value) or 0 for value in values)])


def show(template: Template, points: Points = ()) -> GivenNumbers:
    source = template.sums or template.summary
    facts: Mapping[str, Number] = fixed_facts(source) if source else point_facts(points)
    exact, shown = exact_walk(facts), template.shown
    printed: dict[str, Number] = {}

    def add(names: Sequence[str], precision: Precision | None = None) -> None:
        for name in filter(exact.plan.knows, names):
            value = without_root_error(exact.values(name)[0])
            printed[name] = precision.round(value) if precision and name not in facts else value

    if "sums" in shown:
        add(SUMS)
    if "summary" in shown:
        places = summary_places(template, points) if points else {}
        for name in SUMMARY:
            add([name], Precision(places[name]) if places else template.round)
    if "equation" in shown:
        add(["slope", "intercept"], template.round)
    if "output" in shown:
        asked = {name for spec in template.parts for name in ASKS[spec.ask].quantities}
        withheld = asked & {"t", "p_value"}
        for name, precision in output_precisions(template).items():
            if not exact.values(name) or not exact.values("residual_sd")[0]:
                raise Unfair(
                    "given", "the points lie exactly on a line, so software output has no t. Change them"
                )
            add([] if name in withheld else [name], precision)
    if "table" not in shown:
        add(["n", "x_min", "x_max"])
        add(["y_min", "y_max"] if any(ASKS[spec.ask].axis == "y" for spec in template.parts) else [])
    return GivenNumbers(columns_of(points), "table" in shown, printed)


def output_precisions(template: Template) -> dict[str, Precision]:
    errors = dict.fromkeys(["se_slope", "se_intercept", "residual_sd"], Precision(4, figures=True))
    tests = {"t": Precision(2), "p_value": Precision(3), "r_squared": Precision(3)}
    return dict.fromkeys(["slope", "intercept"], template.round) | errors | tests


def summary_places(template: Template, points: Points) -> dict[str, int]:
    """As a report would print them: a place more than the data, and enough to show the spread."""
    found, exact = {"r": R_PLACES}, exact_walk(point_facts(points))
    for column, (letter, axis) in enumerate((("x", template.x), ("y", template.y))):
        places = column_places(axis, [point[column] for point in points]) + 1
        places = max(places, SUMMARY_FIGURES - 1 - magnitude(exact.values(f"sd_{letter}")[0]))
        found |= dict.fromkeys([f"mean_{letter}", f"sd_{letter}"], places)
    return found
