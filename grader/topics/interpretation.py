"""Interpretations in the student's own words, each with its rubric and its model answer."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.answers.types.written import WRITTEN, WRITTEN_VERDICT
from grader.sentences.rubrics import (
    association,
    causation,
    conclusion,
    interval,
    line,
    prediction,
    r_squared,
    residuals,
)
from grader.sentences.truth import Truth
from grader.solver.mistakes import Mistake
from grader.topics.correlation import tail_facts
from grader.topics.inference import RELATIONSHIP
from grader.topics.intervals import IntervalSpec, printed_t
from grader.topics.model.rubric import Criterion, Rubric
from grader.topics.model.specs import ObservedSpec, PlacedSpec
from grader.topics.model.topic import Ask, Topic
from grader.topics.residuals import OBSERVATION

_BOTH = Criterion(
    "Both variables",
    "Name both variables, in the problem's own words.",
    "Check which variable is predicted from which, and do not claim that one causes the other.",
)
_ONLY_Y = Criterion(
    "What is predicted",
    "Name the variable that is predicted, or give its unit.",
    "Check which variable the line predicts, and do not claim a cause.",
)
_PREDICTED = Criterion(
    "Predicted, or on average",
    "Say “predicted” or “on average”: the line does not give the value in every case.",
    "Do not say “always” or “exactly”: single cases scatter around the line.",
)
_DIRECTION = Criterion(
    "Direction", "Say whether the association is positive or negative.", "Check the direction."
)
_STRENGTH = Criterion("Strength", "Say whether it is weak, moderate or strong.", "Check the strength.")


def _value(of: str) -> Criterion:
    return Criterion("The value", f"Give the value of {of}.", f"Check the value of {of}, and its unit.")


def _description(truth: Truth) -> dict[str, object]:
    r = truth.value("r")
    return {"direction": "positive" if r > 0 else "negative", "strength": association.strength_of(r)}


def _plot(truth: Truth) -> dict[str, object]:
    outliers = {True: ", with one outlier", False: ", with no outliers", None: ""}[truth.has_outlier]
    return _description(truth) | {"is_curved": truth.form == "curved", "outliers": outliers}


def _prediction(truth: Truth) -> dict[str, object]:
    return {"is_outside": truth.is_outside, "is_too_weak": truth.is_weakness_fatal}


SLOPE = Rubric(
    {
        "amount": Criterion(
            "The value and direction",
            "Give the slope's value, and say whether it is a rise or a fall.",
            "Check the slope's value, its unit and its direction.",
        ),
        "per-unit": Criterion(
            "For each one unit",
            "Say that the change is for each one unit more of the explanatory variable.",
            "Check the step: the slope is the change for one unit more of the explanatory variable.",
        ),
        "context": _BOTH,
        "predicted": _PREDICTED,
    },
    line.slope,
    "For each increase of {{ x.change(1) }} in {{ x.the }}, {{ y.the }} is predicted to "
    "{{ 'increase' if slope > 0 else 'decrease' }} by {{ y.change(size_of_slope) }}.",
    ("slope",),
)
INTERCEPT = Rubric(
    {
        "amount": _value("the intercept"),
        "at-zero": Criterion(
            "When x is 0",
            "Say at which value of the explanatory variable this holds.",
            "Check at which value of which variable the intercept holds.",
        ),
        "context": _BOTH,
        "predicted": _PREDICTED,
    },
    line.intercept,
    "When {{ x.equals(0) }}, {{ y.the }} is predicted to be {{ y.amount(intercept) }}.",
    ("intercept",),
)
CORRELATION = Rubric(
    {
        "direction": _DIRECTION,
        "strength": _STRENGTH,
        "linear": Criterion(
            "Linear",
            "Say what kind of relationship r measures.",
            "Check what kind of relationship r measures.",
        ),
        "context": _BOTH,
    },
    association.correlation,
    "There is a {{ strength }}, {{ direction }}, linear relationship between {{ x.the }} and {{ y.the }}.",
    ("r",),
    words=_description,
)
R_SQUARED = Rubric(
    {
        "amount": Criterion(
            "The value", "Give r² as a percentage or a proportion.", "Check the value of r²."
        ),
        "variation": Criterion(
            "Of the variation",
            "Say what r² is a share of.",
            "Check what r² is a share of.",
        ),
        "explained": Criterion(
            "Explained by the line",
            "Say what accounts for that share.",
            "Check what is explained, and by what.",
        ),
        "context": _BOTH,
    },
    r_squared.r_squared,
    "About {{ percent_explained }}% of the variation in {{ y.the }} is explained by its linear "
    "relationship with {{ x.the }}.",
    ("r_squared",),
)
RESIDUAL_SD = Rubric(
    {
        "amount": _value("s"),
        "typical": Criterion(
            "Typical",
            "Say that this is a typical or average size.",
            "Do not say that it holds in every case: some are larger, and some smaller.",
        ),
        "error": Criterion(
            "Distance from the prediction",
            "Say which two things it is the distance between.",
            "Check which two things s is the distance between.",
        ),
        "context": _ONLY_Y,
    },
    residuals.residual_sd,
    "The actual value of {{ y.the }} is typically about {{ y.change(residual_sd) }} away from the value that the line "
    "predicts.",
    ("residual_sd",),
)
RESIDUAL = Rubric(
    {
        "amount": _value("the residual"),
        "side": Criterion(
            "Above or below",
            "Say whether the actual value is above or below the predicted one.",
            "Check which is larger, the actual value or the predicted one.",
        ),
        "context": _ONLY_Y,
    },
    residuals.residual,
    "The actual value of {{ y.the }} is {{ y.change(size_of_residual) }} {{ 'above' if residual > 0 else 'below' }} "
    "the value that the line predicts.",
    ("residual",),
)
PLOT = Rubric(
    {
        "context": _BOTH,
        "direction": replace(_DIRECTION, is_spare=True),
        "strength": replace(_STRENGTH, is_spare=True),
        "form": Criterion("Form", "Say whether it is linear or curved.", "Check the form.", is_spare=True),
        "unusual": Criterion(
            "Unusual points", "Say whether any point stands apart.", "Look again for outliers.", is_spare=True
        ),
    },
    association.plot,
    "There is a {{ strength }}, {{ direction }}, {{ 'curved' if is_curved else 'roughly linear' }} association between "
    "{{ x.the }} and {{ y.the }}{{ outliers }}.",
    words=_plot,
    is_by_eye=True,
)
PREDICTION = Rubric(
    {
        "verdict": Criterion(
            "Yes or no",
            "Say whether the line should be used.",
            "Think again about whether the line should be used.",
        ),
        "reason": Criterion(
            "The reason",
            "Give a reason, from the data that the line was fitted to.",
            "Check your reason against the data that the line was fitted to.",
        ),
    },
    prediction.prediction,
    "{% if is_outside %}No: {{ x.amount(at) }} is outside the range of the data, {{ x_min }} to {{ x_max }}, so this "
    "would be extrapolation.{% elif is_too_weak %}No: the correlation is not significant."
    "{% else %}Yes: {{ x.amount(at) }} is within the range of the data, {{ x_min }} to {{ x_max }}.{% endif %}",
    needs=("x_min",),
    words=_prediction,
)
CAUSATION = Rubric(
    {
        "verdict": Criterion(
            "Yes or no", "Say whether the data show a cause.", "Think again about what these data can show."
        ),
        "reason": Criterion(
            "The reason",
            "Give a reason: think about how the data were gathered.",
            "The size or sign of a correlation does not decide this: think about how the data were gathered.",
        ),
    },
    causation.causation,
    "No. The data are observational, so they can show only an association: a third variable could affect both "
    "{{ x.the }} and {{ y.the }}.",
)
INTERVAL = Rubric(
    {
        "confident": Criterion(
            "The level of confidence",
            "Say how confident we are.",
            "The level says how confident we are: it is not a chance, or a share of the cases.",
        ),
        "bounds": Criterion(
            "Both ends", "Give both ends of the interval.", "Check both ends, and their signs."
        ),
        "parameter": Criterion(
            "What it estimates",
            "Say which slope the interval estimates.",
            "Check what the interval estimates.",
        ),
        "context": _BOTH,
    },
    interval.interval,
    "We are {{ percent }}% confident that the true slope of the line that predicts {{ y.the }} from {{ x.the }} is "
    "between {{ slope_low }} and {{ slope_high }}{{ ' ' ~ y.per(x) if y.per(x) }}.",
    ("slope_low", "slope_high"),
)
TEST = Rubric(
    {
        "compare": Criterion(
            "p against α", "Compare the p-value with α.", "Check which is smaller, the p-value or α."
        ),
        "decision": Criterion(
            "The decision",
            "Say whether you reject the null hypothesis.",
            "Check the decision that the p-value leads to.",
        ),
        "claim": Criterion(
            "The claim",
            "Say what there is, or is not, evidence of.",
            "Check the claim: a test weighs the evidence, and proves neither hypothesis.",
        ),
        "context": _BOTH,
    },
    conclusion.conclusion,
    "{% if is_significant %}The $p$-value is below {{ alpha }}, so we reject the null hypothesis. There is"
    "{% else %}The $p$-value is above {{ alpha }}, so we fail to reject the null hypothesis. There is not{% endif %} "
    "convincing evidence of " + RELATIONSHIP,
    ("p_value",),
    words=lambda truth: {"is_significant": truth.is_significant},
)


def _ask(about: str, prompt: str, rubric: Rubric, **more: Any) -> Ask:
    is_verdict = not {"verdict", "decision"}.isdisjoint(rubric.criteria)
    return Ask(about, prompt, answer=WRITTEN_VERDICT if is_verdict else WRITTEN, rubric=rubric, **more)


ASKS = {
    "interpret-slope": _ask("a sentence on the slope", "Interpret the slope in context.", SLOPE),
    "interpret-intercept": _ask(
        "a sentence on the intercept", "Interpret the intercept in context.", INTERCEPT
    ),
    "interpret-r": _ask("a sentence on r", "Interpret $r$ in context.", CORRELATION),
    "interpret-r-squared": _ask("a sentence on r²", "Interpret $r^2$ in context.", R_SQUARED),
    "interpret-s": _ask(
        "a sentence on s", "Interpret $s$, the standard deviation of the residuals, in context.", RESIDUAL_SD
    ),
    "interpret-residual": _ask(
        "a sentence on a residual",
        f"Interpret the residual of {OBSERVATION}.",
        RESIDUAL,
        spec=ObservedSpec,
        at="observed",
    ),
    "describe-plot": _ask(
        "a description of the scatter plot",
        "Describe the association in the scatter plot.",
        PLOT,
        shows=("plot",),
        fewest_points=4,
    ),
    "explain-prediction": _ask(
        "an explanation of whether to predict at `at`",
        "Should the line be used to predict {{ y.the }} when {{ x.equals(at) }}? Explain.",
        PREDICTION,
        spec=PlacedSpec,
        at="new",
    ),
    "explain-causation": _ask(
        "an explanation of why the data show no cause",
        "Do these data show that a change in {{ x.the }} causes a change in {{ y.the }}? Explain.",
        CAUSATION,
    ),
    "interpret-interval": _ask(
        "a sentence on the slope's interval",
        "Interpret the {{ percent }}% confidence interval for the slope, in context.",
        INTERVAL,
        spec=IntervalSpec,
        facts=printed_t,
    ),
    "conclude-test": _ask(
        "a conclusion from the slope's test, in words",
        r"What do you conclude from the {{ sided }} test of the slope, at $\alpha = {{ alpha }}$?",
        TEST,
        tests=True,
        is_tailed=True,
        facts=tail_facts,
    ),
}


def _mistakes() -> Iterator[tuple[str, Mistake]]:
    """Losing a component is a named mistake, so that reports rank it with the others."""
    for name, ask in ASKS.items():
        assert ask.rubric is not None
        for component, criterion in ask.rubric.criteria.items():
            about = ask.about.partition(" ")[2].removesuffix(" at `at`")
            title = f"{about}: {criterion.title}"
            yield f"{name}/{component}", Mistake(title[0].upper() + title[1:], criterion.if_missing)


TOPIC = Topic("Written interpretations", asks=ASKS, mistakes=dict(_mistakes()))
