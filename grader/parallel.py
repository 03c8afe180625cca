"""Using more than one core."""

import ctypes
import gc
import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from math import ceil
from multiprocessing import get_context, parent_process
from threading import Lock, Thread, active_count
from time import perf_counter
from types import ModuleType
from typing import Any, Generic, TypeVar

from grader.errors import InputError
from grader.gc_tuning import RARE_COLLECTION

T = TypeVar("T")
R = TypeVar("R")
CORES = min(os.cpu_count() or 1, 4)
MAY_FORK = sys.platform == "linux"
# In seconds of work. A spawned process must import everything again.
WORTH_STARTING = {"fork": 0.1, "spawn": 1.2}
MOST_AHEAD = 100  # chunks, so that memory stays flat

_hiding_main = Lock()
_work: Callable[[Any], Any]  # in a worker


def give_way() -> None:
    """Lets other programs go first, such as a server with students on it. On an idle computer it costs nothing."""
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


def in_threads(work: Callable[[T], R], items: Iterable[T], ahead: int = CORES) -> Iterator[R]:
    """Maps `work` over the items in order, for work that runs outside Python.

    Only a few items are taken `ahead`, so memory stays flat.
    """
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


def in_processes(
    work: Callable[[T], R], items: Iterable[T], count: int, chunk: int = 5
) -> Generator[R, None, None]:
    """Maps `work` over the `count` items in order, for work in Python. All that it handles must be picklable.

    This process works too, from the start. Others join in only if what is left will outlast their starting.
    """
    remaining, chunks_left = iter(items), ceil(count / chunk)
    done: deque[Future[list[R]]] = deque()
    with closing(_Workers(work)) as workers:
        while chunks_left or done:
            if workers.have_room(chunks_left):
                done.append(workers.submit(list(islice(remaining, chunk))))
                chunks_left -= 1
            elif done and (done[0].done() or not chunks_left or len(done) > MOST_AHEAD):
                yield from done.popleft().result()
            else:
                began = perf_counter()
                done.append(_done_here(work, list(islice(remaining, chunk))))
                chunks_left -= 1
                workers.consider((perf_counter() - began) * chunks_left)


def _done_here(work: Callable[[T], R], items: Sequence[T]) -> Future[list[R]]:
    result = Future[list[R]]()
    result.set_result(list(map(work, items)))
    return result


class _Workers(Generic[T, R]):
    def __init__(self, work: Callable[[T], R]) -> None:
        self.work = work
        self.pool: ProcessPoolExecutor | None = None
        self.started: list[Future[list[R]]] = []
        self.busy: list[Future[list[R]]] = []
        self.is_first_chunk = True

    def consider(self, seconds_left: float) -> None:
        """Starts the workers if enough work is left. The first chunk is no guide, since it loads and compiles."""
        was_first, self.is_first_chunk = self.is_first_chunk, False
        # Forking is safe only on Linux, and only with no other thread.
        method = "fork" if MAY_FORK and active_count() == 1 else "spawn"
        if self.pool or was_first or CORES < 2 or seconds_left < WORTH_STARTING[method]:
            return
        self.pool = ProcessPoolExecutor(CORES - 1, get_context(method), _adopt, (self.work,))
        with without_main_module():
            self.started = [self.pool.submit(_do, ()) for _ in range(CORES - 1)]

    def have_room(self, chunks_left: int) -> bool:
        """Whether to send a chunk. Each worker may hold three, since none is sent while this process works.

        Near the end they hold fewer, or this process would finish first and wait for them.
        """
        self.busy = [future for future in self.busy if not future.done()]
        return len(self.busy) < min(3, chunks_left) * sum(future.done() for future in self.started)

    def submit(self, items: Sequence[T]) -> Future[list[R]]:
        assert self.pool is not None
        with without_main_module():
            self.busy.append(self.pool.submit(_do, items))
        return self.busy[-1]

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)


@contextmanager
def without_main_module() -> Iterator[None]:
    """A spawned process would run the user's script again, and few scripts are written to allow for that."""
    with _hiding_main:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def leave_with_parent() -> None:
    """A worker that outlived a killed command would hold the folder's lock for ever."""
    parent = parent_process()
    assert parent is not None

    def wait() -> None:
        parent.join()
        os._exit(1)

    Thread(target=wait, daemon=True).start()


def _adopt(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl+C too, and ends the pool
    gc.set_threshold(*RARE_COLLECTION)
    leave_with_parent()


def _do(items: Sequence[Any]) -> list[Any]:
    return list(map(_work, items))
