"""Uploading a roster, and looking over what it changes before anything is recorded."""

from collections.abc import Mapping
from pathlib import Path

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.api.courses.edit_roster import apply_roster, compare_roster, edited_roster
from grader.api.outcome import Outcome, count
from grader.course.model.students import Student
from grader.course.record.record import open_course
from grader.course.roster.merging import WhoIsWho, WhoIsWhoUnclear
from grader.errors import InputError
from grader.web.instructor.actions import action, done, earlier_upload, go_to, uploaded
from grader.web.instructor.columns import ABOUT_A_STUDENT, ColumnQuestion
from grader.web.instructor.frame import course, frame, guarded
from grader.web.site import page

pages = guarded("roster", "course")
_WHO, NEW_PERSON = "who:", "new"
MOST_LISTED = 200


@pages.post("/roster")
@action
def upload() -> ResponseReturnValue:
    path = uploaded("roster", course().path, "Choose a roster first.")[0]
    return go_to(url_for(".review", file=path.name))


def _file() -> Path:
    """An upload, or else the course's own roster if it has been edited."""
    if name := request.args.get("file"):
        return earlier_upload(course().path, name)
    with open_course(course()) as record:
        if (path := edited_roster(course(), record)) is None:
            raise InputError.of("stale-form", "The class is as its roster has it already.")
    return path


def _told(answers: Mapping[str, str]) -> WhoIsWho:
    same = [f"{new}={old.removeprefix('=')}" for new, old in answers.items() if old != NEW_PERSON]
    return WhoIsWho(same, [new for new, old in answers.items() if old == NEW_PERSON])


@pages.route("/roster/review", methods=["GET", "POST"])
def review() -> ResponseReturnValue:
    form, path = request.form, _file()
    answers = {name.removeprefix(_WHO): value for name, value in form.items() if name.startswith(_WHO)}
    columns, refusal, changes = ColumnQuestion(path, ABOUT_A_STUDENT), "", None
    questions: list[tuple[Student, list[Student]]] = []
    try:
        if "confirm" in form:
            return _apply(path, _told(answers), columns.mapping)
    except InputError as error:
        refusal = frame().worded(error)
    try:
        changes = compare_roster(course(), path, _told(answers), columns.mapping)
    except WhoIsWhoUnclear as unclear:
        questions = unclear.questions[:MOST_LISTED]
    except InputError as error:
        refusal = frame().worded(error)
    values = {
        "changes": changes,
        "questions": questions,
        "answers": answers,
        "columns": columns,
        "refusal": refusal,
    }
    shown = page(
        "instructor/roster_review", file=path, is_upload="file" in request.args, most=MOST_LISTED, **values
    )
    return shown, 422 if refusal else 200


def _apply(path: Path, who_is_who: WhoIsWho, columns: Mapping[str, str]) -> ResponseReturnValue:
    drops = request.form.get("gone") == "drop"
    changes = apply_roster(course(), path, who_is_who, columns, request.form.get("state", ""), drops)
    added = count(len(changes.new), "student")
    summary = f"{added} added, {len(changes.changed)} changed, and {len(changes.gone)} taken off."
    return done(Outcome(summary), url_for("students.everyone"))
