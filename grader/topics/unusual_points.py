"""Finding the unusual points: the largest residual, outliers by the 2s rule, leverage and influence."""

from grader.answers.types.choice import CHOICE
from grader.solver.columns import Points
from grader.solver.exact import Number, plain
from grader.solver.mistakes import mistake
from grader.solver.quantity import NO_UNIT, quantity
from grader.topics.line import fitted_line
from grader.topics.model.choice import RIGHT, Alternative, Choice, Evidence, Phrases, Unclear
from grader.topics.model.specs import JudgementSpec, ObservedSpec
from grader.topics.model.topic import Ask, Topic
from grader.topics.patterns import leverages, most_outlying, residual_sd, residuals
from grader.topics.residuals import OBSERVATION

CLEARLY_LARGER = Number(11, 10)  # than the next residual
NEAR_2S = Number(1, 50)  # as a share of 2s, which rounding the line could cross
# As multiples of the mean leverage, 2/n. The usual rule calls twice the mean high.
LOW_LEVERAGE, HIGH_LEVERAGE = Number(3, 2), Number(2)
SMALL_TURN, LARGE_TURN = Number(7, 100), Number(25, 100)  # shares of the slope

_FURTHEST = "The largest residual is the greatest vertical distance from the line, above or below."
_RULE = "By this rule, an outlier is a point whose residual is more than 2s in size."
_SIZES = r"$2s \approx {{ twice_s }}$, and the largest residuals are {{ largest }}."
_KINDS = "Leverage comes from an x far from the mean. A point is influential if removing it changes the line a lot."
_EFFECT = (
    "Its leverage is about {{ leverage }}, against a mean of {{ mean }}. "
    "The slope is about {{ slope_with }} with it, and {{ slope_without }} without."
)

QUANTITIES = {
    "leverage": quantity(
        "leverage",
        "h",
        "1/n + (at - mean_x)**2/sxx",
        "1/n + (at - mean_x)**2/((n - 1)*sd_x**2)",
        dimension=NO_UNIT,
        bounds=(0, 1),
        labels=("h",),
    ),
}


def _by_residual(points: Points) -> list[tuple[Number, int]]:
    """Each residual with its row, the largest in size first."""
    return sorted(
        ((residual, row) for row, residual in enumerate(residuals(points))), key=lambda pair: -abs(pair[0])
    )


def _candidates(evidence: Evidence) -> Phrases:
    """The three largest residuals' points, and the highest of the other points."""
    rows = list({evidence.points[row]: row for _, row in _by_residual(evidence.points)}.values())
    highest = max(rows[3:], key=lambda row: evidence.points[row][1])
    return dict(
        zip(("first", "second", "third", "highest"), map(evidence.case, [*rows[:3], highest]), strict=True)
    )


def _largest(evidence: Evidence) -> str:
    distinct = {evidence.points[row]: abs(residual) for residual, row in _by_residual(evidence.points)}
    if len(distinct) < 4:
        raise Unclear("there are fewer than 4 different points")
    first, second, *_ = distinct.values()
    if first <= second * (1 + NEAR_2S if evidence.is_fixed else CLEARLY_LARGER):
        raise Unclear("two points have residuals of about the same size")
    return RIGHT


def _beyond_2s(evidence: Evidence) -> str:
    limit = 2 * residual_sd(evidence.points)
    sizes = [abs(residual) for residual in residuals(evidence.points)]
    found = ("none", "one", "several")[min(sum(size > limit for size in sizes), 2)]
    if any(abs(size - limit) < NEAR_2S * limit for size in sizes):
        raise Unclear("a residual is almost exactly 2s", found)
    return found


def _sizes(evidence: Evidence) -> Phrases:
    largest = (
        f"${plain(residual, 3)}$ at {evidence.case(row)}"
        for residual, row in _by_residual(evidence.points)[:3]
    )
    return {"twice_s": plain(2 * residual_sd(evidence.points), 3), "largest": ", ".join(largest)}


def _most_unusual(points: Points) -> int:
    """The row of a point with high leverage, or else of the most outlying."""
    shares = leverages(points)
    is_high = max(shares) * len(points) > 2 * HIGH_LEVERAGE
    return shares.index(max(shares)) if is_high else points.index(most_outlying(points))


