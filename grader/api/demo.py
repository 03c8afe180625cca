"""`demo`: the whole job on a made-up class."""

from itertools import product
from os import PathLike
from pathlib import Path
from random import Random
from string import ascii_uppercase

from grader.api.build import build
from grader.api.grade import grade
from grader.api.opening import open_gradebook
from grader.api.outcome import typed_path
from grader.api.results import Graded
from grader.course.model.sheets import Sheet
from grader.errors import InputError
from grader.files.disk import write_bytes, write_csv
from grader.problems.key import written
from grader.problems.schema.template import Template
from grader.problems.variant import Part
from grader.progress import Progress, silent
from grader.resources import TEMPLATES

_ASSIGNMENT = TEMPLATES / "start" / "demo.yaml"
_UNCLEAR = "52.5 or 53"
_NAMES = list(product(("Ada", "Bo", "Cleo", "Dev", "Émile", "Farah"), ("Example", "Sample", "Specimen")))


def demo(
    folder: str | PathLike[str] = "grader-demo", *, pdf: bool = True, progress: Progress = silent
) -> Graded:
    """Builds an assignment, makes up answers to it, and marks them."""
    path = Path(folder)
    assignment, wanted = path / "assignment.yaml", _ASSIGNMENT.read_bytes()
    is_ours = assignment.is_file() and assignment.read_bytes() == wanted
    if path.exists() and not is_ours and (path.is_file() or any(path.iterdir())):
        raise InputError.at(
            path, "already-there", "holds other work, and was left as it is. Give the demo a new folder."
        )
    write_bytes(assignment, wanted)
    write_made_up_roster(path)
    built = build(path, pdf=pdf, progress=progress)
    answers = write_made_up_answers(path)
    graded = grade(path, answers, pdf=pdf, progress=progress)
    graded.summary = f"{built.summary} Made up answers for this made-up class. {graded.summary}"
    graded.written = built.written | {answers: "what the class typed"} | graded.written
    graded.next_step = (
        f"Open {typed_path(path / 'handout' / 'worksheets.pdf')} and the files in {typed_path(path / 'results')}. "
        "Then start your own with: grader init hw1"
    )
    return graded


def write_made_up_roster(folder: Path) -> None:
    if not (folder / "roster.csv").exists():
        rows = [(f"s{number:02}", " ".join(name)) for number, name in enumerate(_NAMES, start=1)]
        write_csv(folder / "roster.csv", ("student", "name"), rows)


def write_made_up_answers(folder: Path, are_clear: bool = False) -> Path:
    """Unless they `are_clear`, a few need review."""
    with open_gradebook(folder) as book:
        labels, issued = book.edition.labels, book.record.sheets
        sheets = [issued.read(entry) for entry in issued.all()[:-1]]  # one hands nothing in
    rows = (["" if are_clear and text == _UNCLEAR else text for text in _answers(sheet)] for sheet in sheets)
    return write_csv(folder / "answers.csv", ("student", *labels), rows)


def _answers(sheet: Sheet) -> list[str]:
    rng = Random(sheet.entry.code)
    care = rng.uniform(0.55, 1)
    typed = (
        key.answer if rng.random() < care else _slip(exercise.template, part, rng)
        for exercise in sheet.exercises
        for _, part, _, key in exercise.keyed_parts()
    )
    return [sheet.entry.owner, *typed]


def _slip(template: Template, part: Part, rng: Random) -> str:
    if part.options:
        return rng.choice(ascii_uppercase[: len(part.options)])
    if not part.targets or rng.random() < 0.15:
        return rng.choice(["", _UNCLEAR, "48.2"])
    numbers = []
    for target in part.targets:
        off_by_one = target.keys[template.parts[part.index].carry] + target.precision.unit(target.exact)
        values = [target.exact, off_by_one, *(value for _, value in target.mistakes[:4])]
        numbers.append(target.precision.show(rng.choice(values)))
    return written(template, part, numbers)
