"""The table and the printed statistics that present a variant's numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from grader.problems.drawing.given import (
    R_PLACES,
    SQUARES,
    column_places,
    output_precisions,
    stated_values,
    summary_places,
)
from grader.problems.evidence import case_labels
from grader.problems.schema.sources import Axis, Derived
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.problems.wording.names import as_variable, variables
from grader.problems.wording.statement import DataTable, TableColumn
from grader.solver.exact import Precision, fixed, in_full
from grader.solver.facts import SUMMARY, SUMS
from grader.text.wording import Variable, escape
from grader.topics.catalogue import ASKS, TABLE
from grader.topics.derived import MEASURED
from grader.topics.model.topic import AXES
from grader.topics.sums import SXY_NAMES

# Statistics that are listed together on a line.
_ROWS = (
    SUMS,
    SXY_NAMES,
    SUMMARY,
    ("slope", "intercept", "r_squared", "residual_sd", "se_slope", "se_intercept", "t"),
    SQUARES,
)


def data_table(template: Template, numbers: GivenNumbers) -> DataTable:
    columns = []
    if labels := case_labels(template, numbers.points):
        columns.append(TableColumn("labels", template.case_name, "", tuple(labels)))
    notation = template.notation_of(template)
    for name, letter in zip(AXES, (notation.x, notation.y), strict=True):
        values = numbers.columns[name]
        cells = tuple(map(partial(fixed, places=column_places(template.axis(name), values)), values))
        columns.append(
            TableColumn(
                name, template.variable(name).heading, letter if _has_letters(template) else "", cells
            )
        )
    if template.derived:
        columns[-1:] = _to_derive(template.derived, columns[-1], numbers)
    for name, letter, kind in zip(AXES, (notation.x, notation.y), template.logs, strict=True):
        if kind and "logs" in template.shown:
            cells = tuple(fixed(value, template.round.digits) for value in numbers.sources[0][name])
            columns.append(TableColumn("logs", f"{kind} {letter}", "", cells))
    return DataTable(tuple(columns))


def _to_derive(derived: Derived, y: TableColumn, numbers: GivenNumbers) -> list[TableColumn]:
    """The measurement, and an empty column for y."""
    values = numbers.columns[MEASURED]
    heading = Variable.of("y", derived.measured, derived.unit, "").heading
    cells = tuple(fixed(value, column_places(Axis(), values)) for value in values)
    return [TableColumn("measured", heading, "", cells), replace(y, cells=("",) * len(cells))]


def _has_letters(template: Template) -> bool:
    return not any(ASKS[spec.ask].hides_letters for spec in template.parts)


def facts(template: Template, numbers: GivenNumbers) -> tuple[tuple[str, ...], ...]:
    printed, notation, shown = numbers.printed, template.notation_of(template), template.shown
    digits = _digits(template, numbers)
    elsewhere = set(output_precisions(template)) if "output" in shown else set()
    elsewhere |= {*SQUARES} if "anova" in shown else set()
    elsewhere |= {"slope", "intercept"} if "equation" in shown else set()

    def equalities(names: Sequence[str]) -> list[str]:
        listed = (name for name in names if name in printed and name not in elsewhere)
        return [f"${notation.symbol(TABLE[name].symbol)} = {digits(name)}$" for name in listed]

    scope = equalities(["n"])
    for name, letter in zip(AXES, (notation.x, notation.y), strict=True):
        if f"{name}_min" in printed:
            low, high = (in_full(printed[f"{name}_{end}"]) for end in ("min", "max"))
            subject = f"${letter}$" if _has_letters(template) else template.variable(name).at_start
            scope.append(f"{subject} runs from ${low}$ to ${high}$")
    lines = []
    if "equation" in shown:
        lines.append(f"Least-squares line: ${notation.equation(digits('slope'), digits('intercept'))}$")
    if "lines" in shown:
        for line in "12":
            coefficients = (in_full(numbers.variables[f"{name}_{line}"]) for name in ("slope", "intercept"))
            lines.append(f"Line {line}: ${notation.equation(*coefficients)}$")
    rows = (
        *_key(template, numbers),
        _transform(template),
        _coding(template),
        scope,
        *map(equalities, _ROWS),
        lines,
    )
    return tuple(tuple(row) for row in rows if row)


def _digits(template: Template, numbers: GivenNumbers) -> Callable[[str], str]:
    """How each statistic is printed, with any final zeros that its precision calls for."""
    precisions = dict.fromkeys(["slope", "intercept"], template.round)
    if numbers.points and "r" in template.shown:
        precisions["r"] = Precision(R_PLACES)
    if numbers.points and "summary" in template.shown:
        precisions |= {
            name: Precision(places) for name, places in summary_places(template, numbers.points).items()
        }
    stated = stated_values(template.statistics) if template.statistics else {}

    def digits(name: str) -> str:
        if name in stated:
            return f"{stated[name]:f}"
        return (
            precisions[name].show(numbers.printed[name])
            if name in precisions
            else in_full(numbers.printed[name])
        )

    return digits


def _key(template: Template, numbers: GivenNumbers) -> Iterator[list[str]]:
    """What each letter stands for, where no table says."""
    notation = template.notation_of(template)
    for number, predictor in enumerate(template.predictors, start=1):
        levels = " (1 for {1}, and 0 for {0})".format(*predictor.levels) if predictor.levels else ""
        yield [f"$x_{number}$: {escape(as_variable(predictor).heading + levels)}"]
    if not numbers.tabled and _has_letters(template):
        named = zip((notation.x, notation.y), variables(template), strict=True)
        yield [
            f"${letter}$: {escape(variable.heading)}" for letter, variable in named if variable.name != letter
        ]


def _transform(template: Template) -> list[str]:
    if not template.transform:
        return []
    notation = template.notation_of(template)
    fitted, base = notation.fitted_letters, "_{10}" if template.log == "10" else ""
    x, y = (
        rf"${fitted[name]} = \{kind}{base} {letter}$" if kind else f"${letter}$"
        for name, letter, kind in zip("xy", (notation.x, notation.y), template.logs, strict=True)
    )
    return [f"The line is fitted to {y} against {x}"]


def _coding(template: Template) -> list[str]:
    notation, codings = template.notation_of(template), []
    for letter, usual, coding in ((notation.x, "u", template.x.coding), (notation.y, "v", template.y.coding)):
        if coding:
            shift = f" {'-' if coding.minus > 0 else '+'} {abs(coding.minus):f}" if coding.minus else ""
            top = (coding.letter or usual) + shift
            numerator = f"({top})" if shift else top
            coded = top if coding.over == 1 else f"{numerator}/{coding.over:f}"
            codings.append(f"Coding: ${letter} = {coded}$")
    return codings
