"""What every page shares."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from flask import current_app, g
from markupsafe import Markup

from grader.api.outcome import Outcome
from grader.api.student_portal import StudentPortal
from grader.documents.html import html
from grader.documents.jinja import environment
from grader.documents.plots import svg
from grader.web.limits import RateLimit


def _secret() -> str:
    return secrets.token_urlsafe(24)


@dataclass
class Site:
    folder: Path
    portal: StudentPortal
    address: str = ""  # where this server listens
    secret: str = field(default_factory=_secret)  # printed at the start
    session: str = field(default_factory=_secret)  # in the instructor's cookie
    form_token: str = field(default_factory=_secret)  # in each of their forms
    students: RateLimit = field(default_factory=lambda: RateLimit(per_second=8, burst=120))
    strangers: RateLimit = field(default_factory=lambda: RateLimit(per_second=2, burst=100))
    outcome: Outcome | None = None  # of the instructor's last action, until a page has shown it
    error: str = ""
    last_decisions: list[int] = field(default_factory=list)  # what Undo takes back, in the review queue

    last_assigned: str = ""  # who got the last scanned page, and so may have the next

    def take_messages(self) -> tuple[Outcome | None, str]:
        messages = self.outcome, self.error
        self.outcome, self.error = None, ""
        return messages


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def page(name: str, /, **values: Any) -> str:
    shared = {"text": html, "picture": lambda plot: Markup(svg(plot)), "teacher": g.get("teacher")}
    return environment.get_template(f"web/{name}.html").render(shared | values)
