"""The least-squares line: its slope and intercept, and what they mean."""

from collections.abc import Iterator
from typing import Literal

from grader.answers.types.choice import CHOICE
from grader.answers.types.line import LINE
from grader.errors import Fault, fault_at
from grader.solver.columns import Points
from grader.solver.exact import Number, in_full
from grader.solver.facts import point_facts
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.plan import Plan, QuantityTable
from grader.solver.quantity import Y_UNIT, Dimension, Role, by, quantity
from grader.solver.walk import Walk
from grader.topics import sums
from grader.topics.correlation import NOT_CAUSE
from grader.topics.model.choice import Alternative, Choice, Evidence, Phrases
from grader.topics.model.flags import LOGS
from grader.topics.model.specs import JudgementSpec, PartSpec
from grader.topics.model.topic import Ask, Topic
from grader.topics.sums import SXX, SXY, by_sxy

DATA_RANGE = "The data run from $x = {{ x_min }}$ to $x = {{ x_max }}$"
CLOSE = Number(1, 10)  # of the data's range
_ZERO = "The intercept is a prediction at x = 0, so the data support it only if they reach 0 or nearly do."

QUANTITIES = {
    "slope": quantity(
        "slope",
        "$slope",
        by("sums", f"{SXY}/{SXX}"),
        by("covariance", "covariance/var_x"),
        by("summary", "r*(sd_y/sd_x)"),
        by_sxy("sxy/sxx"),
        role=Role.COEFFICIENT,
        dimension=Dimension(x=-1, y=1),
        trivial=(0, 1, -1),
        signed_by="change",
        labels=("slope", "gradient", "m", "b1", "β1"),
        is_public=True,
    ),
    "intercept": quantity(
        "intercept",
        "$intercept",
        by("sums", "sum_y/n - slope*(sum_x/n)"),
        "mean_y - slope*mean_x",
        role=Role.COEFFICIENT,
        dimension=Y_UNIT,
        labels=("intercept", "b0", "β0"),
        is_public=True,
    ),
}
_FROM_DATA = QuantityTable(sums.QUANTITIES | QUANTITIES)


class SlopeSpec(PartSpec):
    method: Literal["sums", "summary", "sxy"] | None = None

    @property
    def slope_method(self) -> str | None:
        return self.method

    def faults(self, plan: Plan) -> Iterator[Fault]:
        if self.method and not any(self.method in formula.methods for formula in plan.formulas("slope")):
            why = f"the slope cannot be found by '{self.method}' from what is shown. Change 'given'"
            yield fault_at(("method",), "not-workable", why)


def fitted_line(points: Points) -> tuple[Number, Number]:
    walk = Walk(_FROM_DATA, point_facts(points), single=True)
    return walk.values("slope")[0], walk.values("intercept")[0]


def _coefficients(evidence: Evidence) -> Phrases:
    """A coefficient is a number only where it is printed anyway."""
    slope, intercept = evidence.printed.get("slope"), evidence.printed.get("intercept")
    return {
        "slope": "the slope" if slope is None else in_full(abs(slope)),
        "intercept": "the intercept" if intercept is None else in_full(intercept),
        "change": "change" if not slope else "increase" if slope > 0 else "decrease",
    }


def _zero_in_range(evidence: Evidence) -> str:
    low, high = evidence.value("x_min"), evidence.value("x_max")
    reach = (high - low) * CLOSE
    return "within" if low - reach < 0 < high + reach else "outside"


def _through(x1: str, y1: str, x2: str, y2: str) -> dict[str, str]:
    slope = f"({y2} - {y1})/({x2} - {x1})"
    return {"slope": slope, "intercept": f"{y1} - {slope}*{x1}"}


_EACH_X = "For each increase of {{ x.change(1) }} in {{ x.the }}, {{ y.the }}"

