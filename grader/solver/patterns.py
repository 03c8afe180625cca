"""What a person would see in the residuals. A pattern is named only where it is plain."""

from collections.abc import Sequence
from typing import Literal

from grader.solver.exact import ZERO, Number
from grader.solver.facts import Points, point_facts
from grader.solver.walk import Walk

Pattern = Literal["straight", "curved", "fan", "outlier"]

# Shares of the sum of squared residuals, and for a fan the ratio of its wide half to its narrow half.
CURVED, UNCURVED = Number(3, 4), Number(1, 12)
LONE, CROWDED = Number(3, 4), Number(9, 20)
FANNED, LEVEL = 7, Number(5, 2)
FEWEST_FOR_FAN = 10


def residuals(points: Points) -> list[Number]:
    walk = Walk(point_facts(points), single=True)
    slope, intercept = walk.values("slope")[0], walk.values("intercept")[0]
    return [y - slope * x - intercept for x, y in points]


def _dot(first: Sequence[Number], second: Sequence[Number]) -> Number:
    return sum((a * b for a, b in zip(first, second, strict=True)), ZERO)


def _savings(points: Points, errors: Sequence[Number]) -> list[Number]:
    """How much of the sum of squares goes if each point is left out."""
    mean = sum((x for x, _ in points), ZERO) / len(points)
    offsets = [x - mean for x, _ in points]
    spread = _dot(offsets, offsets)
    rooms = (1 - Number(1, len(points)) - offset**2 / spread for offset in offsets)
    return [error**2 / room if room else ZERO for error, room in zip(errors, rooms, strict=True)]


def most_outlying(points: Points) -> tuple[Number, Number]:
    return max(zip(_savings(points, residuals(points)), points, strict=True))[1]


def pattern(points: Points) -> Pattern | None:
    ordered = tuple(sorted(points))
    errors, bend = residuals(ordered), residuals(tuple((x, x * x) for x, _ in ordered))
    if not (total := _dot(errors, errors)):
        return "straight"
    if not any(bend):
        return None
    curve, lone = _dot(errors, bend) ** 2 / _dot(bend, bend) / total, max(_savings(ordered, errors)) / total
    half = len(errors) // 2
    narrow, wide = sorted(_dot(side, side) for side in (errors[:half], errors[-half:]))
    if lone > LONE and lone > curve:
        return "outlier"
    if curve > CURVED:
        return "curved"
    if curve > UNCURVED or lone > max(CROWDED, Number(5, len(points))):
        return None
    if len(points) < FEWEST_FOR_FAN or wide < LEVEL * narrow:
        return "straight"
    return "fan" if wide > FANNED * narrow else None
