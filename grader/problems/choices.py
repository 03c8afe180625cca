"""The options of each choice. Every wrong one is something that students really believe.

In their text, `slope`, `intercept` and `share` are numbers where the student is given them, and otherwise symbols,
so that no option gives away another part's answer.
"""

from grader.problems import choice as decide
from grader.problems.choice import Alternative, Choice

_SIGN = "The slope and r always have the same sign, and it says which way the points run."
_CAUSAL = (
    "A regression shows an association, which by itself does not show that one variable causes the other."
)
_RANGE = "The data runs from $x = {{ x_min }}$ to $x = {{ x_max }}$"
_WEAK = "$|r| \\approx {{ size_of_r }}$ is not above the critical value, {{ critical_r }}"
_STRONG = "$|r| \\approx {{ size_of_r }}$ is above the critical value, {{ critical_r }}"


def _trend(sign: str, verb: str, right: bool) -> Alternative:
    text = f"{sign}: as {{{{ x.the }}}} increases, {{{{ y.the }}}} tends to {verb}."
    if right:
        return Alternative(text, f"The slope and $r$ are {sign.lower()}.", _SIGN)
    unless = "In a positive correlation y rises with x, and in a negative one it falls."
    return Alternative(text, unless=unless, misconception="direction-misread")


DIRECTION = Choice(
    {
        "positive": _trend("Positive", "increase", True),
        "negative": _trend("Negative", "decrease", True),
        "positive-falls": _trend("Positive", "decrease", False),
        "negative-rises": _trend("Negative", "increase", False),
    },
    decide.direction,
)

_COMPARE = "A correlation is significant when the size of r, whatever its sign, is above the critical value."
SIGNIFICANCE = Choice(
    {
        "significant": Alternative("Yes, it is significant.", f"{_STRONG}.", _COMPARE),
        "not-significant": Alternative("No, it is not significant.", f"{_WEAK}.", _COMPARE),
    },
    decide.significance,
    needs=("n", "r"),
    works=("r",),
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
            unless=_CAUSAL,
            misconception="causal",
        ),
    }
)

SLOPE_MEANING = Choice(
    {
        "right": Alternative(
            "When {{ x.the }} is greater by {{ x.amount(1) }}, {{ y.the }} {{ is_higher }} by "
            "{{ y.amount(slope) }}, on average.",
            "The slope is the difference in the predicted $y$ that goes with one more unit of $x$.",
        ),
        "causal": Alternative(
            "The line proves that raising {{ x.the }} by {{ x.amount(1) }} causes {{ y.the }} to {{ rise }} by "
            "{{ y.amount(slope) }}.",
            unless=_CAUSAL,
            misconception="causal",
        ),
        "deterministic": Alternative(
            "When {{ x.the }} is greater by {{ x.amount(1) }}, {{ y.the }} {{ is_higher }} by "
            "{{ y.amount(slope) }}, in every case.",
            unless="The slope describes what happens on average: single cases scatter around the line.",
            misconception="deterministic",
        ),
        "reversed": Alternative(
            "When {{ y.the }} is greater by {{ y.amount(1) }}, {{ x.the }} {{ is_higher }} by "
            "{{ x.amount(slope) }}, on average.",
            unless="You have the variables reversed: the slope is the change in y for one more unit of x.",
            misconception="variables-reversed",
        ),
        "units": Alternative(
            "{% if x.unit and y.unit and x.unit != y.unit %}"
            "When {{ x.the }} is greater by {{ y.amount(1) }}, {{ y.the }} {{ is_higher }} by {{ x.amount(slope) }}"
            "{% else %}"
            "When {{ x.the }} is greater by 1% of its value, {{ y.the }} {{ is_higher }} by {{ slope }}% of its value"
            "{% endif %}, on average.",
            unless="Check the units: the slope is in units of y, for each one unit of x.",
            misconception="wrong-units",
        ),
    }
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
            "When {{ x.the }} is greater by {{ x.amount(1) }}, {{ y.the }} is predicted to change by "
            "{{ y.amount(intercept) }}.",
            unless="That describes a slope: the intercept is the predicted y where x is 0.",
            misconception="swapped-coefficients",
        ),
    }
)

