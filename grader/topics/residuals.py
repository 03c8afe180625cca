"""Residuals: their sizes, the sum of their squares, and the patterns that they show."""

from random import Random

from grader.answers.types.choice import CHOICE
from grader.solver.columns import Points
from grader.solver.exact import ZERO, Number, Precision, magnitude, power_of_ten, round_to
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import Y_UNIT, Dimension, Quantity, given, quantity, where
from grader.topics.line import fitted_line
from grader.topics.model.choice import Alternative, Choice, Evidence, Unclear
from grader.topics.model.flags import ANOVA, BY_SXY
from grader.topics.model.specs import JudgementSpec, ObservedSpec
from grader.topics.model.topic import Ask, Scene, Topic
from grader.topics.patterns import pattern, stands_out, tested_bend
from grader.topics.prediction import reading_error

_RESIDUAL = (
    "A residual is observed minus predicted, so a positive one is above the line and a negative one below."
)
_SMALLER = "The better line is the one whose squared residuals have the smaller sum."
_BEND = "Look for a bend: points that run above the line, then below, then above again, or the reverse."
_LOOK = "In a residual plot, look for a bend, for a spread that changes, and for one point far from the rest."


_SSE_WITHOUT_POINTS = (
    where(BY_SXY, use="syy - sxy**2/sxx"),
    where(ANOVA, "sst", "ssr", use="sst - ssr"),
    where(ANOVA, "mse", use="mse*df"),
)


def _squares(words: str, symbol: str, line: str = "", *others: Formula, **traits: bool) -> Quantity:
    """Each residual may be squared as it is, or rounded first."""
    fitted = f"slope{line}*x + intercept{line}"
    texts = f"total((y - ({fitted}))**2)", f"total(round(y - ({fitted}), places)**2)"
    return quantity(
        words,
        symbol,
        *(Formula(text, fitted=fitted) for text in texts),
        *others,
        dimension=Dimension(y=2),
        **traits,
    )


QUANTITIES = {
    "observed": given("observed y", "y"),
    "places": given("decimal places", r"\text{places}"),
    **{
        f"{name}_{line}": given(f"{name} of line {line}", f"${name}")
        for name in ("slope", "intercept")
        for line in "12"
    },
    "residual": quantity(
        "residual", "$residual", "observed - prediction", dimension=Y_UNIT, spread="sd_y", signed_by="side"
    ),
    "sse": _squares(
        "sum of squared residuals",
        r"\text{SSE}",
        "",
        *_SSE_WITHOUT_POINTS,
        uses_equation=True,
        is_public=True,
    ),
    "sse_1": _squares("sum for line 1", r"\text{SSE}_1", "_1"),
    "sse_2": _squares("sum for line 2", r"\text{SSE}_2", "_2"),
}


def rival_lines(points: Points, rng: Random) -> dict[str, Number]:
    """Two lines with round coefficients, such as people would draw by eye."""
    slope, intercept = fitted_line(points)
    middle = sum(x for x, _ in points) / Number(len(points))
    slope_places = -magnitude(slope) + (abs(slope) < 3 * power_of_ten(magnitude(slope)))
    lines: dict[str, Number] = {}
    for line, (least, most) in enumerate(rng.sample([(0.6, 0.92), (1.08, 1.4)], 2), start=1):
        tilted = round_to(slope * Number(rng.uniform(least, most)), slope_places)
        shift = reading_error(points) * Number(rng.uniform(-1.5, 1.5))
        through = round_to(
            (slope - tilted) * middle + intercept + shift,
            min(-magnitude(reading_error(points)), slope_places),
        )
        lines |= {f"slope_{line}": tilted, f"intercept_{line}": through}
    return lines


def _places(scene: Scene, precision: Precision) -> dict[str, Number]:
    return {} if precision.figures else {"places": Number(precision.digits)}


def _side_of_line(evidence: Evidence) -> str:
    residual, facts = evidence.value("residual"), evidence.exact.facts
    side = "above" if residual > 0 else "below" if residual else ""
    width = facts["x_max"] - facts["x_min"] if "x_min" in facts else ZERO
    if abs(residual) * 50 <= abs(evidence.value("slope")) * width:
        raise Unclear("the point is almost on the line", side)
    return side


def _better_line(evidence: Evidence) -> str:
    first, second = evidence.value("sse_1"), evidence.value("sse_2")
    if abs(first - second) * 10 <= max(first, second):
        raise Unclear("the two lines fit about equally well")
    return "first" if first < second else "second"


def _shape(evidence: Evidence) -> str:
    if (found := pattern(evidence.points)) is None:
        raise Unclear("the data is neither plainly straight, curved, fan-shaped nor marked by one outlier")
    if found == "outlier" and evidence.is_fixed and not stands_out(evidence.points):
        raise Unclear("one point pulls the line so hard that its residual is not the largest")
    return found


def _straightness(evidence: Evidence) -> str:
    found = pattern(evidence.points)
    if found is None and evidence.is_fixed:
        found = tested_bend(evidence.points)
    if found not in ("straight", "curved"):
        raise Unclear("the data is neither plainly straight nor plainly curved")
    return found


def _ask_squares(line: int) -> Ask:
    about = f"the sum of the squared residuals for line {line}"
    return Ask(about, f"Find {about}.", (f"sse_{line}",), shows=("lines",), facts=_places)


