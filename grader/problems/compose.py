"""Putting a variant into words."""

from grader.problems import exhibits
from grader.problems.asks import ASKS
from grader.problems.names import Names, option_names, part_names, problem_names
from grader.problems.notation import NOTATIONS
from grader.problems.options import option_text
from grader.problems.rules import rules
from grader.problems.statement import Question, Statement
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Part, Variant
from grader.problems.wording import escape, fill

NOT_MEANINGFUL = "not meaningful"
EXTRAPOLATION = "extrapolation"


def compose(template: Template, variant: Variant) -> Statement:
    names, numbers = problem_names(template, variant), variant.numbers
    return Statement(
        title=fill(template.title, names),
        text=fill(template.text, names),
        table=exhibits.data_table(template, numbers) if numbers.tabled else None,
        facts=exhibits.facts(template, numbers),
        plots=exhibits.plots(template, numbers),
        rules=rules(template, variant),
        questions=tuple(question(template, variant, part, names) for part in variant.parts),
        output=exhibits.software_output(template, numbers) if "output" in template.shown else (),
        source=template.source.strip(),
    )


def question(template: Template, variant: Variant, part: Part, problem: Names) -> Question:
    spec, ask = template.parts[part.index], ASKS[part.ask]
    names = part_names(problem, variant, part, spec)
    prompt = fill(spec.text or ask.prompt, names)
    # An author's wording must not lose what the student needs in order to answer.
    for needed, sentence in (
        ("critical_value", "{}"),
        ("t_table", "Use $t^* = {}$."),
        ("within", "Be within {}."),
    ):
        if spec.text and needed in ask.prompt and needed not in spec.text:
            prompt += " " + sentence.format(names[needed])
    if part.kind == "choice":
        names = option_names(names, variant, spec)
        return Question(
            prompt, options=tuple(fill(option_text(spec, option), names) for option in part.options)
        )
    if part.kind == "text":
        return Question(prompt)
    if spec.round not in (None, template.round):
        prompt += f" Round to {spec.round}."
    elif ask.degrees and spec.round is None:
        prompt += " Do not round."
    return Question(
        prompt, _frame(spec, escape(template.unit_of(part.index))), _ticks(spec) if ask.predicts else ()
    )


def _frame(spec: PartSpec, unit: str) -> tuple[str, ...]:
    ask, notation = ASKS[spec.ask], NOTATIONS[spec.notation]
    if ask.kind == "line":
        return (r"$\hat{y} =$", "$x +$", "") if notation.slope_first else (r"$\hat{y} =$", "$+$", "$x$")
    if ask.kind == "interval":
        return "from", "to", unit
    return f"${notation.symbol(ask.quantities[0])} =$" if ask.quantities else "", unit


def _ticks(spec: PartSpec) -> tuple[str, ...]:
    labels = [EXTRAPOLATION] if spec.when_outside == "warn" else []
    if "not-meaningful" in (spec.when_outside, spec.when_not_significant):
        labels.append(NOT_MEANINGFUL)
    return tuple(labels)
