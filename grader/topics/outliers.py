"""The effect of the most outlying point: the same formulas, on the data without it."""

from dataclasses import replace

from grader.answers.types.choice import CHOICE
from grader.solver.columns import Column, derived_column, on_columns
from grader.solver.exact import Number, Precision, in_full, plain
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import Quantity, Role, given, quantity
from grader.topics import correlation, line, sums
from grader.topics.model.choice import Alternative, Choice, Evidence, Phrases, Unclear
from grader.topics.model.specs import JudgementSpec
from grader.topics.model.topic import Ask, Scene, Topic
from grader.topics.patterns import most_outlying

_PULL = "A point pulls the line towards itself, and turns it the more the further its x is from the mean."
_SLOPES = "The slope is about {{ slope_with }} with the point, and {{ slope_without }} without it."
_FIT = "A point off the pattern weakens a correlation, and a distant point in line with it strengthens it."
_STRENGTHS = "$r$ is about {{ r_with }} with the point, and {{ r_without }} without it."
_OUTLIER = "the point $({{ outlier_x }}, {{ outlier_y }})$"
_SHARES = {
    "sum_x": "outlier_x",
    "sum_y": "outlier_y",
    "sum_xy": "outlier_x*outlier_y",
    "sum_x2": "outlier_x**2",
    "sum_y2": "outlier_y**2",
}


def _column_without_outlier(name: str) -> Quantity:
    def rest(column: Column, xs: Column, ys: Column, *outlier: Number) -> Column:
        row = list(zip(xs, ys, strict=True)).index((outlier[0], outlier[1]))
        return column[:row] + column[row + 1 :]

    return derived_column(f"{name} without the outlier", rest, (name, "x", "y", "outlier_x", "outlier_y"))


def _without_outlier() -> dict[str, Quantity]:
    whole = sums.QUANTITIES | correlation.QUANTITIES | line.QUANTITIES
    instead = {"x": "x_rest", "y": "y_rest", "n": "n_rest"}
    rest = on_columns(whole, ["slope", "r"], instead, "_rest", "without the outlier")
    for name, share in _SHARES.items():
        # Taking the point's share out of a sum is quicker than adding up again, and needs no table.
        total = rest[f"{name}_rest"]
        rest[f"{name}_rest"] = replace(
            total, formulas=(Formula(f"{name} - {share}"), *total.formulas), prefix=r"\text{new }"
        )
    return rest


QUANTITIES = {
    "outlier_x": given("x of the outlier", "x"),
    "outlier_y": given("y of the outlier", "y"),
    "n_rest": quantity("n without the outlier", "n", "n - 1", role=Role.EXACT),
    "x_rest": _column_without_outlier("x"),
    "y_rest": _column_without_outlier("y"),
    **_without_outlier(),
}


def _outlier(scene: Scene, precision: Precision) -> dict[str, Number]:
    x, y = most_outlying(scene.points)
    return {"outlier_x": x, "outlier_y": y, "n_rest": Number(len(scene.points) - 1)}


def _removing(evidence: Evidence) -> str:
    return f"removing ({in_full(evidence.value('outlier_x'))}, {in_full(evidence.value('outlier_y'))})"


def _change(evidence: Evidence, by: Number, little: Number, much: Number) -> str:
    if little <= abs(by) < much:
        raise Unclear(f"{_removing(evidence)} makes a change that is neither plainly small nor plainly large")
    return "same" if abs(by) < little else "up" if by > 0 else "down"


def _slope_change(evidence: Evidence) -> str:
    before, after = evidence.value("slope"), evidence.value("slope_rest")
    if before * after <= 0:
        raise Unclear(f"{_removing(evidence)} turns the line round")
    return _change(evidence, after / before - 1, Number(7, 100), Number(25, 100))


def _strength_change(evidence: Evidence) -> str:
    return _change(
        evidence, abs(evidence.value("r_rest")) - abs(evidence.value("r")), Number(15, 1000), Number(8, 100)
    )


def _with_and_without(evidence: Evidence) -> Phrases:
    names = {"slope_with": "slope", "slope_without": "slope_rest", "r_with": "r", "r_without": "r_rest"}
    return {word: f"${plain(evidence.value(name), 3)}$" for word, name in names.items()}


def _ask_effect(statistic: str, choice: Choice) -> Ask:
    return Ask(
        f"the effect on the {statistic} of removing the outlier",
        f"If {_OUTLIER} were removed, what would happen to the {statistic}?",
        answer=CHOICE,
        spec=JudgementSpec,
        choice=choice,
        shows="plot",
        fewest_points=4,
        facts=_outlier,
    )


def _ask_value(statistic: str, name: str) -> Ask:
    return Ask(
        f"the {statistic} without the outlier",
        f"Leave out {_OUTLIER}, and find the {statistic}.",
        (name,),
        fewest_points=4,
        facts=_outlier,
        first_step="Take the point's share out of each sum, which leaves $n = {{ n_rest }}$.",
    )


OUTLIER_SLOPE = Choice(
    {
        "up": Alternative("The line would become clearly steeper.", _SLOPES, _PULL, says=("steeper",)),
        "down": Alternative(
            "The line would become clearly less steep.", _SLOPES, _PULL, says=("less steep", "flatter")
        ),
        "same": Alternative(
            "The line would stay about as steep as it is.",
            _SLOPES,
            _PULL,
            says=("same", "about the same", "no change"),
        ),
    },
    _slope_change,
    is_opinion=True,
    is_by_eye=True,
    reason_words=_with_and_without,
)
OUTLIER_R = Choice(
    {
        "up": Alternative("It would become clearly stronger.", _STRENGTHS, _FIT, says=("stronger",)),
        "down": Alternative("It would become clearly weaker.", _STRENGTHS, _FIT, says=("weaker",)),
        "same": Alternative(
            "It would stay about as strong as it is.",
            _STRENGTHS,
            _FIT,
            says=("same", "about the same", "no change"),
        ),
    },
    _strength_change,
    is_opinion=True,
    is_by_eye=True,
    reason_words=_with_and_without,
)

TOPIC = Topic(
    "Outliers",
    QUANTITIES,
    {
        "outlier-slope": _ask_effect("slope", OUTLIER_SLOPE),
        "outlier-r": _ask_effect("correlation", OUTLIER_R),
        "slope-without-outlier": _ask_value("slope", "slope_rest"),
        "r-without-outlier": _ask_value("correlation", "r_rest"),
    },
    {
        "outlier-left-in": mistake(
            "Outlier left in",
            "You used every point: leave the outlier out and work with the others.",
            {"slope_rest": "slope", "r_rest": "r"},
        ),
    },
)
