"""The worked solution: the key's route through the table, printed with the student's numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase

from grader.problems.arithmetic import line_of
from grader.problems.asks import ASKS
from grader.problems.compose import NOT_MEANINGFUL, question
from grader.problems.exhibits import least_squares_line, scatter_plot
from grader.problems.key import key, model_answer
from grader.problems.names import Names, answer_names, part_names, problem_names
from grader.problems.notation import NOTATIONS, Notation
from grader.problems.sketch import key_method
from grader.problems.statement import Plot, Statement
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Part, Variant
from grader.problems.wording import escape, fill
from grader.solver.exact import Number, Precision, decimal_places, fixed, in_full
from grader.solver.facts import is_outside, is_significant
from grader.solver.steps import Step, is_short, printed_inputs, shown, steps_to
from grader.solver.student_t import critical_r
from grader.solver.walk import Walk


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
        with_lines = tuple(plot for plot in statement.plots if plot.lines)
        if self.plot is None or any(plot.points == self.plot.points for plot in with_lines):
            return with_lines
        return (self.plot, *with_lines)


@dataclass(eq=False)
class _Entry:
    """A step, and the precisions at which later lines and the answers need its result."""

    step: Step
    notation: Notation
    rounded: list[Precision] = field(default_factory=list)
    carried: list[Precision] = field(default_factory=list)
    sources: dict[str, "_Entry"] = field(default_factory=dict)  # of the inputs that it takes unrounded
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
        inputs = printed_inputs(self.step, wanted, working)
        for name, precision in inputs.items():
            if precision and name in self.sources:
                self.sources[name].carried.append(precision)
        self.text = line_of(self.step, self.notation, inputs, [precision.show(value) for precision in wanted])


class _Working:
    """Collects each step once, in the order in which a student would take them."""

    def __init__(self) -> None:
        self.entries: dict[object, _Entry] = {}

    def reach(self, walk: Walk, name: str, notation: Notation, new: list[_Entry]) -> _Entry | None:
        step = None if name in walk.facts else next(steps_to(walk, name), None)
        if step is None or step.formula.text in walk.facts:
            return None
        identity = (
            name,
            step.formula,
            *(value for source, value in step.inputs.items() if source != "points"),
        )
        if identity not in self.entries:
            entry = _Entry(step, notation)
            for source, value in step.inputs.items():
                if earlier := self.reach(walk, source, notation, new):
                    if precision := walk.carry(source, name)[0]:
                        earlier.rounded.append(precision)
                    if not is_short(value):
                        entry.sources[source] = earlier
            self.entries[identity] = entry
            new.append(entry)
        return self.entries[identity]


def worked_solution(template: Template, variant: Variant) -> Worked:
    working, names = _Working(), problem_names(template, variant)
    steps = [_steps(working, template, variant, part) for part in variant.parts]
    # Backwards, since a later line decides how many digits an earlier one must show.
    for entry in reversed(working.entries.values()):
        entry.write(variant.working)
    parts = tuple(
        _worked_part(template, variant, part, entries, names)
        for part, entries in zip(variant.parts, steps, strict=True)
    )
    numbers, plotted = variant.numbers, {"table", "plot", "line"} & set(template.shown)
    return Worked(scatter_plot(template, numbers, [least_squares_line(numbers)]) if plotted else None, parts)


def _key_walk(template: Template, variant: Variant, part: Part) -> Walk:
    spec = template.parts[part.index]
    return variant.routes.key(spec.carry, key_method(template, spec)).fork(part.facts)


def _steps(working: _Working, template: Template, variant: Variant, part: Part) -> list[_Entry]:
    spec, ask = template.parts[part.index], ASKS[part.ask]
    walk, notation, new = _key_walk(template, variant, part), NOTATIONS[spec.notation], list[_Entry]()
    for name in ask.choice.works if ask.choice else ("r",) if _tests_r(variant, part, spec) else ():
        working.reach(walk, name, notation, new)
    for target in part.targets if ask.extra != "drawn-line" else ():
        if entry := working.reach(walk, target.quantity, notation, new):
            entry.rounded.insert(0, target.precision)
    return new


def _tests_r(variant: Variant, part: Part, spec: PartSpec) -> bool:
    applies = ASKS[part.ask].predicts and part.refusal != "outside" and spec.when_not_significant != "predict"
    return applies and variant.routes.key("exact").plan.knows("n", "r")


def _worked_part(
    template: Template, variant: Variant, part: Part, entries: list[_Entry], problem: Names
) -> WorkedPart:
    spec, ask = template.parts[part.index], ASKS[part.ask]
    is_sum = [
        entry.step.quantity.startswith("sum_") and "points" in entry.step.inputs and not entry.rounded
        for entry in entries
    ]
    sums = [entry for entry, brief in zip(entries, is_sum, strict=True) if brief]
    listed = ", ".join(f"${e.notation.symbol(e.step.quantity)} = {shown(e.step.value, None)}$" for e in sums)
    lines = ([f"From the table: {listed}."] if sums else []) + [
        entry.text for entry in entries if entry not in sums
    ]
    if ask.predicts:
        last = [lines.pop()] if part.targets and lines else []
        lines += [" ".join(_judgement(variant, part, spec)), *last]
    elif ask.extra == "drawn-line":
        lines.append(
            f"Go up from $x = {in_full(part.facts['at'])}$ to the line, and then across to the $y$ axis."
        )
    elif ask.extra == "outlier" and part.targets:
        lines.insert(0, f"Take the point's share out of each sum, which leaves $n = {part.facts['n_rest']}$.")
    elif part.targets and not lines:
        is_given = all(target.quantity in variant.numbers.printed for target in part.targets)
        lines.append("Read it from what is given." if is_given else "This uses the values found above.")
    answer = _answer(template, variant, part)
    if ask.choice or spec.solution or part.kind == "choice":
        names = answer_names(part_names(problem, variant, part, spec), variant, part, spec)
        if ask.choice:
            lines.append(fill(ask.choice.options[part.options[part.correct].key].because, names))
        if part.kind == "choice":
            text = question(template, variant, part, problem).options[part.correct]
            answer = f"{ascii_uppercase[part.correct]}. {text}"
        lines.append(fill(spec.solution, names))
    return WorkedPart(tuple(filter(None, lines)), answer)


def _answer(template: Template, variant: Variant, part: Part) -> str:
    if part.kind == "text":
        return model_answer(template, variant, part)
    if part.refusal or not part.targets:
        return NOT_MEANINGFUL.capitalize()
    number, _, caution = key(template, variant, part).answer.partition(", but")
    maths = number.replace("y = ", r"\hat{y} = ")
    unit = escape(template.unit_of(part.index))
    return f"${maths}$ {unit}".strip() + (f", but{caution}" if caution else "")


def _judgement(variant: Variant, part: Part, spec: PartSpec) -> Iterator[str]:
    exact, axis = variant.routes.key("exact"), ASKS[part.ask].axis
    if f"{axis}_min" in exact.facts:
        low, high = (in_full(exact.facts[f"{axis}_{end}"]) for end in ("min", "max"))
        side = "outside" if is_outside(exact.facts, part.facts["at"], axis) else "within"
        yield f"${axis} = {in_full(part.facts['at'])}$ is {side} the range of the data, ${low}$ to ${high}$."
    if _tests_r(variant, part, spec):
        size = fixed(abs(exact.values("r")[0]), 3)
        critical = fixed(critical_r(Number(spec.alpha), exact.facts["n"]), 3)
        if is_significant(exact, Number(spec.alpha)):
            yield rf"$|r| \approx {size}$ is above {critical}, so the correlation is significant."
        else:
            yield rf"$|r| \approx {size}$ is not above {critical}, so the correlation is not significant."
            if part.targets:
                yield "The best prediction is then the mean."
