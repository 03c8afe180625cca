"""A course's own page: its assignments, and starting another."""

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.api.authoring.drafts import working_copy
from grader.api.authoring.own_problems import problem_file
from grader.api.browse import list_problems
from grader.api.courses import folders
from grader.api.courses.edit_roster import has_class
from grader.api.courses.overview import overviews, title_in
from grader.api.init import lesson_outlines
from grader.api.opening import conflict_notes
from grader.api.outcome import Outcome
from grader.course.assignments.course import ASSIGNMENT_FILE
from grader.course.record.record import open_course
from grader.errors import InputError
from grader.web.instructor.actions import action, done, go_to
from grader.web.instructor.frame import course, frame, guarded
from grader.web.site import folder_named, page

pages = guarded("course", "course")


@pages.get("/")
def home() -> str:
    with open_course(course()) as record:
        has_roster = has_class(course(), record)
    return page(
        "instructor/course",
        assignments=overviews(course()),
        has_roster=has_roster,
        lessons=lesson_outlines(),
        titles={entry.name: entry.title for entry in list_problems()},
        next_title=next_title(),
        removed=folders.removed_in(course().path),
        warnings=conflict_notes(course().path),
    )


def _titles() -> set[str]:
    return {title_in(folder / ASSIGNMENT_FILE) for folder in course().folders()}


def next_title() -> str:
    taken = _titles()
    return next(title for number in range(1, len(taken) + 2) if (title := f"Homework {number}") not in taken)


@pages.post("/assignments")
@action
def start_assignment() -> ResponseReturnValue:
    form = request.form
    if not (title := " ".join(form.get("title", "").split())[:200]):
        raise InputError.of("missing-value", "Give the assignment a title.")
    if title in _titles():  # as after a second click
        raise InputError.of("already-there", f"You have an assignment called “{title}” already.")
    if "choose" in form:
        return go_to(url_for("bank.cards", title=title))
    for reference in (problems := form.getlist("problems")):
        problem_file(course(), reference)
    like = folder_named(course(), form["like"]) if form.get("like") else None
    folder = folders.new_assignment(course(), title, form.get("lesson", ""), problems, like)
    then = frame().link("builder.edit", folder)
    if like and working_copy(like).has_draft:
        return done(
            Outcome("This copy is of what was handed out, without the changes that you have not applied."),
            then,
        )
    return go_to(then)


@pages.post("/assignments/bring-back")
@action
def bring_back() -> ResponseReturnValue:
    folders.bring_back(course().path, request.form.get("name", ""))
    return done(Outcome("The assignment is back, with all its work. Check its weight."), url_for(".home"))
