"""Reading a part's answer by what the student can see of the question. The key plays no part in it."""

from collections.abc import Sequence
from functools import cache, lru_cache

from grader.answers.readings import Blank, Reading, Vocabulary
from grader.answers.types.base import AnswerType
from grader.answers.types.line import LINE
from grader.answers.units import Unit, mentions_percent, unit_named
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.solver.exact import ZERO, Number
from grader.solver.quantity import NO_UNIT, Quantity
from grader.text.plain_text import plain_text
from grader.topics.catalogue import ASKS, TABLE, choice_of
from grader.topics.model.specs import PartSpec


def read_answer(
    template: Template,
    variant: Variant,
    part: Part,
    typed: str,
    options: Sequence[str] = (),
    decimal_commas: bool = True,
) -> Reading:
    """With `decimal_commas`, a number such as 25,712 has both its readings."""
    if not typed:
        return Blank()
    return _read(part.answer, typed, _vocabulary(template, variant, part, options, decimal_commas))


@lru_cache(maxsize=4096)  # online, an answer is read as it is typed, as it is sent and as it is marked
def _read(answer: AnswerType, typed: str, words: Vocabulary) -> Reading:
    return answer.read(typed, words)


def _vocabulary(
    template: Template, variant: Variant, part: Part, options: Sequence[str], decimal_commas: bool
) -> Vocabulary:
    spec, names = template.parts[part.index], template.quantities(part.index)
    if choice := choice_of(spec):
        short_forms = tuple(choice.options[option.key].says for option in part.options)
        return Vocabulary(options=tuple(map(plain_text, options)), short_forms=short_forms)
    if not names:
        return Vocabulary()
    x, y, asked = template.x, template.y, variant.table[names[0]]
    unit, labels = _unit(template, spec, asked), asked.labels if len(names) == 1 else ()
    is_rate = part.answer is not LINE and asked.dimension is not None and min(asked.dimension) < 0
    predictor = y if ASKS[part.ask].axis == "y" or (asked.dimension and asked.dimension.y < 0) else x
    return Vocabulary(
        x.name or "x",
        y.name or "y",
        x.unit,
        y.unit,
        spec.notation,
        part.facts.get("at"),
        unit=unit,
        at_unit=unit_named(predictor.unit, predictor.name),
        is_rate=is_rate,
        largest=_largest(variant, asked) if unit.exponent else ZERO,
        precision=part.targets[0].precision if part.targets else spec.round or template.round,
        labels=labels,
        other_labels=_other_labels(labels),
        is_size=asked.is_size and len(names) == 1,
        is_share=asked.is_share,
        signed_by=asked.signed_by,
        has_floor=asked.has_floor,
        decimal_commas=decimal_commas,
        letters=(x.letter or "x", y.letter or "y"),
        logs=template.logs,
        guides=part.guides,
    )


@cache
def _other_labels(own: tuple[str, ...]) -> tuple[str, ...]:
    labels = (label for known in TABLE.quantities.values() for label in known.labels)
    return tuple(dict.fromkeys(label for label in labels if label not in own)) if own else ()


def _unit(template: Template, spec: PartSpec, asked: Quantity) -> Unit:
    if spec.own_unit:
        return unit_named(spec.own_unit)
    if asked.dimension and (letter := asked.dimension.measured_in):
        variable = template.axis(letter)
        return unit_named(variable.unit, variable.name)
    if asked.dimension == NO_UNIT:
        return Unit()
    # An author's number with no unit, or a product of units.
    return Unit(
        is_percent=mentions_percent(
            f"{spec.text} {template.x.name} {template.x.unit} {template.y.name} {template.y.unit}"
        )
    )


def _largest(variant: Variant, asked: Quantity) -> Number:
    """The largest size that the student can tell the answer's variable has, from its range and its mean."""
    letter = asked.dimension.measured_in if asked.dimension else None
    facts = variant.numbers.sources[0]
    shown = (facts[name] for name in (f"{letter}_min", f"{letter}_max", f"mean_{letter}") if name in facts)
    return max(map(abs, shown), default=ZERO)
