"""Writing a problem, with a live preview."""

from pathlib import Path

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.api.authoring.adding import add_problems, as_used_in
from grader.api.authoring.own_problems import ProblemDraft, as_pasted, problem_file, remove_problem
from grader.api.browse import sample_of
from grader.api.init import START
from grader.api.outcome import Outcome
from grader.digests import digest
from grader.errors import InputError
from grader.files.yaml_files import read_yaml
from grader.marking.audit import ENOUGH_TO_JUDGE, audit
from grader.problems.bank import is_path
from grader.problems.schema.template import Template
from grader.problems.wording.solution import worked_solution
from grader.web.forms import problem_fields
from grader.web.forms.problem_form import ProblemForm
from grader.web.instructor.actions import action, done, uploaded
from grader.web.instructor.frame import course, frame, guarded
from grader.web.instructor.listing import Names
from grader.web.site import folder_named, page

pages = guarded("problem_writer", "course")
CHECKED = 2 * ENOUGH_TO_JUDGE  # variants


def _target() -> Path | None:
    """The assignment that the problem is being written for."""
    return folder_named(course(), request.args.get("to", ""))


def _form() -> ProblemForm:
    """`edit` names one of the course's own problems, and `like` any problem to start from."""
    edit, like = request.args.get("edit", ""), request.args.get("like", "")
    file = problem_file(course(), edit or like) if edit or like else read_yaml(START / "problem.yaml")
    if like == request.args.get("instead") and (target := _target()):
        file = as_used_in(target, like, file)
    return ProblemForm(course(), file, is_own=is_path(edit) and request.form.get("button") != "copy")


def _tried(form: ProblemForm) -> tuple[ProblemDraft, Template] | None:
    """The form's draft and its template; or None, with the faults put in the form."""
    try:
        draft = form.draft()
        return None if form.is_refused else (draft, draft.template())
    except InputError as error:
        form.place_faults(error, frame().worded, form.aliases)
        return None


@pages.route("/problems/write", methods=["GET", "POST"])
def write() -> ResponseReturnValue:
    form, consequences, agreed = _form(), [], ""
    if request.method == "POST" and any(file.filename for file in request.files.getlist("upload")):
        _take_table(form)
    elif request.method == "POST" and (tried := _tried(form)):
        draft, agreed = tried[0], digest(tried[0].text)
        try:
            consequences = [] if request.form.get("agreed") == agreed else list(draft.consequences())
            if not consequences:
                return _saved(draft, tried[1])
        except InputError as error:
            form.place_faults(error, frame().worded)
    values: dict[str, object] = {
        "form": form,
        "fields": problem_fields,
        "consequences": consequences,
        "agreed": agreed,
    }
    values["names_in"] = lambda moves: Names(move.student for move in moves)
    return page("instructor/problem_writer", **values), 422 if form.is_refused else 200


def _take_table(form: ProblemForm) -> None:
    try:
        form["table.text"].data = as_pasted(uploaded("upload", course().path, "Choose a table first.")[0])
    except InputError as error:
        form.refuse("table.text", frame().worded(error))


def _saved(draft: ProblemDraft, template: Template) -> ResponseReturnValue:
    reference, is_new = draft.save(), draft.original is None
    notes = [
        f"{title} has its own parts, story or rounding for this problem, and keeps those. Change them under its Edit."
        for title in draft.overridden_in()
    ]
    outcome = Outcome(f"Saved “{template.title}”.", notes=notes)
    if (target := _target()) is None:
        return done(outcome, url_for("bank.cards", ticked=reference if is_new else None))
    if is_new:
        add_problems(target, [reference], request.args.get("instead", ""), is_a_copy=True)
    return done(outcome, frame().link("builder.edit", target))


@pages.post("/problems/remove")
@action
def remove() -> ResponseReturnValue:
    remove_problem(course(), request.form.get("problem", ""))
    return done(Outcome("The problem is removed."), url_for("bank.cards"))


@pages.post("/problems/write/preview")
def preview() -> ResponseReturnValue:
    form, shown = _form(), ""
    if tried := _tried(form):
        try:
            exercise = sample_of(tried[1].title, tried[1], request.form.get("seed", "1"))
            worked = worked_solution(exercise.template, exercise.variant)
            shown = page("instructor/problem_preview", exercise=exercise, worked=worked, skipped=form.skipped)
        except InputError as error:
            form.place_faults(error, frame().worded, form.aliases)
    return {"html": shown, "errors": form.errors, "faults": form.faults}


@pages.post("/problems/write/check")
def check() -> ResponseReturnValue:
    tried = _tried(_form())
    found = tried and audit("", tried[1], CHECKED)
    warnings = [frame().worded(said) for said in (*found.errors, *found.warnings)] if found else None
    return {
        "html": page(
            "instructor/problem_check", warnings=warnings, is_fixed=bool(tried and tried[1].is_fixed)
        )
    }
