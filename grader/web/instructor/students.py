"""The class: its list, and each student's own page."""

from flask import request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.api.courses.edit_roster import edited_roster, save_student
from grader.api.courses.gradebook import course_gradebook, mistakes_in
from grader.api.courses.people import decide_on_person, public_address, refresh_links, undo_on_person
from grader.api.outcome import Outcome
from grader.api.printing.handouts import link_of
from grader.course.assignments.course import in_natural_order
from grader.course.model.decisions import Decision
from grader.course.model.students import Student
from grader.course.record.record import Record, open_course
from grader.digests import digest
from grader.errors import InputError
from grader.files.editing import is_changed_elsewhere
from grader.web.instructor.actions import action, done
from grader.web.instructor.frame import course, guarded
from grader.web.instructor.listing import Names, paged, searched, student_with
from grader.web.site import page, site

pages = guarded("students", "course")
_IDENTIFIERS = ("id", "email")  # those that the forms show


def sections_in(record: Record) -> list[str]:
    return sorted({*record.people.sections(), *course().settings.sections} - {""}, key=in_natural_order)


@pages.get("/students")
def everyone() -> str:
    with open_course(course()) as record:
        # Someone who was named in error, and whose work has been withdrawn, is nobody.
        with_work = record.people.with_work_or_sheets()
        people = [s for s in record.people.all() if s.enrolled or s.identifiers or s.key in with_work]
        people.sort(key=lambda student: not student.enrolled)
        return page(
            "instructor/students",
            listed=paged(searched(people, lambda student: student)),
            enrolled=sum(student.enrolled for student in people),
            names=Names(people),
            sections=sections_in(record),
            large=record.decisions.wanting_large_print(),
            is_edited=edited_roster(course(), record) is not None,
        )


@pages.post("/students")
@action
def add() -> Outcome:
    form = request.form
    identifiers = {kind: form.get(kind, "") for kind in _IDENTIFIERS}
    with open_course(course()) as record:
        names = Names(record.people.all())
    student = save_student(course(), 0, form.get("name", ""), identifiers, form.get("section", ""))
    alike = [
        f"If this is {names(other)}, merge the two on their page." for other in names.resembling(student.name)
    ]
    return Outcome(f"Added {student.name or student.id}.", notes=alike[:1])


@pages.get("/students/links.csv")
def links() -> ResponseReturnValue:
    if (path := refresh_links(course(), site().address or request.host_url.rstrip("/"))) is None:
        raise InputError.of("no-roster", "There are no students yet, so there are no links.")
    return send_file(path, as_attachment=True)


@pages.get("/students/<int:person>")
def one(person: int) -> str:
    with open_course(course()) as record:
        student, names = student_with(record, person), Names(record.people.all())
        keys = record.people.keys_of(student.key)
        token = record.people.tokens([student.key])[student.key]
        merges = {n: made for n, made in record.decisions.about(keys).items() if made.action == "merge"}
        is_large = not record.decisions.wanting_large_print().isdisjoint(keys)
        sections = sections_in(record)
        (own,) = record.people.unmerged([student.key])
    book = course_gradebook(course(), student.key)
    return page(
        "instructor/student",
        student=student,
        details=_details(own),
        names=names,
        book=book,
        line=book.lines[0],
        mistakes=mistakes_in(book.assignments, student.key),
        titles={str(column.folder): column.title for column in book.columns},
        link=link_of(public_address(course()) or site().address, token),
        token=digest(token),
        merges=merges,
        is_large=is_large,
        sections=sections,
    )


@pages.post("/students/<int:person>")
@action
def edit(person: int) -> Outcome:
    form = request.form
    with open_course(course()) as record:
        (student,) = record.people.unmerged([student_with(record, person).key])
    details = _details(student)
    for name, stored in details.items():
        shown, typed = form.get(f"was-{name}", ""), form.get(name, "")
        if is_changed_elsewhere(shown, typed, stored):
            why = f"That has been changed elsewhere, to “{stored}”. Save again to use yours."
            raise InputError.of("stale-form", why)
        if typed != shown:
            details[name] = typed
    known = student.identifiers | {kind: details[kind] for kind in _IDENTIFIERS}
    enrolled = form["enrolled"] == "yes" if "enrolled" in form else student.enrolled
    save_student(course(), student.key, details["name"], known, details["section"], enrolled)
    if "enrolled" in form:
        return Outcome(
            "They are on the roster." if enrolled else "They are off the roster. Their work is kept."
        )
    return Outcome("Saved. They keep their numbers, work and link.")


def _details(student: Student) -> dict[str, str]:
    identifiers = {kind: student.identifiers.get(kind, "") for kind in _IDENTIFIERS}
    return {"name": student.name, **identifiers, "section": student.section}


@pages.post("/students/<int:person>/large-print")
@action
def large_print(person: int) -> Outcome:
    wanted = request.form.get("wanted") == "yes"
    with open_course(course()) as record:
        keys = record.people.keys_of(student_with(record, person).key)
        large = record.decisions.wanting_large_print()
    for key in keys[:1] if wanted else large.intersection(keys):
        decide_on_person(course(), Decision("large-print", key, value="yes" if wanted else "no"))
    if not wanted:
        return Outcome("Their sheets are in ordinary print from now on.")
    return Outcome(
        "Each assignment now has their sheet in large print too, once you make its worksheets again."
    )


@pages.post("/students/<int:person>/link")
@action
def replace_link(person: int) -> Outcome:
    with open_course(course()) as record:
        key = student_with(record, person).key
        is_repeat = request.form.get("old") != digest(record.people.tokens([key])[key])
    if not is_repeat:
        decide_on_person(course(), Decision("new-link", key))
    return Outcome("Their old link no longer works. Send them the new one, which is below.")


@pages.post("/students/<int:person>/merge")
@action
def merge(person: int) -> ResponseReturnValue:
    with open_course(course()) as record:
        student, names = student_with(record, person), Names(record.people.all())
    other = names.required(request.form.get("other", ""))
    # The details and link to keep are those that came from a roster.
    kept, merged = sorted((student, other), key=lambda one: (not one.enrolled, -len(one.identifiers)))
    decide_on_person(course(), Decision("merge", kept.key, merged.key))
    summary = (
        f"{names(merged)} is merged into {names(kept)}, who has the work of both. You can undo that below."
    )
    return done(Outcome(summary), url_for(".one", person=kept.key))


@pages.post("/students/undo")
@action
def undo() -> Outcome:
    undo_on_person(course(), request.form.get("number", 0, type=int))
    return Outcome("Undone.")
