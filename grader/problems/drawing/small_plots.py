"""Making up the small plots that a student matches to correlations, or to residual plots."""

from contextlib import suppress
from functools import cache
from random import Random
from typing import cast

from grader.problems.drawing.scatter import Intent, make_points
from grader.problems.schema.sources import Shape
from grader.problems.schema.template import Template
from grader.solver.columns import Column, Points
from grader.topics.matching import BY_R, BY_SHAPE, PLOT_COUNT, RESIDUAL_ORDER, as_columns
from grader.topics.model.unfair import Unfair
from grader.topics.patterns import pattern

POINTS = 30
MOST_TRIES = 500
# Far enough apart to be told by eye.
_CORRELATIONS = (
    ("-0.96", "-0.88"),
    ("-0.62", "-0.52"),
    ("-0.08", "0.08"),
    ("0.52", "0.62"),
    ("0.88", "0.96"),
)
_SHAPES = ("straight", "curved", "fan", "outlier")


def draw_small_plots(template: Template, rng: Random) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    if "r-plots" in template.shown:
        columns |= as_columns(
            BY_R, [_plot("straight", band, rng) for band in rng.sample(_CORRELATIONS, PLOT_COUNT)]
        )
    if "shape-plots" in template.shown:
        bands = (("0.8", "0.9"), ("-0.9", "-0.8"))
        plots = [_plot(shape, rng.choice(bands), rng) for shape in rng.sample(_SHAPES, PLOT_COUNT)]
        columns |= as_columns(BY_SHAPE, plots) | as_columns(RESIDUAL_ORDER, rng.sample(plots, PLOT_COUNT))
    return columns


@cache
def _recipe(shape: str, band: tuple[str, str]) -> Template:
    axis, generate = {"range": [100, 300]}, {"n": POINTS, "r": band, "shape": shape}
    return Template.model_validate({"x": axis, "y": axis, "generate": generate, "parts": []})


def _plot(shape: str, band: tuple[str, str], rng: Random) -> Points:
    for _ in range(MOST_TRIES):
        with suppress(Unfair):
            points = make_points(_recipe(shape, band), POINTS, Intent(cast(Shape, shape), None), rng)
            if pattern(points) == shape:
                return points
    raise Unfair("parts", f"no plainly {shape} plot came out")
