"""Working out a derived column."""

import re

from grader.problems.schema.template import Template
from grader.solver.columns import Column, Points
from grader.solver.exact import Number, round_to
from grader.solver.formula import Formula, cached_formula
from grader.solver.walk import evaluate
from grader.topics.derived import MEASURED, UNROUNDED
from grader.topics.model.unfair import Unfair

USUAL_PLACES = 2
_KEYS = ("derived", "formula")


def derived_places(template: Template) -> int:
    return USUAL_PLACES if template.y.decimals is None else template.y.decimals


def derived_columns(template: Template, measured: Points) -> dict[str, Column]:
    """y as the student writes it down, beside the measurement and y before it is rounded."""
    formula = _row_formula(template)
    unrounded = []
    for x, y in measured:
        if not (values := evaluate(formula, [[(x,)], [(y,)]])):
            raise Unfair(_KEYS, "has no value for one of the rows, as when dividing by zero. Check them")
        unrounded.append(Number(values[0]))
    return {
        "y": tuple(round_to(value, derived_places(template)) for value in unrounded),
        MEASURED: tuple(y for _, y in measured),
        UNROUNDED: tuple(unrounded),
    }


def _row_formula(template: Template) -> Formula:
    """A total over one row is the formula's value in that row."""
    assert template.derived is not None
    formula = cached_formula(f"total({template.derived.formula})")
    try:
        others = set(formula.inputs) - {"x", "y"}
    except ValueError as error:
        raise Unfair(_KEYS, str(error)) from None
    if others:
        raise Unfair(_KEYS, f"can use only x and y, not '{min(others)}'. Write it like y / x")
    return formula


def derivation(template: Template) -> str:
    """The formula with the variables' names, as plain text."""
    assert template.derived is not None
    words = {"x": template.variable("x").name, "y": template.derived.measured, "*": "×", "/": "÷", "**": "^"}
    tokens = re.findall(r"\*\*|[\w.]+|\S", template.derived.formula)
    spaced = " ".join(words.get(token, token) for token in tokens)
    return f"{template.variable('y').name} = {spaced}".replace("( ", "(").replace(" )", ")")
