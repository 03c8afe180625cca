"""Standard errors, and the test of the slope."""

from grader.answers.types.choice import CHOICE
from grader.solver.exact import Number
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import NO_UNIT, Y_UNIT, Dimension, Role, by, given, quantity, where
from grader.topics.correlation import NOT_CAUSE, tail_facts
from grader.topics.model.choice import Alternative, Choice, Evidence, Unclear
from grader.topics.model.flags import AGAINST_CLAIM, AS_CLAIMED, BY_SXY, FROM_PRINTED_P, ONE_SIDED
from grader.topics.model.specs import JudgementSpec, PartSpec
from grader.topics.model.topic import Ask, Topic

_P = "A p-value below α is evidence of a linear relationship, and one above it is not."

RELATIONSHIP = (
    "a {{ tested_sign ~ ' ' if tested_sign }}linear relationship "
    "between {{ x_as_fitted }} and {{ y_as_fitted }}."
)

QUANTITIES = {
    "residual_sd": quantity(
        "standard deviation of the residuals",
        "s",
        Formula("sqrt(sse/(n - 2))", ("sums", "covariance", "sxy")),
        by("summary", "sd_y*sqrt((1 - r**2)*(n - 1)/(n - 2))"),
        dimension=Y_UNIT,
        labels=("s",),
        is_public=True,
    ),
    "se_slope": quantity(
        "standard error",
        r"\text{SE}_{$slope}",
        where(BY_SXY, use="residual_sd/sqrt(sxx)"),
        "residual_sd/(sd_x*sqrt(n - 1))",
        where("t", use="slope/t"),
        dimension=Dimension(x=-1, y=1),
        labels=("se",),
        is_public=True,
    ),
    "se_intercept": quantity(
        "standard error of the intercept",
        r"\text{SE}_{$intercept}",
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
        "degrees of freedom",
        r"\text{df}",
        "n - predictor_count - 1",
        Formula("n - 2", unless_given=("predictor_count",)),
        role=Role.EXACT,
        dimension=NO_UNIT,
        labels=("df",),
        is_whole=True,
        is_public=True,
    ),
    "p_two_sided": given("two-sided p-value", r"p_{\text{two-sided}}"),
    "p_value": quantity(
        "p-value",
        "p",
        Formula("two_tails(t, df)", unless_given=ONE_SIDED),
        where(AS_CLAIMED, FROM_PRINTED_P, use="p_two_sided/2"),
        where(AS_CLAIMED, use="one_tail(t, df)"),
        where(AGAINST_CLAIM, FROM_PRINTED_P, use="1 - p_two_sided/2"),
        where(AGAINST_CLAIM, use="1 - one_tail(t, df)"),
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
            "Reject $H_0$: there is convincing evidence of " + RELATIONSHIP,
            "The $p$-value is below {{ alpha }}, so we reject a slope of 0.",
            _P,
            says=("reject", "significant", "linear", "significant linear", "evidence"),
        ),
        "retain": Alternative(
            "Do not reject $H_0$: there is not convincing evidence of " + RELATIONSHIP,
            "The $p$-value is above {{ alpha }}, so we cannot reject a slope of 0.",
            _P,
            says=(
                "fail to reject",
                "do not reject",
                "not significant",
                "no linear",
                "no significant linear",
                "no evidence",
                "not enough evidence",
                "insufficient evidence",
            ),
        ),
        "proves-none": Alternative(
            "$H_0$ must be true: it is proved that {{ y.the }} is not related to {{ x.the }} in any way.",
            unless="A test can fail to find a relationship, but it cannot prove that there is none.",
            misconception="accepted-the-null",
        ),
        "causal": Alternative(
            "$H_0$ must be false: it is proved that a change in {{ x.the }} causes a change in {{ y.the }}.",
            "",
            NOT_CAUSE,
            "causal",
        ),
    },
    _slope_verdict,
    needs=("p_value",),
    works=("p_value",),
)
SLOPE_SE_MEANING = Choice(
    {
        "right": Alternative(
            "How far the slope from a sample of this size typically is from the population's slope.",
            "Another random sample would give another line. The standard error estimates how much its slope varies.",
        ),
        "residuals": Alternative(
            "How far the actual value of {{ y.the }} typically is from the value that the line predicts.",
            unless="That is s, the standard deviation of the residuals. This one is about the slope.",
            misconception="s-for-standard-error",
        ),
        "slope": Alternative(
            "How much {{ y.the }} is predicted to change when {{ x.the }} goes up by one unit.",
            unless="That is the slope itself. Its standard error says how much it varies from sample to sample.",
        ),
        "exact": Alternative(
            "Exactly how far the slope from this particular sample is from the population's slope.",
            unless="The population's slope is unknown, so this sample's error is too. It is only a typical size.",
        ),
    },
    needs=("se_slope",),
)
_OF_THE_SLOPE = "for testing whether the population's slope is {{ tested_sign or 0 }}."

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
        "slope-se-meaning": Ask(
            "what the slope's standard error measures",
            "What does the standard error of the slope estimate?",
            answer=CHOICE,
            choice=SLOPE_SE_MEANING,
        ),
        "t": Ask("the slope's t statistic", f"Find the $t$ statistic {_OF_THE_SLOPE}", ("t",)),
        "p-value": Ask(
            "the slope's p-value",
            "Find the {{ sided }} $p$-value " + _OF_THE_SLOPE,
            ("p_value",),
            spec=PValueSpec,
            is_tailed=True,
            facts=tail_facts,
        ),
        "slope-test": Ask(
            "the conclusion of the slope's test",
            r"What does the {{ sided }} test of the slope show, at $\alpha = {{ alpha }}$?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=SLOPE_TEST,
            tests=True,
            is_tailed=True,
            facts=tail_facts,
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
        "s-for-standard-error": mistake(
            "The slope's standard error taken for s",
            "s is about single cases. The slope's standard error is about how slopes vary from sample to sample.",
        ),
        "one-tail": mistake(
            "One tail for two",
            "You used one tail: the test is two-sided, so double it.",
            {"p_value": Formula("two_tails(t, df)/2", unless_given=ONE_SIDED)},
            gives_away=True,
        ),
        "two-tails": mistake(
            "Two tails for one",
            "You used both tails: the test is one-sided, so only one of them counts.",
            *({"p_value": where(side, use="two_tails(t, df)")} for side in ONE_SIDED),
            gives_away=True,
        ),
        "wrong-tail": mistake(
            "The wrong tail",
            "You used the other tail: the p-value is the area on the side that the alternative hypothesis names.",
            *({"p_value": where(side, use="1 - p_value")} for side in ONE_SIDED),
            gives_away=True,
        ),
    },
    shared_mistakes={"lost-sign": {"t": "-t"}},
)
