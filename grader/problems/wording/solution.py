"""The worked solution: the key's route through the table, printed with the student's numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from grader.problems.drawing.derived import derived_places
from grader.problems.evidence import evidence_of
from grader.problems.key import key_number, key_walk, model_answer
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.problems.wording.arithmetic import line_of, result_line, symbol_of
from grader.problems.wording.calculators import READ_OFF, calculator_of, entering, keys_for
from grader.problems.wording.compose import wording_of
from grader.problems.wording.figures import solution_plot
from grader.problems.wording.names import Names, answer_names, own_words, part_names, problem_names
from grader.problems.wording.printouts import where_printed
from grader.problems.wording.statement import Plot, Statement
from grader.solver.exact import Precision, decimal_places, fixed, plain
from grader.solver.plan import QuantityTable
from grader.solver.quantity import Role
from grader.solver.steps import Step, is_short, printed_inputs, shown, steps_to
from grader.solver.walk import Walk
from grader.text.notation import Notation
from grader.text.wording import render
from grader.topics.catalogue import ASKS, choice_of

LOG_SUM_FIGURES = 8


@dataclass(frozen=True)
class WorkedPart:
    lines: tuple[str, ...]  # Markdown
    answer: str


@dataclass(frozen=True)
class Worked:
    plot: Plot | None  # with the fitted line
    parts: tuple[WorkedPart, ...]

    def plots(self, statement: Statement) -> tuple[Plot, ...]:
        """The statement's plots, with the fitted line drawn unless they have lines of their own."""
        kept = tuple(plot for plot in statement.plots if plot.lines or plot.bars or plot.title)
        if self.plot is None:
            return kept
        same = [plot for plot in kept if plot.points == self.plot.points and not plot.title]
        if any(len(plot.lines) >= len(self.plot.lines) for plot in same):
            return kept
        return (self.plot, *(plot for plot in kept if plot not in same))


@dataclass(eq=False)
class _Entry:
    """A step, and the precisions at which later lines and the answers need its result."""

    step: Step
    table: QuantityTable
    notation: Notation
    rounded: list[Precision] = field(default_factory=list)
    carried: list[Precision] = field(default_factory=list)
    sources: dict[str, "_Entry"] = field(default_factory=dict)  # of the inputs that it takes unrounded
    is_read_off: bool = False  # from a calculator
    text: str = ""

    def write(self, working: Precision) -> None:
        value = self.step.value
        longest = max(self.carried, key=lambda precision: precision.places(value), default=None)
        if is_short(value):
            longest = Precision(decimal_places(value) or 0)
        wanted = [p for p in (longest, *self.rounded[:1]) if p] or [working]
        if len(wanted) == 2 and wanted[0].places(value) <= wanted[1].places(value):
            del wanted[0]
        # 38.65449 shown as 38.6545 would seem to round to 38.655.
        while len(wanted) == 2 and wanted[1].round(wanted[0].round(value)) != wanted[1].round(value):
            wanted[0] = wanted[0].finer(1)
        if self.is_read_off:
            self.text = result_line(self.step, self.table, self.notation, wanted)
            return
        inputs = printed_inputs(self.step, wanted, working)
        for name, precision in inputs.items():
            if precision and name in self.sources:
                self.sources[name].carried.append(precision)
        self.text = line_of(self.step, self.table, self.notation, inputs, wanted)


class _Working:
    """Collects each step once, in the order in which a student would take them."""

    def __init__(self, calculator: str) -> None:
        self.calculator = calculator
        self.said: set[str] = set()  # of what to do on it
        self.entries: dict[object, _Entry] = {}

    def reach(self, walk: Walk, name: str, notation: Notation, new: list[_Entry]) -> _Entry | None:
        is_worked = name not in walk.facts and walk.plan.table[name].role is not Role.COLUMN
        step = next(steps_to(walk, name), None) if is_worked else None
        if step is None or step.formula.text in walk.facts:
            return None
        identity = (name, step.formula, *step.numbers.values())
        if identity not in self.entries:
            entry = _Entry(
                step, walk.plan.table, notation, is_read_off=bool(self.calculator) and name in READ_OFF
            )
            for source, value in ({} if entry.is_read_off else step.numbers).items():
                if earlier := self.reach(walk, source, notation, new):
                    if precision := walk.carry(source, name)[0]:
                        earlier.rounded.append(precision)
                    if not is_short(value):
                        entry.sources[source] = earlier
            self.entries[identity] = entry
            new.append(entry)
        return self.entries[identity]

    def lines(self, entries: list[_Entry], n: int) -> Iterator[str]:
        """Sums that are not themselves asked for are listed on one line."""
        sums = [
            e
            for e in entries
            if e.table[e.step.quantity].is_sum and e.step.formula.has_total and not e.rounded
        ]
        if sums:
            yield f"From the table: {', '.join(map(_listed, sums))}."
        for entry in (entry for entry in entries if entry not in sums):
            if entry.is_read_off:
                steps = (
                    entering(self.calculator, entry.notation),
                    keys_for(self.calculator, entry.step.quantity, n, entry.notation),
                )
                yield " ".join(step for step in steps if step not in self.said)
                self.said.update(steps)
            yield entry.text


