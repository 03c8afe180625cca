"""The tables, printed statistics and plots that present a variant's numbers."""

from collections.abc import Sequence

from grader.problems.drawing.given import column_places, output_precisions, summary_places
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.problems.wording.names import variables
from grader.problems.wording.statement import DataTable, Line, Plot
from grader.solver.exact import Number, fixed, in_full
from grader.solver.facts import SUMMARY, SUMS
from grader.solver.student_t import two_tails
from grader.text.notation import NOTATIONS
from grader.text.wording import escape
from grader.topics.catalogue import TABLE
from grader.topics.line import fitted_line
from grader.topics.patterns import residuals

WITHHELD = "?"


def data_table(template: Template, numbers: GivenNumbers) -> DataTable:
    def column(index: int) -> tuple[str, ...]:
        values = [point[index] for point in numbers.points]
        places = column_places((template.x, template.y)[index], values)
        return tuple(fixed(value, places) for value in values)

    x, y = variables(template)
    return DataTable(x.heading, y.heading, column(0), column(1))


def scatter_plot(
    template: Template, numbers: GivenNumbers, lines: Sequence[Line] = (), with_points: bool = True
) -> Plot:
    points = tuple((float(x), float(y)) for x, y in numbers.points)
    xs, ys = zip(*points, strict=True)
    x, y = variables(template)
    return Plot(
        x.heading,
        y.heading,
        (min(xs), max(xs)),
        (min(ys), max(ys)),
        points if with_points else (),
        tuple(lines),
    )


def least_squares_line(numbers: GivenNumbers) -> Line:
    slope, intercept = fitted_line(numbers.points)
    return Line(float(slope), float(intercept))


def plots(template: Template, numbers: GivenNumbers) -> tuple[Plot, ...]:
    shown, found = set(template.shown), []
    lines = [least_squares_line(numbers)] if "line" in shown else []
    for line in "12" if "lines" in shown else "":
        slope, intercept = (float(numbers.variables[f"{name}_{line}"]) for name in ("slope", "intercept"))
        lines.append(Line(slope, intercept, line))
    if lines or shown & {"plot", "grid"}:
        found.append(scatter_plot(template, numbers, lines, with_points=bool(lines) or "plot" in shown))
    if "residuals" in shown:
        xs, errors = [float(x) for x, _ in numbers.points], [float(e) for e in residuals(numbers.points)]
        x, y = variables(template)
        reach = max(map(abs, errors))
        label, points = f"Residual ({y.unit})" if y.unit else "Residual", tuple(zip(xs, errors, strict=True))
        found.append(Plot(x.heading, label, (min(xs), max(xs)), (-reach, reach), points, (Line(0, 0),)))
    return tuple(found)


def facts(template: Template, numbers: GivenNumbers) -> tuple[tuple[str, ...], ...]:
    printed, notation = numbers.printed, NOTATIONS[template.notation]

    places = (
        summary_places(template, numbers.points) if numbers.points and "summary" in template.shown else {}
    )

    def digits(name: str) -> str:
        return fixed(printed[name], places[name]) if name in places else in_full(printed[name])

    def equalities(names: Sequence[str]) -> list[str]:
        return [
            f"${notation.symbol(TABLE[name].symbol)} = {digits(name)}$" for name in names if name in printed
        ]

    def equation(label: str, slope: str, intercept: str) -> str:
        return rf"{label}: $\hat{{y}} = {notation.right_side(slope, intercept)}$"

    named = zip("xy", variables(template), strict=True)
    key = [
        f"${letter}$: {escape(v.heading)}" for letter, v in named if not numbers.tabled and v.name != letter
    ]
    scope = equalities(["n"])
    for letter in "xy":
        if f"{letter}_min" in printed:
            low, high = (in_full(printed[f"{letter}_{end}"]) for end in ("min", "max"))
            scope.append(f"${letter}$ runs from ${low}$ to ${high}$")
    lines = []
    if "equation" in template.shown:
        lines.append(
            equation("Least-squares line", *(template.round.show(printed[n]) for n in ("slope", "intercept")))
        )
    for line in "12" if "lines" in template.shown else "":
        lines.append(
            equation(
                f"Line {line}", *(in_full(numbers.variables[f"{n}_{line}"]) for n in ("slope", "intercept"))
            )
        )
    return tuple(tuple(row) for row in (key, scope, equalities(SUMS), equalities(SUMMARY), lines) if row)


def software_output(template: Template, numbers: GivenNumbers) -> tuple[tuple[str, ...], ...]:
    """A header, a row for each coefficient, and a last row of statistics."""
    printed, precisions = numbers.printed, output_precisions(template)

    def cell(name: str) -> str:
        return precisions[name].show(printed[name]) if name in printed else WITHHELD

    def p_cell(p: Number) -> str:
        precision = precisions["p_value"]
        return precision.show(p) if precision.round(p) else f"<{in_full(precision.unit(p))}"

    t = printed["intercept"] / printed["se_intercept"]
    constant = (precisions["t"].show(t), p_cell(two_tails(t, numbers.sources[0]["n"] - 2)))
    slope_p = p_cell(printed["p_value"]) if "p_value" in printed else WITHHELD
    x, _ = variables(template)
    return (
        ("Predictor", "Coef", "SE Coef", "T", "P"),
        ("Constant", cell("intercept"), cell("se_intercept"), *constant),
        (x.name[0].upper() + x.name[1:], cell("slope"), cell("se_slope"), cell("t"), slope_p),
        (f"S = {cell('residual_sd')}", f"R-sq = {fixed(100 * printed['r_squared'], 1)}%"),
    )
