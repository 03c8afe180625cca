"""`build`: draw, record and print the worksheets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from grader.api.class_sheets import issue_sheets, issuer_for, to_keep_from
from grader.api.opening import conflict_notes, having_recorded
from grader.api.outcome import Outcome, count, typed_path
from grader.api.prepare import enrol, open_for_issuing, remove_old_exports, save_edition
from grader.api.printing.handouts import HandoutWriter
from grader.api.results import keep_results_current
from grader.course.assignments.folder import Folder
from grader.course.grading.gradebook import Gradebook
from grader.course.grading.updating import apply_edits
from grader.course.model.sheets import SheetEntry
from grader.course.record.record import Record, is_issued
from grader.course.roster.merging import WhoIsWho
from grader.course.submissions.settling import changing
from grader.errors import InputError, Note
from grader.marking.audit import key_drifts
from grader.progress import Progress, silent


@dataclass
class Built(Outcome):
    codes: dict[str, str] = field(default_factory=dict)  # each student's or version's sheet
    new: list[str] = field(default_factory=list)  # those whose sheets were drawn just now


def build(
    folder: str | PathLike[str],
    *,
    roster: str | PathLike[str] | None = None,
    versions: int | None = None,
    named: bool = False,
    pdf: bool = True,
    per_student: bool = False,
    docx: bool = False,
    reissue: bool = False,
    columns: Mapping[str, str] | None = None,
    same: Sequence[str] = (),
    different: Sequence[str] = (),
    progress: Progress = silent,
) -> Built:
    """Gives a sheet to each student who has none, or makes shared `versions`, and writes the files to print.

    Later builds keep to versions, until `named` is set or a `roster` is given.
    `same` and `different` answer the question, if it is asked, of who is who on a changed roster.
    """
    if versions is not None and not 1 <= versions <= len(ascii_uppercase):
        raise InputError.of(
            "bad-value", f"There can be 1 to {len(ascii_uppercase)} versions, not {versions}."
        )
    built = Built()
    with Folder(Path(folder)).locked() as place, open_for_issuing(place, reissue) as book:
        record = book.record
        had_sheets = bool(record.sheets.last_serial())
        was_printed_through = record.printed_through
        editions = record.editions.numbers

        def prepare() -> dict[str, SheetEntry]:
            record.versions = versions or (0 if roster or named else record.versions)
            save_edition(book)
            enrol(
                book,
                Path(roster) if roster else None,
                bool(record.versions),
                columns,
                WhoIsWho(same, different),
            )
            apply_edits(book)  # so that a misspelt name is refused before anything is drawn
            return _issue_versions(book) if record.versions else {}

        drawn = issue_sheets(book, prepare, progress)
        is_reissue = bool(editions) and editions != record.editions.numbers
        built.new, noun = list(drawn), "version" if record.versions else "worksheet"
        built.notes = [*conflict_notes(place.path), *book.notes, *_drift_notes(record, list(drawn.values()))]
        with having_recorded(
            f"Drew {count(len(drawn), f'new {noun}')}.", f"grader build {typed_path(place.path)}"
        ):
            built.notes += keep_results_current(book)
            if is_reissue:
                built.notes += remove_old_exports(place)
            writer = HandoutWriter(book, built, progress)
            writer.write(pdf, per_student, docx=docx)
        built.codes = {handout.entry.owner: handout.entry.code for handout in writer.handouts}
        is_first_printing = record.printed_through != was_printed_through
    if reissue and had_sheets and not is_reissue:
        built.notes.append(
            "Nothing has changed, so nothing was reissued. For fresh numbers, change the seed."
        )
    kept = len(built.codes) - len(built.new)
    built.summary = f"Built {count(len(built.codes), noun)}"
    built.summary += f": {len(built.new)} new, and {kept} with the same numbers as before." if kept else "."
    if is_reissue:
        built.summary += " Everyone has a new sheet; the old ones will still be marked."
    is_only_later = place.new_worksheets in built.written and not is_first_printing
    to_print = f"Print {place.new_worksheets if is_only_later else 'the worksheets'}. " if pdf else ""
    built.next_step = (
        f"{to_print}When the answers are in, type them into {place.responses} "
        f"and run: grader grade {typed_path(place.path)}"
    )
    return built


def _issue_versions(book: Gradebook) -> dict[str, SheetEntry]:
    record, letters = book.record, ascii_uppercase[: book.record.versions]
    issuer, first, drawn = issuer_for(record), None, {}
    for letter in letters:
        entry = record.sheets.versions.get(letter, [None])[-1]
        if entry is None or entry.edition != issuer.number:
            entry = drawn[letter] = record.sheets.add(
                issuer.issue("version", letter, to_keep_from(record, entry, issuer), first)
            )
        first = first or record.sheets.read(entry)
    if drawn:
        record.results.touch_everyone()
    _deal_online_versions(record, letters)
    return drawn


def _deal_online_versions(record: Record, letters: str) -> None:
    """Each student keeps their online version. A newcomer gets the least used."""
    dealt, new = record.access.versions(), {}
    used = Counter(dict.fromkeys(letters, 0))
    used.update(letter for letter in dealt.values() if letter in used)
    for student in record.people.all():
        if student.enrolled and student.key not in dealt:
            new[student.key] = min(used, key=used.__getitem__)
            used[new[student.key]] += 1
    record.access.save_versions(new)
    record.results.touch(new)


def _drift_notes(record: Record, drawn: Sequence[SheetEntry]) -> list[str]:
    exercises = record.sheets.read(drawn[0]).exercises if drawn else ()
    return [
        Note.of(
            "key-drifts",
            f"In {exercise.name}, rounding moves the key's predictions a long way.",
            "See 'grader check'.",
        )
        for exercise in exercises
        if key_drifts(exercise.template, exercise.variant)
    ]


def rebuild(folder: Path, progress: Progress, reissue: bool = False, **options: Any) -> Outcome:
    """`build`, but a quiz that has only been exported gets no worksheets unless some kind is asked for."""
    if not options and is_issued(folder):
        with Folder(folder).locked() as place, open_for_issuing(place, reissue) as book:
            if all(entry.purpose == "lms" for entry in book.record.sheets.all()):
                with changing(book, progress):
                    is_reissue = save_edition(book)
                notes = remove_old_exports(place) if is_reissue else []
                return Outcome("Make the quiz again to have the changes in your LMS.", notes=notes)
    return build(folder, reissue=reissue, progress=progress, **options)
