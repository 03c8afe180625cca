"""`export`: question banks and answer sheets for an LMS."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from grader.api.outcome import Outcome, count, typed_path
from grader.api.prepare import check_edition, enrol, save_edition
from grader.course.assignments.folder import Folder
from grader.course.assignments.issuing import Issuer, reworded
from grader.course.model.sheets import Sheet
from grader.course.record.record import Record, open_record
from grader.errors import InputError, did_you_mean
from grader.files.disk import write_bytes
from grader.lms import canvas, moodle
from grader.lms.bank import points_of
from grader.progress import Progress, silent

MAX_VARIANTS = 5000
_IMPORT = {
    "moodle": "In Moodle, open Question bank > Import, choose Moodle XML, and tick 'Get category from file'.",
    "canvas": "In Canvas, open Settings > Import Course Content, and choose QTI .zip file, as a Classic quiz.",
}
_REPORT = {"moodle": "Responses report, with 'question text' ticked", "canvas": "Student Analysis"}
_CANNOT = {
    "moodle": [
        "Moodle gives no follow-through credit, reads only plain numbers, marks a prediction's two boxes "
        "separately, and cannot mark free text. Our marks from its report can be higher or lower, so hide its own.",
        "Importing a second time adds duplicates, so delete the old categories first.",
    ],
    "canvas": [
        "Canvas compares answers as text, weighs every box equally, and gives no credit for follow-through, "
        "rounding or extra digits. Its score is provisional, so it is exported hidden and not counted: post ours.",
    ],
}


def export(
    folder: str | PathLike[str],
    *,
    to: str,
    variants: int = 30,
    answer_sheet: bool = False,
    reissue: bool = False,
    progress: Progress = silent,
) -> Outcome:
    """Writes `variants` recorded variants of each problem; or, for printed worksheets, a quiz of empty boxes."""
    if to not in _IMPORT:
        raise InputError(f"Cannot export to '{to}'. {did_you_mean(to, _IMPORT)}")
    if not 1 <= variants <= MAX_VARIANTS:
        raise InputError(f"There can be 1 to {MAX_VARIANTS:,} variants, not {variants}.")
    with Folder(Path(folder)).locked() as place, open_record(place.path, create=not answer_sheet) as record:
        assignment, changed = check_edition(place, record, reissue)
        title, outcome = assignment.settings.title, Outcome(notes=list(assignment.notes))
        with record.transaction():
            save_edition(record, assignment, changed)
            identity = f"{record.memo('link key', '')}/{max(record.editions())}/{answer_sheet}"
            if answer_sheet:
                labels = _boxes(record, assignment.edition.labels, to)
                content = (
                    moodle.answer_sheet(title, labels)
                    if to == "moodle"
                    else canvas.answer_sheet(title, identity, labels)
                )
                outcome.summary = (
                    f"Made a quiz of {count(len(labels), 'box', 'boxes')}, for students who hold worksheets."
                )
                outcome.notes.append(
                    "The LMS cannot mark it, and will show no points: keep its score hidden, and post ours."
                )
            else:
                record.save_students(enrol(record, place, None, True, None, outcome))
                record.save_memo(f"{to} variants", len(assignment.edition.candidates))
                problems = dict(_variants(record, variants, progress))
                content = (
                    moodle.question_bank(title, problems)
                    if to == "moodle"
                    else canvas.question_bank(title, identity, problems)
                )
                outcome.summary = (
                    f"Exported {count(variants, 'variant')} of each of {count(len(problems), 'problem')}."
                )
                outcome.notes += _CANNOT[to]
                if to == "moodle":
                    marks = ", ".join(f"{points_of(sheets[0].exercises[0])}" for sheets in problems.values())
                    outcome.notes.append(
                        f"Add one random question from each category to a quiz, with marks of {marks}."
                    )
        name = f"{to}{'-answer-sheet' if answer_sheet else ''}.{'xml' if to == 'moodle' else 'zip'}"
        outcome.written[write_bytes(place.instructor / name, content)] = "to import"
    outcome.next_step = (
        f"{_IMPORT[to]} When the quiz closes, download its {_REPORT[to]}, and run: "
        f"grader grade {typed_path(place.path)} REPORT"
    )
    return outcome


def _boxes(record: Record, labels: list[str], to: str) -> list[str]:
    if not (printed := [entry for entry in record.entries() if entry.purpose != "lms"]):
        raise InputError(
            "An answer sheet is for printed worksheets, and none has been built. Run 'grader build'."
        )
    is_shared = len({entry.owner for entry in printed if entry.purpose == "version"}) > 1
    boxes = ["code", *labels] if is_shared else labels
    record.save_memo(f"{to} answer sheet", boxes)
    return boxes


def _variants(record: Record, wanted: int, progress: Progress) -> Iterator[tuple[int, list[Sheet]]]:
    """For each place on the quiz. A pool is dealt out among its places, so that nobody draws a problem twice."""
    editions, entries = record.editions(), record.entries()
    edition = editions[max(editions)]
    issuer = Issuer(edition, max(editions), (entry.code for entry in entries), record.identities())
    recorded = {
        entry.owner: entry for entry in entries if entry.purpose == "lms" and entry.edition == max(editions)
    }
    places = [pool.problems[start :: pool.pick] for pool in edition.pools for start in range(pool.pick)]
    for number, problems in enumerate(places, start=1):
        sheets = []
        for index in progress(range(wanted), wanted, f"Drawing problem {number}"):
            if (owner := f"{number}/{index}") in recorded:
                sheets.append(reworded(record.sheet(recorded[owner], editions, worded=False)))
                record.save_wording(sheets[-1])
            else:
                sheets.append(
                    issuer.issue("lms", owner, places={number: problems[index % len(problems)].name})
                )
                record.add_sheet(sheets[-1])
        yield number, sheets
