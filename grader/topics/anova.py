"""The analysis of variance of a regression."""

from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import NO_UNIT, Dimension, quantity, where
from grader.topics.model.flags import ANOVA, BY_SXY, SQUARES_ASKED
from grader.topics.model.topic import Ask, Topic

_SQUARED = Dimension(y=2)

QUANTITIES = {
    "sst": quantity(
        "total sum of squares",
        r"\text{SST}",
        where(ANOVA, "ssr", use="ssr + sse"),
        "sum_y2 - sum_y**2/n",
        where(BY_SXY, use="syy"),
        "(n - 1)*sd_y**2",
        dimension=_SQUARED,
        labels=("sst",),
    ),
    "ssr": quantity(
        "regression sum of squares",
        r"\text{SSR}",
        Formula("r_squared*sst", unless_given=(ANOVA, SQUARES_ASKED)),
        "sst - sse",
        where(BY_SXY, use="sxy**2/sxx"),
        where(ANOVA, "f", use="f*mse"),
        dimension=_SQUARED,
        labels=("ssr",),
    ),
    "mse": quantity("mean square error", r"\text{MSE}", "sse/df", dimension=_SQUARED, labels=("mse",)),
    "f": quantity(
        "F",
        "F",
        "ssr/mse",
        Formula("t**2", unless_given=(ANOVA,)),
        dimension=NO_UNIT,
        input_symbols={"ssr": r"\text{MSR}"},
        labels=("f",),
        restates_inputs=True,
    ),
}

TOPIC = Topic(
    "Analysis of variance",
    QUANTITIES,
    {
        "sst": Ask("the total sum of squares", "Find the total sum of squares, SST.", ("sst",)),
        "ssr": Ask("the regression sum of squares", "Find the regression sum of squares, SSR.", ("ssr",)),
        "mse": Ask("the mean square error", "Find the mean square error, MSE.", ("mse",)),
        "f": Ask(
            "the F statistic",
            "Find the $F$ statistic.",
            ("f",),
            first_step="The regression has 1 degree of freedom, so MSR = SSR.",
        ),
    },
    {
        "sse-for-ssr": mistake(
            "SSE given for SSR",
            "You gave the residuals' sum of squares: SSR is the part of the total that the line explains.",
            {"ssr": "sse"},
            shows_later=False,
        ),
        "squares-combined-wrongly": mistake(
            "Sums of squares combined wrongly",
            "Check how the sums of squares fit together: SST = SSR + SSE.",
            {"ssr": "sst + sse", "sst": "abs(ssr - sse)", "sse": where(ANOVA, use="sst + ssr")},
            shows_later=False,
        ),
        "sse-for-mse": mistake(
            "SSE used for MSE",
            "You used a sum of squares where a mean square belongs: divide SSE by its degrees of freedom first.",
            {"f": "ssr/sse", "mse": "sse"},
            shows_later=False,
        ),
        "f-upside-down": mistake(
            "F upside down",
            "You divided the wrong way round: F is the regression's mean square over the residuals'.",
            {"f": "mse/ssr"},
            gives_away=True,
        ),
    },
    shared_mistakes={"wrong-df": {"mse": "sse/(n - 1)", "f": "ssr*(n - 1)/sse"}},
)
