"""Settling doubtful answers, and looking over the written ones that have their marks."""

import io

from flask import request, send_file, session
from flask.typing import ResponseReturnValue

from grader.answers.marks import with_evidence
from grader.api.decisions import comparing, undo
from grader.api.import_points import record_points, table_to_fill
from grader.api.outcome import Outcome, count
from grader.api.review import Doubt, comments_on, doubt_named, earlier_answers, queue_at, settle
from grader.course.model.results import points_text
from grader.course.record.record import open_record
from grader.digests import digest
from grader.errors import InputError
from grader.web.instructor.actions import action, uploaded
from grader.web.instructor.frame import folder, guarded
from grader.web.instructor.listing import Names
from grader.web.instructor.wording import moves_of
from grader.web.site import page

pages = guarded("review", "assignment")
LONGEST_SHOWN = 5000  # characters of an answer


def _last_decisions() -> range:
    """The numbers of the decisions that Undo takes back. Those made by one key press are consecutive."""
    place, first, last = session.get("reviewed", ("", 0, -1))
    return range(first, last + 1) if place == digest(folder()) else range(0)


def _remember(numbers: list[int]) -> None:
    if numbers:
        session["reviewed"] = digest(folder()), numbers[0], numbers[-1]


@pages.get("/review")
def queue() -> str:
    settled = "settled" in request.args
    found = queue_at(folder(), request.args.get("at", 0, type=int), settled)
    values: dict[str, object] = {
        "queue": found,
        "doubt": found.doubt,
        "settled": settled,
        "last": _last_decisions(),
    }
    if doubt := found.doubt:
        first = doubt.group.first
        values |= {
            "names": Names(result.student for result, _ in doubt.group.answers),
            "pieces": with_evidence(first.typed[:LONGEST_SHOWN], first.mark.components),
            "comments": comments_on(folder(), doubt),
            "earlier": earlier_answers(folder(), doubt),
        }
    return page("instructor/review", **values)


@pages.post("/review")
@action
def decide() -> Outcome:
    form = request.form
    doubt = doubt_named(folder(), form.get("group", ""), "settled" in form)
    if doubt is None or len(doubt.group.answers) != form.get("answers", type=int):
        why = "That answer has changed or been settled since it was shown, so nothing was decided."
        raise InputError.of("stale-form", why)
    everything = [component.name for component in doubt.group.first.mark.components]
    earned = {"ticks": form.getlist("earned"), "all": everything, "none": []}.get(form.get("rubric", ""))
    comment = form.get("comment", "").strip()
    made = settle(
        folder(),
        doubt,
        credit=form.get("credit"),
        read_as=form.get("read-as", ""),
        earned=earned,
        has_false="has-false" in form,
        comment=comment,
    )
    _remember(made)
    return Outcome(_what_was_given(doubt))


def _what_was_given(doubt: Doubt) -> str:
    students = [result.student for result, _ in doubt.group.answers]
    label = doubt.group.first.label
    with open_record(folder()) as record:
        parts = record.results.parts([students[0].key])[students[0].key]
    others = f" and {count(len(students) - 1, 'other')}" if students[1:] else ""
    given = (f": {points_text(p.points)} of {points_text(p.out_of)}" for p in parts if p.label == label)
    return f"Settled {label} for {Names(students)(students[0])}{others}{next(given, '')}."


@pages.post("/review/undo")
@action
def take_back() -> Outcome:
    if not (numbers := _last_decisions()) or request.form.get("undo") != str(numbers[-1]):
        raise InputError.of("stale-form", "That is no longer the last decision. Undo it under Decisions.")
    undo(folder(), numbers)
    del session["reviewed"]
    return Outcome("Undone.")


@pages.get("/review/points.csv")
def table() -> ResponseReturnValue:
    return send_file(io.BytesIO(table_to_fill(folder())), as_attachment=True, download_name="points.csv")


@pages.post("/review/points")
@action
def import_points() -> Outcome:
    path = uploaded("table", folder(), "Choose a table first.")[0]
    part = request.form.get("part", "").strip()
    with comparing(folder()) as moved:
        imported = record_points(folder(), path, part)
    _remember(imported.decisions)
    return Outcome(imported.summary, notes=[*imported.notes, *moves_of(folder(), moved)])
