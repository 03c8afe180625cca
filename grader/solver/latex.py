"""A formula as LaTeX, in symbols or with numbers in their place."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from grader.solver.formula import Formula
from grader.solver.printing import TIMES, PatternPrinter

_NAME = re.compile("«(\\w+)»")
_TOTAL = re.compile("‹(.*?)›")


def in_symbols(formula: Formula, symbol: Callable[[str], str], sums: frozenset[str]) -> str:
    """`sums` are the inputs whose symbols reach to the right, as Σx does."""
    pattern = _TOTAL.sub(r"\\sum \1", _pattern(formula, sums))
    # A number before a fraction would read as a mixed number.
    pattern = re.sub(rf"{TIMES}(?=\d)|(?<=\d){TIMES}(?=\\dfrac)", r" \\times ", pattern).replace(TIMES, r"\,")
    latex = _NAME.sub(lambda name: symbol(name[1]), pattern)
    # Words side by side would not read as a product.
    return re.sub(r"(\\text\{[^}]*\})\\,|\\,(?=\\text)", lambda found: rf"{found[1] or ''} \times ", latex)


def in_numbers(formula: Formula, numbers: Mapping[str, str], rows: Sequence[Mapping[str, str]]) -> str:
    """A total is spelled out, with a term for each of the data's `rows`."""

    def spelled_out(total: re.Match[str]) -> str:
        terms = (_filled(total[1], {**numbers, **row}) for row in rows)
        return " + ".join(f"({text})" if text.startswith("-") else text for text in terms)

    pattern = _TOTAL.sub(spelled_out, _pattern(formula, frozenset()))
    return _filled(pattern, numbers).replace(TIMES, r" \times ")


def _filled(pattern: str, numbers: Mapping[str, str]) -> str:
    def number(name: re.Match[str]) -> str:
        text = numbers[name[1]]
        leads = pattern[: name.start()][-1:] in ("", "(", "{", "|") and pattern[name.end() :][:1] != "^"
        return f"({text})" if text.startswith("-") and not leads else text

    return _NAME.sub(number, pattern)


@cache
def _pattern(formula: Formula, sums: frozenset[str]) -> str:
    return PatternPrinter(sums).pattern(formula.tree)
