"""Filling in an author's text. The sandbox gives it numbers and names, and nothing that can run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from grader.errors import did_you_mean

_FILTERS = ("capitalize", "lower", "upper", "title", "round", "abs", "int")
_ALLOWED = (nodes.Template, nodes.Output, nodes.If, nodes.Expr, nodes.Operand, nodes.Keyword)
_IRREGULAR = {"feet": "foot", "inches": "inch", "people": "person", "calories": "calorie"}


class Amount(float):
    """A number that prints with the digits it was given."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Variable:
    """What `x` and `y` are in a template's text."""

    name: str
    unit: str
    singular: str
    the: str  # "the height", or just x where the variable has no name

    @classmethod
    def of(cls, letter: str, name: str, unit: str, singular: str) -> "Variable":
        named = name not in ("", letter)
        the = f"the {name}" if named else f"${letter}$"
        return cls(name or letter, unit, singular or _singular(unit), the)

    def amount(self, value: object) -> str:
        """The value with its unit. It may be a name for a value, such as "the slope"."""
        number = str(value).replace("-", "−")
        if number.startswith("the "):
            return f"{number} (in {escape(self.unit)})" if self.unit else number
        unit = self.singular if number == "1" else self.unit
        if unit in ("$", "£", "€"):
            return f"{escape(unit)}{number}"
        return f"{number}{unit}" if unit in ("", "%") else f"{number} {unit}"

    def change(self, value: object) -> str:
        """As `amount`, for a difference between two values."""
        if self.unit in ("%", "percent"):
            return replace(self, unit="percentage points", singular="percentage point").amount(value)
        return self.amount(value)

    def equals(self, value: object) -> str:
        """Says "the height is 800 feet", but not "the number of stories is 52 stories"."""
        is_counted = self.unit in self.name.split()
        return f"{self.the} is {str(value).replace('-', '−') if is_counted else self.amount(value)}"

    def per(self, other: "Variable") -> str:
        """The unit of a rate, such as "grams per millimeter"."""
        return f"{self.unit} per {other.singular}" if self.unit and other.unit else ""

    @property
    def at_start(self) -> str:
        """As `the`, to begin a sentence."""
        return self.the.replace("the ", "The ", 1)

    @property
    def heading(self) -> str:
        name = self.name[0].upper() + self.name[1:] if len(self.name) > 1 else self.name
        return f"{name} ({self.unit})" if self.unit and self.unit not in self.name.split() else name

    def __str__(self) -> str:
        return self.name


@lru_cache(maxsize=256)
def _singular(unit: str) -> str:
    """Miles per hour gives mile per hour; thousands of dollars gives thousand dollars."""
    words = re.sub(r"^(\w+)s of ", r"\1 ", unit)
    if words != unit or re.match("(hundred|thousand|million|billion) ", unit):
        return words

    def one(plural: re.Match[str]) -> str:
        return _IRREGULAR.get(plural[0]) or re.sub("ies$", "y", plural[0]).removesuffix("s")

    return re.sub(r"\b(feet|people|[a-z]{2,}[^\Wsu]s)\b", one, unit, count=1)


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Plain text as Markdown."""
    return re.sub(r"([\\`*_\[\]<>$#|&~])", r"\\\1", text)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "%"})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        # On floats these cannot build a huge string or number.
        result = self.binop_table[operator](float(left), float(right))
        return Amount(f"{result:.12g}")

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return isinstance(obj, Variable) and not attr.startswith("_") and attr != "of"


_sandbox = _Sandbox(undefined=StrictUndefined, finalize=lambda v: f"{v:.12g}" if type(v) is float else v)
_sandbox.globals.clear()
_sandbox.filters = {name: _sandbox.filters[name] for name in _FILTERS}


@lru_cache(maxsize=1024)
def _compiled(text: str) -> Template:
    tree = _sandbox.parse(text)
    for node in tree.find_all(nodes.Node):
        if not isinstance(node, _ALLOWED):
            raise TemplateSyntaxError("only {{ ... }} and {% if %} are allowed", node.lineno)
    return _sandbox.from_string(tree)


def render(text: str, values: Mapping[str, object]) -> str:
    """Raises ValueError with a message for the author."""
    if "{" not in text:
        return text.strip()
    try:
        return _compiled(text).render(values).strip()
    except (TemplateError, ArithmeticError, TypeError, ValueError, RecursionError) as error:
        if unknown := re.fullmatch(r"'(\w+)' is undefined", str(error)):
            raise ValueError(
                f"'{unknown[1]}' is not a name here. {did_you_mean(unknown[1], values)}"
            ) from None
        reason = re.sub(r"'[\w.]+ object'", "it", str(error)).rstrip(".")
        raise ValueError(
            f"cannot be filled in: {reason}. Between {{{{ and }}}}, use names such as n"
        ) from None
