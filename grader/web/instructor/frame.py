"""What surrounds each of the instructor's pages: the guard, the course and assignment in its address, and messages."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from flask import Blueprint, abort, flash, g, get_flashed_messages, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, CSRFProtect, generate_csrf

from grader.api.courses.overview import title_in
from grader.api.outcome import Outcome
from grader.course.assignments.course import ASSIGNMENT_FILE, COURSE_FILE, Course
from grader.course.record.record import is_issued
from grader.errors import InputError
from grader.web.jobs import Job
from grader.web.limits import INSTRUCTOR_BYTES, INSTRUCTOR_TEXT_BYTES
from grader.web.remedies import for_the_page
from grader.web.sign_in import is_signed_in
from grader.web.site import folder_named, name_in_address, page, site

csrf = CSRFProtect()
_PREFIXES = {"site": "", "course": "/c/<course>", "assignment": "/c/<course>/a/<assignment>"}
MOST_MESSAGES = 100


@dataclass(frozen=True)
class Message:
    summary: str
    notes: list[str]
    is_refusal: bool


@dataclass
class Frame:
    course: Course | None = None
    folder: Path | None = None

    @property
    def token(self) -> str:
        return str(generate_csrf())

    @property
    def has_other_courses(self) -> bool:
        return site().holds_courses or self.course is None or self.course.path != site().root

    @property
    def can_quit(self) -> bool:
        return bool(site().on_quit)

    @property
    def course_title(self) -> str:
        return title_in(self.course.path / COURSE_FILE) if self.course else ""

    @cached_property
    def title(self) -> str:
        return title_in(self.folder / ASSIGNMENT_FILE) if self.folder else ""

    @cached_property
    def is_issued(self) -> bool:
        return self.folder is not None and is_issued(self.folder)

    @property
    def jobs(self) -> list[Job]:
        return site().jobs.unreported()

    def messages(self) -> list[Message]:
        return list(filter(None, (site().messages.pop(str(key), None) for key in get_flashed_messages())))

    def worded(self, error: InputError | str) -> str:
        return for_the_page(error, [self.folder, self.course.path if self.course else None, site().root])

    def address_of(self, folder: Path) -> str:
        return name_in_address(course(), folder)

    def link(self, endpoint: str, folder: Path, **values: Any) -> str:
        """The address of a page of one of the course's assignments."""
        return url_for(endpoint, assignment=self.address_of(folder), **values)


def frame() -> Frame:
    found: Frame = g.frame
    return found


def course() -> Course:
    found = frame().course
    assert found is not None
    return found


def folder() -> Path:
    found = frame().folder
    assert found is not None
    return found


def report(result: Outcome | InputError) -> None:
    """Shows an outcome or a refusal on the next page."""
    worded, messages, key = frame().worded, site().messages, secrets.token_hex(8)
    if isinstance(result, InputError):
        messages[key] = Message(worded(result), [], is_refusal=True)
    else:
        messages[key] = Message(worded(result.summary), list(map(worded, result.notes)), is_refusal=False)
    for old in list(messages)[:-MOST_MESSAGES]:
        messages.pop(old, None)
    flash(key)


def guarded(name: str, within: Literal["site", "course", "assignment"]) -> Blueprint:
    """A set of pages that only the instructor can open, and whose forms need their token."""
    pages = Blueprint(name, __name__, url_prefix=_PREFIXES[within])
    names = [name for name in ("course", "assignment") if f"<{name}>" in _PREFIXES[within]]

    @pages.url_value_preprocessor
    def take_names(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.names = {name: (values or {}).pop(name) for name in names}

    @pages.url_defaults
    def stay_here(endpoint: str, values: dict[str, Any]) -> None:
        for name in (name for name in names if name in g.names):
            values.setdefault(name, g.names[name])

    pages.before_request(_admit)
    pages.register_error_handler(InputError, _explain)
    return pages


def _admit() -> ResponseReturnValue | None:
    if not is_signed_in():
        return (page("login", refused=False), 401) if request.method == "GET" else abort(403)
    request.max_content_length = INSTRUCTOR_BYTES
    request.max_form_memory_size = INSTRUCTOR_TEXT_BYTES
    try:
        csrf.protect()
    except CSRFError:
        abort(403, "That form is out of date, or came from another site. Go back, and reload the page.")
    found = g.frame = Frame()
    if "course" in g.names:
        found.course = site().courses().get(g.names["course"]) or abort(404, "There is no such course now.")
    if "assignment" in g.names:
        found.folder = folder_named(course(), g.names["assignment"]) or abort(
            404, "There is no such assignment now."
        )
    return None


def _explain(error: InputError) -> ResponseReturnValue:
    return page("message", title="That could not be done", message=frame().worded(error)), 422
