"""`grade`: record new responses, mark everything recorded, and write the results."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from os import PathLike
from pathlib import Path

from grader.api.outcome import Outcome, count, typed_path
from grader.course.assignments.assignment import load_assignment
from grader.course.assignments.folder import Folder, file_name
from grader.course.grading.gradebook import Grader
from grader.course.grading.whole_class import mark_class
from grader.course.model.results import ClassResults, Flag, points_text
from grader.course.model.sheets import Exercise
from grader.course.model.submissions import Submission
from grader.course.record.database import not_built
from grader.course.record.record import Record, open_record
from grader.course.record.scans import Page, PaperRecord
from grader.course.reports import spreadsheets
from grader.course.reports.copying import find_flags
from grader.course.submissions.import_submissions import moved_rows, take_in
from grader.course.submissions.responses import read_responses
from grader.course.submissions.scans import Scans, unconfirmed
from grader.documents.report import report
from grader.files.disk import write_csv, write_text
from grader.files.tables import Table
from grader.lms.reports import Exported, as_responses
from grader.progress import Progress, silent


@dataclass
class Graded(Outcome):
    results: ClassResults = field(default_factory=ClassResults)
    flags: list[Flag] = field(default_factory=list)
    pages_waiting: dict[int, Page] = field(default_factory=dict)  # scanned, but nobody's yet
    new_submissions: int = 0
    moved: dict[str, tuple[str, str]] = field(default_factory=dict)  # by student: the score before, and now


@contextmanager
def open_grader(folder: Path) -> Iterator[Grader]:
    with open_record(folder) as record:
        issued = next(reversed(record.editions().values()), None)
        if issued is None:
            raise not_built(folder)
        yield Grader(record, load_assignment(folder, issued, to_draw=False))


def grade(
    folder: str | PathLike[str],
    *responses: str | PathLike[str],
    pdf: bool = True,
    per_student: bool = False,
    columns: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> Graded:
    """With no `responses`, reads whatever has been typed into instructor/responses.csv."""
    with Folder(Path(folder)).locked() as place, open_grader(place.path) as grader:
        record, graded = grader.record, Graded(notes=list(grader.assignment.notes))
        edition = grader.editions[max(grader.editions)]
        if changes := edition.changes_to(grader.assignment.edition):
            graded.notes.append(f"Marked as handed out, without these later edits: {'; '.join(changes)}.")
        paths = [Path(path) for path in responses] or [path for path in [place.responses] if path.is_file()]
        files = [(path, _read(grader, path, columns)) for path in paths]
        for path, found in files:
            answered = {label for submission in found for label in submission.answers}
            if found and (absent := [label for label in edition.labels if label not in answered]):
                graded.notes.append(f"{path.name} has no column for {', '.join(absent)}.")
        with record.transaction():
            graded.new_submissions = sum(take_in(record, path.name, found) for path, found in files)
        graded.results = results = mark_class(grader, progress)
        counting = {r.attempt.number: r.attempt.submission for r in results.students if r.attempt}
        graded.notes += [note for path, found in files for note in moved_rows(counting, path.name, found)]
        graded.flags = find_flags(results.students)
        graded.pages_waiting = Scans(grader).waiting()
        _write_tables(grader, place, graded)
        if pdf and results.handed_in:
            _write_feedback(grader, place, graded, per_student, progress)
        elif (place.results / "feedback.pdf").exists():
            graded.notes.append(
                "feedback.pdf is from an earlier run. Grade without --no-pdf before handing it out."
            )
        graded.moved = scores_moved(record, results)
    _summarize(graded, place)
    return graded


def _read(grader: Grader, path: Path, columns: Mapping[str, str] | None) -> list[Submission]:
    """A file's mapping is remembered, since a form is downloaded again and again."""
    memo, labels = f"columns of {path.name}", grader.editions[max(grader.editions)].labels
    found = read_responses(path, labels, columns or grader.record.memo(memo, {}), _lms_reader(grader))
    if columns:
        grader.record.save_memo(memo, dict(columns))
    return found


