"""A quantity as a quick function of floats, for screening many data sets. No mark rests on one alone."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import copysign, sqrt
from typing import Any, NamedTuple

from grader.solver.facts import SUMS
from grader.solver.formula import Formula
from grader.solver.plan import Plan
from grader.solver.routes import KEY_CARRIES, Rounding
from grader.solver.walk import Carry

TOTALS = ("n", *SUMS)
# The total of each product of powers of x and y.
_MONOMIALS = dict(zip([(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)], TOTALS, strict=True))
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": sqrt,
    "abs": abs,
    "sign": lambda value: copysign(1, value),
    "to_places": round,
    "to_figures": lambda value, figures: float(f"{value:.{figures}g}"),
}


class Estimator(NamedTuple):
    function: Callable[..., float]  # of TOTALS, and then of the constants
    constants: tuple[str, ...]  # the names of facts that do not come from the data, such as `at`

    def on_each(self, data_sets: Sequence[Sequence[float]], constants: Sequence[float]) -> list[float]:
        """The estimate for each set of totals; NaN where it has no value."""
        function, found = self.function, []
        for totals in data_sets:
            try:
                found.append(function(*totals, *constants))
            except (ArithmeticError, ValueError):
                found.append(float("nan"))
        return found


@lru_cache(maxsize=1024)
def estimators(plan: Plan, rounding: Rounding, name: str) -> tuple[Estimator, ...]:
    """One for each different value that the key's routes give. None if the totals do not lead to it by arithmetic."""
    import sympy  # which is slow to import

    found = []
    for expression in dict.fromkeys(_expression(plan, rounding.keys[carry], name) for carry in KEY_CARRIES):
        names = set() if expression is None else {symbol.name for symbol in expression.free_symbols}
        if names & {*SUMS}:
            constants = tuple(sorted(names - {*TOTALS}))
            arguments = sympy.symbols([*TOTALS, *constants])
            function = sympy.lambdify(
                arguments, expression, [_FUNCTIONS, "math"], cse=True, docstring_limit=0, dummify=True
            )
            found.append(Estimator(function, constants))
    return tuple(found)


def _expression(plan: Plan, carry: Carry, name: str) -> Any:
    import sympy

    if name in TOTALS or name in plan.given:
        return sympy.Symbol(name)
    for formula in plan.formulas(name):
        if not formula.functions <= {"total", *_FUNCTIONS} or (expression := _in_totals(formula)) is None:
            continue
        sources = (source for source in formula.inputs if source not in formula.columns)
        inputs = {source: _expression(plan, carry, source) for source in sources}
        if None in inputs.values():
            continue
        for source in inputs.keys() - plan.given - plan.never_rounded:
            if precision := carry(source, name)[0]:
                rounder = sympy.Function("to_figures" if precision.figures else "to_places")
                inputs[source] = rounder(inputs[source], precision.digits)
        return expression.xreplace({sympy.Symbol(source): value for source, value in inputs.items()})
    return None


def _in_totals(formula: Formula) -> Any:
    """Its expression with each total multiplied out into the five sums and n. None if that cannot be done."""
    import sympy

    expression = formula.expression
    for total in expression.atoms(sympy.Function("total")):
        polynomial = (
            total.args[0].doit().as_poly(*sympy.symbols("x y")) if formula.columns == ("x", "y") else None
        )
        if polynomial is None or polynomial.total_degree() > 2:
            return None
        terms = (factor * sympy.Symbol(_MONOMIALS[powers]) for powers, factor in polynomial.terms())
        expression = expression.xreplace({total: sum(terms)})
    return expression
