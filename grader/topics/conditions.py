"""The conditions for inference, from a residual plot and a histogram of the residuals."""

from grader.answers.types.choice import CHOICE
from grader.solver.columns import Points
from grader.solver.exact import Number
from grader.topics.model.choice import Alternative, Choice, Evidence, Unclear
from grader.topics.model.specs import JudgementSpec
from grader.topics.model.topic import Ask, Topic
from grader.topics.patterns import pattern, skewness

SYMMETRIC, SKEWED = Number(2, 5), Number(13, 10)  # sizes of the residuals' skewness

_CHECK = "Check the residual plot for a bend or a fan, and the histogram for strong skew."


def is_plainly_skewed(points: Points) -> bool:
    """Whether the residuals are strongly skewed, with no bend, fan or lone outlier that could be the cause."""
    return abs(skewness(points)) > SKEWED and pattern(points) == "straight"


def _condition(evidence: Evidence) -> str:
    found = pattern(evidence.points)
    if found in ("curved", "fan"):
        return found
    if is_plainly_skewed(evidence.points):
        return "skewed"
    if found == "straight" and abs(skewness(evidence.points)) < SYMMETRIC:
        return "met"
    raise Unclear("the conditions are neither plainly met nor is one plainly broken")


CONDITIONS = Choice(
    {
        "met": Alternative(
            "None: the plots are consistent with all three conditions.",
            "The residuals show no bend and an even spread, and their histogram is roughly symmetric.",
            _CHECK,
        ),
        "curved": Alternative(
            "Linearity: the residuals follow a curve.",
            "The residual plot bends.",
            _CHECK,
            says=("linearity",),
        ),
        "fan": Alternative(
            "Equal spread: the residuals are much larger at one end.",
            "The residual plot fans out.",
            _CHECK,
            says=("equal spread",),
        ),
        "skewed": Alternative(
            "Normality: there is no bend or fan, but the residuals are strongly skewed.",
            "The histogram has one long tail.",
            _CHECK,
            says=("normality",),
        ),
    },
    _condition,
    is_opinion=True,
    is_by_eye=True,
)

TOPIC = Topic(
    "Conditions for inference",
    asks={
        "conditions": Ask(
            "which condition for inference is in doubt",
            "Inference needs a linear pattern, equal spread and roughly normal residuals. Which is in doubt here?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=CONDITIONS,
            shows=("residuals", "histogram"),
            fewest_points=4,
        )
    },
)