def _lms_reader(grader: Grader) -> Callable[[Table], Table]:
    record = grader.record

    @cache
    def variant(code: str) -> Exercise | None:
        entry = record.entry(code)
        return grader.sheet(entry, worded=True).exercises[0] if entry and entry.purpose == "lms" else None

    exported = Exported(
        variant,
        record.memo("moodle answer sheet", list[str]()),
        record.memo("moodle variants", 0),
        grader.editions[max(grader.editions)].labels,
    )
    return partial(as_responses, exported=exported)


def _write_tables(grader: Grader, place: Folder, graded: Graded) -> None:
    results = graded.results
    for name, header, rows, purpose in (
        (
            "gradebook.csv",
            spreadsheets.GRADEBOOK,
            spreadsheets.gradebook_rows(results),
            "a score for each student",
        ),
        ("marks.csv", spreadsheets.MARKS, spreadsheets.mark_rows(results), "every mark, and why"),
        (
            "flags.csv",
            spreadsheets.FLAGS,
            spreadsheets.flag_rows(graded.flags),
            "answers that fit a classmate's data",
        ),
    ):
        graded.written[write_csv(place.results / name, header, rows)] = purpose
    page = report(grader.policy, results, graded.flags)
    graded.written[write_text(place.results / "report.html", page)] = "what to teach again"


def _write_feedback(
    grader: Grader, place: Folder, graded: Graded, per_student: bool, progress: Progress
) -> None:
    from grader.documents.feedback import feedback
    from grader.documents.pdf import Typesetter
    from grader.documents.typst_source import Source

    def calls() -> Iterator[tuple[str, Source]]:
        handed_in = graded.results.handed_in
        for result in progress(handed_in, len(handed_in), "Typesetting feedback"):
            assert result.attempt is not None
            sheet = grader.sheet(result.attempt.sheet, worded=True)
            yield (
                file_name(sheet.entry, result.student),
                feedback(sheet, result, PaperRecord(grader.record).crop),
            )

    typesetter, each = Typesetter(grader.assignment.settings), place.results / "feedback"
    together = place.results / "feedback.pdf"
    typesetter.write([(together, "feedback", (call for _, call in calls()))])
    graded.written[together] = "to hand back"
    if per_student or each.is_dir():
        graded.written[typesetter.write_each(each, "feedback", calls())] = "a file for each student"


def scores_moved(record: Record, results: ClassResults) -> dict[str, tuple[str, str]]:
    """Since this was last called."""
    before: dict[str, str] = record.memo("scores", {})
    now = {result.student.id: points_text(result.score) for result in results.students}
    record.save_memo("scores", now)
    return {
        who: (before[who], score) for who, score in now.items() if before.get(who) not in (None, "", score)
    }


def _summarize(graded: Graded, place: Folder) -> None:
    results = graded.results
    graded.summary = (
        f"Marked {len(results.handed_in):,} of {count(len(results.students), 'student')} "
        f"({count(graded.new_submissions, 'new submission')})."
    )
    graded.notes += [f"Kept but not marked: {held}" for held in results.held] + results.notes
    graded.notes += [
        f"Score moved: {who}, from {old} to {new or 'none'}." for who, (old, new) in graded.moved.items()
    ]
    if waiting := sum(result.to_review for result in results.students):
        graded.notes.append(
            f"{count(waiting, 'answer awaits', 'answers await')} your review, with no points so far."
        )
    pages = list(graded.pages_waiting.items())
    graded.notes += [f"Scanned page {number}, {page.source}, {page.trouble}." for number, page in pages]
    if graded.flags:
        graded.notes.append(
            f"{count(len(graded.flags), 'set')} of answers fit a classmate's data: see the report."
        )
    folder = typed_path(place.path)
    graded.next_step = (
        f"Open {place.results / 'report.html'}. To upload the scores: grader fill {folder} LMS-EXPORT"
    )
    if results.held:
        graded.next_step = (
            f"Mend those rows and grade again, or: grader override {folder} --row N --student ID"
        )
    elif pages or unconfirmed(results):
        graded.next_step = f"Run 'grader serve {folder}' and open Paper, to confirm readings and match pages."
    elif waiting:
        graded.next_step = f"grader review {folder}"
    elif not results.handed_in:
        graded.next_step = (
            f"Type answers into {place.responses}, or run: grader grade {typed_path(place.path)} FILE"
        )
