"""Handwriting among print: a circled option, or a name that has been changed."""

from collections.abc import Sequence

import cv2
import numpy as np

from grader.course.model.pages import Spot
from grader.paper.alignment import View
from grader.paper.images import Grey
from grader.paper.ink import SCALE, SPECK, darkness_in, pieces_of

DARK = 0.3  # of full black
TALLER_THAN_PRINT = 46  # pixels
LONGER_THAN_A_WORD = 110  # pixels; no letters of a printed name run together for so long
LONGER_THAN_ANY_WORD = 250  # pixels, even where blurring runs its letters together
LONGER_THAN_A_LABEL = 16 * SCALE  # pixels; a wide ring shows only as two such arcs
CLEAR_OF_A_BOX = 0.8  # millimetres, beyond its blurred line
# Millimetres from a tick box, within which a circle round it, its letter or its words must pass.
CIRCLE_LEFT, CIRCLE_RIGHT, CIRCLE_ABOVE = 3, 17, 2.5
WORDS_RIGHT, LABEL_RIGHT = 42, 18  # the same, for a flat ring round an option's words; and for a tick's label

CIRCLED = "an option may be circled"


def _sizes(ink: Grey) -> Grey:
    """The width and the height of each connected mark."""
    stats = pieces_of(ink)
    return np.asarray(stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]])


def has_circle(view: View, ticks: Sequence[Spot]) -> bool:
    left, top = min(tick.x for tick in ticks) - CIRCLE_LEFT, min(tick.y for tick in ticks) - CIRCLE_ABOVE
    right = max(tick.x + tick.width for tick in ticks) + CIRCLE_RIGHT
    bottom = max(tick.y + tick.height for tick in ticks) + CIRCLE_ABOVE
    ink = darkness_in(view, left, top, right - left, bottom - top) > DARK
    is_beside_a_box = False
    for tick in ticks:
        x, y = (round(SCALE * length) for length in (tick.x - left, tick.y - top))
        size, clear = round(SCALE * tick.width), round(SCALE * CLEAR_OF_A_BOX)
        is_beside_a_box |= ink[y : y + size, max(x - 3 * clear, 0) : x - clear - 2].sum() > 2 * SPECK
        ink[y - clear : y + size + clear, x - clear : x + size + clear] = False
    return bool(
        is_beside_a_box or _is_taller_than_print(ink) or any(_has_long_line(view, tick) for tick in ticks)
    )


def has_circled_label(view: View, tick: Spot) -> bool:
    """Whether the words beside a tick box, such as "not meaningful", are circled."""
    ink = _right_of(view, tick, LABEL_RIGHT, reach=3)
    return _is_taller_than_print(ink) or bool((_sizes(ink)[:, 0] > LONGER_THAN_A_LABEL).any())


def _has_long_line(view: View, tick: Spot) -> bool:
    return bool((_sizes(_right_of(view, tick, WORDS_RIGHT, reach=1))[:, 0] > LONGER_THAN_ANY_WORD).any())


def _right_of(view: View, tick: Spot, width: float, reach: float) -> Grey:
    """The ink to the right of a tick box, taken from `reach` millimetres above it to as far below."""
    left = tick.x + tick.width + CLEAR_OF_A_BOX
    return darkness_in(view, left, tick.y - reach, width, tick.height + 2 * reach) > DARK


def _is_taller_than_print(ink: Grey) -> bool:
    return bool((_sizes(ink)[:, 1] > TALLER_THAN_PRINT).any())


def has_changed_name(view: View, spots: Sequence[Spot]) -> bool:
    """Whether a printed name is struck out or written over, or another is written beside it."""
    for spot in spots:
        inset = 1 if spot.kind == "writing" else 0  # which leaves out the line to write on
        ink = darkness_in(view, spot.x, spot.y, spot.width, spot.height - inset) > DARK
        if spot.kind == "writing" and ink.sum() > 10 * SPECK:
            return True
        widths, heights = _sizes(ink).T
        if spot.kind == "print" and ((widths > LONGER_THAN_A_WORD) | (heights > 0.92 * len(ink))).any():
            return True
    return False
