"""`serve` and `open`: one process on a production server."""

import gc
import logging
import socket
import sys
import webbrowser
from collections.abc import Callable
from importlib import import_module
from os import PathLike
from pathlib import Path

from platformdirs import user_documents_path
from waitress.server import create_server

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
from grader.web.site import Site

CONNECTIONS = 500  # Windows can wait on no more than 512 sockets at once
OPEN_FILES, SPARE_FILES = 4096, 60
Started = Callable[[Outcome], None]


def _print_link(outcome: Outcome) -> None:
    print(outcome.summary, flush=True)


def serve(
    folder: str | PathLike[str],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    browser: bool = False,
    started: Started = _print_link,
) -> None:
    """Runs until interrupted. `started` is told the instructor's link; `browser` opens it on an empty folder."""
    path = Path(folder)
    _run(path, False, host, port, browser and not is_course_folder(path), started)


def open_courses(
    folder: str | PathLike[str] | None = None,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    browser: bool = True,
    started: Started = _print_link,
) -> None:
    """Serves every course in the folder, by default "grader" among the user's documents, until interrupted."""
    path = Path(folder) if folder else user_documents_path() / "grader"
    _run(path, not is_course_folder(path), host, port, browser, started)


def _run(path: Path, holds_courses: bool, host: str, port: int, browser: bool, started: Started) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError.of(
            "cannot-serve",
            f"Cannot serve {path} on {host}, port {port}: {error.strerror}.",
            "Try another --port.",
        ) from None
    app = create_app(path, holds_courses)
    site: Site = app.extensions["site"]
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    site.address = f"http://{name}:{listener.getsockname()[1]}"
    link = f"{site.address}/login#{site.secret}"  # a fragment is never sent, so it reaches no log
    outcome = Outcome(
        f"Your pages: {link}", next_step="Open that link, and keep it to yourself. Ctrl+C stops the server."
    )
    # Loaded now, or the first students would queue behind SymPy's import.
    import_module("grader.solver.symbolic")
    with listener:
        for course in site.courses().values():
            _prepare(course, site.address, outcome)
        if not listener.getsockname()[0].startswith(("127.", "::1")):
            outcome.notes.append(
                "Other computers can reach this server. Put it behind HTTPS: see docs/web.md."
            )
        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # its messages quote paths
        server = create_server(
            app,
            sockets=[listener],
            connection_limit=_connections_allowed(),
            asyncore_use_poll=True,  # where there is one, since select fails past 1,024 open files
            channel_timeout=10,
            cleanup_interval=2,
            max_request_body_size=INSTRUCTOR_BYTES,
            ident="grader",
        )
        started(outcome)
        if browser:
            webbrowser.open(link)
        gc.freeze()  # all that is loaded by now stays, and searching it for garbage would stall the class
        with rare_collection():
            server.run()


def _connections_allowed() -> int:
    """Each is an open file, and enough must be left over to save answers. macOS allows only 256 until asked."""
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
        if links := refresh_links(course, address) if (course.path / RECORD_FILE).is_file() else None:
            outcome.written[links] = "each student's private link, for mail merge"
    except InputError as error:
        outcome.notes += error.faults
    outcome.notes += conflict_notes(course.path)
