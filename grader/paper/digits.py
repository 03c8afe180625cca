"""A second opinion on one handwritten digit, from a small network that `benchmarks.train_digits` fits."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from grader.paper.images import Grey
from grader.paper.networks import open_network

NETWORK = Path(__file__).with_name("digits.onnx")
SIDE, DIGIT_HEIGHT = 28, 22  # pixels, of the square in which a digit is centred


def centered(darkness: Grey) -> Grey:
    """A digit scaled and centred in the network's square, from a picture that is cut tight round it."""
    height, width = darkness.shape
    # A narrow digit is widened only halfway, or a 1 would be a block.
    new_width = min(max(round(DIGIT_HEIGHT * (width / height) ** 0.5), 1), SIDE - 2)
    square = np.zeros((SIDE, SIDE), np.float32)
    top, left = (SIDE - DIGIT_HEIGHT) // 2, (SIDE - new_width) // 2
    small = cv2.resize(darkness.astype(np.float32), (new_width, DIGIT_HEIGHT), interpolation=cv2.INTER_AREA)
    square[top : top + DIGIT_HEIGHT, left : left + new_width] = small
    return square


_network = cache(open_network)


def log_odds(pictures: Sequence[Grey]) -> Grey:
    """For each picture, the log odds of the digits 0 to 9, relative to the likeliest digit."""
    (scores,) = _network(NETWORK).run(
        None, {"digits": np.stack([centered(picture) for picture in pictures])[:, None]}
    )
    return np.asarray(scores - scores.max(axis=1, keepdims=True))
