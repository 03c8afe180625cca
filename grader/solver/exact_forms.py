"""The exact form of a quantity, such as 43/42 or 7√57/57, as SymPy simplifies it."""

import ast
import operator
import re
from collections.abc import Iterator
from typing import Any

import sympy

from grader.solver.exact import without_root_error
from grader.solver.formula import Formula
from grader.solver.walk import Walk

_FUNCTIONS = {"sqrt": sympy.sqrt, "abs": sympy.Abs, "sign": sympy.sign}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def exact_form(walk: Walk, name: str) -> str:
    """A quantity as a fraction or a surd. The walk must be one that rounds nothing."""
    if not any("sqrt" in formula.functions for formula in _formulas(walk, name)):
        return str(walk.values(name)[0])  # a fraction already, and SymPy would only be slower
    text = str(_value(walk, name))
    return re.sub(r"\*?sqrt\((\d+)\)", r"√\1", text)


def _formulas(walk: Walk, name: str) -> Iterator[Formula]:
    for formula in walk.formulas(name):
        yield formula
        for source in formula.inputs:
            yield from _formulas(walk, source)


def _value(walk: Walk, name: str) -> Any:
    value = without_root_error(walk.values(name)[0])
    formula = next(iter(walk.formulas(name)), None)
    if formula is None or formula.has_total:
        return sympy.Rational(int(value.numerator), int(value.denominator))
    return _evaluated(formula.tree, walk)


def _evaluated(node: ast.expr, walk: Walk) -> Any:
    match node:
        case ast.Name(id=name):
            return _value(walk, name)
        case ast.Constant(value=value):
            return sympy.Rational(str(value))
        case ast.UnaryOp(operand=operand):
            return -_evaluated(operand, walk)
        case ast.Call(func=ast.Name(id=name), args=[argument]):
            return _FUNCTIONS[name](_evaluated(argument, walk))
    assert isinstance(node, ast.BinOp)
    return _OPERATORS[type(node.op)](_evaluated(node.left, walk), _evaluated(node.right, walk))
