"""The faults of a template's data, and of what it shows of that data."""

from decimal import Decimal
from itertools import islice

from grader.errors import fault_at
from grader.problems.drawing.derived import derived_columns
from grader.problems.drawing.given import as_points, fixed_facts, flags_of, stated_values
from grader.problems.drawing.scatter import Scale
from grader.problems.schema.part_faults import Faults
from grader.problems.schema.sources import Statistics
from grader.problems.schema.template import MATCHING_GIVENS, Template
from grader.solver.exact import HALF, Number, plain, power_of_ten
from grader.solver.facts import SUMMARY, data_fault, summary_fault, sums_fault
from grader.topics.catalogue import TABLE, exact_walk
from grader.topics.model.unfair import Unfair
from grader.topics.transformations import MODELS

SOURCES = ("generate", "data", "sums", "summary", "statistics")
DISAGREEMENT = Number(1, 20)  # between a stated statistic and what the others make it, beyond its last digit
# What must follow from fixed numbers for each of these to be shown.
_NEEDS = {
    "sums": ("sum_x", "sum_y", "sum_xy", "sum_x2"),
    "summary": SUMMARY,
    "equation": ("slope", "intercept"),
    "output": ("slope", "intercept", "se_slope", "n"),
    "sxy": ("sxx", "sxy"),
    "r": ("r",),
    "anova": ("ssr", "sse", "n"),
}


def source_faults(template: Template) -> Faults:
    sources = [name for name in SOURCES if getattr(template, name)]
    only_matches = template.shown and set(template.shown) <= MATCHING_GIVENS
    if len(sources) > 1 or not (sources or only_matches):
        yield fault_at(tuple(sources[1:2]), "bad-data", f"give exactly one of {', '.join(SOURCES)}")
    elif template.predictors:
        yield from _predictor_faults(template)
    else:
        yield from _fixed_faults(template)
        yield from _generated_faults(template)
        yield from _given_faults(template)
        yield from _case_faults(template)
        yield from _derived_faults(template)


def _fixed_faults(template: Template) -> Faults:
    if template.data and (fault := data_fault(template.data.x, template.data.y)):
        yield fault_at(("data",), "bad-data", fault)
    if template.sums and (fault := sums_fault(fixed_facts(template.sums))):
        yield fault_at(("sums",), "bad-data", fault)
    if template.summary and (fault := summary_fault(fixed_facts(template.summary))):
        yield fault_at(("summary",), "bad-data", fault)
    if template.statistics:
        yield from islice(_statistics_faults(template, template.statistics), 1)


def _statistics_faults(template: Template, statistics: Statistics) -> Faults:
    """A mistyped statistic would make two valid methods disagree."""
    facts = fixed_facts(statistics) | flags_of(template)
    whole = exact_walk(facts)
    for name in filter(whole.plan.knows, ("r", "sxx", "syy", "sse")):
        if not any(abs(value) <= 1 if name == "r" else value > 0 for value in whole.values(name)):
            yield fault_at(
                ("statistics",),
                "bad-data",
                f"no data has these, as {TABLE[name].words} would be impossible. Check them",
            )
    signed = [name for name in ("slope", "r", "sxy", "t") if facts.get(name)]
    if len({facts[name] > 0 for name in signed}) > 1:
        yield fault_at(
            ("statistics",), "bad-data", f"{' and '.join(signed)} must have the same sign. Check them"
        )
    for name, written in stated_values(statistics).items():
        others = exact_walk({other: value for other, value in facts.items() if other != name})
        slack = abs(facts[name]) * DISAGREEMENT + HALF * power_of_ten(int(written.as_tuple().exponent))
        # An intercept is a small difference of large numbers, which rounding may move a long way.
        if name != "intercept" and others.plan.knows(name):
            for value in others.values(name):
                if abs(value - facts[name]) > slack:
                    yield fault_at(
                        ("statistics", name),
                        "bad-data",
                        f"the others make it about {plain(value, 3)}. Check them all",
                    )


