"""The rules printed on a worksheet. Their words never depend on the outcome."""

from collections import defaultdict
from string import ascii_lowercase

from grader.problems.asks import ASKS
from grader.problems.names import critical_value
from grader.problems.template import PartSpec, Template
from grader.problems.variant import Variant

_OUTSIDE = "If the given value is outside the range of the data, "
_WHEN_OUTSIDE = {
    "not-meaningful": _OUTSIDE + "a prediction is **not meaningful**.",
    "warn": _OUTSIDE + "give the prediction and add that it is **extrapolation**.",
    "predict": "Give each prediction, even outside the range of the data.",
}
_WHEN_NOT_SIGNIFICANT = {
    "not-meaningful": "If the correlation is not significant, a prediction is **not meaningful**.",
    "mean": "If the correlation is not significant, the best prediction is the **mean** of the predicted variable.",
}


def rules(template: Template, variant: Variant) -> tuple[str, ...]:
    found = (
        ["Plot the data on the grid."] if "grid" in template.shown and "plot" not in template.shown else []
    )
    rounds = {spec.round or template.round for spec in template.parts if _is_rounded(spec)}
    if template.round in rounds:
        found.append(
            f"Round to **{template.round}**{' unless a part says otherwise' if len(rounds) > 1 else ''}, "
            f"and keep at least {'that many' if template.round.digits else 'one more place'} in your working."
        )
    elif rounds and template.round.digits:
        found.append(f"Keep at least {template.round} in your working.")
    letters: dict[str, list[str]] = defaultdict(list)
    for letter, part in zip(ascii_lowercase, variant.parts, strict=False):
        if ASKS[part.ask].predicts:
            letters[_prediction_rule(template.parts[part.index], variant)].append(f"({letter})")
    for rule, where in letters.items():
        if rule:
            found.append(f"In {', '.join(where)}: {rule}" if len(letters) > 1 else rule)
    return tuple(found)


def _is_rounded(spec: PartSpec) -> bool:
    ask = ASKS[spec.ask]
    return bool(ask.quantities or spec.formula) and not ask.degrees and ask.extra != "drawn-line"


def _prediction_rule(spec: PartSpec, variant: Variant) -> str:
    exact, sentences = variant.routes.key("exact"), []
    if f"{ASKS[spec.ask].axis}_min" in exact.facts:
        sentences.append(_WHEN_OUTSIDE[spec.when_outside])
    if exact.plan.knows("n", "r") and spec.when_not_significant in _WHEN_NOT_SIGNIFICANT:
        sentences += [
            _WHEN_NOT_SIGNIFICANT[spec.when_not_significant],
            critical_value(spec, exact.facts["n"]),
        ]
    return " ".join(sentences)
