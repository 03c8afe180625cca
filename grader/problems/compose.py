"""Putting a variant into words."""

from collections.abc import Mapping, Sequence

from grader.problems.asks import ASKS
from grader.problems.given import column_places
from grader.problems.notation import NOTATIONS
from grader.problems.rules import rules
from grader.problems.statement import DataTable, Plot, Question, Statement
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Numbers, Part, Variant
from grader.problems.wording import Amount, Variable, escape, fill
from grader.solver.exact import Number, fixed, in_full
from grader.solver.facts import SUMMARY, SUMS

NOT_MEANINGFUL = "not meaningful"
EXTRAPOLATION = "extrapolation"


def compose(template: Template, variant: Variant) -> Statement:
    names = text_values(template, variant)
    plotted = "plot" in template.shown
    return Statement(
        title=fill(template.title, names),
        text=fill(template.text, names),
        table=data_table(template, variant.numbers) if variant.numbers.tabled else None,
        facts=_facts(template, variant.numbers),
        plots=(scatter_plot(template, variant.numbers, plotted),)
        if plotted or "grid" in template.shown
        else (),
        rules=rules(template, variant),
        questions=tuple(_question(template, part, names) for part in variant.parts),
    )


def variables(template: Template) -> tuple[Variable, Variable]:
    return Variable.of(template.x, "x"), Variable.of(template.y, "y")


def text_values(template: Template, variant: Variant) -> dict[str, object]:
    """The names that a template's text may use. Only what the student is shown is among them."""
    facts = variant.numbers.sources[0]
    shown = {name: facts[name] for name in ("n", "x_min", "x_max", *variant.numbers.printed) if name in facts}
    return {**_amounts(shown), **dict(zip("xy", variables(template), strict=True))}


def part_values(names: Mapping[str, object], part: Part) -> dict[str, object]:
    return {**names, **_amounts(part.facts)}


def _amounts(values: Mapping[str, Number]) -> dict[str, Amount]:
    return {name: Amount(in_full(value)) for name, value in values.items()}


def data_table(template: Template, numbers: Numbers) -> DataTable:
    def column(index: int) -> tuple[str, ...]:
        values = [point[index] for point in numbers.points]
        places = column_places((template.x, template.y)[index], values)
        return tuple(fixed(value, places) for value in values)

    x, y = variables(template)
    return DataTable(x.heading, y.heading, column(0), column(1))


def scatter_plot(template: Template, numbers: Numbers, with_points: bool = True) -> Plot:
    points = tuple((float(x), float(y)) for x, y in numbers.points)
    xs, ys = zip(*points, strict=True)
    x, y = variables(template)
    return Plot(x.heading, y.heading, (min(xs), max(xs)), (min(ys), max(ys)), points if with_points else ())


def _facts(template: Template, numbers: Numbers) -> tuple[tuple[str, ...], ...]:
    printed, notation = numbers.printed, NOTATIONS[template.notation]
    x, y = variables(template)

    def equalities(names: Sequence[str]) -> list[str]:
        return [f"${notation.symbol(name)} = {in_full(printed[name])}$" for name in names if name in printed]

    key = [
        f"${letter}$: {escape(variable.heading)}"
        for letter, variable in (("x", x), ("y", y))
        if not numbers.tabled and variable.name != letter
    ]
    scope = [f"$n = {printed['n']}$"] if "n" in printed else []
    for letter in "xy":
        if f"{letter}_min" in printed:
            low, high = (in_full(printed[f"{letter}_{end}"]) for end in ("min", "max"))
            scope.append(f"${letter}$ runs from ${low}$ to ${high}$")
    line = []
    if "equation" in template.shown:
        slope, intercept = (template.round.show(printed[name]) for name in ("slope", "intercept"))
        line = [rf"Least-squares line: $\hat{{y}} = {notation.right_side(slope, intercept)}$"]
    return tuple(tuple(row) for row in (key, scope, equalities(SUMS), equalities(SUMMARY), line) if row)


def _question(template: Template, part: Part, names: Mapping[str, object]) -> Question:
    spec, ask = template.parts[part.index], ASKS[part.ask]
    prompt = fill(spec.text or ask.prompt, part_values(names, part))
    if spec.round not in (None, template.round):
        prompt += f" Round to {spec.round}."
    elif ask.unrounded and spec.round is None:
        prompt += " Do not round."
    return Question(prompt, _frame(template, spec), _ticks(spec) if ask.predicts else ())


def _frame(template: Template, spec: PartSpec) -> tuple[str, ...]:
    ask, notation = ASKS[spec.ask], NOTATIONS[spec.notation]
    if ask.kind == "line":
        return (r"$\hat{y} =$", "$x +$", "") if notation.slope_first else (r"$\hat{y} =$", "$+$", "$x$")
    unit = getattr(template, ask.unit).unit if ask.unit else ""
    return f"${notation.symbol(ask.quantities[0])} =$", escape(unit)


def _ticks(spec: PartSpec) -> tuple[str, ...]:
    labels = [EXTRAPOLATION] if spec.when_outside == "warn" else []
    if "not-meaningful" in (spec.when_outside, spec.when_not_significant):
        labels.append(NOT_MEANINGFUL)
    return tuple(labels)
