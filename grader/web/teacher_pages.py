"""The instructor's pages for setting an assignment up, and watching it."""

from zoneinfo import available_timezones

from flask import abort, request, send_file
from flask.typing import ResponseReturnValue

from grader.api import edit_assignment
from grader.api.browse import list_problems, sample_exercise
from grader.api.build import build
from grader.api.decisions import release_solutions
from grader.api.edit_roster import update_roster
from grader.api.export import export, how_to_use
from grader.api.fill import fill
from grader.api.grade import import_files
from grader.api.handouts import write_links
from grader.api.init import lesson_outlines
from grader.api.opening import conflict_notes, open_gradebook
from grader.api.outcome import Outcome
from grader.api.results import refresh_results, remove_stale_uploads
from grader.course.assignments.assignment import FILE_NAME
from grader.course.assignments.folder import Folder
from grader.course.grading.class_results import class_results, moved_notes, scores_moved
from grader.course.roster.merging import WhoIsWho
from grader.errors import InputError
from grader.files.yaml_files import read_yaml
from grader.problems.bank import bank_names
from grader.problems.wording.solution import worked_solution
from grader.web.site import page, site
from grader.web.teacher import action, guarded, is_built, uploaded

pages = guarded("teacher")
FILES = {
    "handout/worksheets.pdf": "Worksheets",
    "handout/new-worksheets.pdf": "Newest worksheets only",
    "instructor/key.pdf": "Key",
    "instructor/solutions.pdf": "Worked solutions",
    "instructor/responses.csv": "Blank answer sheet",
    "instructor/moodle.xml": "Moodle questions",
    "instructor/moodle-answer-sheet.xml": "Moodle answer sheet",
    "instructor/canvas.zip": "Canvas quiz",
    "instructor/canvas-answer-sheet.zip": "Canvas answer sheet",
    "instructor/google-forms.gs": "Google Forms script",
    "instructor/links.csv": "Students' links",
}
RESULTS = {
    "results/report.html": "Class report",
    "results/gradebook.csv": "Gradebook",
    "results/marks.csv": "Every mark",
    "results/feedback.pdf": "Feedback to hand back",
}


@pages.get("/")
def home() -> str:
    folder = site().folder
    if not is_built(folder):
        is_new = not (folder / FILE_NAME).exists()
        return page("setup", is_new=is_new, lessons=lesson_outlines(), bank=list_problems() if is_new else [])
    with open_gradebook(folder) as book:
        record = book.record
        results, released = class_results(record, with_parts=False), record.decisions.released_through()
        has_roster, versions = record.people.has_roster(), list(record.sheets.versions)
    files = {name: title for name, title in FILES.items() if (folder / name).exists() and "links" not in name}
    files |= {"instructor/links.csv": FILES["instructor/links.csv"]} if has_roster else {}
    values = {
        "results": results,
        "released": released,
        "files": files,
        "outputs": RESULTS,
        "versions": versions,
        "warnings": [*conflict_notes(folder), *book.notes],
    }
    return page("home", settings=book.policy, **values)


@pages.get("/preview/<name>")
def preview(name: str) -> str:
    seed = request.args.get("seed", 1, type=int)
    exercise = sample_exercise(name, str(seed)) if name in bank_names() else abort(404)
    return page(
        "preview", exercise=exercise, worked=worked_solution(exercise.template, exercise.variant), seed=seed
    )


@pages.post("/build")
@action
def make() -> Outcome:
    folder, form = site().folder, request.form
    same, different = (
        [who.strip() for who in form.get(key, "").split(";") if who.strip()] for key in ("same", "different")
    )
    told = WhoIsWho(same, different)
    roster, notes = None, []
    if uploads := uploaded("roster"):
        roster, notes = folder / "roster.csv", update_roster(folder, uploads[0], "drop" in form, told)
    if not (folder / FILE_NAME).exists():
        if not (roster or form.get("versions") or (folder / "roster.csv").exists()):
            raise InputError.of("missing-value", "Give a number of versions, or a roster.")
        settings = {key: form.get(key, "").strip() for key in ("title", "paper", "preset")}
        edit_assignment.start(folder, form.get("lesson", ""), form.getlist("problems"), settings)
    versions = None if roster else form.get("versions", type=int)
    built = build(
        folder, roster=roster, versions=versions, reissue="reissue" in form, same=same, different=different
    )
    return Outcome(built.summary, notes=[*notes, *built.notes])


