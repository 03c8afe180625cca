"""Making an assignment's worksheets and quizzes, and downloading its files."""

from functools import partial
from pathlib import Path
from typing import Any

from flask import abort, request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.api.authoring.drafts import change_settings
from grader.api.build import rebuild
from grader.api.export import export, how_to_use
from grader.api.outcome import Outcome
from grader.api.printing import word_files
from grader.api.results import refresh_results
from grader.course.record.record import open_course
from grader.errors import InputError
from grader.progress import Progress
from grader.web.instructor.actions import action, done, in_background
from grader.web.instructor.frame import course, folder, guarded
from grader.web.jobs import Task
from grader.web.site import page, site
from grader.web.worker import in_own_process

pages = guarded("hand_out", "assignment")
FOR_STUDENTS = {
    "handout/worksheets.pdf": "Worksheets",
    "handout/new-worksheets.pdf": "Newest worksheets only",
    "handout/large-print.pdf": "Large-print sheets",
    word_files.WORKSHEETS: "Worksheets for Word",
}
FOR_THE_INSTRUCTOR = {
    "instructor/solutions.pdf": "Worked solutions",
    "instructor/key.pdf": "Key",
    word_files.KEY: "Key for Word",
    "instructor/responses.csv": "Blank table for answers",
}
QUIZZES = {
    "instructor/moodle.xml": "Moodle questions",
    "instructor/moodle-answer-sheet.xml": "Moodle answer sheet",
    "instructor/canvas.zip": "Canvas quiz",
    "instructor/canvas-answer-sheet.zip": "Canvas answer sheet",
    "instructor/google-forms.gs": "Google Forms script",
}
RESULTS = {
    "results/report.html": "Class report",
    "results/gradebook.csv": "Scores",
    "results/marks.csv": "Every mark",
}
FEEDBACK = "results/feedback.pdf"
SMALL_CLASS = 25


def sheets_asked_for() -> dict[str, Any]:
    """`build`'s options. With none, the assignment keeps to the kind of sheet that it has."""
    kind = request.form.get("sheets")
    if kind == "versions":
        return {"versions": request.form.get("versions", 0, type=int)}
    return {"named": True} if kind == "named" else {}


def _printing(work: Task) -> Task:
    """A small class is printed in less time than another process would take to start."""
    with open_course(course()) as record:
        return in_own_process(work) if len(record.people.all()) > SMALL_CLASS else work


def _worksheets(path: Path, options: dict[str, Any], first: str, progress: Progress) -> Outcome:
    built = rebuild(path, progress, **options)
    return Outcome(f"{first} {built.summary}".strip(), notes=built.notes)


def _word_files(path: Path, progress: Progress) -> Outcome:
    built = rebuild(path, progress, pdf=False, docx=True)
    return Outcome("The Word files are ready, under Hand out.", notes=built.notes)


def _feedback(path: Path, progress: Progress) -> Outcome:
    graded = refresh_results(path, pdf=True, progress=progress)
    if not graded.results.handed_in:
        raise InputError.of("no-work", "No work has come in yet, so there is no feedback to hand back.")
    return Outcome("The feedback is ready, under Return.", notes=graded.notes)


def make_worksheets(options: dict[str, Any], first: str = "") -> ResponseReturnValue:
    path = folder()
    work = _printing(partial(_worksheets, path, options, first))
    printed = {
        name: title for name, title in (FOR_STUDENTS | FOR_THE_INSTRUCTOR).items() if name.endswith(".pdf")
    }
    files = {path / name: (title, url_for("hand_out.download", name=name)) for name, title in printed.items()}
    fault_pages = {"needs-reissue": url_for("builder.changes"), "who-is-who": url_for("roster.review")}
    return in_background("Making the worksheets", work, url_for("assignment.home"), fault_pages, files)


@pages.post("/build")
@action
def build() -> ResponseReturnValue:
    return make_worksheets(sheets_asked_for())


@pages.post("/word")
@action
def make_word_files() -> ResponseReturnValue:
    work = _printing(partial(_word_files, folder()))
    return in_background("Making the Word files", work, url_for("assignment.home"))


@pages.get("/export")
def quiz() -> str:
    return page("instructor/quiz")


@pages.post("/export")
@action
def make_quiz() -> ResponseReturnValue:
    path, form = folder(), request.form
    to = form.get("to", "")
    variants = form.get("variants", 0, type=int)
    has_only_boxes = form.get("kind") == "boxes"

    def work(progress: Progress) -> Outcome:
        outcome = export(path, to=to, variants=variants, answer_sheet=has_only_boxes, progress=progress)
        notes = [*outcome.notes, f"{how_to_use(to)}, and upload it under Collect."]
        return Outcome(f"{outcome.summary} Download it under Hand out.", notes=notes)

    return in_background("Making the quiz", work, url_for("assignment.home"))


@pages.post("/online")
@action
def open_online() -> Outcome:
    is_open = request.form.get("open") == "yes"
    change_settings(folder(), {("web", "open"): is_open})
    return Outcome(
        "Students can now open it with their links." if is_open else "Students can no longer open it."
    )


@pages.post("/feedback")
@action
def make_feedback() -> ResponseReturnValue:
    work = _printing(partial(_feedback, folder()))
    return in_background("Making the feedback", work, url_for("assignment.home", step="return"))


@pages.get("/files/<path:name>")
def download(name: str) -> ResponseReturnValue:
    if name not in (*FOR_STUDENTS, *FOR_THE_INSTRUCTOR, *QUIZZES, *RESULTS, FEEDBACK):
        abort(404, "There is no such file.")
    if name in (*RESULTS, FEEDBACK):
        if site().jobs.running_in(folder()):
            return done(
                Outcome("That can be downloaded once this work has ended."), url_for("assignment.home")
            )
        refresh_results(folder())  # which removes the feedback, if it is out of date
    if not (path := folder() / name).is_file():
        return done(
            Outcome("That file is out of date, or has not been made yet."), url_for("assignment.home")
        )
    return send_file(path, as_attachment=not name.endswith(".html"))
