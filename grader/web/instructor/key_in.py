"""Typing in answers from paper: first whose they are, and then the answers beside any that stand."""

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.api.authoring.outline import short_words
from grader.api.decisions import comparing
from grader.api.key_in import key_in, paper_to_key
from grader.api.opening import open_gradebook
from grader.api.outcome import Outcome
from grader.course.grading.class_results import result_of, scores_of
from grader.course.model.results import points_text
from grader.course.model.sheets import Sheet
from grader.course.model.students import Student
from grader.course.roster.reading import MAX_NAME
from grader.errors import InputError
from grader.text.labels import is_label
from grader.text.plain_text import plain_text
from grader.web.instructor.actions import done, go_to
from grader.web.instructor.frame import folder, frame, guarded
from grader.web.instructor.listing import Names, student_with
from grader.web.site import page

pages = guarded("key_in", "assignment")
MOST_RECENT = 8
_WAS = "was-"


@pages.get("/key-in")
def choose() -> ResponseReturnValue:
    typed, refusal = " ".join(request.args.get("student", "").split())[:MAX_NAME], ""
    with open_gradebook(folder()) as book:
        record, names = book.record, Names(book.record.people.all())
        try:
            if student := names.find(typed) if typed else None:
                return go_to(url_for(".answers", person=student.key))
        except InputError as error:
            refusal = frame().worded(error)
        alike = names.resembling(typed) if typed else []
        may_be_new = bool(record.sheets.versions) and not refusal
        # With no roster every student is new at first, so only a likeness is worth a question.
        if typed and may_be_new and not (alike or record.people.has_roster()):
            return go_to(url_for(".answers", person=0, name=typed))
        scores = scores_of(record)
        recent = [
            (work, record.people.known_as(work.placement.person))
            for work in record.submissions.keyed_in(MOST_RECENT)
        ]
    values = {"typed": typed, "alike": alike, "may_be_new": may_be_new, "refusal": refusal, "recent": recent}
    return page("instructor/key_in_whose", names=names, scores=scores, **values), 422 if typed else 200


@pages.route("/key-in/<int:person>", methods=["GET", "POST"])
def answers(person: int) -> ResponseReturnValue:
    """A `person` of 0 is someone new, whose name is in the address."""
    form, name = request.form, " ".join(request.args.get("name", "").split())[:MAX_NAME]
    typed = {label: text.strip() for label, text in form.items() if is_label(label)}
    with open_gradebook(folder()) as book:
        known = student_with(book.record, person) if person or not name else book.record.people.going_by(name)
    student, faults = known or Student(name, name, enrolled=False), {}
    if request.method == "POST":
        try:
            return _save(student, typed)
        except InputError as error:
            faults = {(*fault.place.keys, "")[0]: fault.message for fault in error.details}
    with open_gradebook(folder()) as book:
        paper, result = paper_to_key(book, student), result_of(book.record, student)
        has_own = paper.sheet.entry.purpose != "version"
        letters, names = list(book.record.sheets.versions), Names(book.record.people.all())
        labels = book.edition.labels if not has_own else [label for label, _, _ in paper.sheet.parts()]
    was = {label: form.get(_WAS + label, "") for label in typed if label not in faults}
    shown = page(
        "instructor/key_in",
        student=student,
        name=names(student) if student.key else student.name,
        paper=paper,
        result=result,
        marks={part.label: part for part in result.parts}
        if result and result.sheet == paper.sheet.entry
        else {},
        words=dict.fromkeys(labels, "") | _words_on(paper.sheet),
        letters=letters,
        has_own=has_own,
        typed=paper.answers | typed,
        was=paper.answers | was,
        faults=faults,
    )
    return shown, 422 if faults else 200


def _words_on(sheet: Sheet) -> dict[str, str]:
    """A few words for each part, which hold for every version. An author's own question has only its wording."""
    return {
        label: plain_text(question.prompt) if spec.text else short_words(part.ask)
        for exercise in sheet.exercises
        for (label, part, spec), question in zip(exercise.parts(), exercise.words.questions, strict=True)
    }


def _save(student: Student, typed: dict[str, str]) -> ResponseReturnValue:
    was = {label: request.form.get(_WAS + label, "") for label in typed}
    version = request.form.get("version", "").strip().upper()
    with comparing(folder()):
        work = key_in(
            folder(), student, version, typed, was, "as-late" in request.form, request.form.get("issue", "")
        )
    with open_gradebook(folder()) as book:
        result = result_of(book.record, book.record.people.get(work.placement.person))
        name = Names(book.record.people.all()).of(book.record.people.known_as(work.placement.person))
    if work.reason or result is None:
        held = f"The answers of {name} are kept but not marked: this work {work.reason}. Settle it under Overview."
        return done(Outcome(held), url_for(".choose"))
    waiting = f", with {result.to_review} to review" if result.to_review else ""
    summary = f"Saved. {name} has {points_text(result.score)} of {points_text(result.out_of)}{waiting}."
    return done(Outcome(summary, notes=list(result.notes)), url_for(".choose"))
