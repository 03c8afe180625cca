"""A student's own pages. The link is the only credential, so no other site can post to them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.api.courses.overview import title_in
from grader.api.student_portal import sending
from grader.api.student_portal.boxes import echoes
from grader.api.student_portal.practice import (
    has_practice,
    practice_marks,
    practice_on,
    practice_solution,
    to_practice,
)
from grader.api.student_portal.view import StudentView, sheet_of, view_of
from grader.course.assignments.course import COURSE_FILE, Course
from grader.course.grading.disclosure import Access, access_to
from grader.course.grading.gradebook import StudentFile
from grader.course.model.sheets import Exercise, Sheet
from grader.digests import digest
from grader.files.disk import csv_bytes
from grader.problems.wording.solution import worked_solution
from grader.text.labels import is_label
from grader.topics.model.unfair import Unfair
from grader.web.site import folder_named, name_in_address, page, site

pages = Blueprint("student", __name__)
HEAVY = 8  # what sending answers or drawing a variant counts for, against the limit on requests
_AFTER_A_LINK = ".,;)>"  # which an email program may take for part of it
_CONFLICTS = ("new-sheet", "closed", "overtaken")


@pages.url_value_preprocessor
def _identify(endpoint: str | None, values: dict[str, Any] | None) -> None:
    values = values or {}
    g.token = values.pop("token", "").rstrip(_AFTER_A_LINK)
    g.assignment = values.pop("assignment", None)


@pages.url_defaults
def _own_links(endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("token", g.token)
    if endpoint.startswith("student_in_course."):
        values.setdefault("assignment", g.assignment)


def _course() -> Course:
    """The course whose student has this link. A course that was copied by hand shares its links, and is refused."""
    found = [course for course in site().courses().values() if site().portal.has_student(course, g.token)]
    if len(found) > 1:
        abort(503, "Your link is in two copies of one course. Tell your instructor, who should put one away.")
    if not found:
        site().strangers.spend(request.remote_addr or "")
        abort(404, "This link is not one of ours. Check that you copied all of it, or ask your instructor.")
    return found[0]


@contextmanager
def _visit(cost: int = 1) -> Iterator[StudentFile]:
    courses = list(site().courses().values())
    course = courses[0] if len(courses) == 1 else _course()
    if folder := course.path if g.assignment is None else folder_named(course, g.assignment):
        with site().portal.visit(folder, g.token) as file:
            if file:
                site().students.spend(g.token, cost)
                yield file
                return
    _course()
    abort(404, "This assignment is not open. Ask your instructor.")


def _page(name: str, **values: Any) -> str:
    def draft_name(*what: object) -> str:
        """The name under which a browser keeps what is typed: one student's own, but not their link."""
        return digest(g.token, what)[:16]

    return page(name, course=url_for("student.work"), home=url_for(".work"), draft_name=draft_name, **values)


def _boxes() -> dict[str, str]:
    return {label: text for label, text in request.form.items() if is_label(label)}


def _work_page(view: StudentView, refusal: sending.NotSent | None = None, is_unchanged: bool = False) -> str:
    solved = view.access.solutions
    return _page(
        "work",
        view=view,
        refusal=refusal,
        is_unchanged=is_unchanged,
        exercises=[
            (e, worked_solution(e.template, e.variant) if solved else None) for e in view.sheet.exercises
        ],
        has_practice=has_practice,
        is_in_course=bool(g.assignment),
        due_in=view.due and (view.due - datetime.now(UTC)).total_seconds(),
    )


@pages.get("", strict_slashes=False)
def work() -> str:
    if g.assignment is None and (course := _course()).has_file:
        return _assignments(course)
    with _visit() as file:
        # Rendered before the record is let go, or rendering would slow each query of the next student's thread.
        is_unchanged = "unchanged" in request.args
        return _work_page(view_of(file, with_solutions=not is_unchanged), None, is_unchanged)


def _assignments(course: Course) -> str:
    def link(endpoint: str, folder: Path, **values: Any) -> str:
        return url_for(f"student_in_course.{endpoint}", assignment=name_in_address(course, folder), **values)

    site().students.spend(g.token)
    views = list(site().portal.assignments(course, g.token))
    never = datetime.max.replace(tzinfo=UTC)
    return _page(
        "assignments",
        title=title_in(course.path / COURSE_FILE),
        open=sorted(
            (pair for pair in views if pair[1].access.attempts_left), key=lambda pair: pair[1].due or never
        ),
        closed=[pair for pair in views if not pair[1].access.attempts_left],
        to_practice=to_practice(views),
        now=datetime.now(UTC),
        link=link,
    )


