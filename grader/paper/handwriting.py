"""Reading a handwritten number. A text recognizer names the digits; the shapes of the ink check its work."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime

from grader.paper.images import Grey
from grader.paper.ink import CROSSED_OUT, SPILLS, Ink

MODEL_HEIGHT = 48
# Ways of showing the writing to the recognizer: its stretch, its margin, and how much pale ink is dropped.
LOOKS = ((1.4, 0.06, 0.25), (1.9, 0.15, 0.45), (1.1, 0.15, 0.15))
SURE = 0.9  # below this, two of the looks must agree
UNCLEAR = "the digits are unclear"
HAS_WORDS = "there is a word after the number"
# 41.962 stories. At least one of its letters is like no digit.
_WITH_A_UNIT = re.compile(r"(?P<number>-?[\d.,]*\d) ?(?P<unit>(?=.*[acefhjkmnprtuvwxy])[a-zA-Z][\w /%.]+)")
# What the recognizer may call each character, in a hand that it takes for letters.
_LOOKALIKES = {
    "0": "0OoD",
    "1": "1lI|/",
    "2": "2Zz",
    "3": "3",
    "4": "4",
    "5": "5Ss",
    "6": "6bG",
    "7": "7",
    "8": "8B",
    "9": "9gq",
}
_LOOKALIKES |= {".": ".·,，。", "-": "-−–—一~"}


@dataclass(frozen=True)
class _Shape:
    """Ink that overlaps from left to right, as the pieces of one character do."""

    left: int
    top: int
    right: int
    bottom: int


class _Recognizer:
    def __init__(self) -> None:
        # Only RapidOCR's model is needed: finding the text is already done, and its scores are wanted whole.
        spec = find_spec("rapidocr")
        assert spec is not None and spec.origin is not None
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # pages are read side by side
        model = max(Path(spec.origin).parent.glob("models/*_rec_*.onnx"))
        self.session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self.alphabet = ["", *self.session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        self.groups = [[0, len(self.alphabet) - 1]]
        self.groups += [
            [self.alphabet.index(c) for c in alike if c in self.alphabet] for alike in _LOOKALIKES.values()
        ]

    def read(self, darkness: Grey, stretch: float) -> tuple[str, str, float]:
        """As any text, as a number, and how sure it is of that number's least certain character."""
        width = max(round(stretch * darkness.shape[1] * MODEL_HEIGHT / darkness.shape[0]), MODEL_HEIGHT)
        picture = 1 - 2 * cv2.resize(darkness, (width, MODEL_HEIGHT), interpolation=cv2.INTER_AREA)
        batch = np.repeat(picture[None, None], 3, axis=1).astype(np.float32)
        scores = self.session.run(None, {self.session.get_inputs()[0].name: batch})[0][0]
        grouped = np.stack([scores[:, group].sum(axis=1) for group in self.groups], axis=1)
        best = grouped.argmax(axis=1)
        marks = grouped[best != 0, 1:]
        sureness = (marks.max(axis=1) / marks.sum(axis=1)).min(initial=1)
        return _collapsed(scores, self.alphabet), _collapsed(grouped, ["", *_LOOKALIKES]), float(sureness)


def _collapsed(scores: Any, alphabet: list[str]) -> str:
    best = scores.argmax(axis=1)
    return "".join(alphabet[index] for index in best[np.diff(best, prepend=-1) != 0]).strip()


recognizer = cache(_Recognizer)


def read_number(ink: Ink) -> tuple[str, str]:
    """The reading, and any doubt about it."""
    outside = SPILLS if ink.spills else ""
    if ink.is_empty:
        return "", ink.doubt or outside
    shapes = _shapes(ink.strokes)
    top, bottom = min(s.top for s in shapes), max(s.bottom for s in shapes)
    height = max(s.bottom - s.top for s in shapes)
    tight = ink.darkness[top:bottom, shapes[0].left : shapes[-1].right] / ink.peak
    doubt, seen = (
        ink.doubt or outside or (CROSSED_OUT if _is_struck(ink.strokes, height) else ""),
        list[str](),
    )
    for stretch, margin, pale in LOOKS:
        picture = np.pad(
            np.clip(tight * (1 + pale) - pale, 0, 1), ((int(height * margin),) * 2, (height // 3,) * 2)
        )
        text, number, sureness = recognizer().read(picture, stretch)
        if worded := _WITH_A_UNIT.fullmatch(text):
            return f"{worded['number']} {worded['unit']}", doubt or HAS_WORDS
        if len(re.findall("[a-z]", text.lower())) > max(len(number) - 1, 1) or not re.search(r"\d", number):
            return text, doubt or ("" if text else UNCLEAR)
        is_trusted = number in seen or (sureness > SURE and not seen)
        if doubt or (is_trusted and _fits(number, shapes, height, ink.strokes)):
            return number, doubt
        seen.append(number)
    return seen[0], UNCLEAR


def _shapes(strokes: Grey) -> list[_Shape]:
    stats = cv2.connectedComponentsWithStats(strokes.astype(np.uint8))[2][1:]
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


def _fits(number: str, shapes: list[_Shape], height: int, strokes: Grey) -> bool:
    """A recognizer can drop a sign or a digit with great confidence, so the shapes must leave nothing unread."""
    tall = [shape for shape in shapes if shape.bottom - shape.top > 0.6 * height]
    start = strokes[:, shapes[0].left : shapes[0].left + height // 4]
    rows = np.flatnonzero(start.any(axis=1))
    is_level = rows[-1] - rows[0] < 0.22 * height
    has_minus = is_level and abs(rows.mean() - (tall[0].top + tall[0].bottom) / 2) < 0.17 * height
    may_have_minus = is_level or shapes[0] not in tall
    is_signed_alike = bool(may_have_minus if number.startswith("-") else not has_minus)
    return is_signed_alike and len(tall) <= sum(map(str.isdigit, number))


def _is_struck(strokes: Grey, height: int) -> bool:
    """A stroke through a number joins its digits into one wide piece, and a blot over one is solid."""
    pieces = cv2.connectedComponentsWithStats(strokes.astype(np.uint8))[2][1:]
    whole = int((pieces[:, 0] + pieces[:, 2]).max() - pieces[:, 0].min())
    widest = int(pieces[:, 2].max())
    thickest = float(cv2.distanceTransform(np.pad(strokes, 1).astype(np.uint8), cv2.DIST_L2, 3).max())
    return widest > 2 * height or widest > max(1.2 * height, 0.85 * whole) or thickest > 0.27 * height
