"""The rules printed on a worksheet."""

from collections import defaultdict

from grader.problems.drawing.derived import derivation, derived_places
from grader.problems.schema.template import Template
from grader.problems.variant import Variant
from grader.solver.exact import Precision
from grader.text.labels import letter_at
from grader.text.wording import escape
from grader.topics.catalogue import ASKS
from grader.topics.model.specs import PartSpec


def rules(template: Template, variant: Variant) -> tuple[str, ...]:
    found = []
    if template.derived:
        places = Precision(derived_places(template))
        found.append(f"Work out the table's last column to {places}: {escape(derivation(template))}.")
    if "grid" in template.shown and "plot" not in template.shown:
        found.append("Plot the data on the grid.")
    rounds = {spec.round or template.round for spec in template.parts if _is_rounded(spec)}
    has_others = len(rounds) > 1 or template.derived
    if template.round in rounds:
        found.append(
            f"Round to **{template.round}**{' unless a part says otherwise' if has_others else ''}, "
            f"and keep at least {'that many' if template.round.digits else 'one more place'} in your working."
        )
    elif rounds and template.round.digits:
        found.append(f"Keep at least {template.round} in your working.")
    letters: dict[str, list[str]] = defaultdict(list)
    for position, part in enumerate(variant.parts):
        if ASKS[part.ask].predicts:
            rule = variant.prediction_rules(template.parts[part.index]).stated()
            letters[rule].append(f"({letter_at(position)})")
    for rule, where in letters.items():
        if rule:
            found.append(f"In {', '.join(where)}: {rule}" if len(letters) > 1 else rule)
    return tuple(found)


def _is_rounded(spec: PartSpec) -> bool:
    """Whether the part's answer follows a `round` key, and not a precision that its ask sets."""
    ask = ASKS[spec.ask]
    return ask.answer.has_numbers and ask.own_precision is None
