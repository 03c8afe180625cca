"""Building an assignment beside its worksheet, and looking over an edit before it reaches students."""

from base64 import b64encode
from contextlib import suppress
from zoneinfo import available_timezones

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.api.authoring.adding import add_problems
from grader.api.authoring.consequences import scores_that_would_move, sheet_changes
from grader.api.authoring.drafts import WorkingCopy, discard_draft, working_copy
from grader.api.authoring.outline import kinds_of_part
from grader.api.authoring.own_problems import own_references, problem_file
from grader.api.authoring.previews import worksheet_pages
from grader.api.courses.edit_roster import has_class
from grader.api.courses.overview import overview_of
from grader.api.outcome import Outcome
from grader.course.assignments.assignment import load_assignment
from grader.course.record.record import open_course
from grader.errors import InputError
from grader.web.forms import settings as fields
from grader.web.forms.assignment_form import STALE, AssignmentForm, own_settings, values_of
from grader.web.instructor.actions import action, done, go_to
from grader.web.instructor.frame import course, folder, frame, guarded, report
from grader.web.instructor.hand_out import make_worksheets, sheets_asked_for
from grader.web.instructor.listing import Names
from grader.web.instructor.students import sections_in
from grader.web.site import name_in_address, page

pages = guarded("builder", "assignment")
MOST_LISTED = 300  # of the scores that would move


def _form() -> tuple[AssignmentForm, bool]:
    """The assignment's form, and whether the course has a roster."""
    with open_course(course()) as record:
        sections = [name for name in sections_in(record) if name in record.people.sections()]
        return AssignmentForm(working_copy(folder()), sections), has_class(course(), record)


@pages.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    (form, has_roster), button = _form(), request.form.get("button", "")
    if request.method == "POST":
        try:
            text = form.edited_text(button)
            if not form.is_refused:
                if text != form.copy.file.text:
                    form.copy.save(text)
                return _after_saving(form, button)
        except InputError as error:
            form.place_faults(error, frame().worded, form.aliases)
    values = {"groups": fields.GROUPS, "kinds": kinds_of_part(), "zones": sorted(available_timezones())}
    shown = page("instructor/builder", form=form, has_roster=has_roster, **values)
    return shown, 422 if form.is_refused else 200


def _after_saving(form: AssignmentForm, button: str) -> ResponseReturnValue:
    (verb, *places), here = button.split() or [""], name_in_address(course(), folder())
    if form.is_stale:
        report(InputError.of("stale-form", STALE))
        return go_to(url_for(".edit"))
    if verb == "make":
        return make_worksheets(sheets_asked_for())
    if verb == "quiz":
        return go_to(url_for("hand_out.quiz"))
    if verb == "bank":
        return go_to(url_for("bank.cards", to=here))
    if verb == "write":
        return go_to(url_for("problem_writer.write", to=here))
    if places and places[0].isdecimal() and int(places[0]) < len(form.problems):
        reference = form.problems[int(places[0])].use.use
        if verb == "rewrite":
            return go_to(_writer_for(reference, here))
        if verb == "swap":
            return go_to(url_for("bank.cards", to=here, instead=reference))
        return go_to(url_for(".edit", after=button))
    return (
        go_to(url_for(".changes"))
        if working_copy(folder()).has_draft
        else done(Outcome("Saved."), url_for(".edit"))
    )


def _writer_for(reference: str, here: str) -> str:
    """One of the course's own problems is edited. One of the bank's is copied, and the copy takes its place."""
    for own in own_references(course()):
        if (course().path / own).resolve() in (
            (base / reference).resolve() for base in (folder(), course().path)
        ):
            return url_for("problem_writer.write", edit=own, to=here, instead=reference)
    return url_for("problem_writer.write", like=reference, to=here, instead=reference)


@pages.post("/edit/problems")
@action
def add() -> ResponseReturnValue:
    if not (references := request.form.getlist("problems")):
        raise InputError.of("missing-value", "Tick at least one problem.")
    for reference in references:
        problem_file(course(), reference)
    add_problems(folder(), references, request.form.get("instead", ""))
    return go_to(url_for(".edit", _anchor="problems"))


@pages.post("/edit/preview")
def preview() -> ResponseReturnValue:
    (form, has_roster), shown = _form(), ""
    try:
        text = form.edited_text("")
        if not form.is_refused:
            is_named = has_roster and request.form.get("sheets") != "versions"
            pictures = worksheet_pages(
                form.copy.load(text, to_draw=True), request.form.get("seed", 1, type=int), is_named
            )
            shown = page(
                "instructor/worksheet_preview", pictures=[b64encode(picture).decode() for picture in pictures]
            )
    except InputError as error:
        form.place_faults(error, frame().worded, form.aliases)
    return {"html": shown, "errors": form.errors, "faults": form.faults}


@pages.get("/changes")
def changes() -> ResponseReturnValue:
    copy = working_copy(folder())
    if copy.issued is None:
        return go_to(url_for(".edit"))
    sheets = sheet_changes(copy.issued, copy.load().edition)
    if not (copy.has_draft or sheets.needs_reissue):
        return done(Outcome("There is no change to apply."), url_for("assignment.home"))
    return page(
        "instructor/changes",
        copy=copy,
        settings=_changed_settings(copy),
        sheets=sheets,
        overview=overview_of(folder()),
    )


def _changed_settings(copy: WorkingCopy) -> list[tuple[str, str, str]]:
    """Each label, with its value now and in the draft."""
    after = copy.load()
    with suppress(InputError):  # the draft may be what mends the file
        before = load_assignment(copy.folder, copy.issued, to_draw=False)
        settings = own_settings(after, before.settings.sections)
        old, new = values_of(before, settings), values_of(after, settings)
        return [
            (s.label, s.in_words(old[s.name]), s.in_words(new[s.name]))
            for s in settings
            if old[s.name] != new[s.name]
        ]
    return []


@pages.get("/changes/scores")
def scores() -> str:
    """The scores that the draft would move. They load apart from the rest, since the whole class is marked."""
    copy = working_copy(folder())
    moves = scores_that_would_move(copy.load())
    names = Names(move.student for move in moves)
    return page(
        "instructor/changed_scores", moves=moves, names=names, most=MOST_LISTED, revision=copy.revision
    )


@pages.post("/changes")
@action
def apply() -> ResponseReturnValue:
    copy = working_copy(folder())
    if "discard" in request.form:
        discard_draft(folder())
        return done(Outcome("Your changes are discarded."), url_for("assignment.home"))
    if copy.issued is None or request.form.get("revision") != copy.revision:
        raise InputError.of(
            "stale-form", "The assignment has changed since that was shown, so check it again."
        )
    needs_reissue = bool(copy.issued.changes_to(copy.load().edition))
    copy.apply()
    return make_worksheets({"reissue": needs_reissue}, "Your changes are applied.")
