"""What a person would see in the residuals. A pattern is named only where it is plain."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from grader.sentences.truth import Form
from grader.solver.columns import Points
from grader.solver.exact import ZERO, Number, sqrt
from grader.solver.student_t import two_tails
from grader.topics.line import fitted_line

Pattern = Literal["straight", "curved", "fan", "outlier"]

# Shares of the sum of squared residuals, and for a fan the ratio of its wide half to its narrow half.
CURVED, UNCURVED = Number(3, 4), Number(1, 12)
LONE, CROWDED = Number(3, 4), Number(9, 20)
FANNED, LEVEL = 7, Number(5, 2)
FEWEST_FOR_FAN = 10
# For data that cannot be redrawn: a bend's share of the squared residuals, and its p-value.
SLIGHT_BEND, PLAIN_BEND = Number(1, 4), Number(1, 2)
BY_CHANCE, NOT_BY_CHANCE = Number(1, 10), Number(1, 100)
BEND_IN_DOUBT, OUTLIER_IN_DOUBT = 3, 4  # t statistics


def residuals(points: Points) -> list[Number]:
    slope, intercept = fitted_line(points)
    return [y - slope * x - intercept for x, y in points]


def _dot(first: Sequence[Number], second: Sequence[Number]) -> Number:
    return sum((a * b for a, b in zip(first, second, strict=True)), ZERO)


def leverages(points: Points) -> list[Number]:
    mean = sum((x for x, _ in points), ZERO) / len(points)
    offsets = [x - mean for x, _ in points]
    spread = _dot(offsets, offsets)
    return [Number(1, len(points)) + offset**2 / spread for offset in offsets]


def _savings(points: Points, errors: Sequence[Number]) -> list[Number]:
    """How much of the sum of squares goes if each point is left out."""
    rooms = (1 - leverage for leverage in leverages(points))
    return [error**2 / room if room else ZERO for error, room in zip(errors, rooms, strict=True)]


def residual_sd(points: Points) -> Number:
    errors = residuals(points)
    return sqrt(_dot(errors, errors) / (len(points) - 2))


def skewness(points: Points) -> Number:
    """The skewness of the residuals."""
    errors = residuals(points)
    variance = _dot(errors, errors) / len(errors)
    return sum((error**3 for error in errors), ZERO) / len(errors) / sqrt(variance**3) if variance else ZERO


def bend(points: Points) -> Number:
    """The share of the squared residuals that a parabola would remove."""
    errors = residuals(points)
    return (_bend_share(points, errors) or ZERO) if any(errors) else ZERO


def most_outlying(points: Points) -> tuple[Number, Number]:
    return max(zip(_savings(points, residuals(points)), points, strict=True))[1]


def _bend_share(points: Points, errors: Sequence[Number]) -> Number | None:
    """How much of the sum of squares a parabola would remove. None where x has only two values."""
    curve = residuals(tuple((x, x * x) for x, _ in points))
    return _dot(errors, curve) ** 2 / _dot(curve, curve) / _dot(errors, errors) if any(curve) else None


def stands_out(points: Points) -> bool:
    """Whether the most outlying point has the largest residual, as an influential one may not."""
    return max(zip(map(abs, residuals(points)), points, strict=True))[1] == most_outlying(points)


def _halves(errors: Sequence[Number]) -> list[Number]:
    """The sums of squares at the two ends of x, the smaller first."""
    half = len(errors) // 2
    return sorted(_dot(side, side) for side in (errors[:half], errors[-half:]))


@lru_cache(maxsize=64)
def pattern(points: Points) -> Pattern | None:
    ordered = tuple(sorted(points))
    errors = residuals(ordered)
    if not (total := _dot(errors, errors)):
        return "straight"
    if (curve := _bend_share(ordered, errors)) is None:
        return None
    lone = max(_savings(ordered, errors)) / total
    narrow, wide = _halves(errors)
    if lone > LONE and lone > curve:
        return "outlier"
    if curve > CURVED:
        return "curved"
    if curve > UNCURVED or lone > max(CROWDED, Number(5, len(points))):
        return None
    if len(points) < FEWEST_FOR_FAN or wide < LEVEL * narrow:
        return "straight"
    return "fan" if wide > FANNED * narrow else None


def tested_bend(points: Points) -> Pattern | None:
    """Straight or curved, where both the size of the bend and a test of it say so."""
    share, freedom = _bend_share(points, residuals(points)), Number(len(points) - 3)
    if share is None or share == 1 or not freedom:
        return None
    p_value = two_tails(sqrt(freedom * share / (1 - share)), freedom)
    if share < SLIGHT_BEND and p_value > BY_CHANCE:
        narrow, wide = _halves(residuals(tuple(sorted(points))))
        return "straight" if wide <= FANNED * narrow else None  # a fan does not scatter evenly
    return "curved" if share > PLAIN_BEND and p_value < NOT_BY_CHANCE else None


@lru_cache(maxsize=64)  # it is wanted to draw a problem, to word its key and to mark it
def form_by_eye(points: Points) -> Form | None:
    """Whether the plot looks straight or curved. None where people could disagree."""
    if (plain := pattern(points)) is not None:
        return "curved" if plain == "curved" else "straight"
    share = _bend_share(points, residuals(points))
    if share is not None and _stands_clear(share, len(points), BEND_IN_DOUBT):
        return "curved" if tested_bend(points) == "curved" else None
    return "straight"


@lru_cache(maxsize=64)
def outlier_by_eye(points: Points) -> bool | None:
    """Whether a point stands apart. None where people could disagree."""
    if (plain := pattern(points)) is not None:
        return plain == "outlier"
    errors = residuals(points)
    share = max(_savings(points, errors)) / _dot(errors, errors)
    return None if _stands_clear(share, len(points), OUTLIER_IN_DOUBT) else False


def _stands_clear(share: Number, count: int, t: int) -> bool:
    """Whether what accounts for this share of the squared residuals has a t statistic above `t`."""
    return bool((count - 3) * share > t * t * (1 - share))
