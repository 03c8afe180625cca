"""A formula as a Python function in which no float can arise."""

import ast
from collections.abc import Callable
from typing import cast

from grader.solver.exact import Number, round_to, sqrt
from grader.solver.logarithms import exp, ln, log, power
from grader.solver.student_t import critical_r, critical_t, two_tails

# Capital letters keep these apart from the names of quantities.
_EXACT = {
    "Sum": sum,
    "Zip": zip,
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


OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}


def compile_exact(tree: ast.expr, inputs: tuple[str, ...], columns: tuple[str, ...]) -> Callable[..., Number]:
    """The tree must be a Formula's, which holds nothing but arithmetic."""
    constants: dict[str, Number] = {}
    row = ", ".join(columns)

    def source(node: ast.expr) -> str:
        match node:
            case ast.Name(id=name):
                return name
            case ast.Constant(value=value):
                name = f"Constant_{len(constants)}"
                constants[name] = Number(str(value))
                return name
            case ast.UnaryOp(operand=operand):
                return f"(-{source(operand)})"
            case ast.Call(func=ast.Name(id="total"), args=[term]):
                return f"Sum([{source(term)} for ({row},) in Zip({row})])"
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return f"Exact_{name}({', '.join(map(source, arguments))})"
            case ast.BinOp(left=base, op=ast.Pow(), right=ast.Constant(value=int() as whole)):
                return f"({source(base)} ** {whole})"
        assert isinstance(node, ast.BinOp)
        return f"({source(node.left)} {OPERATORS[type(node.op)]} {source(node.right)})"

    function = f"lambda {', '.join(inputs)}: {source(tree)}"
    return cast(Callable[..., Number], eval(function, {"__builtins__": {}, **_EXACT, **constants}))
