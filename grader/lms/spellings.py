"""Every usual way to type a right answer, since Canvas compares its blanks as text."""

from collections.abc import Iterator
from itertools import takewhile
from string import ascii_uppercase

from grader.answers.types.prediction import EXTRAPOLATION, NOT_MEANINGFUL
from grader.lms.bank import NEVER_TYPED, Slot
from grader.problems.key import key_number
from grader.solver.exact import HALF, Number

MOST_VALUES = 60  # on each side of a valid value, where a wide tolerance takes in more


def spellings(slot: Slot, box: int) -> list[str]:
    """The key's own spelling comes first."""
    part = slot.part
    if slot.question.fields.text_area:
        return [NEVER_TYPED]
    if slot.question.fields.options:
        return [form.format(ascii_uppercase[part.correct]) for form in ("{}", "{}.", "({})", "{})")]
    if part.refusal:
        return [NOT_MEANINGFUL, f"{NOT_MEANINGFUL}.", "NM"]
    target = part.targets[box]
    values = dict.fromkeys([target.keys[slot.spec.carry], *_accepted(slot, box)])
    shown = key_number(slot.exercise.variant, target, slot.spec)  # which may be "< 0.001"
    forms = [shown, shown.replace(" ", "")]
    forms += [form for value in values for form in _forms(target.precision.show(value))]
    forms = list(dict.fromkeys(forms))
    return [f"{form}, {EXTRAPOLATION}" for form in forms] if part.caution else forms


def _accepted(slot: Slot, box: int) -> Iterator[Number]:
    """Each answer at the places asked that earns full marks."""
    precision = slot.part.targets[box].precision
    for zone in takewhile(lambda zone: zone.verdict == "correct", slot.zones(box)):
        low, high = zone.span
        middle = precision.round((low + high) * HALF)
        unit = precision.unit(middle)
        below, above = (min(int(room / unit), MOST_VALUES) for room in (middle - low, high - middle))
        yield from (middle + steps * unit for steps in range(-below, above + 1))


def _forms(text: str) -> Iterator[str]:
    sign = "-" * text.startswith("-")
    whole, point, decimals = text.lstrip("-").partition(".")
    endings = [
        f"{point}{decimals[:end]}".rstrip(".")
        for end in range(len(decimals), len(decimals.rstrip("0")) - 1, -1)
    ]
    for minus in (sign, sign.replace("-", "−")):
        for ending in endings:
            yield from (minus + start + ending for start in (whole, f"{int(whole):,}"))
            if whole == "0" and ending:
                yield minus + ending
