"""Printing for a large class in a process of its own, which gives way to students who are answering.

In a thread it would take turns with them at Python's one lock.
"""

import gc
from collections.abc import Iterable, Iterator
from contextlib import suppress
from multiprocessing import get_context
from typing import Any, TypeVar

from grader.api.outcome import Outcome
from grader.errors import InputError
from grader.gc_tuning import RARE_COLLECTION
from grader.parallel import give_way, leave_with_parent, without_main_module
from grader.progress import Progress
from grader.web.jobs import Task

T = TypeVar("T")


def in_own_process(work: Task) -> Task:
    """The work and its outcome must be such as can be pickled."""

    def watched(progress: Progress) -> Outcome:
        context = get_context("spawn")
        messages, replies = context.Pipe(duplex=False)
        with messages:
            with replies, without_main_module():
                context.Process(target=_work, args=(work, replies)).start()
            ticks: Iterator[int] = iter(())
            while True:
                match messages.recv():
                    case Outcome() as outcome:
                        return outcome
                    case InputError() as error:
                        raise error
                    case (total, description):
                        ticks = iter(progress(range(total), total, description))
                next(ticks, None)

    return watched


def _work(work: Task, replies: Any) -> None:
    """`replies` is one end of a pipe, whose class differs between systems."""

    def progress(items: Iterable[T], total: int, description: str) -> Iterator[T]:
        replies.send((total, description))
        for item in items:
            yield item
            replies.send(None)

    give_way()
    leave_with_parent()
    gc.set_threshold(*RARE_COLLECTION)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            replies.send(work(progress))
        except InputError as error:
            replies.send(InputError(*error.details))
