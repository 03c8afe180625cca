"""One step of working as a line of maths, in the course's notation."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.problems.key import below_floor
from grader.solver.exact import Number, Precision, in_full, plain
from grader.solver.formula import cached_formula
from grader.solver.latex import in_numbers, in_symbols
from grader.solver.plan import QuantityTable
from grader.solver.quantity import Quantity
from grader.solver.steps import Step, is_short, shown
from grader.text.notation import Notation

MOST_TERMS = 16  # a longer total is not spelled out


def symbol_of(name: str, table: QuantityTable, notation: Notation) -> str:
    return notation.symbol(table[name].symbol)


def line_of(
    step: Step,
    table: QuantityTable,
    notation: Notation,
    inputs: Mapping[str, Precision | None],
    results: Sequence[Precision],
) -> str:
    """Markdown: the symbol, its formula, the numbers, and then the value at each of `results`."""
    if step.formula.intercept_first and not notation.slope_first:
        step = replace(step, formula=cached_formula(step.formula.intercept_first))
    worked, rows = table[step.quantity], step.rows
    sides = [worked.prefix + notation.symbol(worked.symbol)]
    numbers = {name: shown(step.inputs[name], precision) for name, precision in inputs.items()}

    def symbol(name: str) -> str:
        if name in worked.input_symbols:
            return notation.symbol(worked.input_symbols[name])
        if name not in table:  # an author's variable, whose name the student never sees
            return f"({numbers[name]})" if numbers[name].startswith("-") else rf"\text{{{numbers[name]}}}"
        return symbol_of(name, table, notation)

    if not worked.is_sum:
        sums = frozenset(name for name in step.inputs if name in table and table[name].is_sum)
        sides.append(in_symbols(step.formula, symbol, sums))
    if len(rows) <= MOST_TERMS:
        if step.formula.fitted:
            sides.append(_squared_residuals(step, numbers))
        else:
            cells = [{name: _cell(value) for name, value in row.items()} for row in rows]
            sides.append(in_numbers(step.formula, numbers, cells))
    return f"${' = '.join(dict.fromkeys(sides))}{_ending(worked, step.value, results)}$"


def result_line(step: Step, table: QuantityTable, notation: Notation, results: Sequence[Precision]) -> str:
    """As `line_of`, with no working."""
    return (
        f"${symbol_of(step.quantity, table, notation)}{_ending(table[step.quantity], step.value, results)}$"
    )


def _cell(value: Number) -> str:
    """A logarithm is cut short."""
    return in_full(value) if is_short(value) else plain(value, 6)


def _ending(worked: Quantity, value: Number, results: Sequence[Precision]) -> str:
    if bound := below_floor(worked, value, results[-1]):
        return f" {bound}"
    texts = (precision.show(value) for precision in results)
    return "".join(f" = {text}" if Number(text) == value else rf" \approx {text}" for text in texts)


def _squared_residuals(step: Step, numbers: Mapping[str, str]) -> str:
    """Each term as the observed y less the line's value, which a student can check one at a time."""
    line = cached_formula(step.formula.fitted, columns=())
    printed = {name: Number(text) for name, text in numbers.items()}
    terms = []
    for row in step.rows:
        observed = row[step.formula.columns[1]]
        fit = line.function(*((printed | row)[name] for name in line.inputs))
        terms.append(f"({_cell(observed)} {'+' if fit < 0 else '-'} {_cell(abs(fit))})^2")
    return " + ".join(terms)
