"""The first page: the instructor's courses, and starting, copying or restoring one."""

from functools import partial
from pathlib import Path

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.api.courses import backups, folders, sample
from grader.api.courses.overview import title_in
from grader.api.outcome import Outcome
from grader.course.assignments.course import ASSIGNMENT_FILE, COURSE_FILE, SAMPLE, UPLOADS, Course
from grader.course.assignments.policy import known_zone
from grader.errors import InputError
from grader.progress import Progress
from grader.web.instructor.actions import action, done, go_to, in_background, uploaded
from grader.web.instructor.frame import guarded
from grader.web.site import name_in_address, page, site

pages = guarded("courses", "site")


def _address(course: Course) -> str:
    return url_for("course.home", course=course.path.name)


@pages.get("/")
def home() -> ResponseReturnValue:
    served, courses = site().folder, site().courses()
    if not site().holds_courses and (course := courses.get(site().root.name)):
        if (served / ASSIGNMENT_FILE).is_file() and course.folders() == [served]:
            return go_to(
                url_for(
                    "assignment.home", course=course.path.name, assignment=name_in_address(course, served)
                )
            )
        return go_to(_address(course))
    return page(
        "instructor/courses",
        courses={name: title_in(course.path / COURSE_FILE) for name, course in courses.items()},
        removed=folders.removed_in(served) if site().holds_courses else {},
        has_sample=_sample() is not None,
    )


def _sample() -> Course | None:
    titled = (c for c in site().courses().values() if title_in(c.path / COURSE_FILE) == sample.TITLE)
    return next(titled, None)


def new_course_title() -> str:
    """The title in the form. One that is taken, as after a second click, is refused."""
    title = " ".join(request.form.get("title", "").split())[:200]
    if not title:
        raise InputError.of("missing-value", "Give the course a title.")
    if any(title_in(course.path / COURSE_FILE) == title for course in site().courses().values()):
        raise InputError.of("already-there", f"You have a course called “{title}” already.")
    return title


def _new_folder(title: str) -> Path:
    return folders.free_folder(site().folder, title, [UPLOADS]) if site().holds_courses else site().folder


@pages.post("/courses")
@action
def start() -> ResponseReturnValue:
    title = new_course_title()
    folders.start_course(folder := _new_folder(title), title, known_zone(request.form.get("timezone", "")))
    return go_to(_address(Course(folder)))


@pages.post("/courses/sample")
@action
def start_sample() -> ResponseReturnValue:
    if found := _sample():
        return go_to(_address(found))
    folder = _new_folder("sample course") if site().holds_courses else site().folder / SAMPLE
    course = sample.start_sample(folder, known_zone(request.form.get("timezone", "")))
    return in_background("Making the sample course", partial(sample.fill_sample, course), _address(course))


@pages.post("/courses/bring-back")
@action
def bring_back() -> ResponseReturnValue:
    folder = folders.bring_back(site().folder, request.form.get("name", ""))
    return done(Outcome("The course is back."), _address(Course(folder)))


@pages.post("/courses/restore")
@action
def restore() -> ResponseReturnValue:
    home, courses = site().folder, list(site().courses().values())
    file = uploaded("backup", home / ".incoming", "Choose a backup first.")[0]
    holds_courses = site().holds_courses

    def work(progress: Progress) -> Outcome:
        try:
            with backups.unpacked(file, file.parent / "look") as found:
                identity = backups.identity_of(found)
                title = title_in(found.path / COURSE_FILE)
            # Two courses with the same links could not tell whose answers are whose.
            if twin := next((course for course in courses if backups.identity_of(course) == identity), None):
                here = title_in(twin.path / COURSE_FILE)
                raise InputError.of(
                    "already-there", f"That is a backup of “{here}”. Restore it from its Settings."
                )
            backups.restore(file, folders.free_folder(home, title) if holds_courses else home)
        finally:
            file.unlink()
        return Outcome(f"Restored “{title}”. Its PDFs are made again when you ask for them.")

    return in_background("Restoring a backup", work)
