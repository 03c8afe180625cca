"""The bridge to SymPy: formulas keep the shape they were written in, and compile to exact arithmetic."""

import ast
from collections.abc import Callable
from typing import Any, cast

from sympy import Add, Function, Mul, Pow, Rational, Symbol, lambdify
from sympy.printing.str import StrPrinter

from grader.solver.exact import Number, round_to, sqrt
from grader.solver.logarithms import exp, ln, log, power
from grader.solver.student_t import critical_r, critical_t, two_tails

# Capital letters keep these apart from the names of quantities.
_EXACT = {
    "Sum": sum,
    "Zip": zip,
    "Number": Number,
    "Exact_sqrt": sqrt,
    "Exact_abs": abs,
    "Exact_sign": lambda value: Number((value > 0) - (value < 0)),
    "Exact_round": lambda value, places: round_to(value, max(-20, min(int(places), 20))),
    "Exact_two_tails": two_tails,
    "Exact_one_tail": lambda t, df: two_tails(t, df) / 2,
    "Exact_critical_t": critical_t,
    "Exact_critical_r": critical_r,
    "Exact_log": log,
    "Exact_ln": ln,
    "Exact_exp": exp,
    "Exact_power": power,
}


def to_sympy(node: ast.expr) -> Any:
    match node:
        case ast.Name(id=name):
            return Symbol(name)
        case ast.Constant(value=value):
            return Rational(str(value))
        case ast.UnaryOp(operand=operand):
            return Mul(-1, to_sympy(operand), evaluate=False)
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return Function(name)(*map(to_sympy, arguments))
    assert isinstance(node, ast.BinOp)
    left, right = to_sympy(node.left), to_sympy(node.right)
    match node.op:
        case ast.Add():
            return Add(left, right, evaluate=False)
        case ast.Sub():
            return Add(left, Mul(-1, right, evaluate=False), evaluate=False)
        case ast.Mult():
            return Mul(left, right, evaluate=False)
        case ast.Div():
            return Mul(left, Pow(right, -1, evaluate=False), evaluate=False)
    return Pow(left, right, evaluate=False)


class _ExactPrinter(StrPrinter):  # type: ignore[misc]
    """Prints Python in which no float can arise."""

    def __init__(self, columns: tuple[str, ...]) -> None:
        super().__init__()
        self.row = ", ".join(columns)

    def _print_Symbol(self, symbol: Any) -> str:
        return str(symbol.name)

    def _print_Rational(self, number: Any) -> str:
        return f"Number({number.p}, {number.q})"

    _print_Integer = _print_Rational

    def _print_Add(self, total: Any, order: Any = None) -> str:
        return f"({' + '.join(map(self._print, total.args))})"

    def _print_Mul(self, product: Any) -> str:
        left, right = product.args
        if left == -1:
            return f"(-{self._print(right)})"
        if right.is_Pow and right.exp == -1:
            return f"({self._print(left)} / {self._print(right.base)})"
        return f"({self._print(left)} * {self._print(right)})"

    def _print_Pow(self, power: Any, rational: bool = False) -> str:
        return f"({self._print(power.base)} ** {power.exp})"

    def _print_Function(self, call: Any) -> str:
        arguments = ", ".join(map(self._print, call.args))
        if call.name == "total":
            return f"Sum([{arguments} for ({self.row},) in Zip({self.row})])"
        return f"Exact_{call.name}({arguments})"


def compile_exact(
    expression: Any, inputs: tuple[str, ...], columns: tuple[str, ...]
) -> Callable[..., Number]:
    arguments = [Symbol(name) for name in inputs]
    function = lambdify(
        arguments, expression, [_EXACT], _ExactPrinter(columns), use_imps=False, docstring_limit=0
    )
    return cast(Callable[..., Number], function)
