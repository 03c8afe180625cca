"""Using more than one core."""

import ctypes
import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread, active_count
from typing import Any, TypeVar

from grader.errors import InputError

T = TypeVar("T")
R = TypeVar("R")
CORES = min(os.cpu_count() or 1, 4)


def give_way() -> None:
    """Lets other programs go first, such as a server with students on it. On an idle computer it costs nothing."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(
            ctypes.c_void_p(-1), subprocess.BELOW_NORMAL_PRIORITY_CLASS
        )  # -1 is this process
    else:
        os.nice(10)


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


def in_processes(work: Callable[[T], R], items: Sequence[T], chunk: int = 20) -> Iterator[R]:
    """In order, for work in Python whose results can be pickled. It must not touch the record.

    Only forking starts workers quickly enough to pay, and only on Linux with no other thread is it safe.
    Everywhere else the work is done here.
    """
    if sys.platform != "linux" or active_count() > 1 or CORES < 2 or len(items) < 3 * chunk:
        return map(work, items)
    pool = ProcessPoolExecutor(CORES, get_context("fork"), _adopt, (work, items))
    # This forks now, before a progress bar's thread starts.
    results = pool.map(_do, range(len(items)), chunksize=chunk)

    def collected() -> Iterator[R]:
        try:
            yield from islice(results, len(items) - 1)
            last = next(results)
        finally:
            pool.shutdown(cancel_futures=True)
        yield last  # only now, since the caller need not ask again

    return collected()


_job: tuple[Callable[[Any], Any], Sequence[Any]]


def _adopt(work: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _job
    _job = work, items
    # A worker that outlived a killed command would hold the folder's lock for ever.
    parent = parent_process()
    assert parent is not None

    def leave_with_parent() -> None:
        parent.join()
        os._exit(1)

    Thread(target=leave_with_parent, daemon=True).start()


def _do(index: int) -> Any:
    return _job[0](_job[1][index])
