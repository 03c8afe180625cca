"""The names that a template's text may use. Text for students sees only what they are shown."""

from collections.abc import Mapping

from grader.problems.asks import ASKS
from grader.problems.choice import Evidence
from grader.problems.notation import NOTATIONS
from grader.problems.template import PartSpec, Template
from grader.problems.variables import draw_words
from grader.problems.variant import Part, Variant
from grader.problems.wording import Amount, Variable
from grader.solver.exact import Number, fixed, in_full, plain
from grader.solver.student_t import critical_r

Names = dict[str, object]


def variables(template: Template) -> tuple[Variable, Variable]:
    return Variable.of(template.x, "x"), Variable.of(template.y, "y")


def _amounts(values: Mapping[str, Number]) -> Names:
    return {name: Amount(in_full(value)) for name, value in values.items() if not name.startswith("drawn_")}


def problem_names(template: Template, variant: Variant) -> Names:
    numbers = variant.numbers
    facts = numbers.sources[0]
    shown = {name: facts[name] for name in ("n", "x_min", "x_max") if name in facts}
    x, y = variables(template)
    return (
        _amounts(shown | numbers.printed | numbers.variables)
        | draw_words(template, variant.seed)
        | {"x": x, "y": y}
    )


def critical_value(spec: PartSpec, n: Number) -> str:
    critical = fixed(critical_r(Number(spec.alpha), n), 3)
    return rf"The critical value of $r$ is {critical} ($n = {n}$, $\alpha = {spec.alpha}$)."


def part_names(problem: Names, variant: Variant, part: Part, spec: PartSpec) -> Names:
    names = problem | _amounts(part.facts) | {"method": spec.method, "alpha": Amount(str(spec.alpha))}
    if "confidence" in part.facts:
        names["percent"] = Amount(in_full(100 * part.facts["confidence"]))
    if ASKS[part.ask].tests and "n" in problem:
        names["critical_value"] = critical_value(spec, variant.numbers.sources[0]["n"])
    return names


def option_names(names: Names, variant: Variant, spec: PartSpec) -> Names:
    """A coefficient is a number only where it is printed anyway."""
    if ASKS[spec.ask].choice is None:
        return names
    printed, notation = variant.numbers.printed, NOTATIONS[spec.notation]
    slope, share = printed.get("slope"), printed.get("r_squared")
    is_higher, rise = (
        ("differs", "change") if not slope else ("is higher", "rise") if slope > 0 else ("is lower", "fall")
    )
    return names | {
        "slope": f"${notation.slope}$" if slope is None else in_full(abs(slope)),
        "intercept": names.get("intercept", f"${notation.intercept}$"),
        "share": "a fraction $r^2$" if share is None else f"{in_full(100 * share)}%",
        "is_higher": is_higher,
        "rise": rise,
    }


def answer_names(names: Names, variant: Variant, part: Part, spec: PartSpec) -> Names:
    """For solutions and model answers, which may quote any quantity."""
    exact = variant.routes.key("exact").fork(part.facts)
    key = variant.routes.key(spec.carry).fork(part.facts)
    found: Names = {}
    for name in exact.plan.quantities:
        if name in spec.solution + spec.answer and exact.plan.knows(name) and (values := key.values(name)):
            precision = next(iter(variant.routes.rounding.places_asked(name)), variant.working)
            found[name] = Amount(precision.show(values[0]))
    if ASKS[part.ask].choice and exact.plan.knows("n", "r"):
        found["size_of_r"] = fixed(abs(exact.values("r")[0]), 3)
        found["critical_r"] = fixed(critical_r(Number(spec.alpha), exact.facts["n"]), 3)
    if "outlier_x" in part.facts:
        evidence = Evidence(exact, variant.numbers.points, Number(spec.alpha))
        for name in ("slope", "r"):
            found[f"{name}_with"] = f"${plain(evidence.value(name), 3)}$"
            found[f"{name}_without"] = f"${plain(evidence.value(f'{name}_rest'), 3)}$"
    return found | names
