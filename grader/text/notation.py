"""The ways in which courses write the regression line."""

import string
from dataclasses import dataclass
from typing import Literal

NotationName = Literal["mx+b", "a+bx", "b0+b1x", "beta"]


@dataclass(frozen=True)
class Notation:
    slope: str  # LaTeX
    intercept: str
    residual: str = "e"
    slope_first: bool = False

    def symbol(self, latex: str) -> str:
        """With this course's letters in place of $slope, $intercept and $residual."""
        return string.Template(latex).substitute(vars(self))

    def right_side(self, slope: str, intercept: str, x: str = "x") -> str:
        first, second = (f"{slope}{x}", intercept) if self.slope_first else (intercept, f"{slope}{x}")
        return f"{first} - {second[1:]}" if second.startswith("-") else f"{first} + {second}"


NOTATIONS: dict[NotationName, Notation] = {
    "mx+b": Notation("m", "b", residual="d", slope_first=True),
    "a+bx": Notation("b", "a"),
    "b0+b1x": Notation("b_1", "b_0"),
    "beta": Notation(r"\beta_1", r"\beta_0"),
}
