"""Standard errors, and the test of the slope."""

from grader.answers.types.choice import CHOICE
from grader.solver.exact import Number
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import NO_UNIT, Y_UNIT, Dimension, Role, by, quantity
from grader.topics.correlation import NOT_CAUSE
from grader.topics.model.choice import Alternative, Choice, Evidence, Unclear
from grader.topics.model.specs import JudgementSpec, PartSpec
from grader.topics.model.topic import Ask, Topic

_P = "A p-value below α is evidence of a linear relationship, and one above it is not."

QUANTITIES = {
    "residual_sd": quantity(
        "standard deviation of the residuals",
        "s",
        Formula("sqrt(sse/(n - 2))", ("sums", "covariance")),
        by("summary", "sd_y*sqrt((1 - r**2)*(n - 1)/(n - 2))"),
        dimension=Y_UNIT,
        labels=("s",),
        is_public=True,
    ),
    "se_slope": quantity(
        "standard error",
        r"\text{SE}",
        "residual_sd/(sd_x*sqrt(n - 1))",
        dimension=Dimension(x=-1, y=1),
        labels=("se",),
        is_public=True,
    ),
    "se_intercept": quantity(
        "standard error of the intercept",
        r"\text{SE}_0",
        "residual_sd*sqrt(1/n + mean_x**2/((n - 1)*sd_x**2))",
        dimension=Y_UNIT,
        is_public=True,
    ),
    "t": quantity(
        "t",
        "t",
        "slope/se_slope",
        "r*sqrt(n - 2)/sqrt(1 - r**2)",
        dimension=NO_UNIT,
        labels=("t",),
        restates_inputs=True,
        is_public=True,
    ),
    "df": quantity(
        "degrees of freedom", r"\text{df}", "n - 2", role=Role.EXACT, dimension=NO_UNIT, is_public=True
    ),
    "p_value": quantity(
        "p-value",
        "p",
        "two_tails(t, df)",
        dimension=NO_UNIT,
        labels=("p-value", "p value", "pvalue", "p-val", "p"),
        bounds=(0, 1),
        is_share=True,
        has_floor=True,
        restates_inputs=True,
        is_public=True,
    ),
}


class PValueSpec(PartSpec):
    avoid_tiny: bool = False

    cosmetic = ("avoid_tiny",)

    @property
    def steers_draw(self) -> bool:
        """Every mistake in a tiny p-value looks like the right answer, so redrawing would keep only weak data."""
        return self.avoid_tiny


def _slope_verdict(evidence: Evidence) -> str:
    p = evidence.value("p_value")
    verdict = "reject" if p < evidence.alpha else "retain"
    if abs(p / evidence.alpha - 1) < Number(1, 20):
        raise Unclear("the p-value is very close to alpha", verdict)
    return verdict


SLOPE_TEST = Choice(
    {
        "reject": Alternative(
            "There is evidence that {{ y.the }} is linearly related to {{ x.the }}.",
            "The $p$-value is below {{ alpha }}, so we reject a slope of 0.",
            _P,
            says=("reject", "significant", "linear", "significant linear", "evidence"),
        ),
        "retain": Alternative(
            "There is too little evidence that {{ y.the }} is linearly related to {{ x.the }}.",
            "The $p$-value is above {{ alpha }}, so we cannot reject a slope of 0.",
            _P,
            says=(
                "fail to reject",
                "not significant",
                "no linear",
                "no significant linear",
                "no evidence",
                "not enough evidence",
                "insufficient evidence",
            ),
        ),
        "proves-none": Alternative(
            "It is proved that {{ y.the }} is not related to {{ x.the }} in any way.",
            unless="A test can fail to find a relationship, but it cannot prove that there is none.",
            misconception="accepted-the-null",
        ),
        "causal": Alternative(
            "It is proved that a change in {{ x.the }} causes a change in {{ y.the }}.",
            "",
            NOT_CAUSE,
            "causal",
        ),
    },
    _slope_verdict,
    needs=("p_value",),
    works=("p_value",),
)
_OF_THE_SLOPE = "for testing whether the population's slope is 0."

TOPIC = Topic(
    "Inference",
    QUANTITIES,
    {
        "residual-sd": Ask(
            "s, the standard deviation of the residuals",
            "Find the standard deviation of the residuals.",
            ("residual_sd",),
            shows_unit=True,
        ),
        "slope-se": Ask("the slope's standard error", "Find the standard error of the slope.", ("se_slope",)),
        "t": Ask("the slope's t statistic", f"Find the $t$ statistic {_OF_THE_SLOPE}", ("t",)),
        "p-value": Ask(
            "the slope's two-sided p-value",
            f"Find the two-sided $p$-value {_OF_THE_SLOPE}",
            ("p_value",),
            spec=PValueSpec,
        ),
        "slope-test": Ask(
            "the conclusion of the slope's test",
            r"What does the two-sided test of the slope show, at $\alpha = {{ alpha }}$?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=SLOPE_TEST,
            tests=True,
        ),
    },
    {
        "t-upside-down": mistake(
            "t upside down",
            "You divided the wrong way round: t is the slope divided by its standard error.",
            {"t": "se_slope/slope"},
            shows_later=False,
            gives_away=True,
        ),
        "one-tail": mistake(
            "One tail for two",
            "You used one tail: the test is two-sided, so double it.",
            {"p_value": "two_tails(t, df)/2"},
            gives_away=True,
        ),
    },
    shared_mistakes={"lost-sign": {"t": "-t"}},
)
