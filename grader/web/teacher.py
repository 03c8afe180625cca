"""The door to the instructor's pages."""

import secrets
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec

from flask import Blueprint, abort, g, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from grader.api.edit_assignment import keep_upload
from grader.api.outcome import Outcome
from grader.course.assignments.folder import Folder
from grader.errors import InputError
from grader.web.limits import INSTRUCTOR_BYTES
from grader.web.remedies import for_the_page
from grader.web.site import page, site

P = ParamSpec("P")
door = Blueprint("door", __name__)


def is_built(folder: Path) -> bool:
    """Or exported: either way, something has been handed out."""
    return Folder(folder).instructor.is_dir() and (folder / "record.sqlite").is_file()


def _same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(), secret.encode())


def _cookie_name() -> str:
    """Browsers share cookies between the ports of one host, and two assignments may be served at once."""
    return f"grader-{site().address.rpartition(':')[2]}"


@door.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    if request.method == "GET":
        return page("login", refused=False)
    if not _same(request.form.get("secret", "").strip().rpartition("#")[2], site().secret):
        site().strangers.spend(request.remote_addr or "")
        return page("login", refused=True), 403
    response = redirect("/", 303)
    is_https = request.form.get("scheme") == "https:"  # a proxy hides it from us, so the page reports it
    response.set_cookie(_cookie_name(), site().session, httponly=True, samesite="Strict", secure=is_https)
    return response


def guarded(name: str) -> Blueprint:
    """A set of pages that need the secret, and whose forms need the form token too."""
    pages = Blueprint(name, __name__)

    @pages.before_request
    def admit() -> ResponseReturnValue | None:
        if not _same(request.cookies.get(_cookie_name()), site().session):
            return (page("login", refused=False), 401) if request.method == "GET" else abort(403)
        request.max_content_length = INSTRUCTOR_BYTES
        if request.method == "POST" and not _same(request.form.get("token"), site().form_token):
            abort(403, "That form is out of date, or came from another site. Reload the page.")
        g.teacher = site()
        return None

    @pages.errorhandler(InputError)
    def explain(error: InputError) -> ResponseReturnValue:
        return page(
            "message", title="That could not be done", message=for_the_page(error, site().folder)
        ), 422

    return pages


def action(work: Callable[P, Outcome]) -> Callable[P, ResponseReturnValue]:
    """A form's handler. Its outcome, or its refusal, is shown on the page that the form names."""

    @wraps(work)
    def handler(*arguments: P.args, **named: P.kwargs) -> ResponseReturnValue:
        target = request.form.get("back", "/")
        try:
            site().outcome = work(*arguments, **named)
            target = request.form.get("then", target)
        except InputError as error:
            site().error = for_the_page(error, site().folder)
        return redirect("/" + target.lstrip("/\\"), 303)

    return handler


def uploaded(field: str) -> list[Path]:
    files = [file for file in request.files.getlist(field) if file.filename]
    return [
        keep_upload(site().folder, secure_filename(f.filename or "") or "upload", f.read()) for f in files
    ]
