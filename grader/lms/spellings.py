"""Every usual way to type a right answer, since Canvas compares its blanks as text."""

from collections.abc import Iterator
from string import ascii_uppercase

from grader.lms.bank import NEVER_TYPED, Slot
from grader.problems.compose import EXTRAPOLATION, NOT_MEANINGFUL
from grader.problems.key import window
from grader.problems.variant import Target
from grader.solver.exact import Number

MOST_VALUES = 60  # on each side of a valid value, where a wide tolerance takes in more


def spellings(slot: Slot, box: int) -> list[str]:
    """The key's own spelling comes first."""
    part = slot.part
    if part.kind == "text":
        return [NEVER_TYPED]
    if part.kind == "choice":
        return [form.format(ascii_uppercase[part.correct]) for form in ("{}", "{}.", "({})", "{})")]
    if part.refusal:
        return [NOT_MEANINGFUL, f"{NOT_MEANINGFUL}.", "NM"]
    target = part.targets[box]
    values = dict.fromkeys([target.keys[slot.spec.carry], *_accepted(slot, target)])
    forms = list(dict.fromkeys(form for value in values for form in _forms(target.precision.show(value))))
    return [f"{form}, {EXTRAPOLATION}" for form in forms] if part.caution else forms


def _accepted(slot: Slot, target: Target) -> Iterator[Number]:
    wide = window(target, slot.spec)
    for (low, high, _), value in zip(target.valid, target.valid.rounded(target.precision), strict=True):
        unit, (least, most) = target.precision.unit(value), wide.around(low, high)
        below, above = (min(int(room / unit), MOST_VALUES) for room in (value - least, most - value))
        yield from (value + steps * unit for steps in range(-below, above + 1))


def _forms(text: str) -> Iterator[str]:
    sign, (whole, point, decimals) = "-" * text.startswith("-"), text.lstrip("-").partition(".")
    endings = [
        f"{point}{decimals[:end]}".rstrip(".")
        for end in range(len(decimals), len(decimals.rstrip("0")) - 1, -1)
    ]
    for minus in (sign, sign.replace("-", "−")):
        for ending in endings:
            yield from (minus + start + ending for start in (whole, f"{int(whole):,}"))
            if whole == "0" and ending:
                yield minus + ending
