"""SymPy's LaTeX printer, set to print a formula in the order and grouping that it was written in."""

import re
from typing import Any

from sympy import Add, Mul, Pow, Symbol
from sympy.printing.latex import LatexPrinter

from grader.solver.exact import Number, in_full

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


class PatternPrinter(LatexPrinter):  # type: ignore[misc]
    """Leaves «name» where each quantity goes. `sums` are those whose symbols would take in what follows them."""

    def __init__(self, times: str, sums: frozenset[str]) -> None:
        super().__init__({"order": "none", "mul_symbol": times})
        self.sums = sums

    def doprint(self, expression: Any) -> str:
        latex = super().doprint(_as_written(expression)).replace(r"\frac", r"\dfrac")
        return re.sub(r"\^\{(\d)\}", r"^\1", latex)

    def _print_Symbol(self, symbol: Any, style: str = "plain") -> str:
        return str(symbol.name) if symbol.name[0].isdigit() else f"«{symbol.name}»"

    def _print_Function(self, call: Any, exp: str | None = None) -> str:
        arguments = [self._print(argument) for argument in call.args]
        if call.name in ("total", "round") and call.args[0].is_Add and exp is None:
            arguments[0] = self._add_parens(arguments[0])
        if call.name == "power" and not call.args[0].is_Symbol:
            arguments[0] = self._add_parens(arguments[0])
        text = _CALLS[call.name].format(*arguments)
        return text if exp is None else f"{self._add_parens(text)}^{{{exp}}}"

    def _print_Pow(self, power: Any) -> str:
        if self._is_sum(power.base) and power.exp != -1:
            return f"{self._add_parens(self._print(power.base))}^{{{power.exp}}}"
        return str(super()._print_Pow(power))

    def _print_Mul(self, product: Any) -> str:
        left, right = product.args
        if right.is_Pow and right.exp == -1:  # SymPy would merge it with any fraction inside it
            return rf"\frac{{{self._print(left)}}}{{{self._print(right.base)}}}"
        if all(map(self._is_sum, product.args)):
            return str(
                self._settings["mul_symbol_latex"].join(
                    self._add_parens(self._print(a)) for a in product.args
                )
            )
        return str(super()._print_Mul(product))

    def _needs_mul_brackets(self, factor: Any, first: bool = False, last: bool = False) -> bool:
        is_total = factor.is_Function and factor.name == "total"
        is_open = is_total or (self._is_sum(factor) and not last)
        return is_open or super()._needs_mul_brackets(factor, first, last)

    def _is_sum(self, term: Any) -> bool:
        return bool(term.is_Symbol and term.name in self.sums)


def _as_written(node: Any) -> Any:
    """With each number as a symbol, so that 2.2 is not made 11/5, and with a + b + c as one sum."""
    if node.is_Number:
        return node if node == -1 else Symbol(in_full(Number(node.p, node.q)))
    if node.is_Pow:
        return Pow(_as_written(node.base), node.exp, evaluate=False)
    parts = [_as_written(part) for part in node.args]
    if node.is_Add:
        return Add(*Add.make_args(parts[0]), parts[1], evaluate=False)
    return Mul(*parts, evaluate=False) if node.is_Mul else node.func(*parts) if parts else node
