"""`export`: question banks and answer sheets for an LMS."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from grader.api.class_sheets import issuer_for
from grader.api.opening import conflict_notes, having_recorded
from grader.api.outcome import Outcome, count, typed_path
from grader.api.prepare import enrol, open_for_issuing, remove_old_exports, save_edition
from grader.api.results import keep_results_current
from grader.course.assignments.folder import Folder
from grader.course.assignments.issuing import Order
from grader.course.grading.gradebook import Gradebook
from grader.course.model.sheets import Sheet
from grader.course.record.record import Record
from grader.course.submissions.settling import changing, retry_unmatched
from grader.errors import InputError, did_you_mean
from grader.files.disk import write_bytes
from grader.lms import canvas, google_forms, moodle
from grader.progress import Progress, silent

MAX_VARIANTS = 5000
_IMPORT = {
    "moodle": "In Moodle, open Question bank > Import, choose Moodle XML, and tick 'Get category from file'.",
    "canvas": "In Canvas, open Settings > Import Course Content, and choose QTI .zip file, as a Classic quiz.",
    "google-forms": "Paste the script into a new project at script.google.com, and press Run.",
}
_REPORT = {
    "moodle": "Responses report as an HTML table, with 'question text' ticked",
    "canvas": "Student Analysis",
    "google-forms": "responses",
}
_ENDINGS = {"moodle": "xml", "canvas": "zip"}
_MOODLE_SETTINGS = (
    "In the quiz, set the maximum grade to 0, or Moodle counts its own score as well as ours. Allow one attempt, "
    "and show no right answers or feedback until it closes."
)
_CANNOT = {
    "moodle": [
        "Moodle gives no follow-through credit, reads only plain numbers, marks a prediction's two boxes "
        "separately, and cannot mark a sentence. Our marks from its report can be higher or lower.",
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
    """Writes `variants` recorded variants of each problem; or, for printed worksheets, a quiz of empty boxes.

    `to` is moodle, canvas or google-forms, which takes only the empty boxes.
    """
    if to not in _IMPORT:
        raise InputError.of("unknown-value", f"Cannot export to '{to}'. {did_you_mean(to, _IMPORT)}")
    if not 1 <= variants <= MAX_VARIANTS:
        raise InputError.of("bad-value", f"There can be 1 to {MAX_VARIANTS:,} variants, not {variants}.")
    outcome, answer_sheet = Outcome(), answer_sheet or to == "google-forms"
    with (
        Folder(Path(folder)).locked() as place,
        open_for_issuing(place, reissue, create=not answer_sheet) as book,
    ):
        with changing(book, progress):
            is_reissue = save_edition(book)
            if answer_sheet:
                content = _answer_sheet(book, to, outcome)
            else:
                enrol(book)
                content = _question_bank(book, to, variants, outcome, progress)
                retry_unmatched(book)
        outcome.notes[:0] = [*conflict_notes(place.path), *book.notes]
        if to == "moodle":
            outcome.notes.append(_MOODLE_SETTINGS)
        name = (
            f"{to}{'-answer-sheet' if answer_sheet else ''}.{_ENDINGS[to]}" if to in _ENDINGS else f"{to}.gs"
        )
        with having_recorded("The quiz was made.", "the same command again"):
            if is_reissue:
                outcome.notes += [note for note in remove_old_exports(place) if name not in note]
            outcome.notes += keep_results_current(book)
            outcome.written[write_bytes(place.instructor / name, content)] = "to import"
    outcome.next_step = f"{how_to_use(to)}, and run: grader grade {typed_path(place.path)} REPORT"
    return outcome


def how_to_use(to: str) -> str:
    """The steps in the LMS, up to the point of giving its report to us."""
    return f"{_IMPORT[to]} When the quiz closes, download its {_REPORT[to]}"


def _identity(record: Record, is_answer_sheet: bool) -> str:
    """Canvas takes a package with the same identity for an update of the same quiz."""
    return f"{record.secret}/{len(record.editions.numbers)}/{is_answer_sheet}"


def _answer_sheet(book: Gradebook, to: str, outcome: Outcome) -> bytes:
    record, title = book.record, book.policy.title
    if all(entry.purpose == "lms" for entry in record.sheets.all()):
        raise InputError.at(
            None,
            "not-built",
            "An answer sheet is for printed worksheets, and none has been built.",
            "Run 'grader build'.",
        )
    boxes = ["code", *book.edition.labels] if len(record.sheets.versions) > 1 else book.edition.labels
    record.save_exported(to, record.exported(to)[0], boxes)
    outcome.summary = f"Made a quiz of {count(len(boxes), 'box', 'boxes')}, for students who hold worksheets."
    if to == "google-forms":
        # A signed-in address is enough only if it is on the roster.
        people = [student for student in record.people.all() if student.enrolled]
        asks_id = bool(record.versions) or not all("email" in student.identifiers for student in people)
        return google_forms.answer_form(title, boxes, book.edition.labels_in_words, asks_id)
    outcome.notes.append(
        "The LMS cannot mark it, and will show no points: keep its score hidden, and post ours."
    )
    if to == "moodle":
        return moodle.answer_sheet(title, boxes, book.edition.labels_in_words)
    return canvas.answer_sheet(title, _identity(record, True), boxes)


def _question_bank(book: Gradebook, to: str, variants: int, outcome: Outcome, progress: Progress) -> bytes:
    record, title = book.record, book.policy.title
    problems = dict(_variants(record, variants, progress))
    if not book.needs_no_sheet:  # the deadline now holds for those who have none
        record.results.touch_everyone()
    record.save_exported(to, len(problems), record.exported(to)[1])
    outcome.summary = f"Exported {count(variants, 'variant')} of each of {count(len(problems), 'problem')}."
    outcome.notes += _CANNOT[to]
    if to == "canvas":
        return canvas.question_bank(title, _identity(record, False), problems)
    marks = ", ".join(str(sheets[0].exercises[0].template.total_points) for sheets in problems.values())
    outcome.notes.append(f"Add one random question from each category to a quiz, with marks of {marks}.")
    return moodle.question_bank(title, problems)


def _variants(record: Record, wanted: int, progress: Progress) -> Iterator[tuple[int, list[Sheet]]]:
    """The variants for each position on the quiz.

    A pool's problems are dealt out among its positions, so that nobody draws a problem twice.
    """
    issuer = issuer_for(record)
    edition, entries = issuer.edition, record.sheets.all()
    recorded = {
        entry.owner: entry for entry in entries if entry.purpose == "lms" and entry.edition == issuer.number
    }
    places = [pool.problems[start :: pool.pick] for pool in edition.pools for start in range(pool.pick)]
    for number, problems in enumerate(places, start=1):
        orders = [
            Order(f"{number}/{index}", {number: problems[index % len(problems)].name})
            for index in range(wanted)
        ]
        sheets = []
        fresh = issuer.issue_many("lms", [order for order in orders if order.owner not in recorded])
        for owner, _ in progress(orders, wanted, f"Drawing problem {number}"):
            if owner in recorded:
                sheets.append(record.sheets.read(recorded[owner], worded=True))
            else:
                sheets.append(next(fresh))
                record.sheets.add(sheets[-1])
        yield number, sheets
