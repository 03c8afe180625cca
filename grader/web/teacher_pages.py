"""The instructor's pages for setting an assignment up, and watching it."""

from zoneinfo import available_timezones

from flask import abort, request, send_file
from flask.typing import ResponseReturnValue

from grader.api import edit_assignment as managing
from grader.api.browse import list_problems, sample_exercise
from grader.api.build import build
from grader.api.export import export
from grader.api.fill import fill
from grader.api.grade import grade, open_grader
from grader.api.init import lesson_outlines
from grader.api.outcome import Outcome
from grader.api.student_portal import release_solutions
from grader.course.assignments.assignment import FILE_NAME
from grader.course.assignments.folder import Folder
from grader.course.grading.whole_class import mark_class
from grader.course.record.links import Links
from grader.errors import InputError
from grader.files.yaml_files import read_yaml
from grader.problems.bank import bank_names
from grader.problems.solution import worked_solution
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
    with open_grader(folder) as grader:
        results, released = mark_class(grader), grader.record.memo("released", 0)
        has_roster, versions = grader.deadlines.has_roster, grader.placement.versions
    files = {name: title for name, title in FILES.items() if (folder / name).exists() and "links" not in name}
    files |= {"instructor/links.csv": FILES["instructor/links.csv"]} if has_roster else {}
    values = {
        "results": results,
        "released": released,
        "files": files,
        "outputs": RESULTS,
        "versions": versions,
    }
    return page("home", settings=grader.policy, **values)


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
    roster = next(
        (managing.update_roster(folder, upload, "drop" in form) for upload in uploaded("roster")), None
    )
    if not (folder / FILE_NAME).exists():
        if not (roster or form.get("versions") or (folder / "roster.csv").exists()):
            raise InputError("Give a number of versions, or a roster.")
        settings = {key: form.get(key, "").strip() for key in ("title", "paper", "preset")}
        managing.start(folder, form.get("lesson", ""), form.getlist("problems"), settings)
    versions = None if roster else form.get("versions", type=int)
    built = build(folder, roster=roster, versions=versions, reissue="reissue" in form)
    return Outcome(built.summary, notes=built.notes)


@pages.get("/files/<path:name>")
def download(name: str) -> ResponseReturnValue:
    folder = site().folder
    if name in RESULTS:
        grade(folder, pdf=name.endswith(".pdf"))
    elif name == "instructor/links.csv":
        with open_grader(folder) as grader:
            Links(grader.record).write(Folder(folder), grader.policy.web.address or site().address)
    if name not in FILES | RESULTS or not (folder / name).is_file():
        abort(404, "There is no such file yet.")
    response = send_file(folder / name, as_attachment=not name.endswith(".html"))
    response.headers["Cache-Control"] = "no-store"
    return response


@pages.post("/responses")
@action
def take_responses() -> Outcome:
    if not (files := uploaded("responses")):
        raise InputError("Choose a file of responses first.")
    lines = (line.rpartition("=") for line in request.form.get("columns", "").splitlines())
    return grade(
        site().folder, *files, pdf=False, columns={header: meaning for header, _, meaning in lines if header}
    )


@pages.post("/fill")
def fill_export() -> ResponseReturnValue:
    if not (files := uploaded("export")):
        raise InputError("Choose your LMS's gradebook export first.")
    outcome = fill(
        site().folder, files[0], into=request.form.get("into", ""), provisional="provisional" in request.form
    )
    return page("filled", outcome=outcome, name=next(iter(outcome.written)).name)


@pages.get("/filled/<name>")
def filled(name: str) -> ResponseReturnValue:
    files = {path.name: path for path in Folder(site().folder).results.glob("upload-*")}
    return send_file(files[name], as_attachment=True, max_age=0) if name in files else abort(404)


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
        notes=[*outcome.notes, outcome.next_step.partition(", and run")[0] + ", and upload it here."],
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
    with open_grader(site().folder) as grader:
        return page("settings", settings=grader.policy, zones=sorted(available_timezones()))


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
    managing.change_settings(site().folder, changes | {"late_penalty": penalty or None})
    return Outcome(
        "The settings are saved. To put a new title, date or address on the worksheets, build them again."
    )
