"""Describing a scatter plot: its variables, its strength and form, and a line drawn by eye."""

from grader.answers.types.choice import CHOICE
from grader.answers.types.drawn_line import DRAWN_LINE
from grader.solver.columns import Points
from grader.solver.exact import ZERO, Number, Precision, fixed, magnitude, plain, power_of_ten
from grader.solver.quantity import Y_UNIT, given, quantity
from grader.topics.model.choice import Alternative, Choice, Evidence, Unclear
from grader.topics.model.specs import JudgementSpec
from grader.topics.model.topic import Ask, Scene, Topic
from grader.topics.patterns import form_by_eye, residual_sd
from grader.topics.prediction import as_readable, drawn_line, reading_error

_ROLES = "The explanatory variable is the one that is used to predict, and the response is the one predicted."
_CLOSENESS = (
    "Strength is how closely the points follow the pattern, whichever way it runs and however steep it is."
)
_SHAPE = "Look at the whole cloud of points: does it follow a line, bend, or show no trend at all?"
_PER = "A slope is a change in y divided by a change in x, so its unit is that of y for each one of x."
# The sizes of r for which the usual textbooks agree on the word.
_STRENGTHS = {
    "weak": (ZERO, Number("0.35")),
    "moderate": (Number("0.52"), Number("0.68")),
    "strong": (Number("0.85"), Number(1)),
}
NO_TREND, PLAIN_TREND = Number(1, 5), Number(11, 20)  # sizes of r

QUANTITIES = {
    **{f"{side}_x": given(f"x of the {side} point", "x") for side in ("left", "right")},
    **{
        f"{side}_height": quantity(
            f"{side} height", r"\hat{y}", f"drawn_slope*{side}_x + drawn_intercept", dimension=Y_UNIT
        )
        for side in ("left", "right")
    },
}


def _strength(evidence: Evidence) -> str:
    size = abs(evidence.value("r"))
    for word, (least, most) in _STRENGTHS.items():
        if least <= size <= most:
            return word
    raise Unclear(f"r is about {plain(size, 2)} in size, where books differ on the word")


def _form(evidence: Evidence) -> str:
    form, size = form_by_eye(evidence.points), abs(evidence.value("r"))
    if form == "curved":
        return form
    if form is None or NO_TREND < size < PLAIN_TREND:
        raise Unclear("the data is neither plainly straight, curved nor shapeless")
    return "straight" if size >= PLAIN_TREND else "none"


def _allowance(points: Points) -> Number:
    """How far a line drawn by eye may be from the least-squares line: s, or more where that cannot be read."""
    error = reading_error(points)
    unit = power_of_ten(magnitude(error))
    return max(2 * error, (residual_sd(points) / unit).__ceil__() * unit)


def guides(points: Points) -> tuple[Number, Number]:
    """Two round values of x near the ends of the data, at which a drawn line is read."""
    low, high = min(points)[0], max(points)[0]
    step = power_of_ten(magnitude((high - low) / 6))
    return (low / step).__ceil__() * step, (high / step).__floor__() * step


def _by_eye(scene: Scene, precision: Precision) -> dict[str, Number]:
    left, right = guides(scene.points)
    return drawn_line(scene, precision) | {
        "left_x": left,
        "right_x": right,
        "within": _allowance(scene.points),
    }