@pages.get("/files/<path:name>")
def download(name: str) -> ResponseReturnValue:
    folder = site().folder
    if name in RESULTS:
        refresh_results(folder, pdf=name.endswith(".pdf"))
    elif name == "instructor/links.csv":
        with open_gradebook(folder) as book:
            write_links(book, book.policy.web.address or site().address)
    if name not in FILES | RESULTS or not (folder / name).is_file():
        abort(404, "There is no such file yet.")
    response = send_file(folder / name, as_attachment=not name.endswith(".html"))
    response.headers["Cache-Control"] = "no-store"
    return response


@pages.post("/responses")
@action
def take_responses() -> Outcome:
    if not (files := uploaded("responses")):
        raise InputError.of("missing-value", "Choose a file of responses first.")
    lines = (line.rpartition("=") for line in request.form.get("columns", "").splitlines())
    return import_files(site().folder, files, {header: meaning for header, _, meaning in lines if header})


@pages.post("/fill")
def fill_export() -> ResponseReturnValue:
    if not (files := uploaded("export")):
        raise InputError.of("missing-value", "Choose your LMS's gradebook export first.")
    form = request.form
    outcome = fill(
        site().folder,
        files[0],
        into=form.get("into", ""),
        out_of=form.get("out_of", type=float),
        provisional="provisional" in form,
    )
    return page("filled", outcome=outcome, name=next(iter(outcome.written)).name)


@pages.get("/filled/<name>")
def filled(name: str) -> ResponseReturnValue:
    with open_gradebook(site().folder) as book:
        remove_stale_uploads(book)
    files = {path.name: path for path in Folder(site().folder).results.glob("upload-*")}
    if name not in files:
        abort(404, "Scores have changed since that was filled in, or it never was. Fill it in again.")
    return send_file(files[name], as_attachment=True, max_age=0)


@pages.post("/export")
@action
def export_quiz() -> Outcome:
    form = request.form
    to, kind = form.get("to", ""), form.get("kind")
    outcome = export(
        site().folder, to=to, variants=form.get("variants", 30, type=int), answer_sheet=kind == "answer-sheet"
    )
    return Outcome(
        f"{outcome.summary} Download it below.",
        notes=[*outcome.notes, f"{how_to_use(to)}, and upload it here."],
    )


@pages.post("/release")
@action
def release() -> Outcome:
    released = request.form.get("released") == "yes"
    release_solutions(site().folder, released)
    return Outcome(
        "The solutions are open, and no more attempts are taken." if released else "The release is undone."
    )


@pages.get("/settings")
def settings() -> str:
    with open_gradebook(site().folder) as book:
        return page(
            "settings",
            settings=book.policy if book.record.timezone else book.assignment.settings,
            zones=sorted(available_timezones()),
        )


@pages.post("/settings")
@action
def save_settings() -> Outcome:
    form, written = request.form, read_yaml(site().folder / FILE_NAME).data
    web: dict[str, object] = {
        key: form[key] for key in ("attempts", "marks", "solutions", "late_days", "address") if form.get(key)
    }
    changes: dict[str, object] = {key: form.get(key) or None for key in ("title", "keep", "timezone")}
    changes["web"] = web | {key: key in form for key in ("hints", "practice")}
    # A date left alone keeps the form in which it was written, which may hold its zone.
    changes["due"] = written.get("due") if form.get("due") == form.get("was-due") else form.get("due") or None
    penalty = {key: form[key] for key in ("flat", "per_day", "most") if form.get(key)}
    edit_assignment.change_settings(site().folder, changes | {"late_penalty": penalty or None})
    with open_gradebook(site().folder) as book:
        moved = scores_moved(book.record, class_results(book.record, with_parts=False))
    summary = (
        "The settings are saved. To put a new title, date or address on the worksheets, build them again."
    )
    return Outcome(summary, notes=moved_notes(moved))
