"""A made-up course to look around in."""

from datetime import date, timedelta
from pathlib import Path

from grader.api.build import build
from grader.api.courses.folders import new_assignment, start_course
from grader.api.grade import grade
from grader.api.made_up_class import write_made_up_answers, write_made_up_roster
from grader.api.outcome import Outcome
from grader.course.assignments.course import ASSIGNMENT_FILE, COURSE_FILE, Course
from grader.files.yaml_editing import Changes, save_edit, with_changes
from grader.files.yaml_files import read_yaml
from grader.progress import Progress

TITLE = "Sample course, with made-up students"
# Each with the days from today to its deadline. The last has yet to be handed out.
_ASSIGNMENTS = (
    ("Homework 1", ["building-stories", "coaster-speed"], -14),
    ("Homework 2", ["used-car-price", "taxi-fares"], -7),
    ("Quiz", ["sleep-and-reaction"], 3),
    ("Homework 3", ["residual-patterns", "reading-output"], 10),
)


def start_sample(folder: Path, timezone: str) -> Course:
    start_course(folder, TITLE, timezone)
    return Course(folder)


def fill_sample(course: Course, progress: Progress) -> Outcome:
    write_made_up_roster(course.path)
    weights = {}
    for title, problems, days in progress(_ASSIGNMENTS, len(_ASSIGNMENTS), "Making up a class"):
        folder = new_assignment(course, title, problems=problems)
        _change(
            folder / ASSIGNMENT_FILE, {("due",): date.today() + timedelta(days), ("web", "open"): days < 7}
        )
        weights[folder.name] = 2 if title == "Quiz" else 1
        if len(weights) < len(_ASSIGNMENTS):
            build(folder)
            grade(folder, write_made_up_answers(folder, are_clear=len(weights) == 1), pdf=False)
    _change(course.path / COURSE_FILE, {("weights",): weights})
    return Outcome("This course and its students are made up. Try anything in it.")


def _change(path: Path, changes: Changes) -> None:
    file = read_yaml(path)
    save_edit(file, with_changes(file.text, changes))
