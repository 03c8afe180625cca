"""Reading a handwritten number. A text recognizer names the digits; the shapes of the ink check its work."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from grader.paper.digits import log_odds
from grader.paper.images import Grey
from grader.paper.ink import CROSSED_OUT, SPILLS, Ink, pieces_of
from grader.paper.recognizer import CHARACTERS, recognizer

# Ways of showing the writing to the recognizer: its stretch, its margin, and how much pale ink is dropped.
LOOKS = ((1.1, 0.15, 0.15), (1.4, 0.06, 0.25), (1.9, 0.15, 0.45))
SURE = 0.9  # below this, the other looks are tried too
# The digit network's say, beside the recognizer's. It has seen fewer hands, so it cannot overrule a sure reading.
WEIGHT, LEAST_LOG_ODDS = 0.9, -8
DOT_LEVELS = (0.42, 0.6, 0.75, 0.3)  # shares of the ink's darkness
UNCLEAR = "the digits are unclear"
HAS_WORDS = "there is a word after the number"
# As in "41.962 stories". At least one letter of the unit must be like no digit.
_WITH_A_UNIT = re.compile(r"(?P<number>-?[\d.,]*\d) ?(?P<unit>(?=.*[acefhjkmnprtuvwxy])[a-zA-Z][\w /%.]+)")
_NUMBER = re.compile(r"-?\d*\.?\d+\.?")


@dataclass(frozen=True)
class _Shape:
    """Ink that overlaps from left to right, as the pieces of one character do."""

    left: int
    top: int
    right: int
    bottom: int


class _Writing:
    def __init__(self, ink: Ink) -> None:
        self.ink, self.shapes = ink, _shapes(ink.strokes)
        self.height = max(shape.bottom - shape.top for shape in self.shapes)
        self.tall = [shape for shape in self.shapes if shape.bottom - shape.top > 0.6 * self.height]

    def _within(self, shapes: list[_Shape], pale: float) -> Grey:
        top, bottom = min(shape.top for shape in shapes), max(shape.bottom for shape in shapes)
        tight = self.ink.darkness[top:bottom, shapes[0].left : shapes[-1].right] / self.ink.peak
        return np.asarray(np.clip(tight * (1 + pale) - pale, 0, 1))

    @cached_property
    def _second_opinions(self) -> Grey:
        odds = log_odds([self._within([shape], pale=0.25) for shape in self.tall])
        return np.asarray(np.exp(WEIGHT * np.maximum(odds, LEAST_LOG_ODDS)))

    def read(self, stretch: float, margin: float, pale: float) -> tuple[str, str, float]:
        """The writing as free text, the writing as a number, and the chance of that number's least sure character."""
        margins = (int(self.height * margin),) * 2, (self.height // 3,) * 2
        text, chances = recognizer().read(np.pad(self._within(self.shapes, pale), margins), stretch)
        digits = np.flatnonzero(chances.argmax(axis=1) < 10)
        if len(digits) == len(self.tall):
            both = chances[digits, :10] * self._second_opinions
            chances[digits] = np.pad(
                both / both.sum(axis=1, keepdims=True), ((0, 0), (0, len(CHARACTERS) - 10))
            )
        number = "".join(CHARACTERS[index] for index in chances.argmax(axis=1))
        return text, number, float(chances.max(axis=1).min(initial=1))

    def spare_digits(self, number: str) -> int:
        """How many more digits were read than there are tall shapes, as when digits touch or one is read as two."""
        return sum(map(str.isdigit, number)) - len(self.tall)

    def fits(self, number: str) -> bool:
        """A recognizer can drop a sign or a digit with great confidence, so the shapes must leave nothing unread."""
        first, height = self.shapes[0], self.height
        rows = np.flatnonzero(self.ink.strokes[:, first.left : first.left + height // 4].any(axis=1))
        is_level = rows[-1] - rows[0] < 0.22 * height
        has_minus = (
            is_level and abs(rows.mean() - (self.tall[0].top + self.tall[0].bottom) / 2) < 0.17 * height
        )
        may_have_minus = is_level or first not in self.tall
        is_signed_alike = may_have_minus if number.startswith("-") else not has_minus
        is_whole = is_signed_alike and self.spare_digits(number) >= 0 and _NUMBER.fullmatch(number)
        return bool(is_whole and ("." not in number or self._has_its_point(number)))

    def _has_its_point(self, number: str) -> bool:
        """A recognizer can also make a point out of the foot of a digit, so there must be a dot in that gap."""
        before = sum(map(str.isdigit, number.partition(".")[0]))
        if self.spare_digits(number) or not 0 < before < len(self.tall):
            return any(True for _ in self._dots())
        left, right, reach = self.tall[before - 1].right, self.tall[before].left, 0.3 * self.height
        return any(left - reach < x < right + reach for x in self._dots())

    def _dots(self) -> Iterator[float]:
        """Where each small, low mark is. One that blurs into a digit comes apart from it at a darker level."""
        middle = np.median([(shape.top + shape.bottom) / 2 for shape in self.tall])
        for level in DOT_LEVELS:
            marks = self.ink.darkness > level * self.ink.peak
            for left, top, width, height, _ in pieces_of(marks):
                if height < 0.4 * self.height and width < 0.5 * self.height and top + height / 2 > middle:
                    yield left + width / 2


def read_number(ink: Ink) -> tuple[str, str]:
    """The reading, and any doubt about it."""
    doubt = ink.doubt or (SPILLS if ink.spills else "")
    if ink.is_empty:
        return "", doubt
    writing = _Writing(ink)
    doubt = doubt or (CROSSED_OUT if _is_struck(ink.strokes, writing.height) else "")
    support: dict[str, float] = defaultdict(float)
    for look in LOOKS:
        text, number, sureness = writing.read(*look)
        if worded := _WITH_A_UNIT.fullmatch(text):
            return f"{worded['number']} {worded['unit']}", doubt or HAS_WORDS
        if len(re.findall("[a-z]", text.lower())) > max(len(number) - 1, 1) or not re.search(r"\d", number):
            return text, doubt or ("" if text else UNCLEAR)
        support[number] += sureness
        if doubt or (support[number] > SURE and writing.fits(number) and not writing.spare_digits(number)):
            return number, doubt
    best = max(support, key=lambda number: (writing.fits(number), support[number]))
    return best, "" if writing.fits(best) and support[best] > SURE else UNCLEAR


def _shapes(strokes: Grey) -> list[_Shape]:
    stats = pieces_of(strokes)
    shapes: list[_Shape] = []
    for left, top, width, height, _ in sorted(stats.tolist()):
        last = shapes[-1] if shapes else None
        if last and last.right - left > 0.45 * min(width, last.right - last.left):
            shapes[-1] = _Shape(
                last.left, min(top, last.top), max(left + width, last.right), max(top + height, last.bottom)
            )
        else:
            shapes.append(_Shape(left, top, left + width, top + height))
    return shapes


def _is_struck(strokes: Grey, height: int) -> bool:
    """A stroke through a number joins its digits into one wide piece, and a blot over one is solid."""
    pieces = pieces_of(strokes)
    whole = int((pieces[:, 0] + pieces[:, 2]).max() - pieces[:, 0].min())
    widest = int(pieces[:, 2].max())
    thickest = float(cv2.distanceTransform(np.pad(strokes, 1).astype(np.uint8), cv2.DIST_L2, 3).max())
    return widest > 2 * height or widest > max(1.2 * height, 0.85 * whole) or thickest > 0.27 * height