RESIDUAL_MEANING = Choice(
    {
        "above": Alternative(
            "Its prediction is too low, so the residual is positive.",
            "The point is above the line.",
            _RESIDUAL,
            says=("above the line", "underestimate", "underestimates"),
        ),
        "below": Alternative(
            "Its prediction is too high, so the residual is negative.",
            "The point is below the line.",
            _RESIDUAL,
            says=("below the line", "overestimate", "overestimates"),
        ),
        "above-reversed": Alternative(
            "Its prediction is too low, so the residual is negative.", "", _RESIDUAL, "residual-reversed"
        ),
        "below-reversed": Alternative(
            "Its prediction is too high, so the residual is positive.", "", _RESIDUAL, "residual-reversed"
        ),
    },
    _side_of_line,
    needs=("residual",),
    works=("residual",),
)
BETTER_LINE = Choice(
    {
        key + suffix: Alternative(
            f"Line {line}, because its sum of squared residuals is {size}.", because, _SMALLER, misconception
        )
        for key, line in (("first", 1), ("second", 2))
        for suffix, size, because, misconception in (
            ("", "smaller", _SMALLER, ""),
            ("-larger", "larger", "", "larger-sum-is-better"),
        )
    },
    _better_line,
    needs=("sse_1",),
    works=("sse_1", "sse_2"),
)
LINEARITY = Choice(
    {
        "straight": Alternative(
            "Yes: the points scatter evenly about a straight line.",
            "The scatter plot shows no bend.",
            _BEND,
            says=("linear", "straight", "yes, linear"),
        ),
        "curved": Alternative(
            "No: the points bend away from a straight line, in a curve.",
            "The points bend, so a curve would fit them better than a line.",
            _BEND,
            says=("curved", "nonlinear", "non-linear", "not linear", "no, curved"),
        ),
        "large-r": Alternative(
            "Yes: the size of $r$ by itself shows that the relationship is straight.",
            unless="Curved data can have a strong correlation too, so only a plot can tell.",
            misconception="strong-means-straight",
        ),
        "inexact": Alternative(
            "No: a line suits data only if it passes through every point.",
            unless="Real data always scatters: a line suits it if the scatter shows no bend.",
            misconception="deterministic",
        ),
    },
    _straightness,
    is_opinion=True,
    is_by_eye=True,
)
RESIDUAL_PLOT = Choice(
    {
        "straight": Alternative(
            "Even scatter about zero, so a line is suitable.",
            "The residuals show no pattern.",
            _LOOK,
            says=("no pattern", "random", "random scatter"),
        ),
        "curved": Alternative(
            "A curve, so the relationship is not linear.",
            "The residuals have one sign at both ends and the other in the middle.",
            _LOOK,
            says=("curved", "curved pattern", "nonlinear"),
        ),
        "fan": Alternative(
            "A fan, so the spread about the line changes with $x$.",
            "The residuals are much larger at one end than at the other.",
            _LOOK,
            says=("fan", "fanning", "funnel"),
        ),
        "outlier": Alternative(
            "One outlier, far from the pattern of the rest.",
            "One residual is much larger than the others.",
            _LOOK,
            says=("outlier",),
        ),
    },
    _shape,
    is_opinion=True,
    is_by_eye=True,
)


class ObservedJudgementSpec(ObservedSpec, JudgementSpec):
    pass


OBSERVATION = "the observation with $x = {{ at }}$ and $y = {{ observed }}$"

TOPIC = Topic(
    "Residuals",
    QUANTITIES,
    {
        "residual": Ask(
            "the residual of an observed point",
            f"Find the residual of {OBSERVATION}.",
            ("residual",),
            spec=ObservedSpec,
            at="observed",
            shows_unit=True,
        ),
        "residual-meaning": Ask(
            "whether the line is too high or too low there",
            f"How does the least-squares line do for {OBSERVATION}?",
            answer=CHOICE,
            spec=ObservedJudgementSpec,
            choice=RESIDUAL_MEANING,
            at="observed",
        ),
        "sse": Ask(
            "the sum of the squared residuals for the least-squares line",
            "Find the sum of the squared residuals for the least-squares line.",
            ("sse",),
            facts=_places,
        ),
        "sse-1": _ask_squares(1),
        "sse-2": _ask_squares(2),
        "better-line": Ask(
            "which of the two rival lines fits better",
            "By the least-squares criterion, which line fits better?",
            answer=CHOICE,
            choice=BETTER_LINE,
            shows=("lines",),
        ),
        "linearity": Ask(
            "whether a line suits the data",
            "Does a straight line suit these data?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=LINEARITY,
            shows=("plot",),
        ),
        "residual-plot": Ask(
            "what the residuals show",
            "What does the residual plot show?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=RESIDUAL_PLOT,
            shows=("residuals",),
        ),
    },
    {
        "residual-reversed": mistake(
            "Residual reversed",
            "You subtracted the wrong way round: a residual is the observed y minus the predicted y.",
            {"residual": "prediction - observed"},
            gives_away=True,
        ),
        "prediction-for-residual": mistake(
            "Prediction given for the residual",
            "You gave the predicted value: subtract it from the observed y to get the residual.",
            {"residual": "prediction"},
        ),
        "residuals-not-squared": mistake(
            "Residuals not squared",
            "You added the sizes of the residuals: square each one before you add.",
            {f"sse{line}": f"total(abs(y - (slope{line}*x + intercept{line})))" for line in ("", "_1", "_2")},
            shows_later=False,
        ),
    },
)