SLOPE_MEANING = Choice(
    {
        "right": Alternative(
            _EACH_X + " is predicted to {{ change }} by {{ y.change(slope) }}.",
            "The slope is the change in the predicted $y$ that goes with one more unit of $x$.",
        ),
        "causal": Alternative(
            "The line proves that raising {{ x.the }} by {{ x.change(1) }} causes {{ y.the }} to {{ change }} by "
            "{{ y.change(slope) }}.",
            unless=NOT_CAUSE,
            misconception="causal",
        ),
        "deterministic": Alternative(
            _EACH_X + " will {{ change }} by {{ y.change(slope) }} in every case.",
            unless="The slope describes what happens on average: single cases scatter around the line.",
            misconception="deterministic",
        ),
        "reversed": Alternative(
            "For each increase of {{ y.amount(1) }} in {{ y.the }}, {{ x.the }} is predicted to {{ change }} by "
            "{{ x.amount(slope) }}.",
            unless="You have the variables reversed: the slope is the change in y for one more unit of x.",
            misconception="variables-reversed",
        ),
        "units": Alternative(
            "{% if x.unit and y.unit and x.unit != y.unit %}"
            "For each increase of {{ y.amount(1) }} in {{ x.the }}, {{ y.the }} is predicted to {{ change }} by "
            "{{ x.amount(slope) }}{% else %}"
            "When {{ x.the }} grows by 1% of its value, {{ y.the }} is predicted to {{ change }} by "
            "{{ slope }}{{ ' (as a percentage of its value)' if slope == 'the slope' else '% of its value' }}"
            "{% endif %}.",
            unless="Check the units: the slope is in units of y, for each one unit of x.",
            misconception="wrong-units",
        ),
    },
    option_words=_coefficients,
)
INTERCEPT_MEANING = Choice(
    {
        "right": Alternative(
            "When {{ x.the }} is {{ x.amount(0) }}, {{ y.the }} is predicted to be {{ y.amount(intercept) }}.",
            "The intercept is the line's prediction at $x = 0$.",
        ),
        "reversed": Alternative(
            "When {{ y.the }} is {{ y.amount(0) }}, {{ x.the }} is predicted to be {{ x.amount(intercept) }}.",
            unless="You have the variables reversed: the intercept is the predicted y where x is 0.",
            misconception="variables-reversed",
        ),
        "deterministic": Alternative(
            "When {{ x.the }} is {{ x.amount(0) }}, {{ y.the }} is always exactly {{ y.amount(intercept) }}.",
            unless="The intercept is a prediction: single cases scatter around the line.",
            misconception="deterministic",
        ),
        "slope": Alternative(
            _EACH_X + " is predicted to change by {{ y.amount(intercept) }}.",
            unless="That describes a slope: the intercept is the predicted y where x is 0.",
            misconception="swapped-coefficients",
        ),
    },
    option_words=_coefficients,
)
INTERCEPT_SENSE = Choice(
    {
        "within": Alternative(
            "Yes: $x = 0$ is within the range of the data, or very close to it.",
            DATA_RANGE
            + ", so $x = 0$ is {{ 'among them' if x_min <= 0 <= x_max else 'very close to them' }}.",
            _ZERO,
        ),
        "outside": Alternative(
            "No: $x = 0$ is well outside the range of the data.",
            f"{DATA_RANGE}, so the intercept is an extrapolation that these data do not support.",
            _ZERO,
        ),
        "always": Alternative(
            "Yes: every value on a least-squares line is a sound prediction.",
            unless=_ZERO,
            misconception="extrapolated",
        ),
        "never": Alternative("No: an intercept never has a practical meaning.", unless=_ZERO),
    },
    _zero_in_range,
    needs=("x_min",),
    is_opinion=True,
    is_by_eye=True,
)
_METHOD = (
    "{% if method == 'summary' %}, from $r$ and the standard deviations"
    "{% elif method == 'sxy' %}, from $S_{xy}$ and $S_{xx}${% elif method == 'sums' %}, from the sums{% endif %}."
)

