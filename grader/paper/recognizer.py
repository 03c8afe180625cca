"""Naming the characters in a line of writing, with a text recognizer."""

from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np

from grader.paper.images import Grey
from grader.paper.networks import open_network

MODEL_HEIGHT = 48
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
CHARACTERS = "".join(_LOOKALIKES)  # of a number


class _Recognizer:
    def __init__(self) -> None:
        # Only RapidOCR's model is needed: finding the text is already done, and its scores are wanted whole.
        spec = find_spec("rapidocr")
        assert spec is not None and spec.submodule_search_locations
        model = max(Path(spec.submodule_search_locations[0]).glob("models/*_rec_*.onnx"))
        self.session = open_network(model)
        self.alphabet = ["", *self.session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        self.groups = [[0, len(self.alphabet) - 1]]
        self.groups += [
            [self.alphabet.index(c) for c in alike if c in self.alphabet] for alike in _LOOKALIKES.values()
        ]

    def read(self, darkness: Grey, stretch: float) -> tuple[str, Grey]:
        """The writing as free text; and read as a number, a row for each character with the chances of CHARACTERS."""
        width = max(round(stretch * darkness.shape[1] * MODEL_HEIGHT / darkness.shape[0]), MODEL_HEIGHT)
        picture = 1 - 2 * cv2.resize(darkness, (width, MODEL_HEIGHT), interpolation=cv2.INTER_AREA)
        batch = np.repeat(picture[None, None], 3, axis=1).astype(np.float32)
        scores = self.session.run(None, {self.session.get_inputs()[0].name: batch})[0][0]
        text = "".join(self.alphabet[best] for best, _ in groupby(scores.argmax(axis=1)))
        grouped = np.stack([scores[:, group].sum(axis=1) for group in self.groups], axis=1)
        chances = [run[1:] / run[1:].sum() for run in _characters(grouped)]
        return text.strip(), np.reshape(chances, (-1, len(CHARACTERS)))


def _characters(scores: Grey) -> list[Grey]:
    """The model scores thin slices. A character is a run of slices that agree, unless they agree on 0, a gap."""
    best = scores.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    return list(np.add.reduceat(scores, starts)[best[starts] != 0])


recognizer = cache(_Recognizer)
