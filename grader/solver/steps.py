"""Lines of arithmetic that reproduce on a calculator."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from grader.solver.exact import Number, Precision, decimal_places, fixed, without_root_error
from grader.solver.formula import Formula
from grader.solver.walk import Walk, evaluate

MOST_EXTRA_DIGITS = 14
SHORT = 8  # a decimal with no more places than this is printed whole


@dataclass(frozen=True)
class Step:
    quantity: str
    formula: Formula
    inputs: dict[str, Any]  # as carried
    value: Number

    @property
    def numbers(self) -> dict[str, Number]:
        """The inputs that are not columns."""
        return {name: value for name, value in self.inputs.items() if name not in self.formula.columns}

    @property
    def rows(self) -> list[dict[str, Number]]:
        """The rows of the data that it adds up."""
        columns = self.formula.columns if self.formula.has_total else ()
        rows = zip(*(self.inputs[name] for name in columns), strict=True)
        return [dict(zip(columns, row, strict=True)) for row in rows]


def steps_to(walk: Walk, name: str) -> Iterator[Step]:
    """Every way in which the walk makes the last step to a quantity."""
    for formula in walk.formulas(name):
        for arguments in product(*(walk.carried(source, name) for source in formula.inputs)):
            for value in evaluate(formula, [(argument,) for argument in arguments]):
                yield Step(
                    name,
                    formula,
                    dict(zip(formula.inputs, arguments, strict=True)),
                    without_root_error(value),
                )


def is_short(value: Number) -> bool:
    places = decimal_places(without_root_error(value))
    return places is not None and places <= SHORT


def printed_inputs(step: Step, results: Sequence[Precision], least: Precision) -> dict[str, Precision | None]:
    """The fewest digits for each carried value with which the step still gives its result at each precision.

    None marks a value that is printed whole.
    """
    long = [name for name, value in step.numbers.items() if not is_short(value)]
    wanted = [precision.round(step.value) for precision in results]

    def reproduces(extra: Mapping[str, int]) -> bool:
        shown = {name: least.finer(digits).round(step.inputs[name]) for name, digits in extra.items()}
        values = evaluate(step.formula, [(value,) for value in (step.inputs | shown).values()])
        return (
            bool(values)
            and [precision.round(without_root_error(values[0])) for precision in results] == wanted
        )

    enough = next(
        (n for n in range(MOST_EXTRA_DIGITS) if reproduces(dict.fromkeys(long, n))), MOST_EXTRA_DIGITS
    )
    extra = dict.fromkeys(long, enough)
    if len(long) > 1:
        for name in long:
            extra[name] = next((n for n in range(enough) if reproduces(extra | {name: n})), enough)
    return {name: least.finer(extra[name]) if name in extra else None for name in step.numbers}


def shown(value: Number, precision: Precision | None) -> str:
    return (
        precision.show(value) if precision else fixed(value, decimal_places(without_root_error(value)) or 0)
    )