@pages.post("", strict_slashes=False)
def send() -> ResponseReturnValue:
    form = request.form
    sent = sending.Sending(
        form.get("code", ""),
        _boxes(),
        {name.removeprefix("was-"): text for name, text in form.items() if name.startswith("was-")},
        form.getlist("edited"),
        finish="finish" in request.values,
        as_typed="as-typed" in form,
        agreed=form.get("agreed", ""),
    )
    with _visit(HEAVY) as file:
        try:
            is_unchanged = not (sending.send(file, sent) or sent.finish)
        except sending.NotSent as refusal:
            # Someone who has just missed the deadline may want more time, which the solutions would rule out.
            view = view_of(file.book.file_of(file.student), with_solutions=False)
            return _work_page(view, refusal), 409 if refusal.why in _CONFLICTS else 422
        if "in-place" in form:  # the page's script asks for the result at once, since no reload can repeat it
            return _work_page(
                view_of(file.book.file_of(file.student), with_solutions=not is_unchanged), None, is_unchanged
            )
    return redirect(url_for(".work", unchanged="yes" if is_unchanged else None), 303)


@pages.post("/read")
def read() -> ResponseReturnValue:
    return _reading(_own_sheet())


def _reading(sheet: Sheet) -> ResponseReturnValue:
    label = request.form.get("part", "")
    found = echoes(sheet, {label: request.form.get("typed", "")})
    return asdict(found[label]) if label in found else abort(404)


def _own_sheet() -> Sheet:
    with _visit() as file:
        return sheet_of(file)


def _exercise(sheet: Sheet, number: int) -> Exercise:
    return sheet.exercises[number - 1] if 1 <= number <= len(sheet.exercises) else abort(404)


@pages.get("/data/<int:number>.csv")
def data(number: int) -> Response:
    table = _exercise(_own_sheet(), number).words.table or abort(404)
    content = csv_bytes([column.heading for column in table.columns], table.rows)
    headers = {"Content-Disposition": f"attachment; filename=problem-{number}.csv"}
    return Response(content, mimetype="text/csv", headers=headers)


@pages.get("/explorer")
def explorer() -> str:
    _course()
    return page("explorer", back=url_for("student.work"))


@pages.get("/practice/<int:number>", strict_slashes=False)
def fresh_practice(number: int) -> ResponseReturnValue:
    with _visit() as file:
        words = "yes" if access_to(file, sheet_of(file)).has_seen else None
    return redirect(url_for(".practice", number=number, seed=secrets.randbelow(10**12), words=words), 303)


class _Practice(NamedTuple):
    sheet: Sheet  # of that one problem
    is_short: bool  # parts are left out
    access: Access  # to the homework


def _practice(number: int, seed: int, cost: int) -> _Practice:
    """The address decides which parts it has, so that its labels last."""
    with _visit(cost) as file:
        own = sheet_of(file)
        graded = _exercise(own, number)
        if not has_practice(graded, file.book.policy):
            abort(404, "This problem has no practice.")
        access = access_to(file, own)
        with_words = "words" in request.args and access.has_seen
        try:
            exercise = practice_on(graded, seed, file.record, with_words)
        except Unfair:
            abort(404, "No fresh numbers could be found for this problem.")
        is_short = len(exercise.variant.parts) < len(graded.variant.parts)
        return _Practice(Sheet(own.entry, (exercise,)), is_short, access.short_of_solutions(file.book.policy))


@pages.route("/practice/<int:number>/<int:seed>", methods=["GET", "POST"], strict_slashes=False)
def practice(number: int, seed: int) -> str:
    sheet, is_short, access = _practice(number, seed, HEAVY)
    (exercise,), typed, is_checked = sheet.exercises, _boxes(), request.method == "POST"
    return _page(
        "practice",
        exercise=exercise,
        is_short=is_short,
        may_reopen=access.may_reopen,
        is_in_course=bool(g.assignment),
        worked=practice_solution(exercise, access.has_seen) if is_checked else None,
        typed={label: text.strip() for label, text in typed.items()},
        marks=practice_marks(exercise, typed) if is_checked else {},
        read=url_for(".read_practice", number=number, seed=seed, words=request.args.get("words")),
    )


@pages.post("/practice/<int:number>/<int:seed>/read")
def read_practice(number: int, seed: int) -> ResponseReturnValue:
    return _reading(_practice(number, seed, cost=2).sheet)
