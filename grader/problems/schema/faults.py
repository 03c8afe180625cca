"""The faults of a template that no single key shows."""

from random import Random

from grader.errors import Fault, KeyPath, fault_at
from grader.problems.drawing.candidate import given_numbers
from grader.problems.drawing.draw import draw
from grader.problems.drawing.given import as_points, fixed_facts
from grader.problems.drawing.scatter import Scale
from grader.problems.schema.part_faults import Faults, naming_faults, part_faults
from grader.problems.schema.template import Template
from grader.problems.variant import Variant
from grader.problems.wording.names import Names, answer_names, part_names, problem_names
from grader.solver.exact import Number
from grader.solver.facts import data_fault, summary_fault, sums_fault
from grader.text.markup import check_markup
from grader.text.wording import render
from grader.topics.model.unfair import Unfair

SOURCES = ("generate", "data", "sums", "summary")
# Any points will do to see which quantities a template shows.
_STAND_IN = tuple((Number(x), Number(y)) for x, y in ((1, 1), (2, 3), (4, 4), (5, 7)))


def find_faults(template: Template) -> list[Fault]:
    """Each stage needs the one before it to be sound."""
    if faults := [
        *_source_faults(template),
        *_given_faults(template),
        *naming_faults(template),
        *_also_faults(template),
    ]:
        return faults
    try:
        points = as_points(template.data.x, template.data.y) if template.data else _STAND_IN
        numbers = given_numbers(template, points if template.has_points else (), Random(0))
    except Unfair as obstacle:
        return [obstacle.fault]
    faults = (
        []
        if template.parts
        else [fault_at(("parts",), "missing-key", "is empty. Add a part, such as '- ask: slope'")]
    )
    for index in range(len(template.parts)):
        faults += [fault.under("parts", index) for fault in part_faults(template, index, numbers)]
    if faults:
        return faults
    try:
        variant = draw(template, "trial").variant
    except Unfair as obstacle:
        return [obstacle.fault]
    return list(_text_faults(template, variant))


def _also_faults(template: Template) -> Faults:
    for letter, own, other in (("x", template.x, template.y), ("y", template.y, template.x)):
        taken = {name.casefold() for name in (other.name, *other.also)}
        for name in (name for name in own.also if name.casefold() in taken):
            yield fault_at((letter, "also"), "name-taken", f"'{name}' names the other variable. Remove it")


def _source_faults(template: Template) -> Faults:
    sources = [name for name in SOURCES if getattr(template, name)]
    if len(sources) != 1:
        yield fault_at(tuple(sources[1:2]), "bad-data", f"give exactly one of {', '.join(SOURCES)}")
    if template.data and (fault := data_fault(template.data.x, template.data.y)):
        yield fault_at(("data",), "bad-data", fault)
    if template.sums and (fault := sums_fault(fixed_facts(template.sums))):
        yield fault_at(("sums",), "bad-data", fault)
    if template.summary and (fault := summary_fault(fixed_facts(template.summary))):
        yield fault_at(("summary",), "bad-data", fault)
    if template.generate and (population := template.generate.population):
        if template.generate.n[1] >= len(population.x):
            yield fault_at(
                ("generate", "n"),
                "bad-data",
                f"the file has only {len(population.x)} rows. Take fewer, so that samples differ",
            )
    elif template.generate:
        for letter, axis in (("x", template.x), ("y", template.y)):
            if axis.range is None:
                yield fault_at(
                    (letter,), "bad-data", "needs a range to generate data in, like range: [10, 50]"
                )
            elif Scale(axis).width < 2:
                yield fault_at(
                    (letter, "range"),
                    "bad-data",
                    "holds fewer than 3 values. Widen it, or give more decimals",
                )
    if template.generate and (band := template.generate.r) and max(map(abs, band)) > 1:
        yield fault_at(("generate", "r"), "bad-data", "r lies between -1 and 1. Keep the band within those")


def _given_faults(template: Template) -> Faults:
    possible = {"summary", "equation"} if template.summary else {"sums", "equation"}
    if template.sums and template.sums.y2 is not None:
        possible.add("summary")
    if (template.sums and template.sums.y2 is not None) or (template.summary and template.summary.n):
        possible.add("output")
    for given in template.shown:
        if not template.has_points and given not in possible:
            yield fault_at(
                ("given",),
                "bad-given",
                f"'{given}' cannot be made from these numbers. Use {' or '.join(sorted(possible))}",
            )
    if "grid" in template.given and "table" not in template.given:
        yield fault_at(
            ("given",), "bad-given", "a grid needs the table too, or there is nothing to plot. Add 'table'"
        )


def _text_faults(template: Template, variant: Variant) -> Faults:
    names = problem_names(template, variant)
    texts: list[tuple[KeyPath, str, Names]] = [
        ((key,), getattr(template, key), names) for key in ("title", "text")
    ]
    for part in variant.parts:
        spec, where = template.parts[part.index], ("parts", part.index)
        shown = part_names(names, variant, part, spec)
        known = answer_names(shown, variant, part, spec)
        texts += [
            ((*where, *keys), text, shown) for keys, text in ((("text",), spec.text), *spec.option_texts())
        ]
        texts += [
            ((*where, "answer"), spec.model_answer, known),
            ((*where, "solution"), spec.solution, known),
        ]
    texts.append((("source",), template.source, {}))
    for keys, text, values in texts:
        try:
            check_markup(render(text, values))
        except ValueError as error:
            yield fault_at(keys, "bad-text", str(error))
