"""Long work that waits for a rush of students' answers to pass."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from grader.course.record.record import Record
from grader.progress import Progress

T = TypeVar("T")
LULL = 0.15  # seconds with no answer, which show that there is no rush
MOST_LULLS = 100  # to wait for in all, so that the work does end


class Pacer:
    """Pauses long work while answers are coming in. It is no use within a transaction, where none can come."""

    def __init__(self, record: Record, progress: Progress) -> None:
        self.record, self._progress = record, progress
        self._first = self._seen = record.others_changes()
        self._lulls = 0

    @property
    def is_alone(self) -> bool:
        """Whether nobody else has written to the record since the pacer was made."""
        return self.record.others_changes() == self._first

    def wait(self) -> None:
        while self._lulls < MOST_LULLS and (latest := self.record.others_changes()) != self._seen:
            self._seen, self._lulls = latest, self._lulls + 1
            time.sleep(LULL)

    def progress(self, items: Iterable[T], total: int, description: str) -> Iterator[T]:
        for item in self._progress(items, total, description):
            self.wait()
            yield item
