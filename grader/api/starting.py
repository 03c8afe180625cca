"""`init`: start an assignment's folder."""

import secrets
from os import PathLike
from pathlib import Path

from grader.api.outcome import Outcome, typed_path
from grader.errors import InputError, did_you_mean
from grader.files.disk import MEGABYTE, read_bytes, write_bytes, write_text
from grader.resources import TEMPLATES

_START = TEMPLATES / "start"


def init(folder: str | PathLike[str], *, lesson: str | None = None, seed: int | None = None) -> Outcome:
    """Writes a commented assignment with a random seed, and a sample roster unless there is a roster."""
    path = Path(folder)
    assignment, roster = path / "assignment.yaml", path / "roster.csv"
    if assignment.exists():
        raise InputError(f"{assignment}: is there already, and was left as it is. Choose a new folder.")
    if lesson not in (None, *lessons()):
        raise InputError(f"'{lesson}' is not a lesson. {did_you_mean(str(lesson), lessons())}")
    top = _START / "lessons" / f"{lesson}.yaml" if lesson else _START / "assignment.yaml"
    text = "\n".join(file.read_text(encoding="utf-8") for file in (top, _START / "settings.yaml"))
    outcome = Outcome(f"Started an assignment in {path}.")
    seeded = text.replace("SEED", str(10**11 + secrets.randbelow(9 * 10**11) if seed is None else seed))
    outcome.written[write_text(assignment, seeded)] = "the title, problems and settings"
    if not roster.exists():
        outcome.written[write_bytes(roster, (_START / "roster.csv").read_bytes())] = (
            "a sample: put your class here"
        )
    outcome.next_step = f"Edit those, then run: grader build {typed_path(path)}"
    return outcome


def lessons() -> list[str]:
    """The ready-made assignments."""
    return sorted(path.stem for path in (_START / "lessons").glob("*.yaml"))


def is_sample_roster(path: Path) -> bool:
    return read_bytes(path, 50 * MEGABYTE) == (_START / "roster.csv").read_bytes()
