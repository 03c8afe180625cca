"""A regression as Minitab, R, Excel or a TI-84 prints it, and its analysis of variance."""

from collections.abc import Iterator
from decimal import Decimal

from grader.problems.drawing.given import SQUARES, output_precisions, stated_values
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.problems.wording.statement import Printout
from grader.solver.exact import Number, decimal_places, fixed, in_full, sqrt
from grader.solver.student_t import two_tails
from grader.text.wording import escape
from grader.topics.catalogue import TABLE

WITHHELD = "?"
LEAST_P_IN_R = Number(2, 10**16)
LEAST_WITHOUT_EXPONENT = Number(1, 10**4)

_HEADERS = {
    "minitab": ("Predictor", "Coef", "SE Coef", "T", "P"),
    "r": ("", "Estimate", "Std. Error", "t value", "Pr(>|t|)"),
    "excel": ("", "Coefficients", "Standard Error", "t Stat", "P-value"),
}
_INTERCEPTS = {"minitab": "Constant", "r": "(Intercept)", "excel": "Intercept"}
_LABELS = {
    "minitab": {"residual_sd": "S", "r_squared": "R-sq"},
    "r": {"residual_sd": "Residual standard error", "r_squared": "Multiple R-squared"},
    "excel": {"residual_sd": "Standard Error", "r_squared": "R Square"},
}
# The row and the column in which each is printed.
_CELLS = {
    "intercept": (0, 1),
    "se_intercept": (0, 2),
    "slope": (1, 1),
    "se_slope": (1, 2),
    "t": (1, 3),
    "p_value": (1, 4),
}


class _Output:
    def __init__(self, template: Template, numbers: GivenNumbers) -> None:
        self.template, self.printed, self.software = template, numbers.printed, template.software
        self.precisions = output_precisions(template)
        self.stated = stated_values(template.statistics) if template.statistics else {}
        for number, predictor in enumerate(template.predictors, start=1):
            if template.statistics and isinstance(predictor.coefficient, Decimal) and predictor.se:
                self.stated |= {f"coefficient_{number}": predictor.coefficient, f"se_{number}": predictor.se}
        self.n = numbers.sources[0]["n"]
        self.df = self.n - 1 - max(len(template.predictors), 1)

    def cell(self, name: str, like: str = "") -> str:
        if name in self.stated:
            return f"{self.stated[name]:f}"
        if name not in self.printed:
            return WITHHELD if name in self.template.asked else ""
        return self.precisions[like or name].show(self.printed[name])

    def p_text(self, p: Number) -> str:
        precision = self.precisions["p_value"]
        if not precision.figures:
            return precision.show(p) if precision.round(p) else f"<{in_full(precision.unit(p))}"
        if self.software == "r" and p < LEAST_P_IN_R:
            return "<2e-16"
        if p >= LEAST_WITHOUT_EXPONENT:
            return precision.show(p)
        return f"{float(p):.2{'e' if self.software == 'r' else 'E'}}"

    @property
    def slope_p(self) -> str:
        p = self.printed.get("p_value", self.printed.get("p_two_sided"))
        return WITHHELD if p is None else self.p_text(p)

    def row(self, label: str, coefficient: str, error: str) -> tuple[str, ...]:
        cells = (label, self.cell(coefficient, "slope"), self.cell(error, "se_slope"))
        if error not in self.printed:
            return (*cells, "", "")
        t = self.printed[coefficient] / self.printed[error]
        return (*cells, self.precisions["t"].show(t), self.p_text(two_tails(t, self.df)))

    def rows(self) -> Iterator[tuple[str, ...]]:
        yield self.row(_INTERCEPTS[self.software], "intercept", "se_intercept")
        for number, predictor in enumerate(self.template.predictors, start=1):
            yield self.row(_row_label(predictor.name), f"coefficient_{number}", f"se_{number}")
        if not self.template.predictors:
            yield (
                _slope_label(self.template),
                self.cell("slope"),
                self.cell("se_slope"),
                self.cell("t"),
                self.slope_p,
            )

    def statistics(self) -> dict[str, str]:
        """s and r², where they are known, by their labels."""
        texts = {name: self.cell(name) for name in ("residual_sd", "r_squared") if name in self.printed}
        if self.software == "minitab" and "r_squared" in texts:
            texts["r_squared"] = f"{Decimal(texts['r_squared']).scaleb(2):f}%"
        return {_LABELS[self.software][name]: text for name, text in texts.items()}

    def size_of_r(self) -> str:
        return self.precisions["r_squared"].show(sqrt(self.printed["r_squared"]))


