"""Long work, done in the background one job at a time."""

import secrets
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import TypeVar

from grader.api.outcome import Outcome
from grader.errors import InputError
from grader.progress import Progress

T = TypeVar("T")
Task = Callable[[Progress], Outcome]
MOST_KEPT = 50  # finished jobs


@dataclass(eq=False)
class Job:
    title: str
    folder: Path  # of the course or the assignment that it works on
    work: Task
    then: str  # the page that reports its outcome
    back: str  # the page that reports a refusal
    fault_pages: Mapping[str, str] = field(default_factory=dict)  # other pages for that, by the fault's code
    # The files that the job writes, each with its title and address.
    files: Mapping[Path, tuple[str, str]] = field(default_factory=dict)
    asked: str = ""  # a digest of the request
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    started: int = field(default_factory=time.time_ns)
    stage: str = "Waiting for other work to end"
    done: int = 0
    total: int = 0
    result: Outcome | InputError | None = None
    finished: Event = field(default_factory=Event)
    is_reported: bool = False

    def progress(self, items: Iterable[T], total: int, description: str) -> Iterator[T]:
        self.stage, self.done, self.total = description, 0, total
        for item in items:
            yield item
            self.done += 1

    def ready(self) -> list[tuple[str, str]]:
        """The title and address of each file that the job has written so far."""
        return [
            link
            for path, link in self.files.items()
            if path.is_file() and path.stat().st_mtime_ns >= self.started
        ]

    def run(self) -> None:
        self.stage = "Working"
        try:
            self.result = self.work(self.progress)
        except InputError as error:
            self.result = error
        except Exception:
            traceback.print_exc()
            self.result = InputError.of("our-fault", "That failed, through a fault in grader. Try it again.")
        self.finished.set()


class Jobs:
    patience = 0.7  # seconds for which a page waits, so that short work needs no progress bar

    def __init__(self) -> None:
        self.known: dict[str, Job] = {}
        self._queue, self._lock = SimpleQueue[Job](), Lock()
        # A daemon, so that Ctrl+C need not wait for it: the record and the files survive a kill.
        self._worker = Thread(target=self._work, daemon=True)

    def start(self, job: Job) -> Job:
        """A second click gets the job that the first one started."""
        with self._lock:
            for other in self.unreported():
                if (other.title, other.asked) == (job.title, job.asked) and not other.finished.is_set():
                    return other
            for old in [old for old in self.known.values() if old.finished.is_set()][:-MOST_KEPT]:
                del self.known[old.id]
            self.known[job.id] = job
            self._queue.put(job)
            if not self._worker.is_alive():
                self._worker.start()
        return job

    def unreported(self) -> list[Job]:
        return [job for job in list(self.known.values()) if not job.is_reported]

    def running_in(self, folder: Path) -> Job | None:
        """An unfinished job on that folder, or on a folder within it."""
        unfinished = (job for job in self.unreported() if not job.finished.is_set())
        return next((job for job in unfinished if job.folder.is_relative_to(folder)), None)

    def _work(self) -> None:
        while True:
            self._queue.get().run()
