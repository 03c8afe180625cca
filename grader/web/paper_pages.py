"""The instructor's pages for scanned worksheets."""

from flask import Response, abort, request
from flask.typing import ResponseReturnValue

from grader.api import scan as scanning
from grader.api.opening import open_gradebook
from grader.api.outcome import Outcome, count
from grader.course.grading.class_results import class_results
from grader.course.record.record import open_record
from grader.course.submissions.scans import Scans
from grader.errors import InputError
from grader.web.site import page, site
from grader.web.teacher import action, guarded, uploaded

pages = guarded("paper")
AT_ONCE = 200  # readings or pages shown on one page


@pages.get("/paper")
def paper() -> str:
    with open_gradebook(site().folder) as book:
        scans, waiting = Scans(book), scanning.unconfirmed(book)
        results = class_results(book.record, with_parts=False).students
        values = {
            "pages": list(book.record.scans.waiting().items())[:AT_ONCE],
            "students": [result.student for result in results],
            "missing": list(scans.missing(results)) if scans.pages else [],
            "versions": list(book.record.sheets.versions),
        }
    readings, empty = ([found for found in waiting if found.is_empty == wanted] for wanted in (False, True))
    return page(
        "paper",
        readings=readings[:AT_ONCE],
        total=len(readings),
        empty=empty[:AT_ONCE],
        **values,
    )


@pages.get("/paper/<int:number>/<label>.jpg")
def crop(number: int, label: str) -> Response:
    with open_record(site().folder) as record:
        picture = record.scans.crop(number, label) or abort(404)
    return Response(picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@pages.post("/paper/scan")
@action
def scan() -> Outcome:
    if not (files := uploaded("scans")):
        raise InputError.of("missing-value", "Choose a PDF or some photos first.")
    return Outcome(scanning.scan(site().folder, *files).summary)


@pages.post("/paper/confirm")
def confirm() -> ResponseReturnValue:
    """Each field is named for a scanned page and a part, like 12/1a."""
    fields = (
        (name.partition("/"), text)
        for name, text in request.form.items()
        if name.partition("/")[0].isdecimal()
    )
    made = scanning.confirm(
        site().folder, [(int(number), label, text) for (number, _, label), text in fields]
    )
    if "quietly" in request.form:
        return "", 204
    return action(lambda: Outcome(f"Confirmed {count(len(made), 'reading')}."))()


@pages.post("/paper/assign")
@action
def assign() -> Outcome:
    form = request.form
    student = "" if "set-aside" in form else form.get("student", "")
    if not student and "set-aside" not in form:
        raise InputError.of("missing-value", "Say whose page it is.")
    scanning.assign_page(
        site().folder,
        form.get("scanned", 0, type=int),
        student,
        form.get("page", type=int),
        form.get("version", ""),
    )
    site().last_assigned = student
    return Outcome(
        f"Gave the page to {student}." if student else "Set the page aside. It stays in the record."
    )
