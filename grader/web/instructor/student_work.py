"""One student's work on one assignment, and the decisions about it."""

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.api import proposals
from grader.api.allowances import allow as set_allowances
from grader.api.decisions import submissions
from grader.api.opening import open_gradebook
from grader.api.outcome import Outcome
from grader.api.retake import retake as issue_retake
from grader.api.review import exact_points
from grader.course.grading.class_results import result_of
from grader.course.grading.gradebook import StudentFile
from grader.course.model.results import PartResult
from grader.course.model.students import Student
from grader.digests import digest
from grader.errors import InputError
from grader.files.editing import is_changed_elsewhere
from grader.progress import Progress
from grader.web.instructor.actions import action, in_background
from grader.web.instructor.decisions import decided, refuse_if_reissued
from grader.web.instructor.frame import folder, guarded
from grader.web.instructor.listing import Names, student_with
from grader.web.site import page

pages = guarded("student_work", "assignment")


def _student(person: int) -> Student:
    with open_gradebook(folder()) as book:
        return student_with(book.record, person)


def _extension_field(file: StudentFile) -> str:
    """The student's extension, as a date-and-time box holds it."""
    extension = file.deadlines.extension
    return f"{extension:%Y-%m-%dT%H:%M}" if extension else ""


def _mark_state(part: PartResult | None) -> str:
    return digest(part and (part.points, part.typed))


@pages.get("/students/<int:person>")
def show(person: int) -> str:
    with open_gradebook(folder()) as book:
        student = student_with(book.record, person)
        file, result = book.file_of(student), result_of(book.record, student)
        values = {
            "sheet": book.marked_sheet(result, worded=True) if result and result.sheet else None,
            "current": file.current_sheet,
            "extension": _extension_field(file),
            "is_excused": file.deadlines.is_excused,
            "edition": book.record.editions.numbers[-1],
            "letters": list(book.record.sheets.versions),
            "names": Names(book.record.people.all()),
        }
    rows = submissions(folder(), student.id)
    return page(
        "instructor/student_work", student=student, result=result, rows=rows, mark_state=_mark_state, **values
    )


@pages.post("/students/<int:person>/allow")
@action
def allow(person: int) -> Outcome | ResponseReturnValue:
    path, form, student = folder(), request.form, _student(person)
    # A field that was left alone must not undo what has been set in another tab.
    extension, is_excused = form.get("extension", ""), "excused" in form
    new_extension = None if extension == form.get("was-extension") else extension
    new_excusal = None if is_excused == bool(form.get("was-excused")) else is_excused
    zone, shown = form.get("timezone", ""), form.get("sheet")
    with open_gradebook(path) as book:
        theirs = _extension_field(book.file_of(student))
    if is_changed_elsewhere(form.get("was-extension", ""), extension, theirs):
        why = f"Their extension has been changed elsewhere, to {theirs.replace('T', ' ') or 'none'}."
        raise InputError.of("stale-form", f"{why} Save again to use yours.")
    if "retake" not in form:
        return Outcome("Saved.", notes=set_allowances(path, student.id, new_extension, new_excusal, zone))
    set_allowances(path, student.id, new_extension, new_excusal, zone)

    def work(progress: Progress) -> Outcome:
        with open_gradebook(path) as book:
            current = book.file_of(student).current_sheet
        # After a second click, the student no longer holds the sheet that the page showed.
        is_repeat = current is not None and current.code != shown
        notes = [] if is_repeat else issue_retake(path, student.id, progress=progress).notes
        return Outcome(
            f"{student.name or student.id} has a retake, with fresh numbers. Print it below.", notes=notes
        )

    return in_background(
        f"Making a retake for {student.name or student.id}", work, url_for(".show", person=person)
    )


@pages.post("/students/<int:person>/mark")
@action
def mark(person: int) -> Outcome:
    form, student = request.form, _student(person)
    refuse_if_reissued()
    with open_gradebook(folder()) as book:
        result = result_of(book.record, student)
    parts = (part for part in (result.parts if result else ()) if part.label == form.get("part"))
    if _mark_state(next(parts, None)) != form.get("was"):
        raise InputError.of(
            "stale-form", "That answer or its mark has changed since the page was opened. Check it."
        )
    points = exact_points(form.get("points", ""))
    return decided(lambda book: proposals.on_answer(book, student.id, form.get("part", ""), points))


@pages.post("/students/<int:person>/adjust")
@action
def adjust(person: int) -> Outcome:
    form, student = request.form, _student(person)
    with open_gradebook(folder()) as book:
        if str(book.file_of(student).adjustment.credit) != form.get("was"):
            raise InputError.of(
                "stale-form", "Their adjustment has changed since that page was opened. Check it."
            )
    return decided(lambda book: proposals.adjustment(book, student.id, exact_points(form.get("points") or 0)))
