"""Putting scores into the gradebook that the instructor exported from their LMS."""

from pathlib import Path

from flask import abort, request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.api.courses.overview import title_in
from grader.api.fill import Destination, fill_columns, known_maximum, usual_column
from grader.api.opening import open_gradebook
from grader.api.outcome import Outcome
from grader.api.results import remove_stale_uploads
from grader.course.assignments.course import ASSIGNMENT_FILE
from grader.course.assignments.folder import Folder
from grader.course.record.record import is_issued
from grader.errors import InputError
from grader.lms.grade_upload import Export
from grader.progress import Progress
from grader.web.instructor.actions import action, earlier_upload, go_to, in_background, uploaded
from grader.web.instructor.frame import course, guarded
from grader.web.instructor.wording import without_lists
from grader.web.site import name_in_address, page

pages = guarded("lms_upload", "course")


def _issued() -> dict[str, Path]:
    return {name_in_address(course(), folder): folder for folder in course().folders() if is_issued(folder)}


@pages.post("/fill")
@action
def upload() -> ResponseReturnValue:
    export = Export(uploaded("export", course().path, "Choose your LMS's gradebook export first.")[0])
    return go_to(url_for(".choose", name=export.path.name, only=request.form.get("only") or None))


@pages.get("/fill/<name>")
def choose(name: str) -> str:
    export, rows = Export(earlier_upload(course().path, name)), []
    for address, folder in _issued().items():
        if request.args.get("only", address) == address:
            column = usual_column(folder, export)
            most = known_maximum(folder, export, column) if column else None
            rows.append((address, title_in(folder / ASSIGNMENT_FILE), column, most))
    return page("instructor/fill", name=name, rows=rows, columns=export.columns)


@pages.post("/fill/<name>")
@action
def fill(name: str) -> ResponseReturnValue:
    form, path, export = request.form, course().path, earlier_upload(course().path, name)
    wanted = {
        folder: Destination(form[f"column:{address}"], form.get(f"out-of:{address}", type=float))
        for address, folder in _issued().items()
        if form.get(f"column:{address}")
    }
    if not wanted:
        raise InputError.of("missing-value", "Choose a column for at least one assignment.")
    provisional = "provisional" in form

    def work(progress: Progress) -> Outcome:
        outcome = fill_columns(path, export, wanted, provisional)
        return Outcome(outcome.summary, notes=without_lists(outcome.notes))

    return in_background("Filling in the scores", work, url_for(".filled", name=f"upload-{name}"))


@pages.get("/filled/<name>")
def filled(name: str) -> ResponseReturnValue:
    for folder in _issued().values():
        with open_gradebook(folder) as book:
            remove_stale_uploads(book)
    files = {path.name: path for path in Folder(course().path).results.glob("upload-*")}
    if name not in files:
        abort(404, "Scores have changed since that was filled in, or it never was. Fill it in again.")
    return (
        send_file(files[name], as_attachment=True)
        if "download" in request.args
        else page("instructor/filled", name=name)
    )