_ZERO = "The intercept is a prediction at x = 0, so it makes sense only where the data reaches 0."
INTERCEPT_SENSE = Choice(
    {
        "within": Alternative(
            "Yes: $x = 0$ is within the range of the data.", f"{_RANGE}, which includes 0.", _ZERO
        ),
        "outside": Alternative(
            "No: $x = 0$ is outside the range of the data.",
            f"{_RANGE}, so the intercept only anchors the line.",
            _ZERO,
        ),
        "always": Alternative(
            "Yes: every value on a least-squares line is a sound prediction.",
            unless=_ZERO,
            misconception="extrapolated",
        ),
        "never": Alternative("No: an intercept never has a practical meaning.", unless=_ZERO),
    },
    decide.zero_in_range,
    needs=("x_min",),
)

_CHECKS = "Check first that x is within the range of the data, and then that r is significant."
MEANINGFUL = Choice(
    {
        "meaningful": Alternative(
            "Yes: the value is within the data's range, and the correlation is significant.",
            f"{_RANGE}, and {_STRONG}.",
            _CHECKS,
        ),
        "outside": Alternative(
            "No: the value is outside the data's range, where the pattern may not hold.",
            f"{_RANGE}, so this would be extrapolation.",
            _CHECKS,
        ),
        "not-significant": Alternative(
            "No: the value is within the data's range, but the correlation is not significant.",
            f"{_WEAK}.",
            _CHECKS,
        ),
        "unobserved": Alternative(
            "No: a line can predict only at the very values of $x$ that were observed.",
            unless="A line can predict anywhere within the range of the data, not only at the observed values.",
            misconception="only-observed-values",
        ),
    },
    decide.meaningfulness,
    needs=("n", "r", "x_min"),
    works=("r",),
)

_RESIDUAL = (
    "A residual is observed minus predicted, so a positive one is above the line and a negative one below."
)
RESIDUAL_MEANING = Choice(
    {
        "above": Alternative(
            "Its prediction is too low, so the residual is positive.",
            "The point is above the line.",
            _RESIDUAL,
        ),
        "below": Alternative(
            "Its prediction is too high, so the residual is negative.",
            "The point is below the line.",
            _RESIDUAL,
        ),
        "above-reversed": Alternative(
            "Its prediction is too low, so the residual is negative.", "", _RESIDUAL, "residual-reversed"
        ),
        "below-reversed": Alternative(
            "Its prediction is too high, so the residual is positive.", "", _RESIDUAL, "residual-reversed"
        ),
    },
    decide.side_of_line,
    needs=("residual",),
    works=("residual",),
)

_SMALLER = "The better line is the one whose squared residuals have the smaller sum."
BETTER_LINE = Choice(
    {
        key + suffix: Alternative(
            f"Line {line}, because its sum of squared residuals is {size}.", _SMALLER, _SMALLER, misconception
        )
        for key, line in (("first", 1), ("second", 2))
        for suffix, size, misconception in (
            ("", "smaller", ""),
            ("-larger", "larger", "larger-sum-is-better"),
        )
    },
    decide.better_line,
    needs=("sse_1",),
    works=("sse_1", "sse_2"),
)

_OTHER_LINE = "The line for y makes the vertical errors least, so predicting x needs a line of its own."
PREDICT_X = Choice(
    {
        "right": Alternative(
            "Fit a new least-squares line, with {{ x.the }} as the response.",
            "The line for $y$ makes the errors in $y$ least. Making the errors in $x$ least gives a different line.",
        ),
        "solve": Alternative(
            "Keep the same line, and solve its equation for {{ x.the }}.", "", _OTHER_LINE, "line-backwards"
        ),
        "same": Alternative(
            "Keep the same equation, and put {{ y.the }} in place of $x$.",
            "",
            _OTHER_LINE,
            "variables-reversed",
        ),
        "never": Alternative(
            "No regression line can do it, since $x$ is not the response.", unless=_OTHER_LINE
        ),
    }
)

