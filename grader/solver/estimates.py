"""A quantity as a quick function of floats, for screening many data sets. No mark rests on one alone."""

import ast
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import copysign, inf, sqrt
from typing import Any, NamedTuple, cast

from grader.solver.compiled import OPERATORS
from grader.solver.facts import SUMS
from grader.solver.formula import Formula, is_total
from grader.solver.plan import Plan
from grader.solver.routes import KEY_CARRIES, Rounding
from grader.solver.walk import Carry

TOTALS = ("n", *SUMS)


def _total(term: Callable[[float, float], float], *totals: float) -> float:
    """The sum of a quadratic in x and y over the rows. Its values at six points give its coefficients."""
    n, sum_x, sum_y, sum_xy, sum_x2, sum_y2 = totals
    constant, right, left, up, down = term(0, 0), term(1, 0), term(-1, 0), term(0, 1), term(0, -1)
    in_x = (right - left) / 2 * sum_x + ((right + left) / 2 - constant) * sum_x2
    in_y = (up - down) / 2 * sum_y + ((up + down) / 2 - constant) * sum_y2
    return constant * n + in_x + in_y + (term(1, 1) - right - up + constant) * sum_xy


_FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": sqrt,
    "abs": abs,
    "sign": lambda value: copysign(1, value),
    "total": _total,
}
# Capital letters keep these apart from the names of quantities.
_HELPERS = {f"Float_{name}": function for name, function in _FUNCTIONS.items()} | {
    "To_places": round,
    "To_figures": lambda value, figures: float(f"{value:.{figures}g}"),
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
    """An estimator for each different route of the key's. There are none unless the totals lead to the quantity."""
    found = {}
    for carry in KEY_CARRIES:
        program = _Program(plan, rounding.keys[carry])
        if program.add(name) and not program.given.isdisjoint(SUMS):
            constants = tuple(sorted(program.given - {*TOTALS}))
            steps = "".join(f"{step} = {source}; " for step, source in program.steps.items())
            function = f"def Estimate({', '.join([*TOTALS, *constants])}): {steps}return {name}"
            found[function] = constants
    return tuple(Estimator(_defined(function), constants) for function, constants in found.items())


def _defined(source: str) -> Callable[..., float]:
    """Runs a function's source. That is safe, since it comes from Formulas, which hold nothing but arithmetic."""
    namespace: dict[str, Any] = {"__builtins__": {}, **_HELPERS}
    exec(source, namespace)
    return cast(Callable[..., float], namespace["Estimate"])


class _Program:
    """The lines of Python that lead from the totals to a quantity, with one way of carrying values."""

    def __init__(self, plan: Plan, carry: Carry) -> None:
        self.plan, self.carry = plan, carry
        self.steps: dict[str, str] = {}  # each quantity's expression, after those of its inputs
        self.given: set[str] = set()

    def add(self, name: str) -> bool:
        """Says whether the quantity can be reached."""
        if name in TOTALS or name in self.plan.given:
            self.given.add(name)
            return True
        return name in self.steps or any(self._add_by(formula, name) for formula in self.plan.formulas(name))

    def _add_by(self, formula: Formula, name: str) -> bool:
        if not (formula.functions <= _FUNCTIONS.keys() and _needs_only_totals(formula)):
            return False
        before = dict(self.steps), set(self.given)
        if not all(self.add(source) for source in formula.inputs if source not in formula.columns):
            self.steps, self.given = before
            return False
        self.steps[name] = self._source(formula.tree, formula, name)
        return True

    def _source(self, node: ast.expr, formula: Formula, into: str) -> str:
        def source(inner: ast.expr) -> str:
            return self._source(inner, formula, into)

        match node:
            case ast.Name(id=name):
                return name if name in formula.columns else self._carried(name, into)
            case ast.UnaryOp(operand=operand):
                return f"(-{source(operand)})"
            case ast.BinOp():
                return f"({source(node.left)} {OPERATORS[type(node.op)]} {source(node.right)})"
            case ast.Call(func=ast.Name(id="total"), args=[term]):
                self.given.update(TOTALS)
                return f"Float_total(lambda x, y: {source(term)}, {', '.join(TOTALS)})"
            case ast.Call(func=ast.Name(id=name), args=[argument]):
                return f"Float_{name}({source(argument)})"
        return ast.unparse(node)

    def _carried(self, name: str, into: str) -> str:
        is_whole = name in self.plan.given or name in self.plan.never_rounded
        if is_whole or not (precision := self.carry(name, into)[0]):
            return name
        return f"{'To_figures' if precision.figures else 'To_places'}({name}, {precision.digits})"


def _needs_only_totals(formula: Formula) -> bool:
    """Whether whatever it adds up over the rows is a polynomial in x and y of at most the second degree."""
    terms = [node.args[0] for node in ast.walk(formula.tree) if is_total(node)]
    return not terms or (formula.columns == ("x", "y") and max(map(_degree, terms)) <= 2)


def _degree(node: ast.expr) -> float:
    """An expression's degree in x and y, which is infinite if it is not a polynomial."""
    match node:
        case ast.Name(id="x" | "y"):
            return 1
        case ast.UnaryOp():
            return _degree(node.operand)
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int() as exponent)):
            return _degree(node.left) * exponent
        case ast.BinOp(op=ast.Mult()):
            return _degree(node.left) + _degree(node.right)
        case ast.BinOp(op=ast.Div()):
            return inf if _degree(node.right) else _degree(node.left)
        case ast.BinOp():
            return max(_degree(node.left), _degree(node.right))
        case ast.Call():
            return inf if any(map(_degree, node.args)) else 0
    return 0
