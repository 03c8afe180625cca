"""Using more than one core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from grader.errors import InputError

T = TypeVar("T")
R = TypeVar("R")
CORES = min(os.cpu_count() or 1, 4)


def in_threads(work: Callable[[T], R], items: Iterable[T], ahead: int = CORES) -> Iterator[R]:
    """In order, for work that runs outside Python. Only a few items are taken `ahead`, so memory stays flat."""
    with ThreadPoolExecutor(min(CORES, ahead + 1)) as pool:
        running: deque[Future[R]] = deque()
        try:
            for item in items:
                running.append(pool.submit(work, item))
                if len(running) > ahead:
                    yield running.popleft().result()
        except InputError:
            yield from (future.result() for future in running)  # what came before the bad item still counts
            raise
        yield from (future.result() for future in running)
