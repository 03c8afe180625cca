"""Turning data, sums or summary statistics into facts, and refusing those that no data could have."""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.solver.columns import Points, columns_of
from grader.solver.exact import Number, in_full

MIN_POINTS = 3
SUMS = ("sum_x", "sum_y", "sum_xy", "sum_x2", "sum_y2")
SUMMARY = ("mean_x", "sd_x", "mean_y", "sd_y", "r")


def point_facts(points: Points) -> dict[str, Any]:
    (x_min, y_at_min), (x_max, y_at_max) = min(points), max(points)
    ys = [y for _, y in points]
    return {
        **columns_of(points),
        "n": Number(len(points)),
        "x_min": x_min,
        "x_max": x_max,
        "y_min": min(ys),
        "y_max": max(ys),
        "y_at_min": y_at_min,
        "y_at_max": y_at_max,
        "x_first": points[0][0],
        "y_first": points[0][1],
        "x_last": points[-1][0],
        "y_last": points[-1][1],
    }


def data_fault(xs: Sequence[Any], ys: Sequence[Any]) -> str | None:
    if len(xs) != len(ys):
        return f"there are {len(xs)} x values but {len(ys)} y values. Give one y for each x"
    if len(xs) < MIN_POINTS:
        return f"regression needs at least {MIN_POINTS} points, and there are {len(xs)}. Add more"
    for axis, values, result in (("x", xs, "slope"), ("y", ys, "correlation")):
        if len(set(values)) == 1:
            return f"every {axis} is the same, so there is no {result}. Give at least two different {axis} values"
    return None


def sums_fault(facts: Mapping[str, Number]) -> str | None:
    n, spreads = facts["n"], []
    for axis in ("x", "y") if "sum_y2" in facts else ("x",):
        spreads.append(n * facts[f"sum_{axis}2"] - facts[f"sum_{axis}"] ** 2)
        if spreads[-1] <= 0:
            least = in_full(facts[f"sum_{axis}"] ** 2 / n)
            cause = f"every {axis} would be the same" if spreads[-1] == 0 else "no data has these sums"
            return f"{cause}: {axis}2 must exceed (Σ{axis})²/n = {least}. Check n, {axis} and {axis}2"
    product = n * facts["sum_xy"] - facts["sum_x"] * facts["sum_y"]
    if len(spreads) == 2 and product**2 > spreads[0] * spreads[1]:
        return "no data has these sums: r would be outside -1 to 1. Check xy"
    if "x_min" in facts:
        mean = facts["sum_x"] / n
        if spreads[0] / n**2 > (facts["x_max"] - mean) * (mean - facts["x_min"]):
            return "no data within x_range has these sums. Check x_range, x and x2"
    return None


def summary_fault(facts: Mapping[str, Number]) -> str | None:
    if "x_min" in facts and not facts["x_min"] < facts["mean_x"] < facts["x_max"]:
        return "mean_x is outside x_range. Check both"
    return None
