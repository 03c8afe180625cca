"""`demo`: the whole job on a made-up class."""

from os import PathLike
from pathlib import Path

from grader.api.build import build
from grader.api.grade import grade
from grader.api.made_up_class import write_made_up_answers, write_made_up_roster
from grader.api.outcome import typed_path
from grader.api.results import Graded
from grader.errors import InputError
from grader.files.disk import write_bytes
from grader.progress import Progress, silent
from grader.resources import TEMPLATES

_ASSIGNMENT = TEMPLATES / "start" / "demo.yaml"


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
        "In the feedback, the first student gets follow-through credit, the second has a slip in entering the data "
        "named, and the third has a sentence marked by its rubric. "
        "Then start your own with: grader init hw1"
    )
    return graded
