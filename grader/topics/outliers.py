"""The effect of removing the most outlying point, or of adding a point: the same formulas, on the changed data."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from grader.answers.types.choice import CHOICE
from grader.solver.columns import Column, Points, columns_of, derived_column, on_columns
from grader.solver.exact import ZERO, Number, Precision, decimal_places, in_full, plain, round_to
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import Quantity, Role, given, quantity
from grader.topics import correlation, line, sums
from grader.topics.line import fitted_line
from grader.topics.model.choice import Alternative, Choice, Evidence, Phrases, Unclear
from grader.topics.model.specs import JudgementSpec, PartSpec
from grader.topics.model.topic import Ask, Scene, Topic
from grader.topics.model.values import DecimalValue, two_numbers
from grader.topics.patterns import most_outlying
from grader.topics.unusual_points import LARGE_TURN, SMALL_TURN

_PULL = "A point pulls the line toward itself, and turns it the more the further its x is from the mean."
_SLOPES = "The slope is about {{ slope_with }} with the point, and {{ slope_without }} without it."
_FIT = "A point off the pattern weakens a correlation, and a distant point in line with it strengthens it."
_STRENGTHS = "$r$ is about {{ r_with }} with the point, and {{ r_without }} without it."
_SHARES = {"sum_x": "{x}", "sum_y": "{y}", "sum_xy": "{x}*{y}", "sum_x2": "{x}**2", "sum_y2": "{y}**2"}


class Change(NamedTuple):
    """Removing a point or adding one."""

    point: str  # its coordinates are the facts of this name, with _x and _y
    suffix: str  # of each quantity after the change
    sign: str
    verb: str
    after: str  # words for a quantity after the change

    def applied_to(self, points: Points, point: tuple[Number, Number]) -> Points:
        if self.sign == "+":
            return (*points, point)
        row = points.index(point)
        return points[:row] + points[row + 1 :]

    @property
    def the_point(self) -> str:
        return f"the point $({{{{ {self.point}_x }}}}, {{{{ {self.point}_y }}}})$"


REMOVAL = Change("outlier", "_rest", "-", "removed", "without the outlier")
ADDITION = Change("added", "_more", "+", "added", "with the added point")


def _column_after(change: Change, name: str) -> Quantity:
    def changed(xs: Column, ys: Column, x: Number, y: Number) -> Column:
        return columns_of(change.applied_to(tuple(zip(xs, ys, strict=True)), (x, y)))[name]

    return derived_column(
        f"{name} {change.after}", changed, ("x", "y", f"{change.point}_x", f"{change.point}_y")
    )


def _quantities_after(change: Change) -> dict[str, Quantity]:
    whole = sums.QUANTITIES | correlation.QUANTITIES | line.QUANTITIES
    instead = {name: name + change.suffix for name in ("x", "y", "n")}
    point = {name: f"{change.point}_{name}" for name in "xy"}
    after = on_columns(whole, ["slope", "r"], instead, change.suffix, change.after)
    for name, share in _SHARES.items():
        # Changing a sum by the point's share is quicker than adding up again, and needs no table.
        total = after[name + change.suffix]
        shortcut = Formula(f"{name} {change.sign} {share.format(**point)}")
        after[name + change.suffix] = replace(
            total, formulas=(shortcut, *total.formulas), prefix=r"\text{new }"
        )
    return {
        **{point[name]: given(f"{name} of the {change.verb} point", name) for name in "xy"},
        **{instead[name]: _column_after(change, name) for name in "xy"},
        instead["n"]: quantity(f"n {change.after}", "n", f"n {change.sign} 1", role=Role.EXACT),
        **after,
    }


QUANTITIES = _quantities_after(REMOVAL) | _quantities_after(ADDITION)


class AddedSpec(PartSpec):
    point: Annotated[tuple[DecimalValue, DecimalValue], BeforeValidator(two_numbers)] | None = None

    def facts(self) -> dict[str, Number]:
        return {"added_x": Number(self.point[0]), "added_y": Number(self.point[1])} if self.point else {}


class AddedJudgementSpec(AddedSpec, JudgementSpec):
    pass


def _outlier(scene: Scene, precision: Precision) -> dict[str, Number]:
    x, y = most_outlying(scene.points)
    return {"outlier_x": x, "outlier_y": y, "n_rest": Number(len(scene.points) - 1)}


def _added(scene: Scene, precision: Precision) -> dict[str, Number]:
    """The author's point; or else one far to the right, on the line or off it. The data decides, so all parts agree."""
    count = {"n_more": Number(len(scene.points) + 1)}
    if "added_x" in scene.facts:
        return count
    xs, ys = columns_of(scene.points).values()
    slope, intercept = fitted_line(scene.points)
    x = round_to(max(xs) + (max(xs) - min(xs)) * Number(3, 5), max(decimal_places(x) or 0 for x in xs))
    on_line, middle = slope * x + intercept, sum(ys, ZERO) / len(ys)
    y = on_line + (on_line - middle) * Random(str(scene.points)).choice((0, 1, -1))
    if y <= 0 < min(ys):
        y = middle
    return count | {"added_x": x, "added_y": round_to(y, max(decimal_places(y) or 0 for y in ys))}


