"""`init`: start an assignment's folder, or a course's."""

import csv
import secrets
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path

from grader.api.outcome import Outcome, typed_path
from grader.course.assignments.course import ASSIGNMENT_FILE, OWN_FOLDERS, Course
from grader.errors import InputError, did_you_mean
from grader.files.disk import MEGABYTE, read_bytes, write_bytes
from grader.resources import TEMPLATES
from grader.topics.patterns import LONE

START = TEMPLATES / "start"


def init(
    folder: str | PathLike[str],
    *,
    lesson: str | None = None,
    reuse: str | PathLike[str] | None = None,
    seed: int | None = None,
    course: bool = False,
) -> Outcome:
    """Writes an assignment with a random seed, or else a `course`; and a sample roster unless there is a roster.

    It is a commented starter, a ready-made `lesson`, or what is in the folder `reuse` without its dates and students.
    """
    path = Path(folder)
    if course and lesson:
        raise InputError.of(
            "bad-options", "A lesson is an assignment. Start the course, and then the lesson in it."
        )
    if course:
        from grader.api.courses.folders import start_course

        outcome = start_course(path, like=Course.existing(Path(reuse)) if reuse else None)
        outcome.next_step = (
            f"Edit those, then start an assignment with: grader init {typed_path(path / 'hw1')}"
        )
    else:
        outcome = _start_assignment(path, lesson, reuse, new_seed() if seed is None else seed)
        outcome.next_step = f"Edit those, then run: grader build {typed_path(path)}"
    if reuse:
        outcome.notes.append("Due dates, sections, extensions and excusals were left behind.")
    own, roster = Course.of(path).path, START / "roster.csv"
    if own == path and not (own / roster.name).exists():
        outcome.written[write_bytes(own / roster.name, roster.read_bytes())] = "a sample: put your class here"
    return outcome


def _start_assignment(
    path: Path, lesson: str | None, reuse: str | PathLike[str] | None, seed: int
) -> Outcome:
    from grader.course.assignments.reuse import reused_files
    from grader.files.yaml_editing import with_changes

    course, own = Course.of(path), Path(ASSIGNMENT_FILE)
    if course.has_file and course.name_of(path) in (LONE, *OWN_FOLDERS):
        why = f"belongs to the course itself. Give a new folder in it, like {course.path / 'hw1'}."
        raise InputError.at(path, "already-there", why)
    text = assignment_text(lesson or "", seed)
    if course.has_file and not lesson:  # or every column of the gradebook would have one title
        text = with_changes(text, {("title",): course.name_of(path)})
    files = reused_files(Path(reuse), path, seed) if reuse else {own: text.encode()}
    if taken := [path / name for name in files if (path / name).exists()]:
        raise InputError.at(
            taken[-1], "already-there", "is there already, and was left as it is. Choose a new folder."
        )
    written = {
        write_bytes(path / name, content): "a problem of your own, or its data"
        for name, content in files.items()
    }
    return Outcome(
        f"Started an assignment in {path}.", written | {path / own: "the title, problems and settings"}
    )


def new_seed() -> int:
    """Too large to find by trying, since it gives away every answer."""
    return 10**14 + secrets.randbelow(9 * 10**14)


def assignment_text(lesson: str, seed: int) -> str:
    """A lesson or the starter, with the optional settings as comments below it."""
    if lesson not in ("", *lessons()):
        raise InputError.of("unknown-value", f"'{lesson}' is not a lesson. {did_you_mean(lesson, lessons())}")
    top = START / "lessons" / f"{lesson}.yaml" if lesson else START / ASSIGNMENT_FILE
    text, settings = (path.read_text(encoding="utf-8") for path in (top, START / "settings.yaml"))
    return f"{text.replace('SEED', str(seed))}\n{settings}"


def lessons() -> list[str]:
    """The ready-made assignments."""
    return sorted(path.stem for path in (START / "lessons").glob("*.yaml"))


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    problems: list[str]


@cache
def lesson_outlines() -> list[Lesson]:
    from grader.course.assignments.assignment import AssignmentFile
    from grader.files.yaml_files import read_yaml

    files = {
        name: read_yaml(START / "lessons" / f"{name}.yaml").validate(AssignmentFile) for name in lessons()
    }
    return [
        Lesson(name, file.title, [use.use for entry in file.problems for use in entry.uses])
        for name, file in files.items()
    ]


def is_sample_roster(path: Path) -> bool:
    return read_bytes(path, 50 * MEGABYTE) == (START / "roster.csv").read_bytes()


@cache
def sample_names() -> set[str]:
    with (START / "roster.csv").open(encoding="utf-8", newline="") as file:
        return {row["name"] for row in csv.DictReader(file)}
