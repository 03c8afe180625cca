"""Handling a form: doing its work now or in the background, and keeping what was uploaded."""

from collections.abc import Callable, Mapping
from functools import wraps
from hashlib import blake2s
from itertools import count
from pathlib import Path
from typing import ParamSpec

from flask import abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from pathvalidate import sanitize_filename

from grader.api.outcome import Outcome
from grader.course.assignments.course import UPLOADS
from grader.digests import digest
from grader.errors import InputError
from grader.files.disk import write_bytes
from grader.web.instructor.frame import frame, guarded, report
from grader.web.jobs import Job, Task
from grader.web.site import page, site

P = ParamSpec("P")
pages = guarded("jobs", "site")
LONGEST_FILE_NAME = 150  # bytes, which leaves room for a prefix


def go_to(target: str) -> ResponseReturnValue:
    path = "/" + target.lstrip("/\\")
    # A script that followed the redirect itself would use up the page's messages.
    return {"next": path} if request.accept_mimetypes.best == "application/json" else redirect(path, 303)


def back() -> str:
    """The page that the form was on."""
    return request.form.get("back", "/")


def action(work: Callable[P, Outcome | ResponseReturnValue]) -> Callable[P, ResponseReturnValue]:
    """A form's handler. An outcome, or a refusal, is shown on the page that the form was on."""

    @wraps(work)
    def handler(*arguments: P.args, **named: P.kwargs) -> ResponseReturnValue:
        try:
            result = work(*arguments, **named)
        except InputError as error:
            report(error)
            return go_to(back())
        return done(result, back()) if isinstance(result, Outcome) else result

    return handler


def done(outcome: Outcome, then: str) -> ResponseReturnValue:
    report(outcome)
    return go_to(then)


def in_background(
    title: str,
    work: Task,
    then: str = "",
    fault_pages: Mapping[str, str] | None = None,
    files: Mapping[Path, tuple[str, str]] | None = None,
) -> ResponseReturnValue:
    """Runs the work as a job, and shows its outcome or its progress. The work must not use the request."""
    here = frame()
    place = here.folder or (here.course.path if here.course else site().root)
    job = site().jobs.start(
        Job(title, place, work, then or back(), back(), fault_pages or {}, files or {}, _asked())
    )
    return (
        _reported(job)
        if job.finished.wait(site().jobs.patience)
        else go_to(url_for("jobs.progress", job=job.id))
    )


def _asked() -> str:
    """A digest of the request, which is the same for two clicks on one form."""
    fields = [pair for pair in request.form.items(multi=True) if pair[0] not in ("token", "back")]
    return digest(request.path, fields, g.get("uploaded"))


@pages.get("/jobs/<job>")
def progress(job: str) -> ResponseReturnValue:
    found = site().jobs.known.get(job)
    if found is None:
        return go_to("/")
    if "polling" in request.args:
        return ("", 204) if found.finished.is_set() else page("instructor/progress_part", job=found)
    return _reported(found) if found.finished.is_set() else page("instructor/progress", job=found)


def _reported(job: Job) -> ResponseReturnValue:
    assert job.result is not None
    if not job.is_reported:
        frame().folder, job.is_reported = job.folder, True  # so that messages leave its path out
        report(job.result)
    if isinstance(job.result, InputError):
        return go_to(job.fault_pages.get(job.result.details[0].code, job.back))
    return go_to(job.then)


def uploaded(field: str, folder: Path, missing: str) -> list[Path]:
    """Keeps the files in the folder's uploads/. An earlier one of that name is replaced, if it is not in use."""
    files = [file for file in request.files.getlist(field) if file.filename]
    if not files:
        raise InputError.of("missing-value", missing)
    paths: list[Path] = []
    is_busy, g.uploaded = site().jobs.running_in(folder), []
    for file in files:
        given = Path(sanitize_filename(file.filename or "", "_").lstrip(". ") or "upload")
        path = (
            folder
            / UPLOADS
            / f"{sanitize_filename(given.stem, max_len=LONGEST_FILE_NAME)}{given.suffix[:10]}"
        )
        content = file.read()
        g.uploaded.append(blake2s(content).hexdigest())
        stem, numbers = path.stem, count(2)
        while path in paths or (is_busy and path.is_file() and path.read_bytes() != content):
            path = path.with_stem(f"{stem} ({next(numbers)})")
        paths.append(write_bytes(path, content))
    return paths


def earlier_upload(folder: Path, name: str) -> Path:
    kept = {path.name: path for path in (folder / UPLOADS).glob("*")}
    return kept.get(name) or abort(404, "That file is no longer here. Upload it again.")
