"""Settling doubtful answers, one key press each."""

from flask import request, session

from grader.api.decisions import undo
from grader.api.outcome import Outcome
from grader.api.review import doubt_at, doubt_named, settle
from grader.digests import digest
from grader.errors import InputError
from grader.web.instructor.actions import action
from grader.web.instructor.frame import folder, guarded
from grader.web.instructor.listing import Names
from grader.web.site import page

pages = guarded("review", "assignment")


def _last_decisions() -> range:
    """Those that Undo takes back. One key press makes them one after another."""
    place, first, last = session.get("reviewed", ("", 0, -1))
    return range(first, last + 1) if place == digest(folder()) else range(0)


@pages.get("/review")
def queue() -> str:
    doubt, place, total = doubt_at(folder(), request.args.get("at", 0, type=int))
    names = Names(result.student for result, _ in doubt.group.answers) if doubt else None
    return page(
        "instructor/review", last=_last_decisions(), doubt=doubt, place=place, total=total, names=names
    )


@pages.post("/review")
@action
def decide() -> Outcome:
    form = request.form
    if "undo" in form:
        if not (numbers := _last_decisions()) or form["undo"] != str(numbers[-1]):
            raise InputError.of("stale-form", "That is no longer the last decision. Undo it under Decisions.")
        undo(folder(), numbers)
        del session["reviewed"]
        return Outcome("Undone.")
    doubt = doubt_named(folder(), form.get("group", ""))
    if doubt is None or len(doubt.group.answers) != form.get("answers", type=int):
        why = "That answer has changed or been settled since it was shown, so nothing was decided."
        raise InputError.of("stale-form", why)
    made = settle(
        folder(),
        doubt,
        credit=form.get("credit"),
        read_as=form.get("read-as", ""),
        comment=form.get("comment", ""),
    )
    session["reviewed"] = digest(folder()), made[0], made[-1]
    return Outcome(f"Settled {doubt.group.first.label}.")
