"""One step of working as a line of maths, in the course's notation."""

from collections.abc import Mapping
from dataclasses import replace

from grader.problems.notation import Notation
from grader.solver.exact import Number, Precision, in_full
from grader.solver.formula import Formula
from grader.solver.latex import in_numbers, in_symbols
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
        sides.append(in_numbers(step.formula, numbers, [(in_full(x), in_full(y)) for x, y in points]))
    if step.quantity.startswith("sum_"):
        del sides[0]
    ending = "".join(f" = {text}" if Number(text) == step.value else rf" \approx {text}" for text in results)
    return f"${' = '.join(dict.fromkeys(sides))}{ending}$"
