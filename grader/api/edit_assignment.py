"""What the instructor's pages do that a command line does by editing files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

from grader.api.grade import open_grader
from grader.api.init import init, is_sample_roster, new_seed, starter
from grader.course.assignments.assignment import FILE_NAME, AssignmentFile
from grader.course.grading.deadlines import Deadlines
from grader.course.model.submissions import Claim, Submission
from grader.course.record.record import now
from grader.course.roster.reading import read_roster, reconcile
from grader.errors import InputError
from grader.files.disk import write_bytes, write_csv, write_text
from grader.files.editing import with_keys
from grader.files.yaml_files import YamlFile, read_yaml
from grader.problems.bank import bank_names


def start(folder: Path, lesson: str, problems: Sequence[str], settings: Mapping[str, object]) -> None:
    """Starts an assignment from a ready-made lesson, or from problems in the bank."""
    if problems:
        if (folder / FILE_NAME).exists() or not set(problems) <= set(bank_names()):
            raise InputError("That assignment cannot be started here. Reload the page.")
        top = {"title": "Linear regression", "seed": new_seed(), "problems": list(problems)}
        write_text(folder / FILE_NAME, starter(yaml.safe_dump(top, sort_keys=False)))
    elif lesson:
        init(folder, lesson=lesson)
    else:
        raise InputError("Pick a lesson, or tick at least one problem.")
    change_settings(folder, {key: value for key, value in settings.items() if value})


def change_settings(folder: Path, changes: Mapping[str, object]) -> None:
    """Sets keys of assignment.yaml, or removes those that are None. Nothing is written unless the result is sound."""
    file = read_yaml(folder / FILE_NAME)
    wanted = {key: value for key, value in (file.data | dict(changes)).items() if value is not None}
    settings = YamlFile(None, wanted).validate(AssignmentFile)
    if (folder / "record.sqlite").exists() and {"extensions", "excused"} & set(changes):
        with open_grader(folder) as grader:
            Deadlines(settings, grader.placement.directory)
    write_text(folder / FILE_NAME, with_keys(file, changes))


def keep_upload(folder: Path, name: str, content: bytes) -> Path:
    """An earlier upload of that name is replaced: what it held is in the record already."""
    return write_bytes(folder / "uploads" / name, content)


def update_roster(folder: Path, upload: Path, drop_others: bool) -> Path:
    students, roster = read_roster(upload), folder / "roster.csv"
    if roster.exists() and not is_sample_roster(roster):
        merged = reconcile(students, read_roster(roster))
        students = [student for student in merged if student.enrolled or not drop_others]
        keep_upload(folder, f"roster before {now().replace(':', '.')[:19]}.csv", roster.read_bytes())
    kinds = ("login", "email", "lms")
    rows = ((s.id, s.name, *(s.identifiers.get(kind, "") for kind in kinds), s.section) for s in students)
    return write_csv(roster, ("student", "name", "login", "email", "LMS ID", "section"), rows)


def key_in(folder: Path, who: str, version: str, answers: Mapping[str, str]) -> None:
    """Records answers typed in from paper. With shared versions, `who` need not be on a roster."""
    if not any(answers.values()):
        raise InputError("Type at least one answer.")
    with open_grader(folder) as grader, grader.record.transaction():
        claim = grader.claim_for(who)
        grader.receive(
            Submission("the instructor's typing", (claim, Claim("version", version)), dict(answers))
        )
