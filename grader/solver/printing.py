"""A formula's tree as LaTeX, in the order and grouping that it was written in."""

import ast
import re
from dataclasses import dataclass

from grader.solver.exact import Number, in_full
from grader.solver.formula import is_total

TIMES = "×"
_CALLS = {
    "sqrt": r"\sqrt{{{0}}}",
    "abs": r"\left|{0}\right|",
    "sign": r"\text{{sign}}({0})",
    "round": "{0}",
    "two_tails": r"2P(T_{{{1}}} > \left|{0}\right|)",
    "critical_t": r"t_{{{0}/2,\, {1}}}",
    "one_tail": r"P(T_{{{1}}} > \left|{0}\right|)",
    "critical_r": r"r_{{{0},\, {1}}}",
    "log": r"\log({0})",
    "ln": r"\ln({0})",
    "exp": "e^{{{0}}}",
    "power": "{0}^{{{1}}}",
    "total": "‹{0}›",
}


@dataclass(frozen=True)
class PatternPrinter:
    """Leaves «name» where each quantity goes, and ‹term› for each total."""

    sums: frozenset[str]  # the quantities whose symbols would take in what follows them, as Σx does

    def pattern(self, tree: ast.expr) -> str:
        return re.sub(r"\^\{(\d)\}", r"^\1", self._latex(tree))

    def _latex(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id=name):
                return f"«{name}»"
            case ast.Constant(value=value):
                return in_full(Number(str(value)))
            case ast.UnaryOp(operand=operand):
                return f"- {self._term(operand)}"
            case ast.Call(func=ast.Name(id=name), args=[first, *others]):
                return _CALLS[name].format(self._first_argument(name, first), *map(self._latex, others))
        assert isinstance(node, ast.BinOp)
        left, right = node.left, node.right
        match node.op:
            case ast.Add():
                return f"{self._latex(left)} + {self._term(right)}"
            case ast.Sub():
                return f"{self._latex(left)} - {self._term(right)}"
            case ast.Mult():
                return self._product(left, right)
            case ast.Div():
                return rf"\dfrac{{{self._latex(left)}}}{{{self._latex(right)}}}"
        return f"{self._base(left)}^{{{self._latex(right)}}}"

    def _first_argument(self, function: str, node: ast.expr) -> str:
        if function == "power":
            return self._base(node)
        return self._bracketed(node, function in ("total", "round") and _is_addition(node))

    def _term(self, node: ast.expr) -> str:
        """The LaTeX of what follows a plus, a minus or a times, in brackets where it needs them."""
        return self._bracketed(node, _is_addition(node) or self._latex(node).startswith("-"))

    def _base(self, node: ast.expr) -> str:
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "round":  # which is not shown
            return self._base(node.args[0])
        return self._bracketed(node, self._is_sum(node) or not isinstance(node, ast.Name | ast.Constant))

    def _product(self, left: ast.expr, right: ast.expr) -> str:
        first = self._bracketed(left, _is_addition(left) or self._ends_open(left))
        if is_total(right) or (self._is_sum(left) and self._is_sum(right)):
            return first + TIMES + self._bracketed(right)
        return first + TIMES + self._term(right)

    def _ends_open(self, node: ast.expr) -> bool:
        """Whether a factor after this expression would seem to be under a Σ in it."""
        match node:
            case ast.BinOp(op=ast.Mult(), right=last) | ast.UnaryOp(operand=last):
                return self._ends_open(last)
        return is_total(node) or self._is_sum(node)

    def _is_sum(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id in self.sums

    def _bracketed(self, node: ast.expr, is_needed: bool = True) -> str:
        return rf"\left({self._latex(node)}\right)" if is_needed else self._latex(node)


def _is_addition(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
