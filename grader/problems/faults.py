"""The faults of a template that no single key shows."""

from collections.abc import Iterator
from decimal import Decimal

from grader.files.yaml_files import KeyPath
from grader.problems.asks import ASKS
from grader.problems.compose import part_values, text_values
from grader.problems.draw import draw
from grader.problems.given import as_points, fixed_facts, show
from grader.problems.markup import check_markup
from grader.problems.scatter import Scale, Unfair
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Numbers, Variant
from grader.problems.wording import fill
from grader.solver.exact import Number
from grader.solver.facts import data_fault, summary_fault, sums_fault
from grader.solver.plan import plan_for

Faults = Iterator[tuple[KeyPath, str]]
SOURCES = ("generate", "data", "sums", "summary")
# Any points will do to see which quantities a template shows.
_STAND_IN = tuple((Number(x), Number(y)) for x, y in ((1, 1), (2, 3), (4, 4)))


def find_faults(template: Template) -> list[tuple[KeyPath, str]]:
    """Each stage needs the one before it to be sound."""
    if faults := [*_source_faults(template), *_given_faults(template)]:
        return faults
    numbers = show(template, as_points(template.data.x, template.data.y) if template.data else _STAND_IN)
    faults = [] if template.parts else [(("parts",), "is empty. Add a part, such as '- ask: slope'")]
    for index, spec in enumerate(template.parts):
        faults += [(("parts", index, *keys), fault) for keys, fault in _part_faults(template, spec, numbers)]
    if faults:
        return faults
    try:
        variant = draw(template, "trial").variant
    except Unfair as obstacle:
        return [(tuple(obstacle.key.split(".")), obstacle.reason)]
    return list(_text_faults(template, variant))


def _source_faults(template: Template) -> Faults:
    sources = [name for name in SOURCES if getattr(template, name)]
    if len(sources) != 1:
        yield tuple(sources[1:2]), f"give exactly one of {', '.join(SOURCES)}"
    if template.data and (fault := data_fault(template.data.x, template.data.y)):
        yield ("data",), fault
    if template.sums and (fault := sums_fault(fixed_facts(template.sums))):
        yield ("sums",), fault
    if template.summary and (fault := summary_fault(fixed_facts(template.summary))):
        yield ("summary",), fault
    if template.generate:
        for letter, axis in (("x", template.x), ("y", template.y)):
            if axis.range is None:
                yield (letter,), "needs a range to generate data in, like range: [10, 50]"
            elif Scale(axis).width < 2:
                yield (letter, "range"), "holds fewer than 3 values. Widen it, or give more decimals"
        if (band := template.generate.r) and max(map(abs, band)) > 1:
            yield ("generate", "r"), "r lies between -1 and 1. Keep the band within those"


def _given_faults(template: Template) -> Faults:
    possible = {"summary", "equation"} if template.summary else {"sums", "equation"}
    if template.sums and template.sums.y2 is not None:
        possible.add("summary")
    for given in template.given:
        if not template.has_points and given not in possible:
            yield (
                ("given",),
                f"'{given}' cannot be made from these numbers. Use {' or '.join(sorted(possible))}",
            )
    if "grid" in template.given and "table" not in template.given:
        yield ("given",), "a grid needs the table too, or there is nothing to plot. Add 'table'"


def _part_faults(template: Template, spec: PartSpec, numbers: Numbers) -> Faults:
    ask, facts = ASKS[spec.ask], numbers.sources[0]
    for key, applies in (("at", ask.at), ("observed", ask.at == "observed")):
        if getattr(spec, key) is not None and not applies:
            yield (key,), f"does not apply to '{spec.ask}'. Remove it"
    if ask.at == "new" and not isinstance(spec.at, Decimal) and f"{ask.axis}_min" not in facts:
        yield ("at",), "the range of the data is not known. Give a number here, or add x_range"
    if ask.at == "observed":
        yield from _observation_faults(template, spec)
    if not plan_for(frozenset({*facts, "at", "observed"})).knows(*ask.quantities):
        remedy = "Add y2 to the sums" if template.sums and template.sums.y2 is None else "Add to 'given'"
        yield ("ask",), f"'{spec.ask}' cannot be worked out from what the student is shown. {remedy}"


def _observation_faults(template: Template, spec: PartSpec) -> Faults:
    numbered = isinstance(spec.at, Decimal)
    if spec.at == "outside":
        yield ("at",), "a residual belongs to an observed point. Use at: inside"
    elif spec.observed is not None:
        if not numbered:
            yield ("observed",), "needs its x too. Give a number for 'at'"
    elif not template.has_points or (numbered and not (template.data and spec.at in template.data.x)):
        yield ("at",), "no observed point is known here. Give both 'at' and 'observed' as numbers"


def _text_faults(template: Template, variant: Variant) -> Faults:
    names = text_values(template, variant)
    texts: list[tuple[KeyPath, str, dict[str, object]]] = [
        (("title",), template.title, names),
        (("text",), template.text, names),
    ]
    for part in variant.parts:
        texts.append(
            (("parts", part.index, "text"), template.parts[part.index].text, part_values(names, part))
        )
    for keys, text, values in texts:
        try:
            check_markup(fill(text, values))
        except ValueError as error:
            yield keys, str(error)
