"""Lines fitted to logarithms, and the exponential and power models that they give.

With a transform, the columns x and y hold the logarithms, and the data as measured is in measured_x and measured_y.
"""

from dataclasses import replace

from grader.answers.types.choice import CHOICE
from grader.answers.types.curve import EXPONENTIAL_MODEL, POWER_MODEL
from grader.solver.columns import Points, columns_of, on_columns
from grader.solver.exact import Number, plain
from grader.solver.formula import Formula
from grader.solver.logarithms import ln, log
from grader.solver.mistakes import mistake
from grader.solver.quantity import Quantity, Role, quantity, where
from grader.topics import correlation, line, sums
from grader.topics.model.choice import Alternative, Choice, Evidence, Unclear
from grader.topics.model.flags import LN_X, LN_Y, LOG_X, LOG_Y
from grader.topics.model.specs import JudgementSpec
from grader.topics.model.topic import Ask, Topic
from grader.topics.model.unfair import Unfair
from grader.topics.patterns import bend

# Shares of the squared residuals that a bend accounts for.
STRAIGHTENED, STILL_BENT = Number(3, 20), Number(1, 2)
# The logarithm that each model takes of x and of y.
MODELS = {"linear": ("", ""), "exponential": ("", "log"), "power": ("log", "log")}

# Any other ask words the slope or a residual in y's own units, which would be false of logarithms.
SUIT_LOGS = frozenset({
    "sum-x", "sum-y", "sum-xy", "sum-x2", "sum-y2", "sxx", "sxy", "syy", "mean-x", "mean-y", "sd-x", "sd-y",
    "explanatory", "r", "direction", "significance", "r-squared", "adjusted-r-squared",
    "slope", "intercept", "equation", "prediction", "why-not-meaningful",
    "residual-plot", "residual-sd", "conditions", "sst", "ssr", "mse", "f",
    "hypotheses", "r-hypotheses", "df", "critical-r", "critical-t", "t-star",
    "slope-se", "slope-se-meaning", "t", "p-value", "slope-test", "slope-interval",
    "exponential-model", "power-model", "choose-model",
    "number", "choice", "text",
})  # fmt: skip

_X_LOGGED, _Y_LOGGED = (LOG_X, LN_X), (LOG_Y, LN_Y)
_ON_LOG_X = Formula("slope*logged_at + intercept", intercept_first="intercept + slope*logged_at")
_LOGARITHM_OF = {"prediction": "logged_prediction", "multiplier": "intercept", "growth_factor": "slope"}
_CHOOSE = "The model that suits the data is the one whose residual plot has no bend."

PREDICTIONS_FROM_LOGS = (
    where(LOG_Y, use="10**logged_prediction"),
    where(LN_Y, use="exp(logged_prediction)"),
    *(replace(_ON_LOG_X, if_given=(flag,), unless_given=_Y_LOGGED) for flag in _X_LOGGED),
    *(
        Formula("multiplier*growth_factor**at", if_given=(flag,), unless_given=_X_LOGGED)
        for flag in _Y_LOGGED
    ),
    *(where(*flags, use="multiplier*at**slope") for flags in ((LOG_X, LOG_Y), (LN_X, LN_Y))),
)


def with_logs(points: Points, log_x: str, log_y: str) -> Points:
    """The points after taking "log", "ln" or nothing of each variable. Raises Unfair if a value has no logarithm."""
    for letter, kind, column in zip("xy", (log_x, log_y), columns_of(points).values(), strict=True):
        if kind and column and min(column) <= 0:
            why = f"{plain(min(column))} has no logarithm. Keep every value of {letter} above 0"
            raise Unfair(letter, why)
    across, up = ({"log": log, "ln": ln}.get(kind, Number) for kind in (log_x, log_y))
    return tuple((across(x), up(y)) for x, y in points)


def _undone(name: str) -> tuple[Formula, Formula]:
    return where(LOG_Y, use=f"10**{name}"), where(LN_Y, use=f"exp({name})")


def _as_measured() -> dict[str, Quantity]:
    whole = sums.QUANTITIES | correlation.QUANTITIES | line.QUANTITIES
    instead = {"x": "measured_x", "y": "measured_y"}
    columns = {name: Quantity(name, "", role=Role.COLUMN) for name in instead.values()}
    return columns | on_columns(whole, ["intercept", "r"], instead, "_unlogged", "without logarithms")


