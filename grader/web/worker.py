"""Printing for a large class in a process of its own, which gives way to students who are answering.

In a thread it would take turns with them at Python's one lock. The two processes talk in pickles, over pipes.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO, TypeVar

from grader.api.outcome import Outcome
from grader.errors import InputError
from grader.parallel import give_way
from grader.progress import Progress
from grader.web.jobs import Task

T = TypeVar("T")


def in_own_process(work: Task) -> Task:
    """The work and its outcome must be such as can be pickled."""

    def watched(progress: Progress) -> Outcome:
        command = [sys.executable, "-P", "-m", __name__]
        same_modules = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=same_modules
        ) as child:
            assert child.stdin and child.stdout
            with child.stdin:
                pickle.dump(work, child.stdin)
            ticks: Iterator[int] = iter(())
            while True:
                match pickle.load(child.stdout):
                    case Outcome() as outcome:
                        return outcome
                    case InputError() as error:
                        raise error
                    case (total, description):
                        ticks = iter(progress(range(total), total, description))
                next(ticks, None)

    return watched


def _work(replies: BinaryIO) -> None:
    def say(message: object) -> None:
        """This fails if the server has gone, which ends the work."""
        pickle.dump(message, replies)
        replies.flush()

    def progress(items: Iterable[T], total: int, description: str) -> Iterator[T]:
        say((total, description))
        for item in items:
            yield item
            say(None)

    try:
        say(pickle.load(sys.stdin.buffer)(progress))
    except InputError as error:
        say(InputError(*error.details))


if __name__ == "__main__":
    give_way()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _work(replies)
