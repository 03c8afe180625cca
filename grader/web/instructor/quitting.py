"""Stopping grader from its own pages."""

from flask import abort, g
from flask.typing import ResponseReturnValue

from grader.errors import InputError
from grader.web.instructor.actions import action
from grader.web.instructor.frame import guarded
from grader.web.site import page, site

pages = guarded("quitting", "site")


@pages.post("/quit")
@action
def stop() -> ResponseReturnValue:
    if not site().on_quit:
        abort(404)
    if job := site().jobs.running_in(site().root):
        raise InputError.of("busy", f"{job.title} has not ended. Quit when it has.")
    for step in site().on_quit:
        step()
    g.frame = None  # whose links would lead nowhere
    return page("stopped")
