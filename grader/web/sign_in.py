"""The door to the instructor's pages."""

import secrets
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, Flask, redirect, request, session
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue

from grader.api.courses.backups import SESSION_KEY
from grader.web.site import page, site

door = Blueprint("door", __name__)
KEY_BYTES = 32


class Sessions(SecureCookieSessionInterface):
    def get_cookie_name(self, app: Flask) -> str:
        """Browsers share cookies between the ports of one host, and two folders may be served at once."""
        return f"grader-{site().address.rpartition(':')[2]}"

    def get_cookie_secure(self, app: Flask) -> bool:
        return bool(session.get("is_https"))


def session_key(folder: Path) -> bytes:
    """The key that signs cookies. It is kept on disk, so that a form opened before a restart can still be sent."""
    path, key = folder / SESSION_KEY, secrets.token_bytes(KEY_BYTES)
    with suppress(OSError):
        if path.is_file() and len(kept := path.read_bytes()) == KEY_BYTES:
            return kept
        path.touch(mode=0o600)
        path.write_bytes(key)
    return key


def is_signed_in() -> bool:
    return bool(session.get("is_instructor"))


@door.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    if request.method == "GET":
        return page("login", refused=False)
    given = request.form.get("secret", "").strip().rpartition("#")[2]
    if not secrets.compare_digest(given.encode(), site().secret.encode()):
        site().strangers.spend(request.remote_addr or "")
        return page("login", refused=True), 403
    session["is_instructor"] = True
    # A proxy hides the scheme from us, so the page reports it.
    session["is_https"] = request.form.get("scheme") == "https:"
    return redirect("/", 303)