QUANTITIES = {
    **_as_measured(),
    "logged_at": quantity("logarithm of x", "x", where(LOG_X, use="log(at)"), where(LN_X, use="ln(at)")),
    "logged_prediction": quantity(
        "predicted logarithm",
        r"\hat{y}",
        _ON_LOG_X,
        Formula("slope*at + intercept", unless_given=_X_LOGGED, intercept_first="intercept + slope*at"),
        uses_equation=True,
    ),
    "multiplier": quantity(
        "multiplier",
        r"\text{multiplier}",
        *_undone("intercept"),
        input_symbols={"intercept": r"\text{intercept}"},
        uses_equation=True,
    ),
    "growth_factor": quantity(
        "growth factor",
        r"\text{growth factor}",
        *_undone("slope"),
        input_symbols={"slope": r"\text{slope}"},
        uses_equation=True,
    ),
}


def _best_model(evidence: Evidence) -> str:
    points = tuple(zip(evidence.columns["x"], evidence.columns["y"], strict=True))
    (least, best), (second, _), _ = sorted(
        (bend(with_logs(points, *logs)), name) for name, logs in MODELS.items()
    )
    if least > STRAIGHTENED or second < STILL_BENT:
        raise Unclear("no one model plainly straightens the data while the others bend")
    return best


CHOOSE_MODEL = Choice(
    {
        name: Alternative(text, "Its residual plot has no bend, and the other two do.", _CHOOSE, says=(name,))
        for name, text in {
            "linear": "A linear model, of $y$ against $x$.",
            "exponential": r"An exponential model, of $\log y$ against $x$.",
            "power": r"A power model, of $\log y$ against $\log x$.",
        }.items()
    },
    _best_model,
    is_opinion=True,
    is_by_eye=True,
)


def _in_other_base(flag: str, factor: str) -> dict[str, Formula]:
    """Where both variables are logged, the base makes no difference to the slope."""
    slope = Formula(f"slope{factor}", if_given=(flag,), unless_given=_X_LOGGED)
    return {"slope": slope, "intercept": where(flag, use=f"intercept{factor}")}


TOPIC = Topic(
    "Transformations",
    QUANTITIES,
    {
        "exponential-model": Ask(
            "the model as y = ab^x",
            r"Write the model in the form $\hat{y} = ab^x$.",
            ("multiplier", "growth_factor"),
            EXPONENTIAL_MODEL,
            requires="log-y",
        ),
        "power-model": Ask(
            "the model as y = ax^n",
            r"Write the model in the form $\hat{y} = ax^n$.",
            ("multiplier", "slope"),
            POWER_MODEL,
            requires="log-both",
        ),
        "choose-model": Ask(
            "which model the residual plots favor",
            "Which model do the residual plots favor?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=CHOOSE_MODEL,
            shows=("model-plots",),
            fewest_points=4,
        ),
    },
    {
        "logs-not-taken": mistake(
            "Logarithms not taken",
            "You used the data as it stands: take the logarithms first, and fit the line to those.",
            {name: f"{name}_unlogged" for name in ("slope", "intercept", "r")},
            shows_later=False,
        ),
        "log-not-undone": mistake(
            "Logarithm not undone",
            "Your value is still a logarithm: raise the base to that power.",
            *({"prediction": where(flag, use="logged_prediction")} for flag in _Y_LOGGED),
            {"multiplier": "intercept", "growth_factor": "slope"},
            shows_later=False,
            gives_away=True,
        ),
        "x-not-logged": mistake(
            "x put in without its logarithm",
            "You put x itself into the equation: take its logarithm first.",
            *(
                {"prediction": Formula("slope*at + intercept", if_given=(flag,), unless_given=_Y_LOGGED)}
                for flag in _X_LOGGED
            ),
            shows_later=False,
        ),
        "wrong-base": mistake(
            "Wrong base",
            "You used the other kind of logarithm: log goes with powers of 10, and ln with powers of e.",
            _in_other_base(LOG_Y, "*ln(10)"),
            _in_other_base(LN_Y, "/ln(10)"),
            *(
                {name: where(flag, use=undo.format(source)) for name, source in _LOGARITHM_OF.items()}
                for flag, undo in ((LOG_Y, "exp({})"), (LN_Y, "10**{}"))
            ),
            shows_later=False,
        ),
    },
)
