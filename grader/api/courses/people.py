"""Decisions about a person that hold in every assignment, and the class's private links."""

from pathlib import Path

from grader.api.opening import open_gradebook
from grader.api.printing.handouts import write_links
from grader.course.assignments.course import Course
from grader.course.model.decisions import FOR_THE_COURSE, Decision
from grader.course.record.record import is_issued, open_course
from grader.course.submissions.deciding import decide_for_course, part_again, take_back
from grader.course.submissions.settling import changing
from grader.errors import InputError


def decide_on_person(course: Course, decision: Decision) -> int:
    """Records a merge, a new link or large print, and returns the decision's number."""
    with open_course(course) as record, record.transaction():
        known_as = record.people.known_as
        if decision.action == "merge" and known_as(decision.person) == known_as(decision.other_person):
            raise InputError.of("already-merged", "Those are one person already.")
        number = decide_for_course(record, decision)
    refresh_links(course)
    return number


def undo_on_person(course: Course, number: int) -> Decision:
    with open_course(course) as record, record.transaction():
        decision = record.decisions.get(number)
        if decision is None or decision.action not in FOR_THE_COURSE:
            raise InputError.of("stale-form", "That has been undone already.")
        take_back(record, number)
    after_undoing(course, decision)
    refresh_links(course)
    return decision


def after_undoing(course: Course, decision: Decision) -> None:
    """Two people who were merged may have work to sort out in any assignment."""
    if decision.action != "merge":
        return
    for folder in filter(is_issued, course.folders()):
        with open_gradebook(folder) as book, changing(book):
            part_again(book, decision)


def refresh_links(course: Course, address: str = "") -> Path | None:
    """Writes links.csv, if there is a roster and an address for the links. `address` is where a server listens."""
    with open_course(course) as record:
        record.address = address or record.address
        known = public_address(course) or record.address
        return write_links(record, course, known) if known and record.people.has_roster() else None


def public_address(course: Course) -> str | None:
    """The course's own, or else that of any assignment that names one."""
    if course.settings.web.address:
        return course.settings.web.address
    for folder in filter(is_issued, course.folders()):
        try:
            with open_gradebook(folder) as book:
                if book.policy.web.address:
                    return book.policy.web.address
        except InputError:
            continue
    return None
