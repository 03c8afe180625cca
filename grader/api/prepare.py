"""What `build` and `export` do first: check the edits, and bring the class up to date."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from grader.api.init import is_sample_roster, sample_names
from grader.course.assignments.assignment import load_assignment
from grader.course.assignments.edits import with_marking_of
from grader.course.assignments.folder import Folder
from grader.course.grading.gradebook import Gradebook
from grader.course.record.record import Record, open_record
from grader.course.roster import reading
from grader.course.roster.merging import WhoIsWho, merge_roster
from grader.course.submissions.settling import retry_unmatched
from grader.digests import digest
from grader.errors import InputError
from grader.files.disk import read_bytes, remove
from grader.files.tables import MAX_BYTES
from grader.problems.wording.compose import compose


@contextmanager
def open_for_issuing(place: Folder, reissue: bool, create: bool = True) -> Iterator[Gradebook]:
    """Refuses edits that change anyone's numbers, which only a reissue may do."""
    with open_record(place.path, create=create) as record:
        issued = record.editions.latest if record.editions.numbers else None
        book = Gradebook(
            record, load_assignment(place.path, issued, update="numbers" if reissue else "nothing")
        )
        changes = issued.changes_to(book.assignment.edition) if issued else []
        if changes and not reissue:
            raise InputError.of(
                "needs-reissue",
                "\n  ".join(["These edits would change sheets that have already been built:", *changes]),
                "Undo them, or run again with --reissue for new sheets. The old ones will still be marked.",
            )
        book.notes += [
            f"{' and '.join(f'“{p.template.title or p.name}”' for p in pool.problems)} differ in points, "
            "so students' totals will differ."
            for pool in book.assignment.edition.pools
            if len({problem.template.total_points for problem in pool.problems}) > 1
        ]
        yield book


def save_edition(book: Gradebook) -> bool:
    """Records the assignment as its files have it. Says whether that is a reissue."""
    record, current = book.record, book.assignment.edition
    if not record.editions.numbers:
        record.editions.add(current)
        return False
    issued, number = book.edition, record.editions.numbers[-1]
    if issued.changes_to(current):
        record.editions.add(current)
        record.results.touch_everyone()
        _note_lapsed_decisions(book)
        return True
    if record.editions.update(number, current):
        record.results.touch_everyone()
        for name, template in current.by_name.items():
            if with_marking_of(issued.by_name[name], template).model_dump() != template.model_dump():
                _reword(record, number, name)
    return False


def remove_old_exports(place: Folder) -> list[str]:
    """Removes the LMS exports, which hold the old problems after a reissue. Returns a note on each."""
    old = [path for pattern in ("moodle*.xml", "canvas*.zip") for path in place.instructor.glob(pattern)]
    old = [path for path in old if path.stem.removesuffix("-answer-sheet") in ("moodle", "canvas")]
    old += place.instructor.glob("google-forms.gs")
    for path in old:
        remove(path)
    return [
        f"{path} had the old problems, and was removed. Its reports will still be marked." for path in old
    ]


def _reword(record: Record, edition: int, problem: str) -> None:
    for variant_id in record.sheets.variants_of(edition, problem):
        exercise = record.sheets.exercise(variant_id, 0)
        record.sheets.reword(variant_id, compose(exercise.template, exercise.variant))


def _note_lapsed_decisions(book: Gradebook) -> None:
    editions = book.record.editions
    before, after = (
        {part for ids in editions[n].part_ids.values() for part in ids} for n in editions.numbers[-2:]
    )
    for number, decision in book.record.decisions.for_the_class().items():
        if decision.part_id in before - after and decision.problem in book.edition.by_name:
            book.notes.append(
                f"{decision.problem} has changed, so decision {number} applies only to the old sheets: {decision}."
            )


def enrol(
    book: Gradebook,
    named: Path | None = None,
    shared: bool = True,
    columns: Mapping[str, str] | None = None,
    who_is_who: WhoIsWho | None = None,
) -> None:
    """Merges the roster into the course. Where sheets are `shared`, it needs none."""
    record, folder = book.record, book.folder.course.path
    people, path = record.people.unmerged(), named or usual_roster(folder, record)
    if not named and not path.is_file():
        if not (shared or people):
            raise InputError.at(
                path,
                "no-roster",
                "there is no roster.",
                "Add one, name one with --roster, or use --versions 3 to do without.",
            )
        if record.people.has_roster():
            book.notes.append(f"{path} is gone, so the class is as it was at the last build.")
        return
    if is_sample_roster(path):
        if shared:
            return
        book.notes.append(f"{path} is still the sample. Put your own class in it and build again.")
    mapping = record.mappings.of_roster() | dict(columns or {})
    roster = reading.read_roster(path, mapping)
    merged = merge_roster(roster.students, people, who_is_who or WhoIsWho(), sample_names())
    record.people.save(merged.students)
    record.roster_digest = roster_digest(path)
    book.notes += [*roster.notes, *merged.notes]
    if columns:
        record.mappings.save_roster(mapping)
    if named:
        # A roster within the folder moves with it, so that a copy of the folder reads its own.
        path, folder = named.resolve(), folder.resolve()
        record.roster = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)
    book.forget()


def enrol_for_quiz(book: Gradebook) -> None:
    """Reads the roster for a quiz in an LMS, which has no `build` to do so."""
    if not book.needs_no_sheet:
        return
    before = book.record.people.unmerged()
    try:
        enrol(book)
    except InputError as error:
        book.notes += ["The roster was not read, so the class is as it was:", *error.faults]
    if book.record.people.unmerged() != before:
        retry_unmatched(book)


def usual_roster(folder: Path, record: Record) -> Path:
    """The folder's own roster; or, while that is missing or only the sample, the roster that was last named."""
    own = folder / reading.FILE_NAME
    return folder / record.roster if record.roster and (not own.is_file() or is_sample_roster(own)) else own


def roster_digest(path: Path) -> str:
    return digest(read_bytes(path, MAX_BYTES))
