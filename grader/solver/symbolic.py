"""The bridge to SymPy, in which a formula keeps the shape that it was written in."""

import ast
from typing import Any

from sympy import Add, Function, Mul, Pow, Rational, Symbol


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
