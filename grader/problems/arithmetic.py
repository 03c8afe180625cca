"""One step of working as a line of maths, in the course's notation."""

from collections.abc import Mapping
from dataclasses import replace

from grader.problems.notation import Notation
from grader.solver.exact import Number, Precision, in_full
from grader.solver.formula import Formula
from grader.solver.latex import in_numbers, in_symbols
from grader.solver.quantities import REST
from grader.solver.steps import Step, shown

MOST_TERMS = 16  # a longer total is not spelled out
_INTERCEPT_FIRST = {
    f"{line}slope*at + {line}intercept": Formula(f"{line}intercept + {line}slope*at")
    for line in ("", "reverse_")
}


def line_of(
    step: Step, notation: Notation, inputs: Mapping[str, Precision | None], results: list[str]
) -> str:
    """Markdown: the symbol, its formula, the numbers, and then each of `results`."""
    if not notation.slope_first and step.formula.text in _INTERCEPT_FIRST:
        step = replace(step, formula=_INTERCEPT_FIRST[step.formula.text])
    sides = [notation.symbol(step.quantity), in_symbols(step.formula, notation.symbol)]
    points = step.inputs.get("points", ())
    if len(points) <= MOST_TERMS:
        numbers = {name: shown(step.inputs[name], precision) for name, precision in inputs.items()}
        if step.quantity.startswith("sse") and points:
            sides.append(_squared_residuals(step, numbers))
        else:
            sides.append(in_numbers(step.formula, numbers, [(in_full(x), in_full(y)) for x, y in points]))
    if step.quantity.startswith("sum_"):
        sides[:2] = [rf"\text{{new }}{sides[0]}" if step.quantity.endswith(REST) else sides[0]]
    ending = "".join(f" = {text}" if Number(text) == step.value else rf" \approx {text}" for text in results)
    return f"${' = '.join(dict.fromkeys(sides))}{ending}$"


def _squared_residuals(step: Step, numbers: Mapping[str, str]) -> str:
    """Each term as the observed y less the line's value, which a student can check one at a time."""
    line = step.quantity.removeprefix("sse")
    slope, intercept = (Number(numbers[name + line]) for name in ("slope", "intercept"))
    fitted = ((y, slope * x + intercept) for x, y in step.inputs["points"])
    return " + ".join(f"({in_full(y)} {'+' if fit < 0 else '-'} {in_full(abs(fit))})^2" for y, fit in fitted)
