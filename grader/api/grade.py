"""`grade`: record new responses, mark those, and write the results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from os import PathLike
from pathlib import Path

from grader.api.opening import having_recorded, open_gradebook
from grader.api.outcome import count, typed_path
from grader.api.prepare import enrol_for_quiz
from grader.api.results import Graded, write_results
from grader.course.assignments.folder import Folder
from grader.course.grading import updating
from grader.course.grading.gradebook import Gradebook
from grader.course.model.sheets import Exercise
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.import_submissions import import_submissions
from grader.course.submissions.mappings import Mappings, with_mapping
from grader.course.submissions.other_records import import_record, is_record
from grader.course.submissions.responses import Responses, Rewrite, read_responses
from grader.course.submissions.settling import changing
from grader.errors import InputError, Note
from grader.lms.report_rows import Exported
from grader.lms.reports import as_responses
from grader.progress import Progress, silent

OWN_SHEET = "instructor/responses.csv"  # which the record must not take for another file of its name


@dataclass(frozen=True)
class _File:
    name: str
    responses: Responses
    is_mapped_afresh: bool
    is_remapped: bool  # the mapping that is given now changes how it is read


def grade(
    folder: str | PathLike[str],
    *responses: str | PathLike[str],
    pdf: bool = True,
    per_student: bool = False,
    columns: Mapping[str, str] | None = None,
    remark: bool = False,
    progress: Progress = silent,
) -> Graded:
    """Reads whatever has been typed into instructor/responses.csv, and then any other `responses`.

    `remark` applies the marking of this release and its bank to work that has been marked already.
    """
    paths = [Path(path) for path in responses]
    return import_files(Path(folder), paths, columns or {}, True, pdf, per_student, remark, progress)


def import_files(
    folder: Path,
    paths: Sequence[Path],
    columns: Mapping[str, str],
    with_own_sheet: bool = False,
    pdf: bool = False,
    per_student: bool = False,
    remark: bool = False,
    progress: Progress = silent,
) -> Graded:
    """Every file is read before anything is recorded."""
    with Folder(folder).locked() as place, open_gradebook(place.path, progress) as book:
        graded, records = Graded(), [path for path in paths if is_record(path)]
        if changes := book.edition.changes_to(book.assignment.edition):
            graded.notes.append(f"Marked as handed out, without these later edits: {'; '.join(changes)}.")
        files = [_read(book, path, columns, graded) for path in paths if path not in records]
        if with_own_sheet and place.responses.is_file() and all(file.name != OWN_SHEET for file in files):
            try:
                files.insert(0, _read(book, place.responses, {} if paths else columns, graded))
            except InputError as error:
                if not paths:
                    raise
                graded.notes += [f"Not read: {fault}" for fault in error.faults]
        with changing(book, progress):
            if remark:
                updating.remark(book, progress)
            enrol_for_quiz(book)
            has_cuts = _record(book, files, records, graded)
        new = count(graded.new_submissions, "new submission")
        graded.would_differ = 0 if remark else updating.marks_that_would_differ(book, progress)
        if graded.would_differ:
            graded.notes.append(
                Note.of(
                    "would-differ",
                    f"{count(graded.would_differ, 'mark')} would differ under this release of grader and its bank. "
                    "Nothing has moved.",
                    f"To apply that, run: grader grade {typed_path(place.path)} --remark",
                )
            )
        with having_recorded(f"Read and marked {new}.", f"grader grade {typed_path(place.path)}"):
            write_results(book, graded, pdf, per_student, progress)
    if has_cuts:
        graded.next_step = f"See the note on answers that may be cut short. {graded.next_step}"
    graded.summary = f"{graded.summary.removesuffix('.')} ({new})."
    return graded


def _record(book: Gradebook, files: Sequence[_File], records: Sequence[Path], graded: Graded) -> bool:
    """Records the files' rows, and says whether any new row may be cut short."""
    assigner = Assigner(book)
    imports = [import_record(assigner, path) for path in records]
    for file in files:
        tables = book.record.mappings
        if file.is_mapped_afresh:
            for mapping in file.responses.mappings:
                tables.save_responses(with_mapping(tables.of_responses(), mapping))
        imports.append(import_submissions(assigner, file.name, file.responses.submissions, file.is_remapped))
        if cut := dict.fromkeys(work.submission.sender for work in imports[-1].cut):
            graded.notes.append(
                f"{file.name}: some answers may be cut short, and are not marked as they stand: {'; '.join(cut)}. "
                f"{file.responses.cut_advice}"
            )
    graded.new_submissions = sum(imported.new for imported in imports)
    graded.notes += [note for imported in imports for note in imported.notes]
    return any(imported.cut and imported.new for imported in imports)


def _read(book: Gradebook, path: Path, columns: Mapping[str, str], graded: Graded) -> _File:
    """A file's mapping is remembered, since a form is downloaded again and again."""
    is_own = path.resolve() == book.folder.responses.resolve()
    name, labels = OWN_SHEET if is_own else path.name, book.edition.labels
    mappings = Mappings(name, columns, book.record.mappings.of_responses())
    found = read_responses(path, labels, mappings, _lms_reader(book))
    graded.notes += found.notes
    answered = {label for submission in found.submissions for label in submission.answers}
    if answered and (absent := [label for label in labels if label not in answered]):
        graded.notes.append(f"{path.name} has no column for {', '.join(absent)}.")
    if is_own:
        found.submissions = [replace(row, channel="instructor") for row in found.submissions]
    elif book.policy.deadlines and found.submissions and not any(row.when for row in found.submissions):
        graded.notes.append(
            Note.of(
                "no-times",
                f"{path.name} has no times, so none of it is late.",
                'If it has, use --column "HEADER=time".',
            )
        )
    return _File(name, found, bool(columns), any(map(mappings.is_new, found.mappings)))


def _lms_reader(book: Gradebook) -> Rewrite:
    sheets = book.record.sheets

    @cache
    def variant(code: str) -> Exercise | None:
        entry = sheets.with_code(code)
        return sheets.read(entry, worded=True).exercises[0] if entry and entry.purpose == "lms" else None

    problems, boxes = book.record.exported("moodle")
    return partial(as_responses, exported=Exported(variant, boxes, problems, book.edition.labels))
