"""A course's settings: its gradebook's weights, its defaults, and backups and copies."""

from pathlib import Path
from zoneinfo import available_timezones

from flask import abort, request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.api.authoring.course_settings import change_course
from grader.api.authoring.drafts import DRAFT
from grader.api.courses import backups, folders
from grader.api.courses.gradebook import named_among, names_of
from grader.api.courses.overview import NOBODY, overview_of, title_in
from grader.api.outcome import Outcome
from grader.course.assignments.course import ASSIGNMENT_FILE, Course
from grader.errors import InputError, KeyPath
from grader.progress import Progress
from grader.topics.model.settings import Settings, inherit
from grader.web.forms import settings as fields
from grader.web.forms.settings_form import Setting, SettingsForm, values_in
from grader.web.instructor.actions import action, done, in_background, uploaded
from grader.web.instructor.courses import new_course_title
from grader.web.instructor.frame import course, frame, guarded
from grader.web.site import page, site

pages = guarded("course_settings", "course")
_OWN = (
    fields.TITLE,
    fields.TIME_ZONE,
    fields.ADDRESS,
    Setting(("drop_lowest",), "Lowest scores dropped", "number"),
)


class CourseForm(SettingsForm):
    def __init__(self, course: Course) -> None:
        self.course, settled = course, inherit(course.settings, Settings())
        settings = [*_OWN, *fields.SHARED]
        current = values_in(settings, settled)
        self.weighted: list[tuple[Setting, Setting]] = []
        self.known: set[str] = set()  # every name that an assignment could go by
        for folder in course.folders():
            found = overview_of(folder, person=NOBODY)
            name = named_among(settled.weights, course, found) or course.name_of(folder)
            kept_as = named_among(settled.never_drop, course, found)
            weight = Setting(("weights", name), f"Weight of {found.title}", "number")
            keep = Setting(
                ("never_drop", kept_as or course.name_of(folder)), f"Never drop {found.title}", "tick"
            )
            current |= {weight.name: str(settled.weights.get(name, 1)), keep.name: keep.shown(bool(kept_as))}
            self.weighted.append((weight, keep))
            self.known |= set(names_of(course, found))
        super().__init__([*settings, *(setting for pair in self.weighted for setting in pair)], current)

    def changes(self) -> dict[KeyPath, object]:
        """Names that fit no assignment are cleared away."""
        settings = self.course.settings
        changes = {keys: value for keys, value in super().changes().items() if keys[0] != "never_drop"}
        if any(keys[0] == "weights" for keys in changes):
            # Every weight is written, so that none is left to a default that could surprise.
            changes |= {weight.keys: self.text(weight.name) or None for weight, _ in self.weighted}
        changes |= {("weights", name): None for name in settings.weights if name not in self.known}
        kept = [keep.keys[1] for _, keep in self.weighted if self.text(keep.name) == "true"]
        return changes if set(kept) == set(settings.never_drop) else changes | {("never_drop",): kept or None}


@pages.route("/settings", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    form = CourseForm(course())
    if request.method == "POST":
        changes = form.changes()
        try:
            if not form.is_refused:
                if not course().has_file:
                    folders.start_course(course().path, frame().course_title)
                change_course(Course(course().path), changes)
                then = url_for("gradebook.table" if "gradebook" in request.form else ".edit")
                return done(Outcome("The settings are saved."), then)
        except InputError as error:
            form.place_faults(error, frame().worded)
    values = {"groups": fields.GROUPS, "zones": sorted(available_timezones())}
    shown = page("instructor/course_settings", form=form, holds_courses=site().holds_courses, **values)
    return shown, 422 if form.is_refused else 200


@pages.post("/backups")
@action
def back_up() -> ResponseReturnValue:
    path = course().path

    def work(progress: Progress) -> Outcome:
        backups.backup(path)
        return Outcome("Backed up. Download it below, and keep it on another disk.")

    return in_background("Backing up", work, url_for(".backup_list"))


@pages.get("/backups")
def backup_list() -> str:
    return page("instructor/backups", backups=backups.backups_of(course()))


def _backup_named(name: str) -> Path:
    by_name = {path.name: path for path in backups.backups_of(course())}
    return by_name.get(name) or abort(404, "That backup is gone.")


@pages.get("/backups/<name>")
def download(name: str) -> ResponseReturnValue:
    return send_file(_backup_named(name), as_attachment=True)


@pages.post("/restore")
@action
def restore() -> ResponseReturnValue:
    target, name = course(), request.form.get("name")
    file = _backup_named(name) if name else uploaded("backup", target.path, "Choose a backup first.")[0]

    def work(progress: Progress) -> Outcome:
        with backups.unpacked(file, target.path) as found:
            if backups.identity_of(found) != backups.identity_of(target):
                raise InputError.of(
                    "other-course", "That is a backup of another course, so nothing was changed."
                )
        backups.restore(file, target.path, replace=True)
        return Outcome("Restored. The course as it was until now is among the backups, in Settings.")

    return in_background("Restoring a backup", work, url_for("course.home"))


@pages.post("/copy")
@action
def copy() -> ResponseReturnValue:
    title = new_course_title()
    folder = folders.free_folder(course().path.parent, title)
    folders.start_course(folder, title, like=course())
    summary = "The copy has the same assignments and problems, with new numbers, and no dates or students."
    drafts = [title_in(old / ASSIGNMENT_FILE) for old in course().folders() if (old / DRAFT).is_file()]
    if drafts:
        summary += f" Changes that you have not applied to {', '.join(drafts)} were left behind."
    if not site().holds_courses:
        return done(
            Outcome(f"{summary} It is beside this one, in the folder “{folder.name}”."), url_for(".edit")
        )
    return done(Outcome(summary), url_for("course.home", course=folder.name))


@pages.post("/remove")
@action
def remove() -> ResponseReturnValue:
    if not site().holds_courses or site().jobs.running_in(course().path):
        raise InputError.of("not-removed", "This course is in use, so it was not removed.")
    folders.remove_course(course())
    return done(Outcome("The course is put away. You can bring it back below."), "/")
