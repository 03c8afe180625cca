"""Our work keeps many objects and makes few cycles, and looking for them often takes a fifth of the time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

RARE_COLLECTION = (200_000, 50, 1000)


@contextmanager
def rare_collection() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(*RARE_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