EXPLANATORY = Choice(
    {
        "right": Alternative("{{ x.at_start }}.", _ROLES),
        "reversed": Alternative("{{ y.at_start }}.", "", _ROLES, "variables-reversed"),
        "either": Alternative(
            "Either one, since the regression line is the same both ways.",
            unless="Swapping the variables keeps r, but gives a different line.",
            misconception="line-backwards",
        ),
    }
)
VARIABLES = Choice(
    {
        "right": Alternative(
            r"$x$ is {{ x.the }}, and $\hat{y}$ is the predicted value of {{ y.the }}.",
            "$x$ is the explanatory variable. The hat marks what the line predicts for the response.",
        ),
        "actual": Alternative(
            r"$x$ is {{ x.the }}, and $\hat{y}$ is the observed value of {{ y.the }}.",
            unless="The hat marks a prediction: observed values scatter around the line.",
            misconception="deterministic",
        ),
        "reversed": Alternative(
            r"$x$ is {{ y.the }}, and $\hat{y}$ is the predicted value of {{ x.the }}.",
            "",
            _ROLES,
            "variables-reversed",
        ),
        "reversed-actual": Alternative(
            r"$x$ is {{ y.the }}, and $\hat{y}$ is the observed value of {{ x.the }}.",
            "",
            _ROLES,
            "variables-reversed",
        ),
    }
)
STRENGTH = Choice(
    {
        word: Alternative(
            f"{word.capitalize()}: {text}",
            r"$|r| \approx {{ size_of_r }}$. Near 0 is weak, near 0.6 moderate, and near 1 strong.",
            _CLOSENESS,
            says=(word,),
        )
        for word, text in {
            "strong": "the points lie close to a line.",
            "moderate": "there is a clear trend, with a good deal of scatter.",
            "weak": "the points are widely scattered.",
        }.items()
    },
    _strength,
    is_opinion=True,
    is_by_eye=True,
    reason_words=lambda evidence: {"size_of_r": fixed(abs(evidence.value("r")), 2)},
)
FORM = Choice(
    {
        "straight": Alternative(
            "Roughly linear.", "The points follow a line, with no bend.", _SHAPE, says=("linear", "straight")
        ),
        "curved": Alternative(
            "Curved.",
            "The points bend away from any line.",
            _SHAPE,
            says=("nonlinear", "non-linear", "not linear"),
        ),
        "none": Alternative(
            "No clear pattern.",
            "The points neither rise, fall nor bend.",
            _SHAPE,
            says=("no pattern", "none"),
        ),
    },
    _form,
    is_opinion=True,
    is_by_eye=True,
)
SLOPE_UNITS = Choice(
    {
        "right": Alternative("{{ y.per(x) }}", "The slope is a change in $y$ divided by a change in $x$."),
        "reversed": Alternative("{{ x.per(y) }}", "", _PER, "slope-upside-down"),
        "y-only": Alternative("{{ y.unit }}", "", _PER, "wrong-units"),
        "none": Alternative("It has no unit.", "", f"It is r that has no unit. {_PER}", "r-as-slope"),
    }
)


def _ask_judgement(about: str, prompt: str, choice: Choice, *shows: str) -> Ask:
    return Ask(about, prompt, answer=CHOICE, spec=JudgementSpec, choice=choice, shows=shows)


TOPIC = Topic(
    "Describing a plot",
    QUANTITIES,
    {
        "explanatory": Ask(
            "which variable is explanatory",
            "Which is the explanatory variable?",
            answer=CHOICE,
            choice=EXPLANATORY,
            hides_letters=True,
        ),
        "define-variables": Ask(
            "what the equation's two letters stand for",
            "Define the variables in the equation of the least-squares line.",
            answer=CHOICE,
            choice=VARIABLES,
            hides_letters=True,
        ),
        "strength": _ask_judgement(
            "how strong the linear association is", "How strong is the linear association?", STRENGTH
        ),
        "form": _ask_judgement(
            "whether the plot is straight, curved or shapeless",
            "What is the form of the association?",
            FORM,
            "plot",
        ),
        "slope-units": Ask(
            "the unit of the slope", "What is the unit of the slope?", answer=CHOICE, choice=SLOPE_UNITS
        ),
        "draw-line": Ask(
            "a line of best fit, drawn by eye",
            "Draw a line of best fit by eye.",
            ("left_height", "right_height"),
            DRAWN_LINE,
            shows=("guides",),
            fewest_points=4,
            facts=_by_eye,
            own_precision=as_readable,
            essentials={
                "within": "Give its points where {{ x.the }} is {{ left_x }} and {{ right_x }}. "
                "Each should be within {{ y.amount(within) }} of the least-squares line, measured vertically."
            },
            first_step="Follow the trend through the middle of the points, with about as many above the line as below. "
            "These points are on the least-squares line, and any line close enough to it earns full marks.",
            shows_arithmetic=False,
        ),
    },
)
