"""Finding the server that is already running on a folder, so that a second double click starts no other."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os.path import normcase
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_state_path

from grader.digests import digest
from grader.errors import InputError

PATIENCE, PAUSE = 60, 0.1  # seconds, to wait for one that is starting or stopping


class Claim:
    """One server's hold on a folder. Its files are kept apart from the courses, which may be shared or synchronized."""

    def __init__(self, folder: Path) -> None:
        state = user_state_path("grader", appauthor=False, ensure_exists=True)
        name = digest(normcase(folder.resolve()))
        self._lock, self._link = FileLock(state / f"{name}.lock"), state / f"{name}.link"

    @contextmanager
    def taken(self) -> Iterator[str]:
        """Yields the link of the server that has the folder; or else "", and holds the folder for this process."""
        if link := self._link_or_lock():
            yield link
            return
        try:
            self._link.unlink(missing_ok=True)  # a killed server leaves one
            yield ""
        finally:
            self.withdraw()
            self._lock.release()

    def publish(self, link: str) -> None:
        self._link.touch(mode=0o600)
        self._link.write_text(link, encoding="utf-8")

    def withdraw(self) -> None:
        self._link.unlink(missing_ok=True)

    def _link_or_lock(self) -> str:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(Timeout):
                self._lock.acquire(timeout=PAUSE)
                return ""
            with suppress(FileNotFoundError):
                if link := self._link.read_text(encoding="utf-8"):
                    return link
        raise InputError.of(
            "cannot-serve", "grader is already running, but does not answer.", "Restart the computer."
        )
