"""The embedded answers of a Moodle cloze question. The first option that matches wins."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import groupby
from string import ascii_uppercase

from grader.answers.expected import Target
from grader.answers.types.prediction import EXTRAPOLATION, MISJUDGEMENTS, NOT_MEANINGFUL
from grader.answers.windows import Span
from grader.lms.bank import NEVER_TYPED, Slot
from grader.marking.verdicts import Zone
from grader.solver.exact import HALF, Number, in_full, power_of_ten
from grader.text.plain_text import plain_text
from grader.topics.catalogue import MISTAKES

MEANINGFUL = "meaningful"
# Moodle sizes a box by its longest answer, so every box lists this one, which is longer than any.
_WIDEST = "9" * 18
_SENTENCE = "x" * 60


@lru_cache(maxsize=1024)
def _text(text: str, tilde: str) -> str:
    """Moodle decodes entities once and shows the result as HTML, so it is escaped twice."""
    text = escape(escape(" ".join(text.split()), quote=False), quote=False)
    text = re.sub(r"([}#])", r"\\\1", text).replace("~", tilde)
    return f"{text} " if text.endswith(("\\", "&amp;")) else text


def _option(answer: str, credit: Number | int = 0, feedback: str = "") -> str:
    prefix = "=" if credit == 1 else f"%{round(100 * credit)}%"  # older Moodles take only whole percentages
    return prefix + answer + (f"#{_text(feedback, '&#126;')}" if feedback else "")


def _embedded(weight: int, kind: str, options: Iterable[str]) -> str:
    return f"{{{weight}:{kind}:{'~'.join(options)}}}"


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return merged


def _ranges(spans: Iterable[Span], target: Target) -> Iterator[str]:
    """Each span as a centre and a tolerance, widened to a number of digits that a float can hold."""
    for low, high in _merged(spans):
        grain = power_of_ten(-target.precision.places(high) - 5)
        low, high = (low / grain).__floor__() * grain, (high / grain).__ceil__() * grain
        yield f"{in_full((low + high) * HALF)}:{in_full((high - low) * HALF)}"


def number(weight: int, slot: Slot, box: int) -> str:
    target = slot.part.targets[box]
    # Moodle shows the first option that earns full marks as "the correct answer".
    options = [_option(target.precision.show(target.keys[slot.spec.carry]), 1)]
    for (credit, feedback), zones in groupby(slot.zones(box), _credit_and_feedback):
        options += [
            _option(span, credit, feedback) for span in _ranges((zone.span for zone in zones), target)
        ]
    return _embedded(weight, "NUMERICAL", [*options, _option(_WIDEST)])


def _credit_and_feedback(zone: Zone) -> tuple[Number, str]:
    """The checker's sentence on a near miss quotes the key, which Moodle may show while attempts remain."""
    words = {"correct": "", "rounding": "Nearly: check your rounding."}
    return zone.credit, words.get(zone.verdict, zone.why)


def any_number() -> str:
    """The box of a prediction that is not meaningful. It looks like any other, and is worth nothing."""
    return _embedded(0, "NUMERICAL", [_option("0", 1), _option(_WIDEST), _option("*", 1)])


def judgement(weight: int, slot: Slot) -> str:
    part = slot.part
    right = NOT_MEANINGFUL if part.refusal else EXTRAPOLATION if part.caution else MEANINGFUL
    lesson = "" if part.caution else MISTAKES[MISJUDGEMENTS[part.refusal]].lesson
    options = (
        _option(text, text == right, "" if text == right else lesson)
        for text in (MEANINGFUL, *slot.question.fields.ticks)
    )
    return _embedded(weight, "MULTICHOICE", options)


def choice(weight: int, slot: Slot) -> str:
    lettered = zip(ascii_uppercase, slot.question.fields.options, slot.part.options, strict=False)
    options = (
        _option(_text(f"{letter}. {plain_text(text)}", "∼"), index == slot.part.correct, option.why)
        for index, (letter, text, option) in enumerate(lettered)
    )
    return _embedded(weight, "MULTICHOICE_V", options)


def unmarked(weight: int, is_wide: bool = False) -> str:
    """A box that Moodle only collects."""
    return _embedded(
        weight, "SHORTANSWER", [_option(NEVER_TYPED, 1), *([_option(_SENTENCE)] if is_wide else [])]
    )
