"""A regression on several predictors, read from printed output."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from grader.answers.types.choice import CHOICE
from grader.errors import Fault, fault_at
from grader.solver.exact import Number, in_full
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.plan import Plan
from grader.solver.quantity import NO_UNIT, Y_UNIT, given, quantity
from grader.topics.model.choice import Alternative, Choice, Evidence, Phrases
from grader.topics.model.specs import PartSpec
from grader.topics.model.topic import Ask, Topic

MOST_PREDICTORS = 4
# Besides the asks that require several predictors.
SUIT_PREDICTORS = frozenset(["adjusted-r-squared", "df", "number", "choice", "text"])

_NUMBERS = range(1, MOST_PREDICTORS + 1)
_COLUMN = (
    "The equation takes the intercept and every coefficient, with their signs, from the column of estimates."
)
_HELD = "for cases that are alike in the other predictors"


def _sums(start: str, factor: str = "coefficient") -> Iterator[Formula]:
    """One formula for each number of predictors."""
    for count in _NUMBERS[1:]:
        terms = " + ".join(f"{factor}_{n}*at_{n}" for n in _NUMBERS[:count])
        yield Formula(start + terms, unless_given=(f"coefficient_{count + 1}",))


QUANTITIES = {
    "predictor_count": given("number of predictors", "k"),
    **{f"coefficient_{n}": given(f"coefficient {n}", f"b_{n}") for n in _NUMBERS},
    **{f"se_{n}": given(f"standard error {n}", rf"\text{{SE}}_{n}") for n in _NUMBERS},
    **{f"at_{n}": given(f"value of predictor {n}", f"x_{n}") for n in _NUMBERS},
    "multiple_prediction": quantity(
        "prediction", r"\hat{y}", *_sums("intercept + "), dimension=Y_UNIT, input_symbols={"intercept": "b_0"}
    ),
    "adjusted_r_squared": quantity(
        "adjusted R²",
        r"R^2_{\text{adj}}",
        "1 - (1 - r_squared)*(n - 1)/(n - predictor_count - 1)",
        Formula("1 - (1 - r_squared)*(n - 1)/(n - 2)", unless_given=("predictor_count",)),
        dimension=NO_UNIT,
        input_symbols={"r_squared": "R^2"},
        is_share=True,
    ),
}


class CoefficientSpec(PartSpec):
    predictor: Annotated[int, Field(ge=1, le=MOST_PREDICTORS)] = 1

    def facts(self) -> dict[str, Number]:
        return {"predictor": Number(self.predictor)}

    def faults(self, plan: Plan) -> Iterator[Fault]:
        if not plan.knows(f"coefficient_{self.predictor}"):
            yield fault_at(("predictor",), "bad-value", f"there is no predictor {self.predictor}. Lower it")


def _equations(evidence: Evidence) -> Phrases:
    printed = evidence.printed
    numbers = _NUMBERS[: int(printed["predictor_count"])]
    coefficients = [printed[f"coefficient_{n}"] for n in numbers]

    def equation(intercept: Number | None, factors: Sequence[Number]) -> str:
        terms = [] if intercept is None else [in_full(intercept)]
        terms += [f"{in_full(factor)}x_{n}" for n, factor in zip(numbers, factors, strict=True)]
        return rf"$\hat{{y}} = {' + '.join(terms).replace('+ -', '- ')}$"

    return {
        "right": equation(printed["intercept"], coefficients),
        "errors": equation(printed["se_intercept"], [printed[f"se_{n}"] for n in numbers]),
        "no_intercept": equation(None, coefficients),
        "shifted": equation(coefficients[-1], [printed["intercept"], *coefficients[:-1]]),
    }


def _coefficient(evidence: Evidence) -> Phrases:
    value = evidence.printed[f"coefficient_{evidence.exact.facts['predictor']}"]
    higher, lower = ("higher", "lower") if value > 0 else ("lower", "higher")
    return {"size": in_full(abs(value)), "higher": higher, "lower": lower}


EQUATION = Choice(
    {
        "right": Alternative("{{ right }}", _COLUMN),
        "errors": Alternative(
            "{{ errors }}", "", f"Those are the standard errors. {_COLUMN}", "errors-for-coefficients"
        ),
        "no-intercept": Alternative("{{ no_intercept }}", "", _COLUMN, "intercept-left-out"),
        "shifted": Alternative(
            "{{ shifted }}",
            "",
            "Each coefficient multiplies the predictor in its own row.",
            "swapped-coefficients",
        ),
    },
    option_words=_equations,
)
_DIFFERENCE = "{{ y.at_start }} is predicted to be {{ y.change(size) }} "
COEFFICIENT_MEANING = Choice(
    {
        "right": Alternative(
            _DIFFERENCE + "{{ higher }} {{ predictor_step }}, if the other predictors stay the same.",
            f"A coefficient is the difference in the prediction, {_HELD}.",
        ),
        "unadjusted": Alternative(
            _DIFFERENCE + "{{ higher }} {{ predictor_step }}, even if the other predictors change.",
            unless=f"A coefficient is the difference only {_HELD}.",
            misconception="others-not-held",
        ),
        "opposite": Alternative(
            _DIFFERENCE + "{{ lower }} {{ predictor_step }}, if the other predictors stay the same.",
            unless="Check the coefficient's sign, and which way round the comparison is.",
            misconception="direction-misread",
        ),
        "deterministic": Alternative(
            "{{ y.at_start }} is always exactly {{ y.change(size) }} {{ higher }} {{ predictor_step }}, if the other "
            "predictors stay the same.",
            unless="A coefficient describes the prediction: single cases scatter around it.",
            misconception="deterministic",
        ),
    },
    option_words=_coefficient,
)

TOPIC = Topic(
    "Several predictors",
    QUANTITIES,
    {
        "multiple-equation": Ask(
            "the equation on several predictors",
            "Which is the regression equation?",
            answer=CHOICE,
            choice=EQUATION,
            requires="predictors",
        ),
        "multiple-prediction": Ask(
            "a prediction from several predictors",
            "Predict {{ y.the }}.",
            ("multiple_prediction",),
            shows_unit=True,
            requires="predictors",
            at_each_predictor=True,
            essentials={"predictor_values": "Use these values: {{ predictor_values }}."},
        ),
        "coefficient-meaning": Ask(
            "what one predictor's coefficient means",
            "What does the coefficient of {{ predictor_name }} tell us?",
            answer=CHOICE,
            spec=CoefficientSpec,
            choice=COEFFICIENT_MEANING,
            requires="predictors",
        ),
        "adjusted-r-squared": Ask(
            "adjusted R²", "Find the adjusted $R^2$, as a decimal.", ("adjusted_r_squared",)
        ),
    },
    {
        "errors-for-coefficients": mistake(
            "Standard errors used as coefficients",
            "You used the standard errors: the coefficients are in the column of estimates.",
            *({"multiple_prediction": formula} for formula in _sums("se_intercept + ", "se")),
        ),
        "constant-left-out": mistake(
            "Intercept left out with several predictors",
            "You left out the intercept: add it to the predictors' terms.",
            {"multiple_prediction": "multiple_prediction - intercept"},
            gives_away=True,
        ),
        "not-adjusted": mistake(
            "R² not adjusted",
            "You gave R² itself: the adjusted value allows for the number of predictors.",
            {"adjusted_r_squared": "r_squared"},
        ),
    },
)
