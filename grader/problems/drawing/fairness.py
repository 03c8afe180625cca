"""What a generated variant must meet before it is handed out."""

from decimal import Decimal

from grader.problems.drawing.candidate import Candidate
from grader.problems.drawing.scatter import Intent
from grader.problems.schema.sources import Shape
from grader.problems.schema.template import Template
from grader.problems.variant import Variant
from grader.solver.columns import Points
from grader.solver.exact import Number, plain
from grader.solver.facts import data_fault, point_facts
from grader.solver.student_t import critical_r
from grader.solver.walk import Walk
from grader.topics.catalogue import ASKS, exact_walk
from grader.topics.conditions import is_plainly_skewed
from grader.topics.correlation import is_significant
from grader.topics.model.unfair import Unfair
from grader.topics.patterns import most_outlying, pattern
from grader.topics.transformations import MODELS, with_logs

R_MARGIN = Number(2, 100)  # between |r| and its critical value
NEARLY_PERFECT = Number(9995, 10000)
CLEAR_TREND = Number(6, 10)  # the least |r| of the points that an outlier stands apart from
PLAIN_MARGIN = Number(3, 100)  # of the data's range, between an x to predict at and either end


def _has_shape(points: Points, shape: Shape) -> bool:
    if shape == "skewed":
        return is_plainly_skewed(points)
    if shape in ("straight", "leverage", *MODELS):
        return True
    return pattern(points) == shape.replace("influential", "outlier")


def check_points(template: Template, measured: Points, intent: Intent) -> None:
    if fault := data_fault(*zip(*measured, strict=True)):
        raise Unfair("generate", f"{fault}, by a wider range or more decimals")
    points = with_logs(measured, *template.logs) if template.transform else measured
    if not _has_shape(points, intent.shape):
        reason = f"the data does not come out plainly {intent.shape}. Use more points or more decimals in y"
        raise Unfair(("generate", "shape"), reason)
    if intent.shape in ("outlier", "influential"):
        outlier = most_outlying(points)
        rest = exact_walk(point_facts(tuple(point for point in points if point != outlier)))
        if abs(next(iter(rest.values("r")), 0)) < CLEAR_TREND:
            raise Unfair(
                ("generate", "shape"), "the other points show no clear trend. Move the range of r away from 0"
            )


def check_fair(template: Template, candidate: Candidate, intent: Intent) -> None:
    variant = candidate.variant
    shown = variant.routes.key("exact")
    # Bands hold for the numbers as printed; where those do not tell, for the data behind them.
    walk = shown if shown.plan.knows("r", "slope") else exact_walk(point_facts(variant.numbers.fitted_points))
    if (logs := intent.logs(template)) == template.logs:
        _check_bands(template, walk)
    else:
        _check_bands(template, exact_walk(point_facts(with_logs(variant.numbers.points, *logs))))
    if intent.significant not in (None, is_significant(walk, Number(template.two_tailed_alpha))):
        wanted = "significant" if intent.significant else "not significant"
        raise Unfair(("generate", "significant"), f"r does not come out {wanted}. Change n or the range of r")
    for alpha in {level for spec in template.parts for level in (spec.alpha, spec.two_tailed_alpha)}:
        critical = critical_r(Number(alpha), walk.facts["n"])
        if abs(abs(walk.values("r")[0]) - critical) < R_MARGIN:
            reason = (
                f"r stays within 0.02 of its critical value, {plain(critical, 3)}. Move the range or change n"
            )
            raise Unfair(("generate", "r"), reason)
    for part, drafts in candidate.steering(template):
        spec, ask = template.parts[part.index], ASKS[part.ask]
        if ask.at == "new" and isinstance(spec.position, Decimal):
            _check_plainly_placed(part.facts["at"], walk, ask.axis)
        for draft in drafts:
            if draft.is_tie(spec.carry) and draft.quantity not in variant.numbers.printed:
                raise Unfair(
                    "parts", f"the answer to '{spec.ask}' falls on a rounding tie. Ask for another place"
                )
            if draft.quantity == "prediction" and spec.position == "inside":
                _check_possible(template, draft.unrounded_keys[spec.carry], variant)
            if "slope" in shown.plan.upstream(draft.quantity) and shown.plan.knows("slope"):
                _check_slope_shows(shown.values("slope")[0], variant)


def _check_bands(template: Template, walk: Walk) -> None:
    assert template.generate is not None
    for name in ("r", "slope", "intercept"):
        band = getattr(template.generate, name)
        if band and not Number(band[0]) <= walk.values(name)[0] <= Number(band[1]):
            reason = f"{name} does not stay within [{band[0]}, {band[1]}] in the data as printed"
            raise Unfair(("generate", name), f"{reason}. Widen the range, or give x and y more decimals")
    if abs(walk.values("r")[0]) >= NEARLY_PERFECT:
        raise Unfair(("generate", "r"), "the points lie almost exactly on a line. Keep the range below 0.999")


def _check_plainly_placed(at: Number, walk: Walk, axis: str) -> None:
    if f"{axis}_min" in walk.facts:
        low, high = walk.facts[f"{axis}_min"], walk.facts[f"{axis}_max"]
        if min(abs(at - low), abs(at - high)) < PLAIN_MARGIN * (high - low):
            raise Unfair(
                "parts", f"at: {plain(at)} is at the very edge of the data. Move it plainly in or out"
            )


def _check_possible(template: Template, prediction: Number, variant: Variant) -> None:
    if limits := template.y.limits:
        possible = Number(limits[0]) <= prediction <= Number(limits[1])
    else:
        possible = prediction > 0 or any(y <= 0 for _, y in variant.numbers.points)
    if not possible:
        raise Unfair(
            "y", "a prediction inside the data is not a possible y. Ask for more places in the slope"
        )


def _check_slope_shows(slope: Number, variant: Variant) -> None:
    if not all(precision.round(slope) for precision in variant.routes.rounding.places_asked("slope")):
        raise Unfair("round", "the slope rounds to zero. Ask for more places, or for round: {figures: 3}")


def difficulty(variant: Variant) -> object:
    """Equal for variants that take the same work."""
    exact = variant.routes.key("exact")
    falls = exact.plan.knows("slope") and exact.values("slope")[0] < 0
    outcomes = sorted(
        (p.index, p.refusal or "", p.caution, p.options and p.options[p.correct].key) for p in variant.parts
    )
    return len(variant.numbers.points), falls, is_significant(exact, Number(5, 100)), outcomes
