"""The ink in one box: whether there is any, and whether it can be trusted."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from grader.course.model.pages import Spot
from grader.paper.alignment import View
from grader.paper.images import Grey

SCALE = 10  # pixels to the millimetre
SLACK = 15  # pixels by which a box may be from where the corner marks put it, as on curled paper
BORDER = 8  # pixels inside a box's edge, that its blurred line may cover
MARGIN = 45  # pixels round a box that are looked at
TRACE = 0.14  # of full black: anything lighter is the paper
SPECK = 14  # pixels: anything smaller is dust
OVERWRITTEN = 1.4  # times the ink of a box's printed line

NOT_FOUND = "the box was not found where it should be"
FAINT = "the ink is faint"
SPILLS = "there is writing outside the box"
CROSSED_OUT = "something may be crossed out"


def darkness_in(view: View, x: float, y: float, width: float, height: float) -> Grey:
    """Each pixel's darkness in part of a page: from 0 for the paper, however it is lit, to 1 for black."""
    grey = cv2.GaussianBlur(view.cut(x, y, width, height, SCALE), (0, 0), 0.8)
    paper = cv2.blur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((55, 55), np.uint8)), (15, 15))
    return np.clip(1 - grey / np.maximum(paper, 1).astype(np.float32), 0, 1)


def pieces_of(ink: Grey) -> Grey:
    """A row for each connected mark: its left, top, width, height and area."""
    return np.asarray(cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:])


@dataclass(frozen=True)
class Ink:
    darkness: Grey  # inside the box, from 0 to 1
    line: float  # how dark the box's own printed line came out
    around: tuple[Grey, ...] = ()  # the strips of paper just outside it on which nothing is printed
    is_written_on: bool = False  # its left or right line, as by a 1 that falls along it

    @classmethod
    def at(cls, view: View, spot: Spot) -> "Ink":
        margin = MARGIN / SCALE
        darkness = darkness_in(
            view, spot.x - margin, spot.y - margin, spot.width + 2 * margin, spot.height + 2 * margin
        )
        beyond = MARGIN - SLACK
        near = darkness[beyond:-beyond, beyond:-beyond]
        (top, height, across), (left, width, _) = (_edges(np.median(near, axis=axis)) for axis in (1, 0))
        top, left = top + beyond, left + beyond
        bottom, right = top + height, left + width
        rows, columns = slice(top + BORDER, bottom - BORDER), slice(left + BORDER, right - BORDER)
        # On a sheet that states no clearance, the print is 1.5 mm from each side.
        reach = round(spot.clearance * SCALE) - BORDER if spot.clearance else BORDER + 3
        around = [
            darkness[rows, left - reach : left - BORDER],
            darkness[rows, right + BORDER : right + reach],
        ]
        if spot.clearance:
            around += [
                darkness[top - SLACK : top - BORDER, columns],
                darkness[bottom + BORDER : bottom + SLACK, columns],
            ]
        sides = [darkness[rows, side - BORDER : side + BORDER] for side in (left, right)]
        ends = [darkness[end - BORDER : end + BORDER, columns].T for end in (top, bottom)]
        return cls(darkness[rows, columns], across, tuple(around), _has_more_ink(sides, ends))

    @property
    def spills(self) -> bool:
        """Whether there is writing just outside the box, such as a minus sign or a last digit."""
        return self.is_written_on or any(
            (strip > max(2 * TRACE, 0.45 * self.line)).sum() >= SPECK // 2 for strip in self.around
        )

    @cached_property
    def _traces(self) -> Grey:
        count, labels, stats, _ = cv2.connectedComponentsWithStats((self.darkness > TRACE).astype(np.uint8))
        kept = [label for label in range(1, count) if stats[label, cv2.CC_STAT_AREA] >= SPECK]
        return np.isin(labels, kept)

    @property
    def is_empty(self) -> bool:
        return not self._traces.any()

    @cached_property
    def peak(self) -> float:
        return float(np.percentile(self.darkness[self._traces], 90))

    @cached_property
    def strokes(self) -> Grey:
        return self._traces & (self.darkness > max(TRACE, 0.42 * self.peak))

    @property
    def doubt(self) -> str:
        if self.line < TRACE:
            return NOT_FOUND
        if self.is_empty:
            return ""
        # Pale marks well away from the strokes are something rubbed out, or written too lightly.
        near = cv2.dilate(self.strokes.astype(np.uint8), np.ones((11, 11), np.uint8)).astype(bool)
        return (
            FAINT
            if self.peak < max(0.25, 0.42 * self.line) or (self._traces & ~near).sum() > 3 * SPECK
            else ""
        )

    def tick(self) -> tuple[bool, str]:
        """Whether the box is ticked, and any doubt about that."""
        if self.is_empty:
            return False, self.doubt
        share = float(self.strokes.mean())
        return share > 0.04, self.doubt or (CROSSED_OUT if share > 0.8 else FAINT if share < 0.08 else "")


def _has_more_ink(lines: list[Grey], plain_lines: list[Grey]) -> bool:
    """Whether one of a box's lines has much more ink, over some length, than the others have. Each runs downward."""
    usual = np.median(np.concatenate(plain_lines).sum(axis=1))
    return any((line.sum(axis=1) > OVERWRITTEN * usual).sum() > SPECK for line in lines)


def _edges(profile: Grey) -> tuple[int, int, float]:
    """Where two parallel lines of a box are along one axis: the first, their distance, and their darkness."""
    size = len(profile) - 2 * SLACK
    pairs = np.minimum(profile[: 2 * SLACK], profile[size:])
    # Of the places that fit about equally well, as in a box filled in solid, the middle one is right.
    best = np.flatnonzero(pairs >= 0.9 * pairs.max())
    return int(best.mean().round()), size, float(pairs.max())
