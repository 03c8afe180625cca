"""Predicting y from x: by the equation, or by reading the drawn line."""

from grader.answers.types.choice import CHOICE
from grader.answers.types.prediction import MISTAKES_OF_JUDGEMENT, PREDICTION
from grader.solver.columns import Points
from grader.solver.exact import Number, Precision, magnitude, power_of_ten
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import Y_UNIT, given, quantity
from grader.topics.correlation import STRONG, WEAK, WITH_CRITICAL_VALUE, words_of_test
from grader.topics.line import DATA_RANGE, fitted_line
from grader.topics.model.choice import Alternative, Choice, Evidence
from grader.topics.model.flags import LOGS
from grader.topics.model.specs import PlacedSpec
from grader.topics.model.topic import Ask, Scene, Topic
from grader.topics.prediction_rules import obstacle
from grader.topics.transformations import PREDICTIONS_FROM_LOGS

READING_ERROR = Number(1, 28)  # of the height of the data, rounded up
_CHECKS = "Check first that x is within the range of the data, and then that r is significant."

QUANTITIES = {
    "at": given("x", "$x", is_public=True),
    "prediction": quantity(
        "prediction",
        r"\hat{$y}",
        Formula("slope*at + intercept", unless_given=LOGS, intercept_first="intercept + slope*at"),
        *PREDICTIONS_FROM_LOGS,
        dimension=Y_UNIT,
        uses_equation=True,
        spread="sd_y",
        is_public=True,
    ),
    "drawn_slope": given("slope of the drawn line", "$slope", is_secret=True),
    "drawn_intercept": given("intercept of the drawn line", "$intercept", is_secret=True),
    "within": given("margin of reading", r"\text{within}"),
    "estimate": quantity("estimate", r"\hat{y}", "drawn_slope*at + drawn_intercept", dimension=Y_UNIT),
}


def reading_error(points: Points) -> Number:
    """How far out a value of y may be, when it is read off a plot of these points."""
    ys = [y for _, y in points]
    error = (max(ys) - min(ys)) * READING_ERROR
    unit = power_of_ten(magnitude(error))
    return (error / unit).__ceil__() * unit


def drawn_line(scene: Scene, precision: Precision) -> dict[str, Number]:
    slope, intercept = fitted_line(scene.points)
    return {"drawn_slope": slope, "drawn_intercept": intercept, "within": reading_error(scene.points)}


def as_readable(scene: Scene) -> Precision:
    return Precision(max(-magnitude(reading_error(scene.points)), 0))


def _meaningfulness(evidence: Evidence) -> str:
    return obstacle(evidence.exact, evidence.value("at"), evidence.alpha) or "meaningful"


MEANINGFUL = Choice(
    {
        "meaningful": Alternative(
            "Yes: the value is within the data's range, and the correlation is significant.",
            f"{DATA_RANGE}, and {STRONG}.",
            _CHECKS,
        ),
        "outside": Alternative(
            "No: the value is outside the data's range, where the pattern may not hold.",
            f"{DATA_RANGE}, so this would be extrapolation.",
            _CHECKS,
            says=("extrapolation", "no, extrapolation"),
        ),
        "not-significant": Alternative(
            "No: the value is within the data's range, but the correlation is not significant.",
            f"{WEAK}.",
            _CHECKS,
        ),
        "unobserved": Alternative(
            "No: a line can predict only at the very values of $x$ that were observed.",
            unless="A line can predict anywhere within the range of the data, not only at the observed values.",
            misconception="only-observed-values",
        ),
    },
    _meaningfulness,
    needs=("n", "r", "x_min"),
    works=("r",),
    reason_words=words_of_test,
)

TOPIC = Topic(
    "Prediction",
    QUANTITIES,
    {
        "prediction": Ask(
            "a prediction at `at`",
            "Predict {{ y.the }} when {{ x.equals(at) }}.",
            ("prediction",),
            PREDICTION,
            PlacedSpec,
            at="new",
            shows_unit=True,
            mean="mean_y",
            shuffles=True,
        ),
        "why-not-meaningful": Ask(
            "whether to predict at `at`, and why",
            "Is it meaningful to use the line to predict {{ y.the }} when {{ x.equals(at) }}?",
            answer=CHOICE,
            spec=PlacedSpec,
            choice=MEANINGFUL,
            at="new",
            tests=True,
            shuffles=True,
            essentials=WITH_CRITICAL_VALUE,
        ),
        "estimate": Ask(
            "an estimate at `at`, read from the drawn line",
            "Use the drawn line to estimate {{ y.the }} when {{ x.equals(at) }}.",
            ("estimate",),
            spec=PlacedSpec,
            at="new",
            shows_unit=True,
            shows=("line",),
            fewest_points=4,
            facts=drawn_line,
            own_precision=as_readable,
            essentials={"within": "Your answer should be within {{ y.amount(within) }}."},
            first_step="Go up from $x = {{ at }}$ to the line, and then across to the $y$ axis.",
            shows_arithmetic=False,
        ),
    },
    {
        "intercept-left-out": mistake(
            "Intercept left out of a prediction",
            "You left out the intercept: multiply x by the slope and then add the intercept.",
            {"prediction": Formula("slope*at", unless_given=LOGS)},
        ),
        **MISTAKES_OF_JUDGEMENT,
    },
)
