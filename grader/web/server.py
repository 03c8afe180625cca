"""`serve`: one process on a production server."""

import logging
import socket
import webbrowser
from collections.abc import Callable
from importlib import import_module
from os import PathLike
from pathlib import Path

from waitress.server import create_server

from grader.api.handouts import write_links
from grader.api.opening import conflict_notes, open_gradebook
from grader.api.outcome import Outcome
from grader.course.assignments.assignment import FILE_NAME
from grader.errors import InputError
from grader.web.app import create_app
from grader.web.limits import INSTRUCTOR_BYTES
from grader.web.site import Site
from grader.web.teacher import is_built

CONNECTIONS = 500  # Windows can wait on no more than 512 sockets at once


def serve(
    folder: str | PathLike[str],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    browser: bool = False,
    started: Callable[[Outcome], None] = lambda outcome: print(outcome.summary, flush=True),
) -> None:
    """Runs until interrupted. `started` is told the instructor's link; `browser` opens it on an empty folder."""
    path = Path(folder)
    app = create_app(path)
    site: Site = app.extensions["site"]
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
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    site.address = f"http://{name}:{listener.getsockname()[1]}"
    link = f"{site.address}/login#{site.secret}"  # a fragment is never sent, so it reaches no log
    outcome = Outcome(
        f"Your pages: {link}", next_step="Open that link, and keep it to yourself. Ctrl+C stops the server."
    )
    # Loaded now, or the first students would queue behind SymPy's import.
    import_module("grader.solver.symbolic")
    with listener:
        if is_built(path):
            with open_gradebook(path) as book:
                book.record.address = site.address
                links = write_links(book, book.policy.web.address or site.address)
            outcome.notes += [*conflict_notes(path), *book.notes]
            outcome.written[links] = "each student's private link, for mail merge"
        if not listener.getsockname()[0].startswith(("127.", "::1")):
            outcome.notes.append(
                "Other computers can reach this server. Put it behind HTTPS: see docs/web.md."
            )
        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # its messages quote paths
        server = create_server(
            app,
            sockets=[listener],
            connection_limit=CONNECTIONS,
            channel_timeout=10,
            cleanup_interval=2,
            max_request_body_size=INSTRUCTOR_BYTES,
            ident="grader",
        )
        started(outcome)
        if browser and not (path / FILE_NAME).exists():
            webbrowser.open(link)
        server.run()
