"""Scanned worksheets: reading them, confirming readings, and matching pages to students."""

from flask import Response, abort, request, session
from flask.typing import ResponseReturnValue

from grader.api.opening import open_gradebook
from grader.api.outcome import Outcome, count
from grader.api.paper import scan as scanning
from grader.api.paper.scanned_pages import assign_page
from grader.course.grading.class_results import class_results
from grader.course.model.pages import RENAMED
from grader.course.record.record import open_record
from grader.course.submissions.scans import Scans
from grader.progress import Progress
from grader.web.instructor.actions import action, back, done, in_background, uploaded
from grader.web.instructor.decisions import named_student
from grader.web.instructor.frame import folder, guarded
from grader.web.instructor.listing import Names
from grader.web.limits import INSTRUCTOR_BYTES
from grader.web.site import page

pages = guarded("paper", "assignment")
MOST_SCAN_BYTES = INSTRUCTOR_BYTES - 1_000_000  # which leaves room for the rest of the form
AT_ONCE = 200  # readings or pages shown on one page


@pages.get("/paper")
def waiting() -> str:
    with open_gradebook(folder()) as book:
        scans, unconfirmed = Scans(book), scanning.unconfirmed(book)
        stray = list(book.record.scans.waiting().items())[:AT_ONCE]
        owners = {number: scans.printed_for(found) for number, found in stray}
        values = {
            "pages": stray,
            "owners": owners,
            "renamed": RENAMED,
            "first_scans": {
                number: next(iter(scans.displaced_by(number, owner)), None)
                for number, found in stray
                if (owner := owners[number])
            },
            "names": Names(book.record.people.all()),
            "missing": list(scans.missing(class_results(book.record, with_parts=False).students))
            if scans.pages
            else [],
            "letters": list(book.record.sheets.versions),
            # Whoever got the last page may have the next.
            "last_assigned": session.get("last_assigned", ""),
        }
    readings, empty = (
        [found for found in unconfirmed if found.is_empty == wanted] for wanted in (False, True)
    )
    return page(
        "instructor/paper",
        readings=readings[:AT_ONCE],
        total=len(readings),
        empty=empty[:AT_ONCE],
        most_bytes=MOST_SCAN_BYTES,
        **values,
    )


@pages.get("/paper/<int:number>/<label>.jpg")
def crop(number: int, label: str) -> Response:
    with open_record(folder()) as record:
        picture = (record.scans.page(number) and record.scans.crop(number, label)) or abort(404)
    return Response(picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@pages.get("/paper/<int:number>.jpg")
def whole(number: int) -> Response:
    return crop(number, "")


@pages.post("/paper/scan")
@action
def scan() -> ResponseReturnValue:
    path = folder()
    files = uploaded("scans", folder(), "Choose a PDF or some photos first.")
    handed_in = request.form.get("handed_in", "")

    def work(progress: Progress) -> Outcome:
        return Outcome(scanning.scan(path, *files, handed_in=handed_in, progress=progress).summary)

    return in_background("Reading the scans", work)


@pages.post("/paper/confirm")
def confirm() -> ResponseReturnValue:
    """Each field is named for a scanned page and a part, like 12/1a."""
    fields = ((name.partition("/"), text) for name, text in request.form.items())
    readings = [(int(number), label, text) for (number, _, label), text in fields if number.isdecimal()]
    made = scanning.confirm(folder(), readings)
    if "quietly" in request.form:
        return "", 204
    return done(Outcome(f"Confirmed {count(len(made), 'reading')}."), back())


@pages.post("/paper/assign")
@action
def assign() -> Outcome:
    form = request.form
    student = "" if "set-aside" in form else named_student()
    assign_page(
        folder(),
        form.get("scanned", 0, type=int),
        student,
        form.get("page", type=int),
        form.get("version", ""),
        "replace" in form,
    )
    session["last_assigned"] = name = form["student"][:200] if student else ""
    return Outcome(
        f"Gave the page to {name}. Decisions can undo that."
        if student
        else "Set the page aside. It stays in the record."
    )