TOPIC = Topic(
    "The least-squares line",
    QUANTITIES,
    {
        "slope": Ask(
            "the slope", "Find the slope of the least-squares line" + _METHOD, ("slope",), spec=SlopeSpec
        ),
        "slope-meaning": Ask(
            "what the slope means in context",
            "What does the slope tell us here?",
            answer=CHOICE,
            choice=SLOPE_MEANING,
        ),
        "intercept": Ask(
            "the intercept", "Find the $y$-intercept of the least-squares line.", ("intercept",)
        ),
        "intercept-meaning": Ask(
            "what the intercept means in context",
            "Taken literally, what does the intercept tell us?",
            answer=CHOICE,
            choice=INTERCEPT_MEANING,
        ),
        "intercept-sense": Ask(
            "whether x = 0 is within the data",
            "Do the data support the intercept as a prediction?",
            answer=CHOICE,
            spec=JudgementSpec,
            choice=INTERCEPT_SENSE,
        ),
        "equation": Ask(
            "both coefficients", "Write the equation of the least-squares line.", ("slope", "intercept"), LINE
        ),
    },
    {
        "swapped-xy": mistake(
            "x and y swapped",
            "You swapped x and y: the variable that you predict from is x, and the one that you predict is y.",
            {"slope": "reverse_slope", "intercept": "reverse_intercept"},
            {
                name.format(own): name.format(other)
                for name in ("sum_{}", "sum_{}2", "mean_{}", "sd_{}")
                for own, other in ("xy", "yx")
            },
        ),
        "swapped-coefficients": mistake(
            "Slope and intercept swapped",
            "You swapped the slope and the intercept: the slope multiplies x, and the intercept stands alone.",
            {
                "slope": "intercept",
                "intercept": "slope",
                "prediction": Formula("intercept*at + slope", unless_given=LOGS),
            },
            gives_away=True,
        ),
        "end-points": mistake(
            "Line through the two end points",
            "You used the line through the two end points, but the least-squares line uses every point.",
            _through("x_min", "y_at_min", "x_max", "y_at_max"),
            _through("x_first", "y_first", "x_last", "y_last"),
        ),
        "r-as-slope": mistake(
            "r given as the slope",
            "You took r as the slope: r measures how closely the points follow a line, not how steep it is.",
            {"slope": "r"},
        ),
        "r-squared-as-slope": mistake(
            "r² given as the slope",
            "You took r² as the slope: r² is the share of variation explained, not the change in y per unit of x.",
            {"slope": "r_squared"},
        ),
        "n-left-out": mistake(
            "n left out",
            "You left out n: it multiplies Σxy on the top of the slope's formula and Σx² on the bottom.",
            {"slope": "(sum_xy - sum_x*sum_y)/(sum_x2 - sum_x**2)"},
        ),
        "slope-upside-down": mistake(
            "Slope upside down",
            "Your slope is upside down: it is the change in y over the change in x.",
            {"slope": f"{SXX}/{SXY}"},
            gives_away=True,
        ),
        "r-left-out": mistake(
            "r left out of the slope",
            "You left out r: the slope is r times the ratio of the standard deviations.",
            {"slope": "sd_y/sd_x"},
        ),
        "lost-sign": mistake(
            "Lost sign",
            "The size is right but the sign is wrong: check each subtraction and carry every minus sign through.",
            {
                "slope": "-slope",
                "intercept": "-intercept",
            },
            shows_later=False,
            gives_away=True,
        ),
        "intercept-added": mistake(
            "Added in the intercept's formula",
            "You added where you should subtract: the intercept is the mean of y minus the slope times the mean of x.",
            {"intercept": "mean_y + slope*mean_x"},
        ),
        "swapped-means": mistake(
            "Means swapped in the intercept",
            "You swapped the means: the intercept is the mean of y minus the slope times the mean of x.",
            {"intercept": "mean_x - slope*mean_y"},
        ),
    },
)
