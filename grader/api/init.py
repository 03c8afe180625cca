"""`init`: start an assignment's folder."""

import csv
import secrets
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from grader.api.outcome import Outcome, typed_path
from grader.errors import InputError, did_you_mean
from grader.files.disk import MEGABYTE, read_bytes, write_bytes
from grader.resources import TEMPLATES

_START = TEMPLATES / "start"


def init(
    folder: str | PathLike[str],
    *,
    lesson: str | None = None,
    reuse: str | PathLike[str] | None = None,
    seed: int | None = None,
) -> Outcome:
    """Writes an assignment with a random seed, and a sample roster unless there is a roster.

    It is a commented starter, a ready-made `lesson`, or the assignment in the folder `reuse` without its dates
    and students.
    """
    path = Path(folder)
    assignment, roster = path / "assignment.yaml", path / "roster.csv"
    if lesson not in (None, *lessons()):
        raise InputError.of(
            "unknown-value", f"'{lesson}' is not a lesson. {did_you_mean(str(lesson), lessons())}"
        )
    seed = new_seed() if seed is None else seed
    outcome = Outcome(f"Started an assignment in {path}.")
    if reuse:
        from grader.course.assignments.reuse import reused_files

        files = reused_files(Path(reuse), seed)
        outcome.notes.append("Due dates, sections, extensions and excusals were left behind.")
    else:
        top = _START / "lessons" / f"{lesson}.yaml" if lesson else _START / "assignment.yaml"
        files = {
            Path(assignment.name): starter(
                top.read_text(encoding="utf-8").replace("SEED", str(seed))
            ).encode()
        }
    if taken := [path / name for name in files if (path / name).exists()]:
        raise InputError.at(
            taken[-1], "already-there", "is there already, and was left as it is. Choose a new folder."
        )
    for name, content in files.items():
        outcome.written[write_bytes(path / name, content)] = "a problem of your own, or its data"
    outcome.written[assignment] = "the title, problems and settings"
    if not roster.exists():
        outcome.written[write_bytes(roster, (_START / "roster.csv").read_bytes())] = (
            "a sample: put your class here"
        )
    outcome.next_step = f"Edit those, then run: grader build {typed_path(path)}"
    return outcome


def new_seed() -> int:
    """Too large to find by trying, since it gives away every answer."""
    return 10**14 + secrets.randbelow(9 * 10**14)


def starter(top: str) -> str:
    """An assignment's text, with the optional settings as comments below it."""
    return f"{top}\n{(_START / 'settings.yaml').read_text(encoding='utf-8')}"


def lessons() -> list[str]:
    """The ready-made assignments."""
    return sorted(path.stem for path in (_START / "lessons").glob("*.yaml"))


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    problems: list[str]


def lesson_outlines() -> list[Lesson]:
    from grader.course.assignments.assignment import AssignmentFile
    from grader.files.yaml_files import read_yaml

    files = {
        name: read_yaml(_START / "lessons" / f"{name}.yaml").validate(AssignmentFile) for name in lessons()
    }
    return [
        Lesson(name, file.title, [use.use for entry in file.problems for use in entry.uses])
        for name, file in files.items()
    ]


def is_sample_roster(path: Path) -> bool:
    return read_bytes(path, 50 * MEGABYTE) == (_START / "roster.csv").read_bytes()


def sample_names() -> set[str]:
    with (_START / "roster.csv").open(encoding="utf-8", newline="") as file:
        return {row["name"] for row in csv.DictReader(file)}