def _listed(total: _Entry) -> str:
    value = total.step.value
    digits = f"= {shown(value, None)}" if is_short(value) else rf"\approx {plain(value, LOG_SUM_FIGURES)}"
    return f"${symbol_of(total.step.quantity, total.table, total.notation)} {digits}$"


def worked_solution(template: Template, variant: Variant) -> Worked:
    working, names = _Working(calculator_of(template, variant.numbers)), problem_names(template, variant)
    steps = [_steps(working, template, variant, part) for part in variant.parts]
    # Backwards, since a later line decides how many digits an earlier one must show.
    for entry in reversed(working.entries.values()):
        entry.write(variant.working)
    parts = tuple(
        _worked_part(
            template, variant, part, list(working.lines(entries, len(variant.numbers.points))), names
        )
        for part, entries in zip(variant.parts, steps, strict=True)
    )
    if template.derived:
        parts = (replace(parts[0], lines=(_derived_column(template, variant), *parts[0].lines)), *parts[1:])
    plotted = {"table", "plot", "line", "guides"} & set(template.shown)
    return Worked(solution_plot(template, variant) if plotted else None, parts)


def _derived_column(template: Template, variant: Variant) -> str:
    values = (f"${fixed(value, derived_places(template))}$" for value in variant.numbers.columns["y"])
    return f"The table's last column is {', '.join(values)}."


def _steps(working: _Working, template: Template, variant: Variant, part: Part) -> list[_Entry]:
    spec, ask = template.parts[part.index], ASKS[part.ask]
    walk, notation, new = key_walk(template, variant, part), template.notation_of(spec), list[_Entry]()
    rules = variant.prediction_rules(spec) if ask.predicts else None
    tests_r = rules and rules.has_r and rules.ruling(part.facts["at"]).is_significant is not None
    for name in ("r",) if tests_r else ask.works:
        working.reach(walk, name, notation, new)
    if ask.shows_arithmetic:
        for target in part.targets:
            if entry := working.reach(walk, target.quantity, notation, new):
                entry.rounded.insert(0 if entry in new else len(entry.rounded), target.precision)
    return new


def _worked_part(
    template: Template, variant: Variant, part: Part, arithmetic: list[str], problem: Names
) -> WorkedPart:
    spec, ask, choice = template.parts[part.index], ASKS[part.ask], choice_of(template.parts[part.index])
    names, ours = part_names(problem, template, variant, part), partial(own_words, template, spec)
    step_words = ask.step_words(evidence_of(template, variant, part)) if ask.first_step else {}
    lines = [render(ours(ask.first_step), {**names, **step_words}), *arithmetic]
    if ask.predicts:
        # The checks come before the prediction's own steps, of which each logarithm adds one.
        own_steps = min(1 + sum(map(bool, template.logs)), len(arithmetic)) if part.targets else 0
        lines.insert(
            len(lines) - own_steps, ours(" ".join(variant.prediction_rules(spec).reasons(part.facts["at"])))
        )
    elif part.targets and not any(lines):
        given = [target.quantity for target in part.targets if target.quantity in variant.numbers.printed]
        lines.append(
            " ".join(where_printed(template, name) for name in given)
            or "Put together the values found above."
        )
    remarks = [ours(choice.options[part.options[part.correct].key].because) if choice else "", spec.solution]
    if any(remarks):
        known = answer_names(names, template, variant, part)
        lines += [render(remark, known) for remark in remarks]
    wording = replace(
        wording_of(template, variant, part, names), model_answer=model_answer(template, variant, part)
    )
    numbers = [key_number(variant, target, spec) for target in part.targets]
    return WorkedPart(tuple(filter(None, lines)), part.answer.worked_key(part, numbers, wording))