def _row_label(name: str) -> str:
    return name[0].upper() + name[1:] if len(name) > 1 else name


def _slope_label(template: Template) -> str:
    name, logarithm = template.variable("x").name, template.logs[0]
    return f"{logarithm.replace('log', 'log10')}({name})" if logarithm else _row_label(name)


def _minitab(output: _Output) -> Iterator[Printout]:
    notes = ", ".join(f"{label} = {text}" for label, text in output.statistics().items())
    yield Printout("", _HEADERS["minitab"], tuple(output.rows()), (notes,) if notes else ())


def _r(output: _Output) -> Iterator[Printout]:
    notes = [f"{label}: {text}" for label, text in output.statistics().items()]
    if "residual_sd" in output.printed and "df" not in output.template.asked:
        notes[0] += f" on {output.df} degrees of freedom"
    yield Printout("Coefficients:", _HEADERS["r"], tuple(output.rows()), tuple(notes))


def _excel(output: _Output) -> Iterator[Printout]:
    multiple_r = [("Multiple R", output.size_of_r())] if "r_squared" in output.printed else []
    rows = (*multiple_r, *reversed(output.statistics().items()), ("Observations", str(output.n)))
    yield Printout("Regression Statistics", rows=rows)
    yield Printout("", _HEADERS["excel"], tuple(output.rows()))


def _ti_84(output: _Output) -> Iterator[Printout]:
    df = WITHHELD if "df" in output.template.asked else output.df
    lines = ["y=a+bx", "β≠0 and ρ≠0", f"t={output.cell('t')}", f"p={output.slope_p}", f"df={df}"]
    lines += [f"a={output.cell('intercept')}", f"b={output.cell('slope')}"]
    if "residual_sd" in output.printed:
        lines.append(f"s={output.cell('residual_sd')}")
    if "r_squared" in output.printed:
        lines += [
            f"r²={output.cell('r_squared')}",
            f"r={'-' * (output.printed['slope'] < 0)}{output.size_of_r()}",
        ]
    yield Printout("LinRegTTest", notes=tuple(lines))


_PROGRAMS = {"minitab": _minitab, "r": _r, "excel": _excel, "ti-84": _ti_84}


def _anova(template: Template, numbers: GivenNumbers) -> Printout:
    printed, n = numbers.printed, numbers.sources[0]["n"]
    places = max(
        (decimal_places(printed[name]) or 0 for name in (*SQUARES, "mse") if name in printed), default=0
    )
    ssr, sse, sst, mse, f = (
        fixed(printed[name], 2 if name == "f" else places) if name in printed else WITHHELD
        for name in (*SQUARES, "mse", "f")
    )
    df = WITHHELD if "df" in template.asked else str(n - 2)
    rows = (("Regression", "1", ssr, ssr, f), ("Error", df, sse, mse, ""), ("Total", str(n - 1), sst, "", ""))
    return Printout("Analysis of Variance", ("Source", "DF", "SS", "MS", "F"), rows)


def printouts(template: Template, numbers: GivenNumbers) -> tuple[Printout, ...]:
    found = (
        list(_PROGRAMS[template.software](_Output(template, numbers))) if "output" in template.shown else []
    )
    return (*found, _anova(template, numbers)) if "anova" in template.shown else tuple(found)


def where_printed(template: Template, name: str) -> str:
    """A sentence that tells a student where to read a quantity that is given."""
    words, software = TABLE[name].words, template.software
    subject = words if len(words) < 3 else f"the {words}"
    if "output" not in template.shown or name not in output_precisions(template):
        return f"The problem states {subject}."
    if software == "ti-84":
        letter = {"intercept": "a", "slope": "b", "residual_sd": "s", "p_value": "p"}.get(name, words)
        return f"Read {subject} from the line “{letter}=” of the screen."
    if name not in _CELLS:
        return f"In the output, {subject} is labeled “{_LABELS[software][name]}”."
    row, column = _CELLS[name]
    label = _slope_label(template) if row else _INTERCEPTS[software]
    return escape(f"Read {subject} from the row “{label}”, under “{_HEADERS[software][column]}”.")
