"""Decisions on a part for the whole class and on rows of work; and listing and undoing them all."""

from collections.abc import Callable
from dataclasses import replace

from flask import request
from flask.typing import ResponseReturnValue

from grader.api import proposals
from grader.api.authoring.outline import short_words
from grader.api.decisions import Moved, comparing, deciding, undo
from grader.api.grade import import_files
from grader.api.opening import open_gradebook
from grader.api.outcome import Outcome
from grader.api.paper.scanned_pages import date_sheet, move_page
from grader.course.grading.gradebook import Gradebook
from grader.course.model.decisions import Decision
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.deciding import decide
from grader.errors import InputError
from grader.progress import Progress
from grader.text.labels import Label
from grader.web.instructor.actions import action, in_background
from grader.web.instructor.frame import folder, guarded
from grader.web.instructor.listing import Names, paged
from grader.web.instructor.wording import in_words, moves_of, notes_with_names
from grader.web.site import page

pages = guarded("decisions", "assignment")


def refuse_if_reissued() -> None:
    """A label may have passed to another question since the page was opened."""
    with open_gradebook(folder()) as book:
        if book.record.editions.numbers[-1] != request.form.get("edition", type=int):
            why = "The sheets have been reissued since that page was opened, so nothing was changed."
            raise InputError.of("stale-form", why)


def decided(propose: Callable[[Gradebook], Decision]) -> Outcome:
    """Records one decision, with the form's comment, and says whose score it moved."""
    comment = request.form.get("comment", "").strip()
    with comparing(folder()) as moved, deciding(folder()) as book:
        words = _words_for(book, decide(book, replace(propose(book), comment=comment)))
    return Outcome(f"Decided: {words}.", notes=_score_notes(moved))


def _score_notes(moved: Moved) -> list[str]:
    return moves_of(folder(), moved) or ["No score moved."]


def _words_for(book: Gradebook, number: int) -> str:
    if (decision := book.record.decisions.get(number)) is None:
        raise InputError.of("stale-form", "That has been undone already.")
    return in_words(decision, Names(book.record.people.all()), book.edition.titles)


def named_student() -> str:
    """The ID of the student whom the form names. A new student is added only if the form's box for that is ticked."""
    typed = request.form.get("suggested") or request.form.get("student", "")
    with open_gradebook(folder()) as book:
        names = Names(book.record.people.all())
    if "new" not in request.form or not typed.strip() or names.find(typed):
        return names.required(typed).id
    with deciding(folder()) as book:
        return Assigner(book).admitted(" ".join(typed.split())).id


@pages.get("/decisions")
def listing() -> str:
    with open_gradebook(folder()) as book:
        edition, names = book.edition, Names(book.record.people.all())
        standing = book.record.decisions.standing()
        listed = paged([entry for entry in reversed(standing.items()) if not entry[1].part_of])
        number = book.record.editions.numbers[-1]
    parts = {
        f"{number}. {edition.titles[problem.name]}": {
            f"{Label(number, position)} {problem.name}": f"{Label(number, position)}: {short_words(spec.ask)}"
            for position, spec in enumerate(problem.template.parts)
        }
        for number, problems in enumerate(edition.candidates, start=1)
        for problem in problems
    }
    words = {key: in_words(decision, names, edition.titles) for key, decision in listed.items}
    for decision in (decision for decision in standing.values() if decision.part_of in words):
        words[decision.part_of] += f"; {in_words(decision, names, edition.titles)}"
    return page("instructor/decisions", listed=listed, words=words, parts=parts, names=names, edition=number)


@pages.post("/decisions/part")
@action
def on_part() -> Outcome:
    form = request.form
    refuse_if_reissued()
    what, (label, _, problem) = form.get("what"), form.get("part", "").partition(" ")
    if what == "accept" and not form.get("accept", "").strip():
        raise InputError.of("missing-value", "Type the further answer that is to be accepted.")
    accepted = form["accept"] if what == "accept" else ""
    student = named_student() if form.get("student") else ""
    if what not in ("accept", "credit", "drop"):
        raise InputError.of("missing-value", "Choose what to do with the part.")
    return decided(lambda book: proposals.on_class(book, label, problem, what == "drop", accepted, student))


@pages.post("/decisions/row")
@action
def on_row() -> Outcome:
    form = request.form
    row, what = form.get("row", 0, type=int), form.get("what")
    time = form.get("time", "") if what == "time" else ""
    if what == "time" and not time:
        raise InputError.of("missing-value", "Say when it was handed in.")
    student, version = ("", "") if what in ("discard", "time") else (named_student(), form.get("version", ""))
    return decided(lambda book: proposals.on_row(book, row, student, version, what == "discard", time))


@pages.post("/decisions/page")
@action
def on_page() -> Outcome:
    """Moves, dates or sets aside a row that was scanned."""
    form = request.form
    row, is_dating = form.get("row", 0, type=int), form.get("what") == "time"
    if form.get("what") == "discard":
        return decided(lambda book: proposals.on_row(book, row, discard=True))
    with comparing(folder()) as moved:
        if is_dating:
            date_sheet(folder(), row, form.get("time", ""))
        else:
            move_page(folder(), row, named_student(), "whole_sheet" in form, "replace" in form)
    done = "Dated the sheet." if is_dating else "Moved."
    return Outcome(f"{done} Decisions can undo that.", notes=_score_notes(moved))


@pages.post("/decisions/undo")
@action
def take_back() -> Outcome:
    number = request.form.get("number", 0, type=int)
    with open_gradebook(folder()) as book:
        words = _words_for(book, number)
    with comparing(folder()) as moved:
        undo(folder(), [number])
    return Outcome(f"Undid: {words}.", notes=_score_notes(moved))


@pages.post("/decisions/remark")
@action
def remark() -> ResponseReturnValue:
    path = folder()

    def work(progress: Progress) -> Outcome:
        graded = import_files(path, [], {}, remark=True, progress=progress)
        summary = "Everything has been marked again." + ("" if graded.moved else " No score moved.")
        return Outcome(summary, notes=notes_with_names(graded))

    return in_background("Marking everything again", work)
