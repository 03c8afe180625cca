"""The correlation coefficient, its significance, and r²."""

from grader.answers.types.choice import CHOICE
from grader.solver.exact import Number, Precision, fixed, in_full
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import NO_UNIT, by, quantity, where
from grader.solver.student_t import critical_r
from grader.solver.walk import Walk
from grader.topics.model.choice import Alternative, Choice, Evidence, Phrases, Unclear
from grader.topics.model.flags import (
    AGAINST_CLAIM,
    ANOVA,
    AS_CLAIMED,
    FROM_PRINTED_P,
    SQUARES_ASKED,
    TAIL,
    raised,
)
from grader.topics.model.topic import Ask, Scene, Topic
from grader.topics.sums import SXX, SXY, SYY, by_sxy

NOT_CAUSE = (
    "A regression shows an association, which by itself does not show that one variable causes the other."
)
WEAK = "$|r| \\approx {{ size_of_r }}$ is not above the critical value, {{ critical_r }}"
STRONG = "$|r| \\approx {{ size_of_r }}$ is above the critical value, {{ critical_r }}"
_SIGN_AGREES = "{% if tested_sign %}$r$ is {{ tested_sign }}, as claimed, so compare its size: {% endif %}"
_SIGN = "The slope and r always have the same sign, and it says which way the points run."
_COMPARE = (
    "r is significant when its size is above the critical value, and its sign is one that is tested for."
)
WITH_CRITICAL_VALUE = {"critical_value": "{{ critical_value }}"}

QUANTITIES = {
    "r": quantity(
        "r",
        "r",
        Formula(f"{SXY}/(sqrt({SXX})*sqrt({SYY}))", ("sums", "summary")),
        by("covariance", "covariance/(sd_x*sd_y)"),
        by_sxy("sxy/sqrt(sxx*syy)"),
        where("r_squared", "slope", use="sign(slope)*sqrt(r_squared)"),
        dimension=NO_UNIT,
        bounds=(-1, 1),
        trivial=(0, 1, -1),
        labels=("r",),
        is_share=True,
        is_public=True,
    ),
    "r_squared": quantity(
        "r²",
        "r^2",
        where(ANOVA, use="ssr/sst"),
        "r**2",
        where(SQUARES_ASKED, use="1 - sse/sst"),
        where(SQUARES_ASKED, use="ssr/sst"),
        dimension=NO_UNIT,
        bounds=(0, 1),
        labels=("r2",),
        is_share=True,
        restates_inputs=True,
        is_public=True,
    ),
}


def is_significant(exact: Walk, alpha: Number) -> bool | None:
    """Whether r passes its critical value. None where the student cannot make the test from what is shown."""
    if not exact.plan.knows("n", "r"):
        return None
    r, tail = exact.values("r")[0], exact.facts.get(TAIL)
    return bool((r * tail if tail else abs(r)) > _critical(exact, alpha))


def _critical(exact: Walk, alpha: Number) -> Number:
    """The critical value of r: the student's own, where their conclusion is being followed through."""
    own: Number | None = exact.facts.get("r_critical")
    return abs(own) if own else critical_r(2 * alpha if exact.facts.get(TAIL) else alpha, exact.facts["n"])


def tail_facts(scene: Scene, precision: Precision) -> dict[str, Number]:
    """Which way a test looks, and whether the sample lies that way."""
    tail = Number({"less": -1, "both": 0, "greater": 1}[scene.settings.tail])
    exact = scene.exact
    signs = [
        value
        for name in ("slope", "r", "t")
        if tail and exact.plan.knows(name)
        for value in exact.values(name)
    ]
    halves = raised(FROM_PRINTED_P) if tail and scene.facts.get("p_two_sided") else {}
    return (
        {TAIL: tail}
        | halves
        | (raised(AS_CLAIMED if signs[0] * tail > 0 else AGAINST_CLAIM) if signs else {})
    )


def words_of_test(evidence: Evidence) -> Phrases:
    """The two numbers that the test of r compares."""
    return {
        "size_of_r": fixed(abs(evidence.value("r")), 3),
        "critical_r": fixed(_critical(evidence.exact, evidence.alpha), 3),
        "is_against": "yes" if AGAINST_CLAIM in evidence.exact.facts else "",
    }


def _direction(evidence: Evidence) -> str:
    if not (slope := evidence.value("r" if "r" in evidence.printed else "slope")):
        raise Unclear("the line is level")
    return "positive" if slope > 0 else "negative"


def _significance(evidence: Evidence) -> str:
    return "significant" if is_significant(evidence.exact, evidence.alpha) else "not-significant"