_BEND = "Look for a bend: points that run above the line, then below, then above again, or the reverse."
LINEARITY = Choice(
    {
        "straight": Alternative(
            "Yes: the points scatter evenly about a straight line.", "The scatter plot shows no bend.", _BEND
        ),
        "curved": Alternative(
            "No: the points bend away from a straight line, in a curve.",
            "The points bend, so a curve would fit them better than a line.",
            _BEND,
        ),
        "large-r": Alternative(
            "Yes: a strong correlation shows that a relationship is straight.",
            unless="Curved data can have a strong correlation too, so only a plot can tell.",
            misconception="strong-means-straight",
        ),
        "inexact": Alternative(
            "No: a line suits data only if it passes through every point.",
            unless="Real data always scatters: a line suits it if the scatter shows no bend.",
            misconception="deterministic",
        ),
    },
    decide.straightness,
)

_LOOK = "In a residual plot, look for a bend, for a spread that changes, and for one point far from the rest."
RESIDUAL_PLOT = Choice(
    {
        "straight": Alternative(
            "Even scatter about zero, so a line is suitable.", "The residuals show no pattern.", _LOOK
        ),
        "curved": Alternative(
            "A curve, so the relationship is not linear.",
            "The residuals have one sign at both ends and the other in the middle.",
            _LOOK,
        ),
        "fan": Alternative(
            "A fan, so the spread about the line changes with $x$.",
            "The residuals are much larger at one end than at the other.",
            _LOOK,
        ),
        "outlier": Alternative(
            "One outlier, far from the pattern of the rest.",
            "One residual is much larger than the others.",
            _LOOK,
        ),
    },
    decide.shape,
)

_PULL = "A point pulls the line towards itself, and turns it the more the further its x is from the mean."
_SLOPES = "The slope is about {{ slope_with }} with the point, and {{ slope_without }} without it."
OUTLIER_SLOPE = Choice(
    {
        "up": Alternative("The line would become clearly steeper.", _SLOPES, _PULL),
        "down": Alternative("The line would become clearly less steep.", _SLOPES, _PULL),
        "same": Alternative("The line would stay about as steep as it is.", _SLOPES, _PULL),
    },
    decide.slope_change,
)

_FIT = "A point off the pattern weakens a correlation, and a distant point in line with it strengthens it."
_STRENGTHS = "$r$ is about {{ r_with }} with the point, and {{ r_without }} without it."
OUTLIER_R = Choice(
    {
        "up": Alternative("It would become clearly stronger.", _STRENGTHS, _FIT),
        "down": Alternative("It would become clearly weaker.", _STRENGTHS, _FIT),
        "same": Alternative("It would stay about as strong as it is.", _STRENGTHS, _FIT),
    },
    decide.strength_change,
)

_P = "A p-value below α is evidence of a linear relationship, and one above it is not."
SLOPE_TEST = Choice(
    {
        "reject": Alternative(
            "There is evidence that {{ y.the }} is linearly related to {{ x.the }}.",
            "The $p$-value is below {{ alpha }}, so we reject a slope of 0.",
            _P,
        ),
        "retain": Alternative(
            "There is too little evidence that {{ y.the }} is linearly related to {{ x.the }}.",
            "The $p$-value is above {{ alpha }}, so we cannot reject a slope of 0.",
            _P,
        ),
        "proves-none": Alternative(
            "It is proved that {{ y.the }} is not related to {{ x.the }} in any way.",
            unless="A test can fail to find a relationship, but it cannot prove that there is none.",
            misconception="accepted-the-null",
        ),
        "causal": Alternative(
            "It is proved that a change in {{ x.the }} causes a change in {{ y.the }}.", "", _CAUSAL, "causal"
        ),
    },
    decide.slope_verdict,
    needs=("p_value",),
    works=("p_value",),
)

INTERVAL_MEANING = Choice(
    {
        "right": Alternative(
            "We are {{ percent }}% confident that it contains the slope of the population's line.",
            "Intervals made in this way capture the population's slope in {{ percent }}% of samples.",
        ),
        "sample": Alternative(
            "We are {{ percent }}% confident that it contains the slope of this sample's line.",
            unless="The sample's slope is known, and is the interval's centre: the interval is for the population's.",
            misconception="sample-for-population",
        ),
        "points": Alternative(
            "It contains about {{ percent }}% of the values of {{ y.the }} in the population.",
            unless="The interval is for the slope, not for values of y.",
            misconception="share-of-points",
        ),
        "future": Alternative(
            "It is sure to contain the slopes of {{ percent }}% of all future samples.",
            unless="The interval estimates the population's slope: it makes no promise about other samples.",
            misconception="sample-for-population",
        ),
    }
)
