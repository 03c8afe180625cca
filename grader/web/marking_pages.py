"""The instructor's pages for keying in, reviewing and overriding."""

from flask import request

from grader.api.allowances import allow as set_allowances
from grader.api.decisions import decisions as standing_decisions
from grader.api.decisions import submissions, undo
from grader.api.handouts import link_of
from grader.api.key_in import key_in as record_typing
from grader.api.opening import open_gradebook
from grader.api.outcome import Outcome
from grader.api.override import override as record_override
from grader.api.retake import retake
from grader.api.review import doubt_at, doubt_named, settle
from grader.course.grading.class_results import class_results, result_of
from grader.errors import InputError
from grader.text.labels import is_label
from grader.web.site import page, site
from grader.web.teacher import action, guarded

pages = guarded("marking")


@pages.get("/key-in")
def key_in_form() -> str:
    with open_gradebook(site().folder) as book:
        record = book.record
        results = class_results(record, with_parts=False).students
        labels, versions = book.edition.labels, list(record.sheets.versions) if record.versions else []
    return page(
        "key_in",
        labels=labels,
        students=[result.student for result in results],
        waiting=[result.student for result in results if result.attempt is None],
        versions=versions,
    )


@pages.post("/key-in")
@action
def key_in() -> Outcome:
    form = request.form
    answers = {label: typed.strip() for label, typed in form.items() if is_label(label)}
    work = record_typing(site().folder, form.get("student", ""), form.get("version", ""), answers)
    held = [f"It is held, since it {work.reason}. Settle it on the Assignment page."] if work.reason else []
    return Outcome(f"Recorded the answers of {form['student']}, as row {work.number}.", notes=held)


@pages.get("/review")
def review_form() -> str:
    doubt, place, total = doubt_at(site().folder, request.args.get("at", 0, type=int))
    return page("review", last=site().last_decisions, doubt=doubt, place=place, total=total)


@pages.post("/review")
@action
def review() -> Outcome:
    folder, form = site().folder, request.form
    if "undo" in form:
        undo(folder, site().last_decisions)
        site().last_decisions = []
        return Outcome("Undone.")
    doubt = doubt_named(folder, form.get("group", ""))
    if doubt is None or len(doubt.group.answers) != form.get("answers", type=int):
        raise InputError.of(
            "stale-form",
            "That answer has changed or been settled since it was shown, so nothing was decided.",
        )
    site().last_decisions = settle(
        folder,
        doubt,
        credit=form.get("credit"),
        read_as=form.get("read-as", ""),
        comment=form.get("comment", ""),
    )
    return Outcome(f"Settled {doubt.group.first.label}.")


@pages.get("/student")
def student() -> str:
    folder = site().folder
    with open_gradebook(folder) as book:
        who = book.named(request.args.get("id", ""))
        if (result := result_of(book.record, who)) is None:
            raise InputError.of(
                "unknown-student", f"{who} is not on the roster, and has no work that counts."
            )
        file, token = book.file_of(who), book.record.people.tokens([who.key])[who.key]
        values = {
            "sheet": book.marked_sheet(result, worded=True) if result.sheet else None,
            "current": file.current_sheet,
            "link": link_of(book.policy.web.address or site().address, token),
            "extension": f"{extension:%Y-%m-%dT%H:%M}" if (extension := file.deadlines.extension) else "",
            "edition": book.record.editions.numbers[-1],
        }
    return page("student", result=result, rows=submissions(folder, who.id), **values)


@pages.post("/student")
@action
def allow() -> Outcome:
    folder, form = site().folder, request.form
    who, outcome = form.get("student", ""), Outcome("Saved.")
    _refuse_if_stale()
    if "retake" in form:
        with open_gradebook(folder) as book:
            current = book.file_of(book.named(who)).current_sheet
        # After a second click, the student no longer holds the sheet that the page showed.
        is_repeat = current and form.get("sheet", current.code) != current.code
        issued = Outcome("They have a new sheet already.") if is_repeat else retake(folder, who)
        outcome = Outcome(f"{issued.summary} Print the newest worksheets.", notes=issued.notes)
    # A field that was left alone must not undo what has been set in another tab.
    extension, is_excused = form.get("extension", ""), "excused" in form
    outcome.notes += set_allowances(
        folder,
        who,
        None if extension == form.get("was-extension") else extension,
        None if is_excused == bool(form.get("was-excused")) else is_excused,
        form.get("timezone", ""),
    )
    return outcome


def _refuse_if_stale() -> None:
    """An ID may have passed to another person, or a label to another question, since the page was opened."""
    form = request.form
    with open_gradebook(site().folder) as book:
        if "person" in form and book.named(form["student"]).key != form.get("person", type=int):
            raise InputError.of(
                "stale-form", f"'{form['student']}' is another student now, so nothing was changed."
            )
        if "edition" in form and book.record.editions.numbers[-1] != form.get("edition", type=int):
            raise InputError.of(
                "stale-form",
                "The sheets have been reissued since that page was opened, so nothing was changed.",
            )


@pages.get("/decisions")
def decisions() -> str:
    with open_gradebook(site().folder) as book:
        edition, number = book.edition, book.record.editions.numbers[-1]
    pooled = [problem.name for pool in edition.pools if len(pool.problems) > 1 for problem in pool.problems]
    return page(
        "decisions",
        made=standing_decisions(site().folder),
        labels=edition.labels,
        pooled=pooled,
        edition=number,
    )


@pages.post("/override")
@action
def override() -> Outcome:
    form = request.form
    _refuse_if_stale()
    what, undo_number = form.get("what"), form.get("undo", type=int)
    graded = record_override(
        site().folder,
        student="" if what == "discard" else form.get("student", ""),
        part=form.get("part", ""),
        problem=form.get("problem", ""),
        version="" if what == "discard" else form.get("version", ""),
        comment=form.get("comment", ""),
        points=form.get("points"),
        drop=what == "drop",
        credit=what == "credit",
        accept=form.get("accept", "") if what == "accept" else "",
        row=form.get("row", type=int),
        discard=what == "discard",
        time="" if what == "discard" else form.get("time", ""),
        new_link=what == "new-link",
        undo_number=undo_number,
    )
    moved = [
        f"{who}: from {old or 'no score'} to {new or 'no score'}" for who, (old, new) in graded.moved.items()
    ]
    return Outcome(
        f"{'Undid' if undo_number else 'Decided'}: {graded.decision}.", notes=moved or ["No score moved."]
    )
