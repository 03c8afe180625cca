"""The web application: its safeguards, and its public pages."""

import traceback
from pathlib import Path

from flask import Flask, Response, send_file
from werkzeug.exceptions import HTTPException

from grader.api.student_portal import StudentPortal
from grader.errors import InputError
from grader.resources import TEMPLATES
from grader.web import marking_pages, paper_pages, student_pages, teacher, teacher_pages
from grader.web.limits import STUDENT_BYTES
from grader.web.site import Site, page

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


def create_app(folder: Path) -> Flask:
    app = Flask(__name__, static_folder=TEMPLATES / "web" / "static", static_url_path="/static")
    app.config.update(MAX_CONTENT_LENGTH=STUDENT_BYTES, MAX_FORM_PARTS=3000, SEND_FILE_MAX_AGE_DEFAULT=600)
    app.extensions["site"] = Site(folder.resolve(), StudentPortal(folder))
    for pages in (
        student_pages.pages,
        teacher.door,
        teacher_pages.pages,
        marking_pages.pages,
        paper_pages.pages,
    ):
        app.register_blueprint(pages)

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> tuple[str, int, list[tuple[str, str]]]:
        if isinstance(error, HTTPException):
            headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
            return page("message", title=error.name, message=error.description), error.code or 500, headers
        # Flask's own log line would hold the path, and with it a student's link.
        traceback.print_exception(error, limit=0 if isinstance(error, InputError) else None)
        message = "Nothing was changed. Try again in a minute, and tell your instructor if it happens again."
        return (
            page("message", title="Something went wrong", message=message),
            503 if isinstance(error, InputError) else 500,
            [],
        )

    @app.get("/static/base.css")
    def base_style() -> Response:
        return send_file(TEMPLATES / "html" / "base.css")

    @app.get("/explorer")
    def explorer() -> str:
        return page("explorer")

    return app
