"""The other regression line, for predicting x from y."""

from grader.answers.types.choice import CHOICE
from grader.answers.types.prediction import PREDICTION
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import X_UNIT, Dimension, Role, by, quantity
from grader.topics.model.choice import Alternative, Choice
from grader.topics.model.specs import PlacedSpec
from grader.topics.model.topic import Ask, Topic
from grader.topics.sums import SXY, SYY, by_sxy

_OTHER_LINE = "The line for y minimizes the vertical errors, so predicting x needs a line of its own."
_X_FROM_Y = "the least-squares line for predicting {{ x.the }} from {{ y.the }}"

QUANTITIES = {
    "reverse_slope": quantity(
        "slope of x on y",
        "{$slope}'",
        by("sums", f"{SXY}/{SYY}"),
        by("covariance", "covariance/var_y"),
        by("summary", "r*(sd_x/sd_y)"),
        by_sxy("sxy/syy"),
        role=Role.COEFFICIENT,
        dimension=Dimension(x=1, y=-1),
        trivial=(0, 1, -1),
        is_public=True,
    ),
    "reverse_intercept": quantity(
        "intercept of x on y",
        "{$intercept}'",
        by("sums", "sum_x/n - reverse_slope*(sum_y/n)"),
        "mean_x - reverse_slope*mean_y",
        role=Role.COEFFICIENT,
        dimension=X_UNIT,
        is_public=True,
    ),
    "reverse_prediction": quantity(
        "prediction of x",
        r"\hat{x}",
        Formula(
            "reverse_slope*at + reverse_intercept", intercept_first="reverse_intercept + reverse_slope*at"
        ),
        dimension=X_UNIT,
        input_symbols={"at": "y"},
        uses_equation=True,
    ),
}

PREDICT_X = Choice(
    {
        "right": Alternative(
            "Fit a new least-squares line, with {{ x.the }} as the response.",
            "The line for $y$ minimizes the squared errors in $y$. Minimizing those in $x$ gives a different line.",
        ),
        "solve": Alternative(
            "Keep the same line, and solve its equation for {{ x.the }}.", "", _OTHER_LINE, "line-backwards"
        ),
        "same": Alternative(
            "Keep the same equation, and put {{ y.the }} in place of $x$.",
            "",
            _OTHER_LINE,
            "variables-reversed",
        ),
        "never": Alternative(
            "No regression line can do it, since $x$ is not the response.", unless=_OTHER_LINE
        ),
    }
)

TOPIC = Topic(
    "Predicting x from y",
    QUANTITIES,
    {
        "predict-x": Ask(
            "how to predict x from y",
            "How should {{ x.the }} be predicted from {{ y.the }}?",
            answer=CHOICE,
            choice=PREDICT_X,
        ),
        "reverse-slope": Ask(
            "the slope of the line for x on y", f"Find the slope of {_X_FROM_Y}.", ("reverse_slope",)
        ),
        "reverse-intercept": Ask(
            "the intercept of the line for x on y",
            f"Find the intercept of {_X_FROM_Y}.",
            ("reverse_intercept",),
        ),
        "reverse-prediction": Ask(
            "a prediction of x at `at`",
            "Use the appropriate regression line to predict {{ x.the }} when {{ y.equals(at) }}.",
            ("reverse_prediction",),
            PREDICTION,
            PlacedSpec,
            at="new",
            axis="y",
            shows_unit=True,
            mean="mean_x",
            shuffles=True,
        ),
    },
    {
        "line-backwards": mistake(
            "The y-on-x line used backwards",
            "You solved the line for y backwards: to predict x you need a new line, fitted with x as the response.",
            {
                "reverse_slope": "1/slope",
                "reverse_intercept": "-intercept/slope",
                "reverse_prediction": "(at - intercept)/slope",
            },
        ),
    },
    shared_mistakes={"lost-sign": {"reverse_slope": "-reverse_slope"}},
)
