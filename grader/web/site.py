"""What every page shares."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import current_app, g, request, url_for
from markupsafe import Markup

from grader.api.courses.folders import courses_in
from grader.api.student_portal.portal import StudentPortal
from grader.course.assignments.course import LONE, SAMPLE, Course, is_course_folder
from grader.documents.html import html
from grader.documents.jinja import environment
from grader.documents.plots import svg
from grader.problems.wording.statement import Picture, Plot
from grader.web.jobs import Jobs
from grader.web.limits import RateLimit

_LONE_IN_ADDRESS = "-"  # a browser would drop a dot from the path


@dataclass
class Site:
    folder: Path  # one course or assignment, or else the folder that holds the courses
    holds_courses: bool = False
    address: str = ""  # where this server listens
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))  # printed at the start
    portal: StudentPortal = field(default_factory=StudentPortal)
    jobs: Jobs = field(default_factory=Jobs)
    students: RateLimit = field(default_factory=lambda: RateLimit(per_second=8, burst=120))
    strangers: RateLimit = field(default_factory=lambda: RateLimit(per_second=2, burst=100))
    # Only their keys are flashed, since they may be too long for a cookie.
    messages: dict[str, Any] = field(default_factory=dict)
    on_quit: Sequence[Callable[[], None]] = ()  # with none, the pages offer no way to quit

    @property
    def root(self) -> Path:
        return self.folder if self.holds_courses else Course.of(self.folder).path

    def courses(self) -> dict[str, Course]:
        """The courses, by their names in an address."""
        if self.holds_courses:
            return {course.path.name: course for course in courses_in(self.folder)}
        possible = (Course(self.root), Course(self.root / SAMPLE))
        return {c.path.name: c for c in possible if is_course_folder(c.path)}


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def name_in_address(course: Course, folder: Path) -> str:
    name = course.name_of(folder)
    return _LONE_IN_ADDRESS if name == LONE else name


def folder_named(course: Course, name: str) -> Path | None:
    """Only a folder that is one of the course's assignments is ever opened."""
    if name == LONE:
        return None
    return next(iter(course.folders(LONE if name == _LONE_IN_ADDRESS else name)), None)


@lru_cache(maxsize=2048)  # a student's page is shown again after each attempt
def _picture(plot: Plot | Picture) -> Markup:
    return Markup(svg(plot))


def page(name: str, /, **values: Any) -> str:
    shared = {"text": html, "picture": _picture, "url_for": url_for, "request": request}
    return environment.get_template(f"web/{name}.html").render(shared | {"frame": g.get("frame")} | values)
