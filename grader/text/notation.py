"""The ways in which courses write the regression line, and a problem's own letters for its variables."""

import re
import string
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

NotationName = Literal["mx+b", "ax+b", "a+bx", "b0+b1x", "beta"]

_MATHS = re.compile(r"\$[^$]+\$")
_LETTER = re.compile(
    r"""\{\{.*?\}\} | \\text\{[^}]*\} | [\\$][a-zA-Z]+  # passed over: {{ x_min }}, \text{max}, \max, $x
    | (?P<letter>[xy])""",
    re.VERBOSE,
)
_LETTERS_IN_WORDS = re.compile(r"(?:(?<=Σ)|(?<=\bS)|\b)[xy]{1,2}(?![a-z])")  # x, Σxy, Sxx


@dataclass(frozen=True)
class Notation:
    slope: str  # LaTeX
    intercept: str
    residual: str = "e"
    slope_first: bool = False
    x: str = "x"
    y: str = "y"
    log_x: str = ""  # "log" or "ln", where the line is fitted to the variable's logarithm
    log_y: str = ""

    @property
    def fitted_letters(self) -> dict[str, str]:
        """The letters of the variables that the line is fitted to. A logarithm has a capital, or a prime."""
        named = (("x", self.x, self.log_x), ("y", self.y, self.log_y))
        return {name: _for_logarithm(letter) if is_logged else letter for name, letter, is_logged in named}

    @property
    def without_logs(self) -> "Notation":
        return replace(self, log_x="", log_y="")

    def symbol(self, latex: str) -> str:
        """With letters for $slope, $intercept and $residual, for x and y as fitted, and for $x and $y as measured."""
        return _symbol(self, latex)

    def lettered(self, markdown: str) -> str:
        """Our own wording, with the fitted variables' letters in its math."""
        if self.fitted_letters == {"x": "x", "y": "y"}:
            return markdown
        return _MATHS.sub(lambda maths: f"${_with_letters(self, maths[0][1:-1])}$", markdown)

    def in_words(self, text: str) -> str:
        """Our own plain text, with the problem's letters."""
        if (self.x, self.y) == ("x", "y"):
            return text
        letters = {ord("x"): self.x, ord("y"): self.y}
        return _LETTERS_IN_WORDS.sub(lambda found: found[0].translate(letters), text)

    @property
    def left_side(self) -> str:
        return rf"\{self.log_y} \hat{{{self.y}}}" if self.log_y else rf"\hat{{{self.y}}}"

    @property
    def x_term(self) -> str:
        return rf"\{self.log_x} {self.x}" if self.log_x else self.x

    def equation(self, slope: str, intercept: str) -> str:
        """The line's equation, as LaTeX."""
        return f"{self.left_side} = {self.right_side(slope, intercept, self.x_term)}"

    def typed_equation(self, slope: str, intercept: str) -> str:
        x = f" {self.log_x} {self.x}" if self.log_x else self.x
        return f"{self.log_y} {self.y} = {self.right_side(slope, intercept, x)}".lstrip()

    def right_side(self, slope: str, intercept: str, x: str = "x") -> str:
        first, second = (f"{slope}{x}", intercept) if self.slope_first else (intercept, f"{slope}{x}")
        return f"{first} - {second[1:]}" if second.startswith("-") else f"{first} + {second}"


def _for_logarithm(letter: str) -> str:
    return f"{{{letter}'}}" if letter.isupper() else letter.upper()


def _with_letters(notation: Notation, latex: str) -> str:
    letters = notation.fitted_letters
    return _LETTER.sub(lambda found: letters.get(found["letter"], found[0]), latex)


@lru_cache(maxsize=4096)
def _symbol(notation: Notation, latex: str) -> str:
    return string.Template(_with_letters(notation, latex)).substitute(vars(notation))


NOTATIONS: dict[NotationName, Notation] = {
    "mx+b": Notation("m", "b", residual="d", slope_first=True),
    "ax+b": Notation("a", "b", slope_first=True),
    "a+bx": Notation("b", "a"),
    "b0+b1x": Notation("b_1", "b_0"),
    "beta": Notation(r"\beta_1", r"\beta_0"),
}
