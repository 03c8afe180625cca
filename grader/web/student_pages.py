"""A student's own pages. The link is the only credential, so no other site can post to them."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from hashlib import blake2s
from typing import Any

from flask import Blueprint, Response, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.answers.types.base import Echo
from grader.api.courses.overview import title_in
from grader.api.student_portal import NEW_SHEET, Empty, Refused, StudentView, Visit, echoes, has_student
from grader.course.assignments.course import COURSE_FILE, Course
from grader.course.grading.checking import mark_as_typed
from grader.course.grading.disclosure import Access, shown_mark
from grader.course.model.results import moment_text
from grader.course.model.sheets import Exercise, Sheet
from grader.files.disk import csv_bytes
from grader.problems.drawing.draw import draw
from grader.problems.wording.compose import compose
from grader.problems.wording.solution import worked_solution
from grader.topics.model.unfair import Unfair
from grader.web.site import folder_named, name_in_address, page, site

pages = Blueprint("student", __name__)
HEAVY = 8  # what sending answers or drawing a variant counts for, against the limit on requests
_EVERYTHING = Access(0, None, marks=True, solutions=True)


@pages.url_value_preprocessor
def _identify(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.token, g.assignment = (values or {}).pop("token", ""), (values or {}).pop("assignment", None)


def _course() -> Course:
    """The one whose student has this link. A course that was copied by hand shares its links, so neither is guessed."""
    found = [course for course in site().courses().values() if has_student(course, g.token)]
    if len(found) > 1:
        abort(503, "Your link is in two copies of one course. Tell your instructor, who should put one away.")
    if not found:
        site().strangers.spend(request.remote_addr or "")
        abort(404, "This link is not one of ours. Check that you copied all of it, or ask your instructor.")
    return found[0]


@contextmanager
def _visit(cost: int = 1) -> Iterator[Visit]:
    course = _course()
    site().students.spend(g.token, cost)
    if folder := course.path if g.assignment is None else folder_named(course, g.assignment):
        with site().portal.visit(folder, g.token) as visit:
            if visit:
                yield visit
                return
    abort(404, "This assignment is not open. Ask your instructor.")


@pages.url_defaults
def _own_links(endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("token", g.token)
    if endpoint.startswith("student_in_course."):
        values.setdefault("assignment", g.assignment)


def _answers(sheet: Sheet) -> dict[str, str]:
    return {label: request.form[label].strip() for label, _, _ in sheet.parts() if label in request.form}


def _work_page(
    view: StudentView,
    typed: Mapping[str, str],
    shown: int,
    notice: str = "",
    read: Mapping[str, Echo] | None = None,
) -> str:
    """`shown` is the last submission that the boxes were filled from."""
    sheet, access = view.sheet, view.access
    return page(
        "work",
        view=view,
        shown=shown,
        course=url_for("student.work") if g.assignment else "",
        home=url_for(".work"),
        exercises=[
            (e, worked_solution(e.template, e.variant) if access.solutions else None) for e in sheet.exercises
        ],
        typed=typed,
        marks={
            label: mark for label, mark in view.marks.items() if typed.get(label) == view.typed.get(label)
        },
        echoes=read or {},
        notice=notice,
        due=view.due and moment_text(view.due),
        closes=access.closes and access.closes != view.due and moment_text(access.closes),
        draft=blake2s(f"{g.token}/{sheet.entry.code}".encode(), digest_size=8).hexdigest(),
    )


@pages.get("")
def work() -> str:
    if g.assignment is None and (course := _course()).has_file:
        return _assignments(course)
    with _visit() as visit:
        view = visit.view()
    return _work_page(view, view.typed, view.last_row)


def _assignments(course: Course) -> str:
    site().students.spend(g.token)
    listed = [
        (url_for("student_in_course.work", assignment=name_in_address(course, folder)), entry)
        for folder, entry in site().portal.assignments(course, g.token)
    ]
    return page("assignments", title=title_in(course.path / COURSE_FILE), listed=listed)


@pages.post("")
def send() -> ResponseReturnValue:
    form = request.form
    code, shown = form.get("code", ""), form.get("shown", 0, type=int)
    with _visit(HEAVY) as visit:
        sheet = visit.sheet()
        if code != sheet.entry.code:
            view, typed = visit.view(), visit.carried_over(code, form)
            return _work_page(view, view.typed | typed, view.last_row, NEW_SHEET), 409
        answers = _answers(sheet)
        unclear = {label: found for label, found in echoes(sheet, answers).items() if not found.is_clear}
        if unclear and not form.get("as-typed"):
            notice = f"Nothing was sent, and no attempt was used: {', '.join(unclear)} could not be read."
            return _work_page(visit.view(), answers, shown, notice, unclear), 422
        try:
            visit.submit(code, answers, shown, finish="finish" in form)
        except Refused as reason:
            return _work_page(visit.view(), answers, shown, str(reason)), 422 if isinstance(
                reason, Empty
            ) else 409
    return redirect(url_for(".work"), 303)


@pages.post("/read")
def read() -> ResponseReturnValue:
    label = request.form.get("part", "")
    found = echoes(_own_sheet(), {label: request.form.get("typed", "")})
    return asdict(found[label]) if label in found else abort(404)


def _own_sheet() -> Sheet:
    with _visit() as visit:
        return visit.sheet()


def _exercise(sheet: Sheet, number: int) -> Exercise:
    return sheet.exercises[number - 1] if 1 <= number <= len(sheet.exercises) else abort(404)


@pages.get("/data/<int:number>.csv")
def data(number: int) -> Response:
    table = _exercise(_own_sheet(), number).words.table or abort(404)
    content = csv_bytes((table.x_heading, table.y_heading), zip(table.xs, table.ys, strict=True))
    headers = {"Content-Disposition": f"attachment; filename=problem-{number}.csv"}
    return Response(content, mimetype="text/csv", headers=headers)


@pages.get("/practice/<int:number>")
def fresh_practice(number: int) -> ResponseReturnValue:
    _exercise(_own_sheet(), number)
    return redirect(url_for(".practice", number=number, seed=secrets.randbelow(10**12)), 303)


@pages.route("/practice/<int:number>/<int:seed>", methods=["GET", "POST"])
def practice(number: int, seed: int) -> str:
    with _visit(HEAVY) as visit:
        own = visit.sheet()
        access, identities = visit.access(own), visit.record.sheets.identities()
    graded = _exercise(own, number)
    if graded.template.is_fixed or not visit.book.policy.web.practice:
        abort(404, "This problem has no practice.")
    template = graded.template
    try:
        variant = draw(template, f"practice/{seed}", identities).variant
    except Unfair:
        abort(404, "No fresh numbers could be found for this problem.")
    if not access.solutions:
        # An interpretation has the same answer whatever the numbers, so practising it would give it away.
        variant = replace(variant, parts=tuple(part for part in variant.parts if part.answer.has_numbers))
    exercise = Exercise(number, graded.name, template, variant, compose(template, variant))
    typed, checked = _answers(Sheet(own.entry, (exercise,))), request.method == "POST"
    results = zip(mark_as_typed(exercise, typed), exercise.parts(), strict=True) if checked else ()
    return page(
        "practice",
        exercise=exercise,
        is_short=len(variant.parts) < len(graded.variant.parts),
        worked=worked_solution(template, variant) if checked else None,
        typed=typed,
        marks={result.label: shown_mark(result, spec, _EVERYTHING, True) for result, (_, _, spec) in results},
        home=url_for(".work"),
    )