def _direction(change: Change, evidence: Evidence, by: Number, little: Number, much: Number) -> str:
    if little <= abs(by) < much:
        raise Unclear(f"{_when(change, evidence)}, the change is neither plainly small nor plainly large")
    return "same" if abs(by) < little else "up" if by > 0 else "down"


def _when(change: Change, evidence: Evidence) -> str:
    x, y = (in_full(evidence.value(f"{change.point}_{name}")) for name in "xy")
    return f"when ({x}, {y}) is {change.verb}"


def _slope_change(change: Change, evidence: Evidence) -> str:
    before, after = evidence.value("slope"), evidence.value("slope" + change.suffix)
    if before * after <= 0:
        raise Unclear(f"{_when(change, evidence)}, the slope changes sign")
    return _direction(change, evidence, after / before - 1, SMALL_TURN, LARGE_TURN)


def _strength_change(change: Change, evidence: Evidence) -> str:
    by = abs(evidence.value("r" + change.suffix)) - abs(evidence.value("r"))
    return _direction(change, evidence, by, Number(15, 1000), Number(8, 100))


def _with_and_without(change: Change, evidence: Evidence) -> Phrases:
    suffixes = (
        {"with": "", "without": change.suffix}
        if change is REMOVAL
        else {"with": change.suffix, "without": ""}
    )
    return {
        f"{name}_{word}": f"${plain(evidence.value(name + suffix), 3)}$"
        for name in ("slope", "r")
        for word, suffix in suffixes.items()
    }


_SAME = ("same", "about the same", "no change")
_SLOPE_OPTIONS = {
    "up": Alternative("The line would become clearly steeper.", _SLOPES, _PULL, says=("steeper",)),
    "down": Alternative(
        "The line would become clearly less steep.", _SLOPES, _PULL, says=("less steep", "flatter")
    ),
    "same": Alternative("The line would stay about as steep as it is.", _SLOPES, _PULL, says=_SAME),
}
_R_OPTIONS = {
    "up": Alternative("It would become clearly stronger.", _STRENGTHS, _FIT, says=("stronger",)),
    "down": Alternative("It would become clearly weaker.", _STRENGTHS, _FIT, says=("weaker",)),
    "same": Alternative("It would stay about as strong as it is.", _STRENGTHS, _FIT, says=_SAME),
}


def _ask_effect(change: Change, statistic: str) -> Ask:
    options, decide = (
        (_SLOPE_OPTIONS, _slope_change) if statistic == "slope" else (_R_OPTIONS, _strength_change)
    )
    is_removal = change is REMOVAL
    return Ask(
        f"the effect on the {statistic} of {'removing the outlier' if is_removal else 'adding a point'}",
        f"If {change.the_point} were {change.verb}, what would happen to the {statistic}?",
        answer=CHOICE,
        spec=JudgementSpec if is_removal else AddedJudgementSpec,
        choice=Choice(
            options,
            partial(decide, change),
            is_opinion=True,
            is_by_eye=True,
            reason_words=partial(_with_and_without, change),
        ),
        shows=("plot",),
        fewest_points=4,
        facts=_outlier if is_removal else _added,
    )


def _ask_without(statistic: str, name: str) -> Ask:
    return Ask(
        f"the {statistic} {REMOVAL.after}",
        f"Leave out {REMOVAL.the_point}, and find the {statistic}.",
        (name,),
        fewest_points=4,
        facts=_outlier,
        first_step="Take the point's share out of each sum, which leaves $n = {{ n_rest }}$.",
    )


def _ask_with(statistic: str, name: str) -> Ask:
    return Ask(
        f"the {statistic} {ADDITION.after}",
        f"Add {ADDITION.the_point} to the data, and find the {statistic}.",
        (name,),
        spec=AddedSpec,
        fewest_points=3,
        facts=_added,
        first_step="Add the point's share to each sum, which makes $n = {{ n_more }}$.",
    )


TOPIC = Topic(
    "Removing or adding a point",
    QUANTITIES,
    {
        "outlier-slope": _ask_effect(REMOVAL, "slope"),
        "outlier-r": _ask_effect(REMOVAL, "correlation"),
        "slope-without-outlier": _ask_without("slope", "slope_rest"),
        "r-without-outlier": _ask_without("correlation", "r_rest"),
        "added-point-slope": _ask_effect(ADDITION, "slope"),
        "added-point-r": _ask_effect(ADDITION, "correlation"),
        "slope-with-point": _ask_with("slope", "slope_more"),
        "r-with-point": _ask_with("correlation", "r_more"),
    },
    {
        "outlier-left-in": mistake(
            "Outlier left in",
            "You used every point: leave the outlier out and work with the others.",
            {"slope_rest": "slope", "r_rest": "r"},
        ),
        "point-not-added": mistake(
            "New point left out",
            "You used only the first points: put the new one in with them.",
            {"slope_more": "slope", "r_more": "r"},
        ),
    },
)
