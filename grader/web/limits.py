"""Limits on how much, and how often, anyone may send."""

from dataclasses import dataclass, field
from threading import Lock
from time import monotonic

from werkzeug.exceptions import TooManyRequests

STUDENT_BYTES = 256_000
INSTRUCTOR_BYTES = 600_000_000  # as for a large course's backup
INSTRUCTOR_TEXT_BYTES = 5_000_000  # in one field
MOST_SENDERS = 100_000


@dataclass
class RateLimit:
    """A bucket for each sender. Students are told apart by their links, so a class may share one address."""

    per_second: float
    burst: float
    _buckets: dict[str, tuple[float, float]] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def spend(self, sender: str, cost: float = 1) -> None:
        with self._lock:
            now = monotonic()
            left, then = self._buckets.pop(sender, (self.burst, now))
            left = min(self.burst, left + (now - then) * self.per_second)
            self._buckets[sender] = (left - cost if left >= cost else left, now)
            if len(self._buckets) > MOST_SENDERS:
                del self._buckets[next(iter(self._buckets))]
        if left < cost:
            raise TooManyRequests(
                "That was too many requests. Wait a few seconds, and try again.", retry_after=5
            )
