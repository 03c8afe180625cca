"""`build`: draw, record and print the worksheets."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from string import ascii_uppercase

from grader.api.grade import open_grader
from grader.api.handouts import Printer
from grader.api.outcome import Outcome, count, typed_path
from grader.api.prepare import check_edition, enrol, save_edition
from grader.course.assignments.assignment import Assignment
from grader.course.assignments.edition import changes_between
from grader.course.assignments.folder import Folder
from grader.course.assignments.issuing import Issuer, reworded
from grader.course.grading.deadlines import Deadlines
from grader.course.model.sheets import Purpose, SheetEntry, Student
from grader.course.record.record import Record, open_record
from grader.course.roster.matching import Directory
from grader.errors import InputError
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
    pdf: bool = True,
    per_student: bool = False,
    reissue: bool = False,
    columns: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> Built:
    """Gives a sheet to each student who has none, or makes shared `versions`, and writes the files to print."""
    if versions is not None and not 1 <= versions <= len(ascii_uppercase):
        raise InputError(f"There can be 1 to {len(ascii_uppercase)} versions, not {versions}.")
    with Folder(Path(folder)).locked() as place, open_record(place.path, create=True) as record:
        assignment, changed = check_edition(place, record, reissue)
        had_sheets = bool(record.last_serial())
        if versions is None and roster is None:
            versions = record.memo("versions", None)
        built = Built(notes=list(assignment.notes))
        students = enrol(record, place, Path(roster) if roster else None, bool(versions), columns, built)
        students = _with_versions(students, versions) if versions else students
        deadlines = Deadlines(assignment.settings, Directory(students, []))
        owners = (
            list(ascii_uppercase[:versions])
            if versions
            else [s.id for s in _by_section(students) if s.enrolled]
        )
        with record.transaction():
            record.save_students(students)
            record.save_memo("versions", versions)
            if roster:
                record.save_memo("roster", str(Path(roster).resolve()))
            save_edition(record, assignment, changed)
            entries = _issue(
                record, assignment, "version" if versions else "student", owners, built, progress
            )
        if versions:
            entries += {
                entry.owner: entry for entry in record.entries() if entry.purpose == "retake"
            }.values()
        built.codes = {entry.owner: entry.code for entry in entries}
        Printer(place, record, assignment, deadlines, built, progress).write(entries, pdf, per_student)
    if reissue and had_sheets and not changed:
        built.notes.append(
            "Nothing has changed, so nothing was reissued. For fresh numbers, change the seed."
        )
    kept = len(entries) - len(built.new)
    built.summary = f"Built {count(len(entries), 'version' if versions else 'worksheet')}"
    built.summary += f": {len(built.new)} new, and {kept} with the same numbers as before." if kept else "."
    if changed:
        built.summary += " Everyone has a new sheet; the old ones will still be marked."
    fresh = place.new_worksheets
    to_print = f"Print {fresh if fresh in built.written else 'the worksheets'}. " if pdf else ""
    built.next_step = (
        f"{to_print}When the answers are in, type them into {place.responses} "
        f"and run: grader grade {typed_path(place.path)}"
    )
    return built


def retake(
    folder: str | PathLike[str], *students: str, pdf: bool = True, progress: Progress = silent
) -> Built:
    """Gives each student fresh numbers. Their work on the new sheet goes in the same gradebook column."""
    with Folder(Path(folder)).locked() as place, open_grader(place.path) as grader:
        record, number = grader.record, max(grader.editions)
        if changes := grader.editions[number].changes_to(grader.assignment.edition):
            raise InputError(f"Undo these edits, or build with --reissue, first: {'; '.join(changes)}.")
        named = {student.id: student for student in map(grader.named, students)}
        issuer = Issuer(
            grader.editions[number], number, (e.code for e in record.entries()), record.identities()
        )
        with record.transaction():
            record.save_students(({s.id: s for s in record.students()} | named).values())
            for student in named:
                record.add_sheet(issuer.issue("retake", student))
    built = build(folder, pdf=pdf, progress=progress)
    built.new = list(named)
    built.summary = f"Issued fresh numbers to {', '.join(map(str, named.values()))}."
    if pdf:
        fresh = place.new_worksheets
        built.next_step = f"Print {fresh if fresh in built.written else 'their pages'}, and grade as usual."
    return built


def _with_versions(students: list[Student], versions: int) -> list[Student]:
    """Each student keeps their online version. A newcomer gets the least used."""
    used = Counter(dict.fromkeys(ascii_uppercase[:versions], 0))
    used.update(student.version for student in students if student.version in used)
    found = []
    for student in students:
        letter = student.version or min(used, key=used.__getitem__)
        used.update([] if student.version else [letter])
        found.append(replace(student, version=letter))
    return found


def _by_section(students: list[Student]) -> list[Student]:
    """Section 2 comes before section 10."""

    def order(student: Student) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(10), student.section.casefold())

    return sorted(students, key=order)


def _issue(
    record: Record,
    assignment: Assignment,
    purpose: Purpose,
    owners: list[str],
    built: Built,
    progress: Progress,
) -> list[SheetEntry]:
    editions, entries = record.editions(), record.entries()
    number = max(editions)
    issuer = Issuer(assignment.edition, number, (entry.code for entry in entries), record.identities())
    latest = {
        entry.owner: entry for entry in entries if entry.purpose.replace("retake", "student") == purpose
    }
    unchanged = {
        (old, name)
        for old, edition in editions.items()
        for name, template in assignment.edition.by_name.items()
        if edition.seed == assignment.edition.seed
        and name in edition.by_name
        and not changes_between(edition.by_name[name], template)
    }
    newcomers = [owner for owner in owners if owner not in latest and purpose == "student"]
    first, drawn = None, issuer.issue_to_students(newcomers)
    for owner in progress(owners, len(owners), "Drawing"):
        held = record.sheet(latest[owner], editions, worded=False) if owner in latest else None
        if held and held.entry.edition == number:
            sheet = reworded(held)
            record.save_wording(sheet)
        else:
            kept = (
                {e.name: e.variant for e in held.exercises if (held.entry.edition, e.name) in unchanged}
                if held
                else {}
            )
            if purpose == "student" and not held:
                sheet = next(drawn)
            else:
                sheet = issuer.issue(purpose, owner, kept, like=first if purpose == "version" else None)
            record.add_sheet(sheet)
            built.new.append(owner)
        for exercise in sheet.exercises if first is None else ():
            if key_drifts(exercise.template, exercise.variant):
                built.notes.append(
                    f"In {exercise.name}, rounding moves the key's predictions a long way. See 'grader check'."
                )
        first = first or sheet
        latest[owner] = sheet.entry
    return [latest[owner] for owner in owners]
