"""A formula: arithmetic over named quantities, evaluated exactly."""

import ast
import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TypeGuard

from grader.solver.compiled import compile_exact
from grader.solver.exact import Number

METHODS = ("sums", "covariance", "summary", "sxy")

# How many arguments each function takes. `total` adds its argument up over the rows of the data.
FUNCTIONS = {
    **dict.fromkeys(["total", "sqrt", "abs", "sign", "log", "ln", "exp"], 1),
    **dict.fromkeys(["round", "power", "one_tail", "two_tails", "critical_t", "critical_r"], 2),
}
MAX_LENGTH = 300
MAX_POWER = 6  # of those that are worked exactly


@dataclass(frozen=True, eq=False)
class Formula:
    text: str
    methods: tuple[str, ...] = METHODS  # the ways of working that use it
    # It applies only where all of the first are given, and none of the second. That keeps the table acyclic.
    if_given: tuple[str, ...] = ()
    unless_given: tuple[str, ...] = ()
    columns: tuple[str, ...] = ("x", "y")  # the names that stand for one row's values inside total()
    intercept_first: str = ""  # how it is printed in a course that writes a + bx
    fitted: str = ""  # the line whose squared residuals it adds up, which is printed as its value at each x

    @cached_property
    def tree(self) -> ast.expr:
        """The text as plain arithmetic. Anything else raises ValueError, so a template cannot run code."""
        if len(self.text) > MAX_LENGTH:
            raise ValueError(f"a formula may have at most {MAX_LENGTH} characters")
        try:
            tree = ast.parse(self.text.strip().replace("^", "**"), mode="eval").body
        except (SyntaxError, MemoryError, RecursionError):
            raise ValueError("cannot be read as a formula. Write it like slope * 10 + intercept") from None
        _check(tree)
        tree = _with_real_powers(tree)
        totals = [node for node in ast.walk(tree) if is_total(node)]
        if any(is_total(inner) for node in totals for inner in ast.walk(node) if inner is not node):
            raise ValueError("total() cannot hold another total(). Use mean_x, sum_x and so on inside it")
        in_totals = {inner for node in totals for inner in ast.walk(node)}
        names = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in in_totals)
        if stray := next((name for name in names if name in self.columns), ""):
            raise ValueError(f"'{stray}' is a whole column, so it can be used only inside total()")
        return tree

    @cached_property
    def has_total(self) -> bool:
        return "total" in self.functions

    @cached_property
    def functions(self) -> frozenset[str]:
        calls = (node.func for node in ast.walk(self.tree) if isinstance(node, ast.Call))
        return frozenset(call.id for call in calls if isinstance(call, ast.Name))

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_names(self.tree, self.columns)))

    @cached_property
    def function(self) -> Callable[..., Number]:
        """Takes the values of `inputs`, in order."""
        return compile_exact(self.tree, self.inputs, self.columns)

    def applies(self, given: Set[str]) -> bool:
        return given >= {*self.if_given} and given.isdisjoint(self.unless_given)

    def renamed(self, names: Mapping[str, str]) -> "Formula":
        """The same arithmetic on other quantities."""

        def rename(text: str) -> str:
            return re.sub(r"[a-z]\w*", lambda name: names.get(name[0], name[0]), text)

        return replace(
            self,
            text=rename(self.text),
            columns=tuple(map(rename, self.columns)),
            intercept_first=rename(self.intercept_first),
            fitted=rename(self.fitted),
        )


def is_total(node: ast.AST) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "total"


def _check(node: ast.expr) -> None:
    match node:
        case ast.Name():
            pass
        case ast.Constant(value=int() | float() as value) if type(value) is not bool and abs(value) < 1e15:
            pass
        case ast.UnaryOp(op=ast.USub()):
            _check(node.operand)
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div() | ast.Pow()):
            _check(node.left)
            _check(node.right)
        case ast.Call(func=ast.Name(id=name), keywords=[]) if FUNCTIONS.get(name) == len(node.args):
            for argument in node.args:
                _check(argument)
        case _:
            raise ValueError(
                f"'{ast.unparse(node)}' is not allowed. Use names, numbers, + - * / ^, "
                "sqrt(), abs(), log(), ln(), exp() and total()"
            )


def _with_real_powers(node: ast.expr, raised_to: int = 1) -> ast.expr:
    """The tree with power() in place of every power but a small whole one, so that no number grows without limit."""
    match node:
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int() as n)) if 0 < raised_to * n <= MAX_POWER:
            return ast.BinOp(_with_real_powers(node.left, raised_to * n), node.op, node.right)
        case ast.BinOp(op=ast.Pow()):
            return ast.Call(
                ast.Name("power"), [_with_real_powers(node.left), _with_real_powers(node.right)], []
            )
        case ast.BinOp():
            left, right = (_with_real_powers(side, raised_to) for side in (node.left, node.right))
            return ast.BinOp(left, node.op, right)
        case ast.UnaryOp():
            return ast.UnaryOp(node.op, _with_real_powers(node.operand, raised_to))
        case ast.Call():
            return ast.Call(node.func, [_with_real_powers(argument, raised_to) for argument in node.args], [])
    return node


def _names(node: ast.AST, columns: tuple[str, ...]) -> list[str]:
    match node:
        case ast.Name(id=name):
            return [name]
        case ast.Call():
            names = [name for argument in node.args for name in _names(argument, columns)]
            return [*columns, *names] if is_total(node) else names
    return [name for child in ast.iter_child_nodes(node) for name in _names(child, columns)]


# Parsing and compiling are done once for each object, so equal texts share one.
cached_formula = cache(Formula)
