"""The grammar of arithmetic, and its exact value as a linear form in X and Y.

Shapes are parsed, not numbers, so a whole class's equations cost a handful of parses.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, product
from math import prod
from typing import TYPE_CHECKING

from grader.answers.parsing.numerals import MARK, MARKS, Masked
from grader.answers.parsing.unreadable import TOO_BIG, UNREADABLE, Unreadable
from grader.answers.readings import Figure
from grader.solver.exact import Number, sqrt

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

# A number never follows without a sign: "0.24x 25.7" has lost its plus, and is not a product.
_GRAMMAR = rf"""
?start: sum | sum "=" sum -> subtract
?sum: term | sum "+" term -> add | sum "-" term -> subtract
?term: signed | term "*" signed -> multiply | term "/" signed -> divide | term adjacent -> multiply
?signed: power | "-" signed -> negate | "+" signed
?power: atom | atom "^" signed -> raise_to
?adjacent: group | group "^" signed -> raise_to
?atom: NUMERAL | group
?group: VARIABLE | "(" sum ")" | "√" atom -> root
NUMERAL: /{MARK}/
VARIABLE: "X" | "Y"
%ignore " "
"""
LONGEST_SHAPE = 150
DEEPEST_NESTING = 10
MOST_READINGS = 16
LARGEST_POWER = 12
MOST_BITS = 2000
NOT_LINEAR = "Your equation does not seem to be that of a straight line."

CONSTANT = ""
UNIT = Figure(Number(1), 0)  # the coefficient of a bare variable, told from a typed 1 by identity
Form = dict[str, Figure]  # the coefficients of X, Y and CONSTANT; an equation is left side minus right
Formula = Callable[[dict[str, Figure]], Form]


def evaluate(shape: str, masked: Masked) -> Iterator[Form]:
    """One form for each way of reading the numerals, likeliest first."""
    formula, marks = _compile(shape)
    readings = [masked.candidates(mark) for mark in marks]
    if prod(map(len, readings)) > MOST_READINGS:
        raise Unreadable("Too many of the commas in your answer could be read in two ways.")
    for figures in product(*readings):
        yield formula(dict(zip(marks, figures, strict=True)))


def negative(figure: Figure) -> Figure:
    return Figure(-figure.value, figure.places, figure.percent)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


@lru_cache(maxsize=2048)
def _compile(shape: str) -> tuple[Formula, list[str]]:
    from lark import LarkError

    depths = accumulate((each == "(") - (each == ")") for each in shape)
    if len(shape) > LONGEST_SHAPE or max(depths, default=0) > DEEPEST_NESTING:
        raise Unreadable(TOO_BIG)
    try:
        tree = _parser().parse(shape)
    except LarkError:
        raise Unreadable(UNREADABLE) from None
    return _formula(tree), [each for each in shape if each in MARKS]


def _formula(node: "Tree[Token] | Token") -> Formula:
    if isinstance(node, str):
        name = str(node)
        return (lambda figures: {CONSTANT: figures[name]}) if name in MARKS else (lambda _: {name: UNIT})
    operation, operands = _OPERATIONS[node.data], [_formula(child) for child in node.children]
    return lambda figures: operation(*[operand(figures) for operand in operands])


def _add(left: Form, right: Form) -> Form:
    total = left | right
    for name in left.keys() & right.keys():
        total[name] = _worked(left[name].value + right[name].value)
    return total


def _negate(form: Form) -> Form:
    return {name: negative(figure) for name, figure in form.items()}


def _multiply(left: Form, right: Form) -> Form:
    if left.keys() != {CONSTANT}:
        if "X" in left and len(left) == 1 and abs(left["X"].value) != 1:  # "0.24x(-3.5)" has lost its plus
            raise Unreadable(UNREADABLE)
        left, right = right, left
    factor = _constant(left)
    return {
        name: factor if each is UNIT else _worked(factor.value * each.value) for name, each in right.items()
    }


def _divide(left: Form, right: Form) -> Form:
    divisor = _constant(right).value
    if not divisor:
        raise Unreadable("Your answer divides by zero.")
    return {name: _worked(each.value / divisor) for name, each in left.items()}


def _raise_to(left: Form, right: Form) -> Form:
    base, exponent = _constant(left).value, _constant(right).value
    if abs(exponent) > LARGEST_POWER:
        raise Unreadable(TOO_BIG)
    if exponent.denominator != 1 or not base:
        raise Unreadable(UNREADABLE)
    return {CONSTANT: _worked(base ** int(exponent))}


def _root(form: Form) -> Form:
    square = _constant(form).value
    if square < 0:
        raise Unreadable("Your answer takes the square root of a negative number.")
    return {CONSTANT: _worked(sqrt(square))}


def _constant(form: Form) -> Figure:
    if len(form) > 1 or CONSTANT not in form:
        raise Unreadable(NOT_LINEAR)
    return form[CONSTANT]


def _worked(value: Number) -> Figure:
    if value.numerator.bit_length() + value.denominator.bit_length() > MOST_BITS:
        raise Unreadable(TOO_BIG)
    return Figure(value, None)


_OPERATIONS: dict[str, Callable[..., Form]] = {
    "add": _add,
    "subtract": lambda left, right: _add(left, _negate(right)),
    "negate": _negate,
    "multiply": _multiply,
    "divide": _divide,
    "raise_to": _raise_to,
    "root": _root,
}
