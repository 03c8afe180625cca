"""One step of working as a line of maths, in the course's notation."""

from collections.abc import Mapping

from grader.problems.notation import Notation
from grader.solver.exact import Number, Precision, in_full
from grader.solver.latex import in_numbers, in_symbols
from grader.solver.steps import Step, shown

MOST_TERMS = 16  # a longer total is not spelled out


def line_of(
    step: Step, notation: Notation, inputs: Mapping[str, Precision | None], results: list[str]
) -> str:
    """Markdown: the symbol, its formula, the numbers, and then each of `results`."""
    sides = [notation.symbol(step.quantity), in_symbols(step.formula, notation.symbol)]
    points = step.inputs.get("points", ())
    if len(points) <= MOST_TERMS:
        numbers = {name: shown(step.inputs[name], precision) for name, precision in inputs.items()}
        sides.append(in_numbers(step.formula, numbers, [(in_full(x), in_full(y)) for x, y in points]))
    if step.quantity.startswith("sum_"):
        del sides[0]
    ending = "".join(f" = {text}" if Number(text) == step.value else rf" \approx {text}" for text in results)
    return f"${' = '.join(dict.fromkeys(sides))}{ending}$"