def _generated_faults(template: Template) -> Faults:
    if (generate := template.generate) is None:
        return
    if generate.r and max(map(abs, generate.r)) > 1:
        yield fault_at(("generate", "r"), "bad-data", "r lies between -1 and 1. Keep the range within those")
    if generate.population:
        if generate.n[1] >= (rows := len(generate.population.x)):
            why = f"the file has only {rows} rows. Take fewer, so that samples differ"
            yield fault_at(("generate", "n"), "bad-data", why)
        return
    straightening = [template.logs, *(MODELS[shape] for shape in generate.shape if shape in MODELS)]
    for index, (letter, axis) in enumerate((("x", template.x), ("y", template.y))):
        if axis.range is None:
            yield fault_at((letter,), "bad-data", "needs a range to generate data in, like range: [10, 50]")
        elif Scale(axis).width < 2:
            yield fault_at(
                (letter, "range"), "bad-data", "holds fewer than 3 values. Widen it, or give more decimals"
            )
        elif axis.range[0] <= 0 and any(logs[index] for logs in straightening):
            yield fault_at(
                (letter, "range"), "bad-data", "must be above 0, to have logarithms. Raise its lower end"
            )


def _given_faults(template: Template) -> Faults:
    if source := template.stated_source:
        plan = exact_walk(fixed_facts(source) | flags_of(template)).plan
        possible = {given for given, needs in _NEEDS.items() if plan.knows(*needs)}
        for given in (given for given in template.shown if given not in possible | MATCHING_GIVENS):
            remedy = f"Use {' or '.join(sorted(possible))}" if possible else "Remove it"
            yield fault_at(("given",), "bad-given", f"'{given}' cannot be made from these numbers. {remedy}")
    if "grid" in template.given and "table" not in template.given:
        why = "a grid needs the table too, or there is nothing to plot. Add 'table'"
        yield fault_at(("given",), "bad-given", why)
    if "logs" in template.given and not (template.transform and "table" in template.given):
        yield fault_at(
            ("given",), "bad-given", "'logs' adds to the table of a problem with a transform. Add both"
        )
    if template.transform and {"lines", "guides"} & set(template.given):
        yield fault_at(("given",), "bad-given", "lines drawn by eye do not go with a transform. Remove one")
    if (
        "model-plots" in template.shown
        and template.data
        and any(value <= 0 for value in template.data.x + template.data.y)
    ):
        yield fault_at(("data",), "bad-data", "must be above 0, to have logarithms. Change it")


def _case_faults(template: Template) -> Faults:
    if not template.cases:
        return
    rows = template.data or (template.generate and template.generate.population)
    count = len(template.cases.labels)
    needed = len(rows.x) if rows else template.generate and template.generate.n[1]
    if not needed:
        yield fault_at(("cases",), "does-not-apply", "there are no rows to label. Remove it")
    elif count < needed or (rows and count > needed):
        yield fault_at(
            ("cases", "labels"), "bad-data", f"there are {count} labels for {needed} rows. Give one for each"
        )


def _derived_faults(template: Template) -> Faults:
    if not template.derived:
        return
    if not template.data or template.transform or "table" not in template.shown:
        yield fault_at(
            ("derived",), "does-not-apply", "needs fixed 'data', shown as a table, and no transform"
        )
        return
    if data_fault(template.data.x, template.data.y):
        return  # _fixed_faults has reported it
    try:
        derived = derived_columns(template, as_points(template.data.x, template.data.y))["y"]
    except Unfair as obstacle:
        yield obstacle.fault
        return
    if len(set(derived)) == 1:
        yield fault_at(("derived",), "bad-data", "gives every row the same y. Give y more decimals")


def _predictor_faults(template: Template) -> Faults:
    stated, generate = template.statistics, template.generate
    if len(template.predictors) < 2:
        yield fault_at(("predictors",), "bad-data", "needs at least two. For one, use x")
    if template.transform or set(template.shown) != {"output"} or template.software == "ti-84":
        why = (
            "they are read from Minitab's, R's or Excel's output alone. Remove any transform and other givens"
        )
        yield fault_at(("predictors",), "bad-given", why)
    if stated and None in (stated.n, stated.intercept, stated.se_intercept):
        yield fault_at(("statistics",), "missing-key", "needs n, intercept and se_intercept. Add them")
    elif not (stated or (generate and generate.intercept)):
        yield fault_at(
            ("predictors",),
            "missing-key",
            "they need 'generate' with a range for the intercept, or 'statistics'",
        )
    elif (generate.n[0] if generate else getattr(stated, "n", 0)) < len(template.predictors) + 3:
        yield fault_at(("predictors",), "bad-data", "there are too few cases for so many. Raise n")
    for index, predictor in enumerate(template.predictors):
        if not (stated or predictor.levels or predictor.range):
            yield fault_at(
                ("predictors", index), "missing-key", "needs a range, or levels if it is an indicator"
            )
        if stated and not (isinstance(predictor.coefficient, Decimal) and predictor.se):
            yield fault_at(
                ("predictors", index), "missing-key", "needs one number for its coefficient, and its se"
            )