def _share(evidence: Evidence) -> Phrases:
    share = evidence.printed.get("r_squared")
    return {"share": "a fraction $r^2$" if share is None else f"{in_full(100 * share)}%"}


def _trend(sign: str, verb: str) -> Alternative:
    text = f"{sign}: as {{{{ x.the }}}} increases, {{{{ y.the }}}} tends to {verb}."
    strengths = ("", "strong", "moderate", "weak", "very strong", "fairly strong", "moderately strong")
    says = tuple(f"{s} {sign.lower()} {form}".strip() for s in strengths for form in ("", "linear"))
    says += ("pos", "increasing", "upward") if verb == "increase" else ("neg", "decreasing", "downward")
    return Alternative(
        text,
        f"The points {'rise' if verb == 'increase' else 'fall'} from left to right, and $r$ is {sign.lower()}.",
        _SIGN,
        "direction-misread",
        says,
    )


DIRECTION = Choice(
    {
        "positive": _trend("Positive", "increase"),
        "negative": _trend("Negative", "decrease"),
        "inexact": Alternative(
            "Neither: there is a direction only if every point is on one line.",
            unless="Direction is about the overall trend, and single points may go against it.",
            misconception="deterministic",
        ),
        "needs-cause": Alternative(
            "We cannot tell without knowing which variable causes the other.",
            unless="Direction says only how the variables move together, whatever the cause.",
            misconception="causal",
        ),
    },
    _direction,
)
SIGNIFICANCE = Choice(
    {
        "significant": Alternative(
            "Yes, it is significant.",
            _SIGN_AGREES + STRONG + ".",
            _COMPARE,
            says=("significant", "sig", "yes"),
        ),
        "not-significant": Alternative(
            "No, it is not significant.",
            "{% if is_against %}$r$ does not have the sign that is tested for{% else %}"
            + _SIGN_AGREES
            + WEAK
            + "{% endif %}.",
            _COMPARE,
            says=("not significant", "no significant", "not sig", "insignificant", "no"),
        ),
    },
    _significance,
    needs=("n", "r"),
    works=("r",),
    follows=("r_critical",),
    reason_words=words_of_test,
)
R_SQUARED_MEANING = Choice(
    {
        "right": Alternative(
            "The least-squares line accounts for {{ share }} of the variation in {{ y.the }}.",
            "$r^2$ is the share of the variation in $y$ that the line accounts for.",
        ),
        "on-the-line": Alternative(
            "The line passes through {{ share }} of the points in the scatter plot.",
            unless="r² is a share of the variation in y, not of the points.",
            misconception="share-of-points",
        ),
        "accuracy": Alternative(
            "The line's prediction of {{ y.the }} is right in {{ share }} of all cases.",
            unless="r² is a share of the variation in y: a prediction is hardly ever exactly right.",
            misconception="deterministic",
        ),
        "causal": Alternative(
            "Changes in {{ x.the }} are the cause of {{ share }} of the changes in {{ y.the }}.",
            unless=NOT_CAUSE,
            misconception="causal",
        ),
    },
    option_words=_share,
)

TOPIC = Topic(
    "Correlation",
    QUANTITIES,
    {
        "r": Ask("the correlation", "Find the correlation coefficient.", ("r",)),
        "direction": Ask(
            "the sign of r", "What is the direction of the correlation?", answer=CHOICE, choice=DIRECTION
        ),
        "significance": Ask(
            "whether r passes its critical value",
            "Is the correlation {{ 'significantly ' ~ tested_sign if tested_sign else 'significant' }}?",
            answer=CHOICE,
            choice=SIGNIFICANCE,
            tests=True,
            is_tailed=True,
            facts=tail_facts,
            essentials=WITH_CRITICAL_VALUE,
        ),
        "r-squared": Ask("the square of r", "Find the coefficient of determination, $r^2$.", ("r_squared",)),
        "r-squared-meaning": Ask(
            "what r² means in context",
            "What does $r^2$ tell us here?",
            answer=CHOICE,
            choice=R_SQUARED_MEANING,
        ),
    },
    {
        "r-for-r-squared": mistake(
            "r given for r²",
            "You gave r: square it to get r².",
            {"r_squared": "r"},
            {"r_squared": "abs(r)"},
            gives_away=True,
        ),
        "r-squared-for-r": mistake(
            "r² given for r",
            "You gave r²: take its square root, with the sign of the slope, to get r.",
            {"r": "r_squared"},
            shows_later=False,
            gives_away=True,
        ),
    },
    shared_mistakes={"lost-sign": {"r": "-r"}},
)
