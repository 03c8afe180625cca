"""Turns the LaTeX that students paste into plain typing."""

import re

_SYMBOLS = {
    "times": "*", "cdot": "*", "ast": "*", "div": "/", "pm": "±", "approx": "≈", "simeq": "≈", "sim": "~",
    "le": "≤", "leq": "≤", "lt": "<", "ge": "≥", "geq": "≥", "gt": ">", "ne": "≠", "neq": "≠",
    "beta": "β", "alpha": "α", "mu": "μ", "rho": "ρ", "epsilon": "ε", "varepsilon": "ε", "sum": "σ",
    "in": " in ", "to": " to ", "rightarrow": "→", "implies": "→", "therefore": " so ", "prime": "'",
    "circ": "°", "degree": "°", "quad": " ", "qquad": " ", "ldots": "...", "dots": "...",
    "left": "", "right": "", "displaystyle": "", "hat": "", "widehat": "",
}  # fmt: skip
_DEEPEST = 6
_GROUP = r"\s*(?:\{([^{}]*)\}|(\d))"
_STYLE = r"\\(?:text[a-z]{0,2}|math[a-z]{2}|operatorname|boxed|mbox|(?:wide)?hat)"

# Each rewrites only innermost braces, so they are repeated.
_GROUPS = [
    (re.compile(rf"(?<=\d)\s?(?=\\[dt]?frac{_GROUP}{_GROUP})"), " "),
    (re.compile(rf"\\[dtc]?frac{_GROUP}{_GROUP}"), r"((\1\2)/(\3\4))"),
    (re.compile(rf"\\sqrt{_GROUP}"), r"√(\1\2)"),
    (re.compile(r"\\(?:bar|overline)\s*\{?([a-z])\}?"), r"\1bar"),
    (re.compile(rf"{_STYLE}\s*\{{([^{{}}]*)\}}"), r"\1"),
    (re.compile(r"\^\{(-?\w+|\\circ)\}"), r"^\1"),
    (re.compile(r"\^\{([^{}]*)\}"), r"^(\1)"),
    (re.compile(r"_\{([^{}]*)\}"), r"_\1"),
]
_MIXED_NUMBER = re.compile(r"(?<=\d) \(\((\d+)\)/\((\d+)\)\)")


def without_latex(text: str) -> str:
    """Unknown commands keep their backslash, which no reader accepts."""
    text = re.sub(r"\\[()\[\]!]", "", text.replace("{,}", ","))
    text = re.sub(r"\\[,;: ]|(?<=[a-z])~(?=[a-z])", " ", text.replace("\\\\", "\n"))
    for _ in range(_DEEPEST):
        for pattern, plain in _GROUPS:
            text = pattern.sub(plain, text)
        if "{" not in text:
            break
    text = _MIXED_NUMBER.sub(r" \1/\2", text)
    text = re.sub(r"\\([a-z]+)", lambda command: _SYMBOLS.get(command[1], command[0]), text)
    return re.sub(r"\\(?=[%$_{}])", "", text).replace("^°", "°")