def _slopes(points: Points) -> tuple[Number, Number]:
    """The slope with the most unusual point, and the slope without it."""
    row = _most_unusual(points)
    rest = points[:row] + points[row + 1 :]
    if len({x for x, _ in rest}) == 1:
        raise Unclear("without the unusual point there is no line")
    return fitted_line(points)[0], fitted_line(rest)[0]


def _influence(evidence: Evidence) -> str:
    points = evidence.points
    leverage = leverages(points)[_most_unusual(points)] * len(points) / 2
    with_it, without = _slopes(points)
    turn = abs(with_it - without) / max(abs(with_it), abs(without), Number(1, 10**20))
    if LOW_LEVERAGE < leverage <= HIGH_LEVERAGE or SMALL_TURN <= turn < LARGE_TURN:
        raise Unclear("the point's leverage or its effect is neither plainly small nor plainly large")
    return f"{'high' if leverage > HIGH_LEVERAGE else 'low'}{'-influential' if turn >= LARGE_TURN else ''}"


def _effect(evidence: Evidence) -> Phrases:
    points = evidence.points
    values = (leverages(points)[_most_unusual(points)], Number(2, len(points)), *_slopes(points))
    names = ("leverage", "mean", "slope_with", "slope_without")
    return {name: f"${plain(value, 3)}$" for name, value in zip(names, values, strict=True)}


LARGEST_RESIDUAL = Choice(
    {
        RIGHT: Alternative("{{ first }}", "The largest residuals are {{ largest }}."),
        **{key: Alternative(f"{{{{ {key} }}}}", unless=_FURTHEST) for key in ("second", "third", "highest")},
    },
    _largest,
    is_by_eye=True,
    option_words=_candidates,
    reason_words=_sizes,
)
BY_2S = Choice(
    {
        "none": Alternative("No, there are none.", _SIZES, _RULE, says=("none", "no outliers", "no")),
        "one": Alternative("Yes, exactly one.", _SIZES, _RULE, says=("one", "one outlier")),
        "several": Alternative("Yes, more than one.", _SIZES, _RULE, says=("two", "several")),
    },
    _beyond_2s,
    needs=("residual_sd",),
    works=("residual_sd",),
    is_by_eye=True,
    reason_words=_sizes,
)
INFLUENCE = Choice(
    {
        key: Alternative(text, _EFFECT, _KINDS)
        for key, text in {
            "high-influential": "It has high leverage, and it changes the slope a lot.",
            "high": "It has high leverage, but it hardly changes the slope.",
            "low-influential": "It has low leverage, but it changes the slope a lot.",
            "low": "It has low leverage, and it hardly changes the slope.",
        }.items()
    },
    _influence,
    is_opinion=True,
    is_by_eye=True,
    option_words=lambda evidence: {"unusual": evidence.case(_most_unusual(evidence.points))},
    reason_words=_effect,
)

TOPIC = Topic(
    "Unusual points",
    QUANTITIES,
    {
        "largest-residual": Ask(
            "which point has the largest residual",
            "Which point has the largest residual in size?",
            answer=CHOICE,
            choice=LARGEST_RESIDUAL,
            shows=("table",),
            fewest_points=4,
        ),
        "outliers-2s": Ask(
            "whether there are outliers by the 2s rule",
            "Call a point an outlier if it is more than $2s$ from the least-squares line, where $s$ is the standard "
            "deviation of the residuals. Are there any?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=BY_2S,
            shows=("table",),
            fewest_points=4,
        ),
        "leverage": Ask(
            "the leverage of an observed point",
            f"Find the leverage of {OBSERVATION}.",
            ("leverage",),
            spec=ObservedSpec,
            at="observed",
        ),
        "influence": Ask(
            "whether the most unusual point has leverage and influence",
            "Which describes the point {{ unusual }}?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=INFLUENCE,
            shows=("plot",),
            fewest_points=4,
        ),
    },
    {
        "first-term-left-out": mistake(
            "1/n left out of a leverage",
            "You left out 1/n, which every point's leverage has.",
            {"leverage": "leverage - 1/n"},
            gives_away=True,
        ),
        "variance-in-leverage": mistake(
            "Variance used in a leverage",
            "You divided by the variance of x: divide by the sum of the squared deviations.",
            {"leverage": "1/n + (at - mean_x)**2/sd_x**2"},
        ),
    },
)
