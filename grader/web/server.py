"""`serve` and `open`: one process on a production server."""

import gc
import logging
import socket
import sys
import webbrowser
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from threading import Thread, Timer
from typing import Any

from platformdirs import user_documents_path
from waitress.server import create_server
from waitress.wasyncore import close_all

from grader.api.courses.people import refresh_links
from grader.api.opening import conflict_notes, open_gradebook
from grader.api.outcome import Outcome
from grader.course.assignments.course import (
    RECORD_FILE,
    Course,
    is_course_folder,
)
from grader.course.record.record import is_issued
from grader.errors import InputError
from grader.gc_tuning import rare_collection
from grader.web.app import create_app
from grader.web.limits import INSTRUCTOR_BYTES
from grader.web.running import Claim
from grader.web.site import Site

CONNECTIONS = 500  # Windows can wait on no more than 512 sockets at once
OPEN_FILES, SPARE_FILES = 4096, 60
USUAL_PORT = 8000
SPARE_PORTS = range(USUAL_PORT, USUAL_PORT + 10)  # in order, so that a link seldom changes
LAST_PAGE_SECONDS = 1
Started = Callable[[Outcome], None]


def _print_link(outcome: Outcome) -> None:
    print(outcome.summary, flush=True)


def serve(
    folder: str | PathLike[str],
    *,
    host: str = "127.0.0.1",
    port: int = USUAL_PORT,
    browser: bool = False,
    started: Started = _print_link,
) -> None:
    """Runs until interrupted. `started` is told the instructor's link; `browser` opens it on an empty folder."""
    path = Path(folder)
    with _listener(path, host, [port]) as listener:
        server = _Server(path, False, host, listener)
        started(server.prepared())
        if browser and not is_course_folder(path):
            webbrowser.open(server.link)
        server.run()


def open_courses(
    folder: str | PathLike[str] | None = None,
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    browser: bool = True,
    started: Started = _print_link,
) -> None:
    """Serves every course in the folder, by default "grader" among the user's documents, until told to quit.

    If that folder is open already, this only shows its pages.
    """
    path = Path(folder) if folder else user_documents_path() / "grader"
    claim = Claim(path)

    def show(link: str, outcome: Outcome) -> None:
        started(outcome)
        if browser:  # a browser that runs in the terminal would hold up the server
            Thread(target=webbrowser.open, args=(link,)).start()

    with claim.taken() as running:
        if running:
            show(running, Outcome(f"grader is running already. Your pages: {running}"))
            return
        with _listener(path, host, [*SPARE_PORTS, 0] if port is None else [port]) as listener:
            server = _Server(path, not is_course_folder(path), host, listener)
            server.site.on_quit = [claim.withdraw, server.stop]
            outcome = server.prepared()
            claim.publish(server.link)
            show(server.link, outcome)
            server.run()


def _listener(path: Path, host: str, ports: Sequence[int]) -> socket.socket:
    """A socket on the first of the ports that is free. Port 0 is any."""
    for port in ports:
        try:
            path.mkdir(parents=True, exist_ok=True)
            return socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            )
        except OSError as error:
            why = error.strerror
    raise InputError.of(
        "cannot-serve", f"Cannot serve {path} on {host}, port {ports[0]}: {why}.", "Try another --port."
    )


class _Server:
    def __init__(self, path: Path, holds_courses: bool, host: str, listener: socket.socket) -> None:
        app = create_app(path, holds_courses)
        self.site: Site = app.extensions["site"]
        bound_to, port = listener.getsockname()[:2]
        name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.site.address = f"http://{name}:{port}"
        self.is_local = bound_to.startswith(("127.", "::1"))
        # A fragment is never sent, so the secret reaches no log.
        self.link = f"{self.site.address}/login#{self.site.secret}"
        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # its messages quote paths
        self._sockets: dict[int, Any] = {}
        self._waitress: Any = create_server(
            app,
            self._sockets,
            sockets=[listener],
            connection_limit=_connections_allowed(),
            asyncore_use_poll=True,  # where there is one, since select fails past 1,024 open files
            channel_timeout=10,
            cleanup_interval=2,
            max_request_body_size=INSTRUCTOR_BYTES,
            ident="grader",
        )

    def prepared(self) -> Outcome:
        outcome = Outcome(
            f"Your pages: {self.link}",
            next_step="Open that link, and keep it to yourself. Ctrl+C stops the server.",
        )
        for course in self.site.courses().values():
            _prepare(course, self.site.address, outcome)
        if not self.is_local:
            outcome.notes.append(
                "Other computers can reach this server. Put it behind HTTPS: see docs/web.md."
            )
        return outcome

    def run(self) -> None:
        gc.freeze()  # all that is loaded by now stays, and searching it for garbage would stall the class
        with rare_collection():
            self._waitress.run()

    def stop(self) -> None:
        """Closes every socket, which ends Waitress's loop, after a moment in which the last page is sent."""
        Timer(
            LAST_PAGE_SECONDS, self._waitress.trigger.pull_trigger, [lambda: close_all(self._sockets)]
        ).start()


def _connections_allowed() -> int:
    """How many connections leave enough open files to save answers. macOS allows only 256 files until asked."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < OPEN_FILES:
        allowed = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    return min(CONNECTIONS, allowed - SPARE_FILES) if allowed > 0 else CONNECTIONS


def _prepare(course: Course, address: str, outcome: Outcome) -> None:
    """Brings each assignment up to date, so that the first page is quick. A fault is shown, but stops nothing."""
    try:
        for folder in filter(is_issued, course.folders()):
            with open_gradebook(folder) as book:
                outcome.notes += book.notes
        if (course.path / RECORD_FILE).is_file() and (links := refresh_links(course, address)):
            outcome.written[links] = "each student's private link, for mail merge"
    except InputError as error:
        outcome.notes += error.faults
    outcome.notes += conflict_notes(course.path)
