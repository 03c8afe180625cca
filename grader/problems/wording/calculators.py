"""How to get a regression's statistics from a calculator, for courses whose solutions are worked that way."""

from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.solver.facts import SUMS
from grader.text.notation import Notation

FROM_THE_LINE = ("slope", "intercept", "r", "r_squared")
READ_OFF = (*FROM_THE_LINE, "mean_x", "mean_y", "sd_x", "sd_y")

_ENTER = {
    "ti-84": "Press STAT, choose Edit, and put {x} in L1 and {y} in L2.",
    "desmos": "Add a table, and put {x} in its first column and {y} in its second.",
    "spreadsheet": "Put {x} in column A and {y} in column B, from row 1.",
}
_IN_A_SPREADSHEET = {
    "slope": "SLOPE({y}, {x})",
    "intercept": "INTERCEPT({y}, {x})",
    "r": "CORREL({x}, {y})",
    "r_squared": "RSQ({y}, {x})",
    **{f"mean_{name}": f"AVERAGE({{{name}}})" for name in "xy"},
    **{f"sd_{name}": f"STDEV.S({{{name}}})" for name in "xy"},
}


def calculator_of(template: Template, numbers: GivenNumbers) -> str:
    """The calculator that the solution uses. Empty where the problem is about hand work, or gives statistics."""
    is_by_hand = (
        template.shows_sxy
        or template.asked.intersection(SUMS)
        or any(spec.slope_method for spec in template.parts)
    )
    has_only_data = numbers.tabled and not numbers.printed
    return template.working if template.working in _ENTER and has_only_data and not is_by_hand else ""


def entering(calculator: str, notation: Notation) -> str:
    logs = {"x": (notation.log_x, notation.x), "y": (notation.log_y, notation.y)}
    columns = {
        name: rf"$\{kind} {letter}$" if kind else f"${letter}$" for name, (kind, letter) in logs.items()
    }
    return _ENTER[calculator].format(**columns)


def keys_for(calculator: str, name: str, n: int, notation: Notation) -> str:
    """What to press or type for one statistic, once the data is in."""
    if calculator == "spreadsheet":
        return f"Enter `={_IN_A_SPREADSHEET[name].format(x=f'A1:A{n}', y=f'B1:B{n}')}`."
    if calculator == "ti-84":
        if name not in FROM_THE_LINE:
            return "Press STAT, and under CALC choose 2-Var Stats."
        form = "ax+b" if notation.slope_first else "a+bx"
        return f"Press STAT, and under CALC choose LinReg({form}). To see $r$, run DiagnosticOn first."
    if name not in FROM_THE_LINE:
        return f"Type `{'mean' if name.startswith('mean') else 'stdev'}({name[-1]}1)`."
    return f"Type `y1 ~ {'m x1 + b' if notation.slope_first else 'a + b x1'}`."
