"""An assignment's own page, which shows its next step; and taking in files of answers."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.api.authoring.drafts import working_copy
from grader.api.authoring.outline import short_words
from grader.api.courses.folders import remove_assignment
from grader.api.courses.overview import Overview
from grader.api.dates import ORDERS, dates_read, read_dates
from grader.api.decisions import release_solutions
from grader.api.grade import import_files
from grader.api.opening import conflict_notes, open_gradebook
from grader.api.outcome import Outcome
from grader.api.printing.handouts import HandoutWriter
from grader.course.grading.class_results import class_results
from grader.course.grading.gradebook import Gradebook
from grader.course.grading.review import UNCONFIRMED
from grader.course.model.results import ClassResults
from grader.errors import InputError
from grader.progress import Progress
from grader.text.labels import Label
from grader.web.instructor import hand_out
from grader.web.instructor.actions import action, done, earlier_upload, go_to, in_background, uploaded
from grader.web.instructor.columns import ABOUT_A_STUDENT, ABOUT_WORK, ColumnQuestion
from grader.web.instructor.frame import course, folder, frame, guarded
from grader.web.instructor.listing import Names, paged, searched
from grader.web.instructor.wording import moves_of, notes_with_names
from grader.web.site import page, site

pages = guarded("assignment", "assignment")
MOST_LISTED = 30  # held rows, or notes
_ABOUT_COLUMNS = ("no-header", "unknown-column", "ambiguous-column", "repeated-column")


@pages.get("/")
def home() -> ResponseReturnValue:
    if job := site().jobs.running_in(folder()):
        return go_to(url_for("jobs.progress", job=job.id))
    if not frame().is_issued:
        return go_to(url_for("builder.edit"))
    try:
        return _overview()
    except InputError as fault:
        return page("instructor/broken", fault=fault), 422


def _overview() -> str:
    def present(files: Mapping[str, str]) -> dict[str, str]:
        return {name: title for name, title in files.items() if (folder() / name).is_file()}

    with open_gradebook(folder()) as book:
        record, results = book.record, class_results(book.record, with_parts=False)
        is_printed = bool(record.versions or any(r.current_sheet for r in results.students))
        without_sheets = [r.student for r in results.students if r.student.enrolled and not r.current_sheet]
        return page(
            "instructor/assignment",
            overview=Overview.of(book),
            settings=book.policy,
            results=results,
            listed=paged(searched(results.students, lambda result: result.student)),
            names=Names(result.student for result in results.students),
            versions=record.versions,
            letters=list(record.sheets.versions),
            is_printed=is_printed,
            without_sheets=without_sheets if is_printed else [],
            needs_printing=is_printed and not without_sheets and not _has_current_worksheets(book),
            is_released=bool(record.decisions.released_through()),
            has_draft=working_copy(folder()).has_draft,
            has_edits=bool(book.edition.changes_to(book.assignment.edition)),
            pages_waiting=len(record.scans.waiting()),
            unconfirmed=len(record.results.to_review(UNCONFIRMED)),
            has_feedback=not record.has_changed and (folder() / hand_out.FEEDBACK).is_file(),
            warnings=[*conflict_notes(folder()), *book.notes],
            files={
                "students": present(hand_out.FOR_STUDENTS),
                "own": present(hand_out.FOR_THE_INSTRUCTOR),
                "quizzes": present(hand_out.QUIZZES),
                "results": hand_out.RESULTS,
            },
            retaking=_retaking(book, results),
            dates_read=dates_read(record),
            today=f"{date.today()}",
            most=MOST_LISTED,
        )


def _has_current_worksheets(book: Gradebook) -> bool:
    is_reworded = book.edition.differs_from(book.assignment.edition)
    return not is_reworded and HandoutWriter(book, Outcome()).has_current_worksheets()


def _retaking(book: Gradebook, results: ClassResults) -> set[int]:
    """The keys of the students who hold a retake that is not handed in."""
    retakes = book.record.sheets.retakes()
    holding = (result for result in results.students if result.current_sheet in retakes)
    return {
        r.student.key
        for r in holding
        if not (r.attempt and r.attempt.sheet.retake == retakes[r.current_sheet])
    }


@pages.post("/responses")
@action
def take_responses() -> ResponseReturnValue:
    files = uploaded("responses", folder(), "Choose a file of answers first.")
    return go_to(url_for(".columns", name=files[0].name)) if "columns" in request.form else _import(files, {})


def _import(files: list[Path], columns: Mapping[str, str]) -> ResponseReturnValue:
    path = folder()

    def work(progress: Progress) -> Outcome:
        graded = import_files(path, files, columns, progress=progress)
        return Outcome(graded.summary, notes=notes_with_names(graded))

    fault_pages = dict.fromkeys(
        _ABOUT_COLUMNS if len(files) == 1 else (), url_for(".columns", name=files[0].name)
    )
    return in_background("Marking the answers", work, url_for(".home"), fault_pages)


@pages.get("/responses/<name>")
def columns(name: str) -> str:
    with open_gradebook(folder()) as book:
        places, labels = book.edition.candidates, book.edition.labels
    asks = {label: places[Label.parse(label).number - 1][0].template.parts for label in labels}
    parts = {
        label: f"{label}: {short_words(specs[position].ask)}"
        if (position := Label.parse(label).position) < len(specs)
        else label
        for label, specs in asks.items()
    }
    question = ColumnQuestion(earlier_upload(folder(), name), ABOUT_A_STUDENT | ABOUT_WORK | parts)
    return page("instructor/columns", columns=question, name=name)


@pages.post("/responses/<name>")
@action
def take_with_columns(name: str) -> ResponseReturnValue:
    path = earlier_upload(folder(), name)
    return _import([path], ColumnQuestion(path, {}).mapping)


@pages.post("/dates")
@action
def settle_dates() -> Outcome:
    order = request.form.get("dates", "")
    if order not in (*ORDERS, "undo"):
        raise InputError.of("missing-value", "Say whether the day or the month comes first.")
    moved = read_dates(folder(), None if order == "undo" else order)
    summary = (
        "Those dates are in question again."
        if order == "undo"
        else f"Those dates are read with the {ORDERS[order]}."
    )
    return Outcome(summary, notes=moves_of(folder(), moved))


@pages.post("/release")
@action
def release() -> Outcome:
    released = request.form.get("released") == "yes"
    release_solutions(folder(), released)
    return Outcome(
        "The solutions are open, and no more attempts are taken." if released else "The release is undone."
    )


@pages.post("/remove")
@action
def remove() -> ResponseReturnValue:
    if site().jobs.running_in(folder()):
        raise InputError.of("busy", "Wait for its work to end first.")
    title = frame().title
    remove_assignment(course(), folder())
    return done(
        Outcome(f"“{title}” is put away, and no longer counts. You can bring it back below."),
        url_for("course.home"),
    )
