"""Setting a test up: its hypotheses, its degrees of freedom and its critical value."""

from grader.answers.types.choice import CHOICE
from grader.solver.exact import Number, Precision
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import NO_UNIT, given, quantity
from grader.topics.correlation import tail_facts
from grader.topics.inference import RELATIONSHIP
from grader.topics.intervals import AS_IN_A_TABLE, T_PLACES, TABLE_ROWS, table_rows
from grader.topics.model.choice import Alternative, Choice, Evidence
from grader.topics.model.flags import ONE_SIDED, TAIL
from grader.topics.model.topic import Ask, Scene, Topic

_TWO_GO = "Each coefficient uses up one degree of freedom, the intercept too, so a line leaves n − 2."
_CLAIM = "The alternative says what the question looks for: a positive sign, a negative one, or either."
_RELATIONS = {"both": r"\neq", "less": "<", "greater": ">"}
_LOOK_UP = (
    r"Use the table's {{ sided }} column for $\alpha = {{ alpha }}$, with $n = {{ n }}$, "
    "or $n - 2 = {{ (n - 2)|int }}$ degrees of freedom."
)

QUANTITIES = {
    "test_alpha": given("two-tailed significance level", r"\alpha"),
    "r_critical": quantity(
        "critical value",
        r"r_{\text{crit}}",
        "critical_r(test_alpha, n)",
        *(f"critical_r(test_alpha, {row} + 2)" for row in TABLE_ROWS),
        is_size=True,
        dimension=NO_UNIT,
        bounds=(0, 1),
    ),
    "t_critical": quantity(
        "critical t",
        r"t_{\text{crit}}",
        *(f"critical_t(test_alpha, {df})" for df in ("df", *TABLE_ROWS)),
        labels=("t",),
        is_size=True,
        dimension=NO_UNIT,
    ),
}


def _test_facts(scene: Scene, precision: Precision) -> dict[str, Number]:
    return (
        tail_facts(scene, precision)
        | table_rows(scene, precision)
        | {"test_alpha": Number(scene.settings.two_tailed_alpha)}
    )


def _tail(evidence: Evidence) -> str:
    tail = evidence.exact.facts[TAIL]
    return "greater" if tail > 0 else "less" if tail else "both"


def _hypotheses(parameter: str, statistic: str) -> Choice:
    """The wrong pairs have the right relation, so that only their own fault tells them apart."""

    def pair(symbol: str, null: str, alternative: str) -> str:
        return f"$H_0$: ${symbol} {null} 0$, and $H_a$: ${symbol} {alternative} 0$"

    because = (
        "The null hypothesis is that the population has no linear relationship. The question looks for "
        "{{ 'a ' ~ tested_sign ~ ' one' if tested_sign else 'one of either sign' }}, "
        "so the alternative has ${{ relation }}$."
    )
    options = {
        tail: Alternative(pair(parameter, "=", relation), because, _CLAIM, "wrong-alternative")
        for tail, relation in _RELATIONS.items()
    }
    options["sample"] = Alternative(
        pair(statistic, "=", "{{ relation }}"),
        unless="Hypotheses are about the population: the sample's value is already known.",
        misconception="sample-for-population",
    )
    options["swapped"] = Alternative(
        pair(parameter, "{{ relation }}", "="),
        unless="The null hypothesis is the one with the equals sign, and the claim goes in the alternative.",
        misconception="hypotheses-swapped",
    )
    return Choice(
        options,
        _tail,
        is_by_eye=True,
        option_words=lambda evidence: {"relation": _RELATIONS[_tail(evidence)]},
    )


def _ask_hypotheses(about: str, meanings: str, choice: Choice) -> Ask:
    prompt = "Which hypotheses test for " + RELATIONSHIP.removesuffix(".") + f"? ({meanings})"
    return Ask(about, prompt, answer=CHOICE, choice=choice, is_tailed=True, facts=tail_facts)


def _ask_critical(letter: str) -> Ask:
    return Ask(
        f"the critical value of {letter} for a test",
        f"Find the critical value of ${letter}$" + r" for a {{ sided }} test at $\alpha = {{ alpha }}$.",
        (f"{letter}_critical",),
        tests=True,
        is_tailed=True,
        facts=_test_facts,
        own_precision=lambda scene: Precision(T_PLACES),
        rounding_note=AS_IN_A_TABLE,
        first_step=_LOOK_UP,
        shows_arithmetic=False,
    )


def _at_level(
    level: str, if_given: tuple[str, ...] = (), unless_given: tuple[str, ...] = ()
) -> dict[str, Formula]:
    formulas = {"r_critical": f"critical_r({level}, n)", "t_critical": f"critical_t({level}, df)"}
    return {
        name: Formula(text, if_given=if_given, unless_given=unless_given) for name, text in formulas.items()
    }


TOPIC = Topic(
    "Hypotheses and critical values",
    QUANTITIES,
    {
        "hypotheses": _ask_hypotheses(
            "the hypotheses for the slope",
            r"$\beta$ is the population's slope, and $\hat{\beta}$ the sample's.",
            _hypotheses(r"\beta", r"\hat{\beta}"),
        ),
        "r-hypotheses": _ask_hypotheses(
            "the hypotheses for the correlation",
            r"$\rho$ is the population's correlation.",
            _hypotheses(r"\rho", "r"),
        ),
        "df": Ask(
            "the degrees of freedom",
            "How many degrees of freedom do the residuals have?",
            ("df",),
            own_precision=lambda scene: Precision(0),
        ),
        "critical-r": _ask_critical("r"),
        "critical-t": _ask_critical("t"),
    },
    {
        "wrong-df": mistake(
            "Wrong degrees of freedom",
            _TWO_GO,
            {"df": "n - 1"},
            {"df": "n"},
            {"r_critical": Formula("critical_r(test_alpha, n + 2)", unless_given=TABLE_ROWS)},
            shows_later=False,
            gives_away=True,
        ),
        "wrong-column": mistake(
            "Critical value for the wrong number of tails",
            "You used the table's column for the other kind of test: check whether it has one tail or two.",
            _at_level("2*test_alpha", unless_given=ONE_SIDED),
            *(_at_level("test_alpha/2", if_given=(side,)) for side in ONE_SIDED),
            shows_later=False,
        ),
    },
)
