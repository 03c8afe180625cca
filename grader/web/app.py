"""The web application: its safeguards, and its public pages."""

import traceback
from pathlib import Path

from flask import Flask, Response, g, request, send_file
from werkzeug.exceptions import HTTPException

from grader.errors import InputError
from grader.resources import TEMPLATES
from grader.web import sign_in, student_pages
from grader.web.instructor import (
    actions,
    assignment,
    bank,
    builder,
    course,
    course_settings,
    courses,
    decisions,
    gradebook,
    hand_out,
    key_in,
    lms_upload,
    paper,
    problem_writer,
    quitting,
    review,
    roster,
    student_work,
    students,
)
from grader.web.instructor.frame import csrf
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


_INSTRUCTOR_PAGES = (
    actions, assignment, bank, builder, course, course_settings, courses, decisions, gradebook, hand_out, key_in,
    lms_upload, paper, problem_writer, quitting, review, roster, student_work, students,
)  # fmt: skip


def create_app(folder: Path, holds_courses: bool = False) -> Flask:
    """The application for one course or assignment, or for every course in a folder that `holds_courses`."""
    app = Flask(__name__, static_folder=TEMPLATES / "web" / "static", static_url_path="/static")
    site = app.extensions["site"] = Site(folder.resolve(), holds_courses)
    app.session_interface = sign_in.Sessions()
    app.config.update(
        SECRET_KEY=sign_in.session_key(site.root),
        SESSION_COOKIE_SAMESITE="Strict",
        MAX_CONTENT_LENGTH=STUDENT_BYTES,
        MAX_FORM_PARTS=3000,
        # Students' forms need no token, since their link is the secret. The instructor's guard checks theirs.
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_FIELD_NAME="token",
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,  # which wants the referrer that we never send
    )
    csrf.init_app(app)
    for pages in (sign_in.door, *(module.pages for module in _INSTRUCTOR_PAGES)):
        app.register_blueprint(pages)
    app.register_blueprint(student_pages.pages, url_prefix="/s/<token>")
    app.register_blueprint(
        student_pages.pages, url_prefix="/s/<token>/a/<assignment>", name="student_in_course"
    )

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        if request.path.startswith("/static/"):
            response.headers["Cache-Control"] = "no-cache"  # so it is kept, but checked after an upgrade
        elif response.cache_control.no_cache:
            response.headers["Cache-Control"] = "no-store"  # a download
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> tuple[str, int, list[tuple[str, str]]]:
        if isinstance(error, HTTPException):
            headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
            return page("message", title=error.name, message=error.description), error.code or 500, headers
        # Flask's own log line would hold the path, and with it a student's link.
        traceback.print_exception(error, limit=0 if isinstance(error, InputError) else None)
        message = "Nothing was changed. Try again in a minute, and tell your instructor if it happens again."
        if g.get("frame"):
            message = "That failed, through a fault in grader. Its details are in its terminal or its log."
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
        return page("explorer", back="")

    return app
