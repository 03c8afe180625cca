"""Turning what was put in a part's separate boxes, on paper or in an LMS, into one answer."""

import re
from collections.abc import Sequence

from grader.problems.key import written
from grader.problems.notation import NOTATIONS
from grader.problems.template import PartSpec
from grader.problems.variant import Part


def box_order(part: Part, spec: PartSpec) -> list[int]:
    """Which of the answer's numbers each box holds, from the left."""
    if part.kind == "line" and not NOTATIONS[spec.notation].slope_first:
        return [1, 0]
    return [0, 1] if part.kind in ("line", "interval") else [0]


def from_boxes(part: Part, spec: PartSpec, boxes: Sequence[str], ticked: Sequence[str] = ()) -> str:
    texts = [boxes[box].strip() for box in box_order(part, spec)]
    if len(texts) == 1 or not any(texts):
        return ", ".join(filter(None, [texts[0], *ticked]))
    if all(re.fullmatch(r"-?[\d.]+", text) for text in texts):
        return written(part, spec, texts)
    # An empty box must not read as a slope of 1, nor a decimal comma as the end of a number.
    first, second = (text or "?" for text in texts)
    return f"slope = {first}; intercept = {second}" if part.kind == "line" else f"({first}; {second})"
