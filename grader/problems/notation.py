"""The ways in which courses write the regression line."""

import re
from dataclasses import dataclass
from typing import Literal

from grader.solver.quantities import QUANTITIES, REST

NotationName = Literal["mx+b", "a+bx", "b0+b1x", "beta"]
_GIVEN_SYMBOLS = {"n": "n", "at": "x", "observed": "y", "outlier_x": "x", "outlier_y": "y", "t_table": "t^*"}


@dataclass(frozen=True)
class Notation:
    slope: str  # LaTeX
    intercept: str
    residual: str = "e"
    slope_first: bool = False

    def symbol(self, quantity: str) -> str:
        own = {"slope": self.slope, "intercept": self.intercept, "residual": self.residual}
        quantity = quantity.removesuffix(REST)
        if line := re.fullmatch(r"(?:drawn_)?(slope|intercept)(?:_[12])?", quantity):
            quantity = line[1]
        if quantity in own:
            return own[quantity]
        if (forward := quantity.removeprefix("reverse_")) in own:
            return f"{{{own[forward]}}}'"
        if quantity in QUANTITIES:
            return QUANTITIES[quantity].symbol
        return _GIVEN_SYMBOLS.get(quantity) or rf"\text{{{quantity.replace('_', ' ')}}}"

    def right_side(self, slope: str, intercept: str, x: str = "x") -> str:
        first, second = (f"{slope}{x}", intercept) if self.slope_first else (intercept, f"{slope}{x}")
        return f"{first} - {second[1:]}" if second.startswith("-") else f"{first} + {second}"


NOTATIONS: dict[NotationName, Notation] = {
    "mx+b": Notation("m", "b", residual="d", slope_first=True),
    "a+bx": Notation("b", "a"),
    "b0+b1x": Notation("b_1", "b_0"),
    "beta": Notation(r"\beta_1", r"\beta_0"),
}
