"""The plots and pictures that present a variant's numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers, Variant
from grader.problems.wording.names import variables
from grader.problems.wording.statement import Line, Picture, Plot
from grader.solver.columns import Points
from grader.solver.exact import Number, magnitude, power_of_ten
from grader.text.markup import PICTURE
from grader.topics.description import guides
from grader.topics.line import fitted_line
from grader.topics.matching import BY_R, BY_SHAPE, RESIDUAL_ORDER, RESIDUAL_PLOT_NAMES, small_plots
from grader.topics.outliers import ADDITION, REMOVAL
from grader.topics.patterns import residuals
from grader.topics.transformations import MODELS, with_logs

FEWEST_BARS = 6


def _floats(points: Points) -> tuple[tuple[float, float], ...]:
    return tuple((float(x), float(y)) for x, y in points)


def _scatter(x_label: str, y_label: str, points: Points, lines: Sequence[Line] = ()) -> Plot:
    xs, ys = zip(*_floats(points), strict=True)
    return Plot(x_label, y_label, (min(xs), max(xs)), (min(ys), max(ys)), _floats(points), tuple(lines))


def _residual_plot(x_label: str, y_label: str, points: Points) -> Plot:
    errors = tuple(zip((x for x, _ in points), residuals(points), strict=True))
    reach = float(max(abs(error) for _, error in errors))
    return replace(_scatter(x_label, y_label, errors, [Line(0, 0)]), y_span=(-reach, reach))


def _fitted_headings(template: Template) -> tuple[str, str]:
    named = zip(template.logs, variables(template), strict=True)
    x, y = (f"{kind}({variable.name})" if kind else variable.heading for kind, variable in named)
    return x, y


def fitted_plot(template: Template, numbers: GivenNumbers) -> Plot:
    """The points that the line is fitted to, with that line."""
    slope, intercept = fitted_line(numbers.fitted_points)
    return _scatter(
        *_fitted_headings(template), numbers.fitted_points, [Line(float(slope), float(intercept))]
    )


def solution_plot(template: Template, variant: Variant) -> Plot:
    """Where a part removes a point or adds one, the line after that change is drawn too, dashed."""
    plot, points = fitted_plot(template, variant.numbers), variant.numbers.points
    for change in (REMOVAL, ADDITION):
        if facts := next((part.facts for part in variant.parts if f"{change.point}_x" in part.facts), None):
            point = facts[f"{change.point}_x"], facts[f"{change.point}_y"]
            slope, intercept = fitted_line(change.applied_to(points, point))
            lines = (*plot.lines, Line(float(slope), float(intercept)))
            caption = f"{plot.x_label}; dashed line: {change.after}"
            return _scatter(caption, plot.y_label, points if change is REMOVAL else (*points, point), lines)
    return plot


def plots(template: Template, numbers: GivenNumbers) -> tuple[Plot, ...]:
    shown, unit = set(template.shown), template.y.unit
    found = list(_scatter_plots(template, numbers))
    residual = f"Residual ({unit})" if unit and not template.logs[1] else "Residual"
    if "residuals" in shown:
        found.append(_residual_plot(_fitted_headings(template)[0], residual, numbers.fitted_points))
    if "histogram" in shown:
        found.append(_histogram(residual, residuals(numbers.fitted_points)))
    return (*found, *_small_plots(template, numbers))


def _scatter_plots(template: Template, numbers: GivenNumbers) -> Iterator[Plot]:
    shown = set(template.shown)
    if not shown & {"plot", "grid", "guides", "line", "lines"}:
        return
    plot = _scatter(template.variable("x").heading, template.variable("y").heading, numbers.points)
    if template.transform and "line" in shown:
        if "plot" in shown:
            yield plot
        yield fitted_plot(template, numbers)
        return
    lines = list(fitted_plot(template, numbers).lines) if "line" in shown else []
    if "lines" in shown:
        for line in "12":
            slope, intercept = (float(numbers.variables[f"{name}_{line}"]) for name in ("slope", "intercept"))
            lines.append(Line(slope, intercept, line))
    is_grid = "grid" in shown and not lines and "plot" not in shown
    marked = tuple(map(float, guides(numbers.points))) if "guides" in shown else ()
    if marked:  # the best line must be within reach
        (best,) = fitted_plot(template, numbers).lines
        heights = [*plot.y_span, *(best.slope * x + best.intercept for x in marked)]
        plot = replace(plot, y_span=(min(heights), max(heights)))
    yield replace(plot, points=() if is_grid else plot.points, lines=tuple(lines), guides=marked)


def _histogram(label: str, values: Sequence[Number]) -> Plot:
    most = (max(values) - min(values)) / FEWEST_BARS or Number(1)
    unit = power_of_ten(magnitude(most))
    width = max(unit * size for size in (1, 2, Number(5, 2), 4, 5) if unit * size <= most)
    counts = Counter((value / width).__floor__() for value in values)
    bars = tuple((float(bar * width), float((bar + 1) * width), counts[bar]) for bar in sorted(counts))
    return Plot(label, "Count", (bars[0][0], bars[-1][1]), (0, max(*counts.values(), 5)), bars=bars)


def _small_plots(template: Template, numbers: GivenNumbers) -> Iterator[Plot]:
    shown = template.shown
    for given, kind, name in (("r-plots", BY_R, "Plot"), ("shape-plots", BY_SHAPE, "Scatter plot")):
        if given in shown:
            for number, points in enumerate(small_plots(kind, numbers.columns), start=1):
                yield replace(_scatter("x", "y", points), title=f"{name} {number}")
    if "shape-plots" in shown:
        for name, points in zip(
            RESIDUAL_PLOT_NAMES, small_plots(RESIDUAL_ORDER, numbers.columns), strict=True
        ):
            yield replace(_residual_plot("x", "residual", points), title=f"Residual plot {name}")
    if "model-plots" in shown:
        for name, logs in MODELS.items():
            yield replace(
                _residual_plot("x", "residual", with_logs(numbers.points, *logs)), title=f"Residuals: {name}"
            )


def pictures(template: Template) -> tuple[Picture, ...]:
    found = (each for each in PICTURE.finditer(template.text) if each["file"] in template.pictures)
    return tuple(
        Picture(each["description"] or each["file"], template.pictures[each["file"]]) for each in found
    )
