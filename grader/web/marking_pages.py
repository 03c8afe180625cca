"""The instructor's pages for keying in, reviewing and overriding."""

from flask import request

from grader.api import edit_assignment as managing
from grader.api import override as overriding
from grader.api import review as deciding
from grader.api.build import retake
from grader.api.grade import open_grader
from grader.api.outcome import Outcome
from grader.course.assignments.assignment import FILE_NAME
from grader.course.grading.review import ReviewGroup, review_queue
from grader.course.grading.whole_class import mark_class
from grader.course.record.links import Links
from grader.errors import InputError
from grader.files.yaml_files import read_yaml
from grader.web.site import page, site
from grader.web.teacher import action, guarded

pages = guarded("marking")


@pages.get("/key-in")
def key_in_form() -> str:
    with open_grader(site().folder) as grader:
        labels, placement = grader.editions[max(grader.editions)].labels, grader.placement
        waiting = [student for student in grader.students if not placement.placed.get(student.id)]
        return page(
            "key_in",
            labels=labels,
            students=grader.students,
            waiting=waiting,
            versions=placement.versions if grader.record.memo("versions", 0) else [],
        )


@pages.post("/key-in")
@action
def key_in() -> Outcome:
    form = request.form
    answers = {label: typed.strip() for label, typed in form.items() if label[0].isdigit()}
    managing.key_in(site().folder, form.get("student", ""), form.get("version", ""), answers)
    return Outcome(f"Recorded the answers of {form['student']}.")


def _name(group: ReviewGroup) -> str:
    """Tells the group that was shown from any that has since taken its place in the queue."""
    result, part = group.answers[0]
    return f"{result.attempt.number if result.attempt else 0}/{part.label}/{len(group.answers)}"


@pages.get("/review")
def review_form() -> str:
    with open_grader(site().folder) as grader:
        queue = review_queue(mark_class(grader))
        place = request.args.get("at", 0, type=int) % max(len(queue), 1)
        doubt = next(iter(deciding.doubts(grader, queue[place : place + 1])), None)
    values = {"doubt": doubt, "place": place, "total": len(queue), "name": doubt and _name(doubt.group)}
    return page("review", last=site().last_decisions, **values)


@pages.post("/review")
@action
def review() -> Outcome:
    folder, form = site().folder, request.form
    if "undo" in form:
        deciding.undo(folder, site().last_decisions)
        site().last_decisions = []
        return Outcome("Undone.")
    with open_grader(folder) as grader:
        groups = [group for group in review_queue(mark_class(grader)) if _name(group) == form.get("group")]
        doubts = deciding.doubts(grader, groups)
    if not doubts:
        raise InputError(
            "That answer has changed or been settled since it was shown, so nothing was decided."
        )
    site().last_decisions = deciding.settle(
        folder,
        doubts[0],
        credit=form.get("credit"),
        read_as=form.get("read-as", ""),
        comment=form.get("comment", ""),
    )
    return Outcome(f"Settled {doubts[0].group.first.label}.")


@pages.get("/student")
def student() -> str:
    with open_grader(site().folder) as grader:
        who = grader.named(request.args.get("id", ""))
        result, link = (
            grader.mark_student(who),
            Links(grader.record).url(grader.policy.web.address or site().address, who),
        )
        sheet = grader.sheet(result.sheet, worded=True) if result.sheet else None
        extension = grader.deadlines.extensions.get(who.id)
    return page("student", result=result, sheet=sheet, link=link, extension=extension)


@pages.post("/student")
@action
def allow() -> Outcome:
    folder, form = site().folder, request.form
    if "retake" in form:
        return Outcome(f"{retake(folder, form['student']).summary} Print the newest worksheets.")
    written = read_yaml(folder / FILE_NAME).data
    with open_grader(folder) as grader:
        who = grader.named(form["student"]).id
        has_seen = grader.record.memo(f"seen:{who}", list[str]())
        extensions = {
            name: due for name, due in written.get("extensions", {}).items() if grader.named(name).id != who
        }
        excused = [name for name in grader.policy.excused if grader.named(name).id != who]
    extensions |= {who: form["extension"]} if form.get("extension") else {}
    excused += [who] if "excused" in form else []
    zone = (
        {}
        if grader.policy.timezone or grader.policy.deadlines
        else {"timezone": form.get("timezone") or None}
    )
    managing.change_settings(folder, {"extensions": extensions or None, "excused": excused or None, **zone})
    seen = [
        "They have seen their solutions online, so that sheet stays closed. Issue a retake for fresh numbers."
    ]
    return Outcome("Saved.", notes=seen if has_seen and form.get("extension") else [])


@pages.get("/decisions")
def decisions() -> str:
    with open_grader(site().folder) as grader:
        edition = grader.editions[max(grader.editions)]
    pooled = [problem.name for pool in edition.pools if len(pool.problems) > 1 for problem in pool.problems]
    return page("decisions", made=deciding.decisions(site().folder), labels=edition.labels, pooled=pooled)


@pages.post("/override")
@action
def override() -> Outcome:
    form = request.form
    what = form.get("what")
    graded = overriding.override(
        site().folder,
        student=form.get("student", ""),
        part=form.get("part", ""),
        problem=form.get("problem", ""),
        version=form.get("version", ""),
        comment=form.get("comment", ""),
        points=form.get("points"),
        drop=what == "drop",
        credit=what == "credit",
        accept=form.get("accept", "") if what == "accept" else "",
        row=form.get("row", type=int),
        discard=what == "discard",
        undo_number=form.get("undo", type=int),
    )
    moved = [f"{who}: from {old} to {new or 'no score'}" for who, (old, new) in graded.moved.items()]
    return Outcome(
        graded.summary.partition(" To take")[0].partition("\n")[0], notes=moved or ["No score moved."]
    )
