"""Coded data: the line for the original variables, from the line for (original − minus)/over."""

from grader.solver.mistakes import mistake
from grader.solver.quantity import NO_UNIT, Role, given, quantity
from grader.topics.model.topic import Ask, Topic

QUANTITIES = {
    **{
        f"{name}_{key}": given(f"coding of {name}", rf"\text{{{words}}}_{name}")
        for name in "xy"
        for key, words in (("minus", "shift"), ("over", "divisor"))
    },
    "decoded_slope": quantity(
        "slope before coding",
        "$slope",
        "slope*y_over/x_over",
        prefix=r"\text{uncoded }",
        role=Role.COEFFICIENT,
        uses_equation=True,
    ),
    "decoded_intercept": quantity(
        "intercept before coding",
        "$intercept",
        "y_minus + y_over*(intercept - slope*x_minus/x_over)",
        "y_minus + y_over*intercept - decoded_slope*x_minus",
        prefix=r"\text{uncoded }",
        uses_equation=True,
    ),
    "decoded_r": quantity(
        "r before coding",
        "r",
        "r",
        prefix=r"\text{uncoded }",
        input_symbols={"r": r"\text{coded } r"},
        dimension=NO_UNIT,
        bounds=(-1, 1),
    ),
}
_LINE = "the least-squares line for the original, uncoded variables"
_SUBSTITUTE = (
    "Each coded variable is (original − shift)/divisor. Put that into the coded line, and rearrange."
)

TOPIC = Topic(
    "Coded data",
    QUANTITIES,
    {
        "decoded-slope": Ask(
            "the slope before coding",
            f"Find the slope of {_LINE}.",
            ("decoded_slope",),
            requires="coding",
            first_step=_SUBSTITUTE,
        ),
        "decoded-intercept": Ask(
            "the intercept before coding",
            f"Find the intercept of {_LINE}.",
            ("decoded_intercept",),
            requires="coding",
        ),
        "decoded-r": Ask(
            "the correlation before coding",
            "Write down the correlation of the original, uncoded variables.",
            ("decoded_r",),
            requires="coding",
            first_step="Subtracting a number and dividing by a positive one do not change a correlation.",
        ),
    },
    {
        "not-decoded": mistake(
            "Left in coded units",
            "That is for the coded variables: substitute the coding into the equation.",
            {"decoded_slope": "slope", "decoded_intercept": "intercept"},
            shows_later=False,
        ),
        "decoded-upside-down": mistake(
            "Coding undone the wrong way",
            "You scaled the wrong way round: multiply by the divisor of y, and divide by that of x.",
            {"decoded_slope": "slope*x_over/y_over"},
            shows_later=False,
        ),
        "shift-of-x-left-out": mistake(
            "Shift of x left out",
            "You undid only the coding of y: the number subtracted from x moves the intercept too.",
            {"decoded_intercept": "y_minus + y_over*intercept"},
        ),
    },
)
