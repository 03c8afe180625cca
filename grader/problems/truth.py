"""What one student's written answer is marked against, and its model answer."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial

from grader.answers.windows import Span
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.problems.wording.names import Names
from grader.sentences.truth import Truth
from grader.solver.columns import Points
from grader.solver.exact import Number, Precision, decimal_places, in_full
from grader.solver.facts import point_facts
from grader.solver.routes import KEY_CARRIES
from grader.solver.walk import Walk
from grader.text.wording import Amount
from grader.topics.catalogue import ASKS, TABLE, exact_walk
from grader.topics.correlation import is_significant
from grader.topics.model.rubric import Rubric
from grader.topics.model.unfair import Unfair
from grader.topics.patterns import form_by_eye, outlier_by_eye

LEAST_FIGURES = 3  # of a value that is quoted in a model answer, unless an earlier part asks for fewer
# Values that a sentence may give, each from one of the table's.
_DERIVED: dict[str, tuple[str, Callable[[Number], Number]]] = {
    "percent_explained": ("r_squared", lambda share: 100 * share),
    "unexplained": ("r_squared", lambda share: 1 - share),
}


def truth_of(
    template: Template, variant: Variant, part: Part, also: Mapping[str, Number] | None = None
) -> Truth:
    """The truth for this student's numbers. `also` are their correct answers, as they wrote them."""
    spec, rubric, routes = template.parts[part.index], ASKS[part.ask].rubric, variant.routes
    exact = routes.key("exact").fork(part.facts)
    # A p-value is slow to find, and is only compared.
    rounded = [name for name in rubric.about if not TABLE[name].has_floor] if rubric else []

    def spans(name: str) -> list[Span]:
        values = [value for known, value in (also or {}).items() if known == name]
        if name in rounded:
            walks = (
                routes.key(carry, template.key_method(part.index)).fork(part.facts) for carry in KEY_CARRIES
            )
            values += [value for walk in walks for value in walk.values(name)[:1]]
            values.append(_as_shown(template, variant, part, name)[0])
        return _spans_by(exact, variant.numbers.fitted_points, name) + [
            (value, value) for value in dict.fromkeys(values)
        ]

    @cache
    def bounds(name: str) -> list[Span]:
        found = (walk.fork(part.facts).values(name) for walk in routes.mixed if name in rounded)
        return [(min(values), max(values)) for values in found if values]

    return replace(_truth(template, variant, part, spans, exact, Number(spec.alpha)), bounds=bounds)


def believed_truth(template: Template, variant: Variant, part: Part, believed: Walk) -> Truth:
    """What would be true if the student's own wrong numbers were right."""
    walk, alpha = believed.fork(part.facts), Number(template.parts[part.index].alpha)
    return _truth(
        template, variant, part, partial(_spans_by, walk, variant.numbers.fitted_points), walk, alpha
    )


def _rubric(part: Part) -> Rubric:
    rubric = ASKS[part.ask].rubric
    assert rubric is not None
    return rubric


def _spans_by(walk: Walk, points: Points, name: str) -> list[Span]:
    if not walk.plan.knows(name) and points:  # it can be seen in the plot
        walk = exact_walk(point_facts(points) | dict(walk.facts))
    return [(value, value) for value in walk.values(name)[:1]] if walk.plan.knows(name) else []


def _truth(
    template: Template,
    variant: Variant,
    part: Part,
    spans: Callable[[str], list[Span]],
    walk: Walk,
    alpha: Number,
) -> Truth:
    @cache
    def any_spans(name: str) -> list[Span]:
        if name not in _DERIVED:
            return [(alpha, alpha)] if name == "alpha" else spans(name)
        source, derive = _DERIVED[name]
        return [(min(map(derive, span)), max(map(derive, span))) for span in any_spans(source)]

    points, ask = variant.numbers.fitted_points, ASKS[part.ask]
    truth = Truth(any_spans, points=points)
    if points and ask.rubric and (ask.rubric.is_by_eye or (ask.at == "new" and not truth.is_outside)):
        truth = replace(truth, form=form_by_eye(points), has_outlier=outlier_by_eye(points))
    if ask.at == "new" and is_significant(walk, alpha) is False:
        # A rule binds a student only if it is printed, as it is beside a prediction.
        rules = (spec.when_not_significant for spec in template.parts if ASKS[spec.ask].predicts)
        truth = replace(truth, is_weak=True, is_weakness_fatal=any(rule != "predict" for rule in rules))
    return truth


def _as_shown(template: Template, variant: Variant, part: Part, name: str) -> tuple[Number, Precision]:
    """A quantity's value as the key gives it, and the precision that it is rounded to."""
    walk = variant.routes.key(template.parts[part.index].carry, template.key_method(part.index))
    exact = variant.routes.key("exact").fork(part.facts).values(name)
    value = next(iter(walk.fork(part.facts).values(name)), exact[0])
    asked = (precision for quantity, precision in variant.asked if quantity == name)
    enough = Precision(max(variant.working.places(value), Precision(LEAST_FIGURES, True).places(value), 0))
    if name in variant.numbers.printed:
        enough = Precision(decimal_places(value) or 0)
    precision = next((precision for precision in asked if precision.round(value)), enough)
    return precision.round(value), precision


def model_names(template: Template, variant: Variant, part: Part) -> Names:
    """The names that a rubric's model answer uses, besides the part's own."""
    rubric = _rubric(part)
    names: Names = dict(rubric.words(truth_of(template, variant, part)))
    for name in rubric.about:
        if name in rubric.model_answer or name == "r_squared":
            value, precision = _as_shown(template, variant, part, name)
            names |= {
                name: Amount(precision.show(value)),
                f"size_of_{name}": Amount(precision.show(abs(value))),
            }
            if name == "r_squared":
                names["percent_explained"] = Amount(in_full(100 * value))
    return names


def check_plain(template: Template, variant: Variant, part: Part) -> None:
    """Raises Unfair if these numbers leave nothing to interpret, or if fresh ones could make the answer plainer."""
    rubric, exact = _rubric(part), variant.routes.key("exact").fork(part.facts)
    for name in rubric.about:
        if not any(exact.values(name)):
            why = f"the {TABLE[name].words} is 0 or has no value, so '{part.ask}' has no plain answer. Change the data"
            raise Unfair(("parts", part.index), why)
    if template.is_fixed:
        return
    truth = truth_of(template, variant, part)
    if rubric.is_by_eye and (truth.form is None or truth.has_outlier is None):
        raise Unfair(
            ("parts", part.index), "the plot has a slight bend or a doubtful outlier. Use more points"
        )
    if "residual" in rubric.about and len(truth.signs("residual")) > 1:
        raise Unfair(
            ("parts", part.index), "rounding the equation changes the residual's sign. Ask for more places"
        )
