"""A formula as LaTeX, in symbols or with numbers in their place."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from grader.solver.exact import Number, in_full
from grader.solver.formula import Formula

_NAME = re.compile("«(\\w+)»")
_TIMES = "×"
_CALLS = {
    "sqrt": r"\sqrt{{{0}}}",
    "abs": r"\left|{0}\right|",
    "sign": r"\text{{sign}}({0})",
    "round": "{0}",
    "two_tails": r"2P(T_{{{1}}} > \left|{0}\right|)",
    "critical_t": r"t_{{{0}/2,\, {1}}}",
}


def in_symbols(formula: Formula, symbol: Callable[[str], str]) -> str:
    pattern = _pattern(formula.expression, lambda term: rf"\sum {term}")
    # A sum reaches to the right, so it is bracketed before a power or another factor.
    pattern = re.sub(f"(«sum_\\w+»){_TIMES}(«sum_\\w+»)", r"(\1)(\2)", pattern)
    pattern = re.sub(f"(«sum_\\w+»)(?=[\\^{_TIMES}])", r"(\1)", pattern)
    pattern = re.sub(rf"{_TIMES}(?=\d)", r" \\times ", pattern).replace(_TIMES, r"\,")
    latex = _NAME.sub(lambda name: name[1] if name[1] in ("x", "y") else symbol(name[1]), pattern)
    # Words side by side would not read as a product.
    return re.sub(r"(\\text\{[^}]*\})\\,|\\,(?=\\text)", lambda found: rf"{found[1] or ''} \times ", latex)


def in_numbers(formula: Formula, numbers: Mapping[str, str], points: list[tuple[str, str]]) -> str:
    def spell_out(term: str) -> str:
        terms = (_filled(term, {**numbers, "x": x, "y": y}) for x, y in points)
        return " + ".join(f"({text})" if text.startswith("-") else text for text in terms)

    pattern = (
        _pattern(formula.expression, spell_out) if "points" in formula.inputs else _plain_pattern(formula)
    )
    return _filled(pattern, numbers).replace(_TIMES, r" \times ")


@cache
def _plain_pattern(formula: Formula) -> str:
    return _pattern(formula.expression, str)


def _filled(pattern: str, numbers: Mapping[str, str]) -> str:
    def number(name: re.Match[str]) -> str:
        text = numbers[name[1]]
        leads = pattern[: name.start()][-1:] in ("", "(", "{", "|") and pattern[name.end() :][:1] != "^"
        return f"({text})" if text.startswith("-") and not leads else text

    return _NAME.sub(number, pattern)


def _pattern(expression: Any, total: Callable[[str], str]) -> str:
    """LaTeX with «name» for each quantity."""

    def show(node: Any) -> str:
        if node.is_Symbol:
            return f"«{node.name}»"
        if node.is_Number:
            return in_full(Number(node.p, node.q))
        if node.is_Function:
            arguments = list(map(show, node.args))
            if node.name != "total":
                return _CALLS[node.name].format(*arguments)
            return total(grouped(node.args[0]))
        left, right = node.args
        if node.is_Pow:
            return f"{show(left) if left.is_Atom else bracketed(left)}^{right}"
        if node.is_Add:
            return (
                f"{show(left)} - {grouped(right.args[1])}"
                if is_negated(right)
                else f"{show(left)} + {show(right)}"
            )
        if is_negated(node):
            return f"-{grouped(right)}"
        if right.is_Pow and right.exp == -1:
            return rf"\dfrac{{{show(left)}}}{{{show(right.base)}}}"
        return f"{grouped(left)}{_TIMES}{grouped(right)}"

    def is_negated(node: Any) -> bool:
        return bool(node.is_Mul and node.args[0] == -1)

    def grouped(node: Any) -> str:
        is_total = node.is_Function and node.name == "total"
        return bracketed(node) if node.is_Add or is_negated(node) or is_total else show(node)

    def bracketed(node: Any) -> str:
        inner = show(node)
        return rf"\left({inner}\right)" if "frac" in inner else f"({inner})"

    return show(expression)
