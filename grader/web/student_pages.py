"""A student's own pages. The link is the only credential, so no other site can post to them."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, replace
from hashlib import blake2s
from typing import Any

from flask import Blueprint, Response, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from grader.api.student_portal import Closed, Standing, echoes
from grader.course.grading.disclosure import Access, shown_mark
from grader.course.grading.scoring import mark_sheet
from grader.course.model.answers import as_typed
from grader.course.model.decisions import Rulings
from grader.course.model.results import moment_text
from grader.course.model.sheets import Exercise, Sheet
from grader.files.disk import csv_bytes
from grader.marking.echo import Echo
from grader.problems.compose import compose
from grader.problems.draw import draw
from grader.problems.solution import worked_solution
from grader.problems.unfair import Unfair
from grader.web.site import page, site
from grader.web.teacher import is_built

pages = Blueprint("student", __name__, url_prefix="/s/<token>")
HEAVY = 8  # what sending answers or drawing a variant counts for, against the limit on requests
_EVERYTHING = Access(0, None, marks=True, solutions=True)


@pages.url_value_preprocessor
def _identify(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.token = (values or {}).pop("token", "")
    g.student = site().portal.student(g.token) if is_built(site().folder) else None
    if g.student is None:
        site().strangers.spend(request.remote_addr or "")
        abort(404, "This link is not one of ours. Check that you copied all of it, or ask your instructor.")
    site().students.spend(g.token, HEAVY if endpoint in ("student.send", "student.practice") else 1)


@pages.url_defaults
def _own_links(endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("token", g.token)


def _answers(sheet: Sheet) -> dict[str, str]:
    return {label: request.form.get(label, "").strip() for label, _, _ in sheet.parts()}


def _work_page(
    standing: Standing, typed: Mapping[str, str], read: Mapping[str, Echo], notice: str = ""
) -> str:
    sheet, access = standing.sheet, standing.access
    return page(
        "work",
        standing=standing,
        home=url_for(".work"),
        exercises=[
            (e, worked_solution(e.template, e.variant) if access.solutions else None) for e in sheet.exercises
        ],
        typed=typed,
        marks={
            label: mark for label, mark in standing.marks.items() if typed.get(label) == standing.typed[label]
        },
        echoes=read,
        notice=notice,
        due=standing.due and moment_text(standing.due),
        closes=access.closes and access.closes != standing.due and moment_text(access.closes),
        draft=blake2s(f"{g.token}/{sheet.entry.code}".encode(), digest_size=8).hexdigest(),
    )


@pages.get("")
def work() -> str:
    standing = site().portal.standing(g.student)
    return _work_page(standing, standing.typed, {})


@pages.post("")
def send() -> ResponseReturnValue:
    portal = site().portal
    sheet = portal.sheet(g.student)
    answers = _answers(sheet)
    unclear = {label: found for label, found in echoes(sheet, answers).items() if not found.is_clear}
    notice, status = "Type at least one answer. No attempt was used.", 422
    if unclear and not request.form.get("as-typed"):
        notice = f"Nothing was sent, and no attempt was used: {', '.join(unclear)} could not be read."
    elif any(answers.values()):
        try:
            portal.submit(g.student, request.form.get("code", ""), answers, finish="finish" in request.form)
            return redirect(url_for(".work"), 303)
        except Closed as reason:
            notice, status, unclear = str(reason), 409, {}
    return _work_page(portal.standing(g.student), answers, unclear, notice), status


@pages.post("/read")
def read() -> ResponseReturnValue:
    label = request.form.get("part", "")
    found = echoes(site().portal.sheet(g.student), {label: request.form.get("typed", "")})
    return asdict(found[label]) if label in found else abort(404)


def _exercise(sheet: Sheet, number: int) -> Exercise:
    return sheet.exercises[number - 1] if 1 <= number <= len(sheet.exercises) else abort(404)


@pages.get("/data/<int:number>.csv")
def data(number: int) -> Response:
    table = _exercise(site().portal.sheet(g.student), number).words.table or abort(404)
    content = csv_bytes((table.x_heading, table.y_heading), zip(table.xs, table.ys, strict=True))
    headers = {"Content-Disposition": f"attachment; filename=problem-{number}.csv"}
    return Response(content, mimetype="text/csv", headers=headers)


@pages.get("/practice/<int:number>")
def fresh_practice(number: int) -> ResponseReturnValue:
    return redirect(url_for(".practice", number=number, seed=secrets.randbelow(10**12)), 303)


@pages.route("/practice/<int:number>/<int:seed>", methods=["GET", "POST"])
def practice(number: int, seed: int) -> str:
    standing = site().portal.standing(g.student)
    graded = _exercise(standing.sheet, number)
    if graded.template.is_fixed or not standing.assignment.settings.web.practice:
        abort(404, "This problem has no practice.")
    template = graded.template
    try:
        variant = draw(template, f"practice/{seed}", site().portal.identities).variant
    except Unfair:
        abort(404, "No fresh numbers could be found for this problem.")
    if not standing.access.solutions:
        # An interpretation has the same answer whatever the numbers, so practising it would give it away.
        variant = replace(
            variant, parts=tuple(part for part in variant.parts if part.kind not in ("choice", "text"))
        )
    exercise = Exercise(number, graded.name, template, variant, compose(template, variant))
    sheet, checked = Sheet(standing.sheet.entry, (exercise,)), request.method == "POST"
    typed = _answers(sheet)
    results = (
        zip(mark_sheet(sheet, as_typed(typed), "", Rulings([])), exercise.parts(), strict=True)
        if checked
        else ()
    )
    return page(
        "practice",
        exercise=exercise,
        is_short=len(variant.parts) < len(graded.variant.parts),
        worked=worked_solution(template, variant) if checked else None,
        typed=typed,
        marks={result.label: shown_mark(result, spec, _EVERYTHING, True) for result, (_, _, spec) in results},
        home=url_for(".work"),
    )
