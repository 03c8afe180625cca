"""Drawing a class's sheets without holding the record's lock, since students may be sending answers meanwhile."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.api.pacing import Pacer
from grader.api.printing.handouts import by_section
from grader.course.assignments.issuing import Issuer, Order
from grader.course.grading.gradebook import Gradebook
from grader.course.model.sheets import Sheet, SheetEntry
from grader.course.model.students import Student
from grader.course.record.record import Record
from grader.course.submissions.settling import changing, retry_unmatched
from grader.progress import Progress

Waiting = list[tuple[Student, SheetEntry | None]]  # each with the sheet that they hold, if any
FEW = 8  # sheets, which take a few hundredths of a second
PAUSE = 0.1  # seconds


def issuer_for(record: Record) -> Issuer:
    editions = record.editions
    return Issuer(editions.latest, editions.numbers[-1], record.sheets.codes(), record.sheets.identities())


def to_keep_from(record: Record, entry: SheetEntry | None, issuer: Issuer) -> Sheet | None:
    """The old sheet, whose unchanged problems keep their numbers. None if the seed has changed."""
    is_same_seed = entry and record.editions[entry.edition].seed == issuer.edition.seed
    return record.sheets.read(entry) if entry and is_same_seed else None


@dataclass
class _TooMany(Exception):
    """Undoes the transaction, so that the sheets can be drawn outside it."""

    waiting: Waiting
    issuer: Issuer
    basis: object


def issue_sheets(
    book: Gradebook, prepare: Callable[[], dict[str, SheetEntry]], progress: Progress
) -> dict[str, SheetEntry]:
    """`prepare` records the edition and the class, and returns any shared versions that it drew.

    It may be undone and called again. Nothing is recorded unless every sheet can be drawn.
    """
    record, notes = book.record, list(book.notes)
    try:
        with changing(book, progress):
            drawn, waiting = prepare(), _waiting(book)
            if len(waiting) > FEW:
                raise _TooMany(waiting, issuer_for(record), _basis(record, waiting))
            return drawn | _added(book, waiting, list(_drawn(record, waiting, progress)) if waiting else [])
    except _TooMany as many:
        book.forget()
        book.notes[:], pacer, basis = notes, Pacer(record, progress), many.basis
        sheets = list(_drawn(record, many.waiting, pacer.progress, many.issuer))
    with changing(book, progress):
        drawn, waiting = prepare(), _waiting(book)
        if _basis(record, waiting) != basis:
            sheets = list(_drawn(record, waiting, progress))
        if pacer.is_alone:
            return _added(book, waiting, sheets)
    # Students are sending answers, so they get turns in between. Another build finishes any that are cut short.
    for start in pacer.progress(starts := range(0, len(waiting), FEW), len(starts), "Saving"):
        time.sleep(PAUSE)
        with changing(book):
            drawn |= _added(book, waiting[start : start + FEW], sheets[start : start + FEW])
    return drawn


def _waiting(book: Gradebook) -> Waiting:
    record, waiting = book.record, Waiting()
    if not record.versions:
        for file in book.files_of(by_section(record.people.all())):
            own = file.current_sheet if file.current_sheet and file.current_sheet.person else None
            if own is None or own.edition != record.editions.numbers[-1]:
                waiting.append((file.student, own))
    return waiting


def _basis(record: Record, waiting: Waiting) -> object:
    """All that the sheets are drawn from, and that another command could change meanwhile."""
    return [(s.id, own) for s, own in waiting], record.editions.numbers, record.sheets.in_the_course()


def _drawn(
    record: Record, waiting: Waiting, progress: Progress, issuer: Issuer | None = None
) -> Iterator[Sheet]:
    issuer = issuer or issuer_for(record)
    first_sheets = issuer.issue_many(
        "student", [Order(student.id) for student, own in waiting if own is None]
    )
    for student, own in progress(waiting, len(waiting), "Drawing"):
        yield (
            issuer.issue(own.purpose, student.id, to_keep_from(record, own, issuer))
            if own
            else next(first_sheets)
        )


def _added(book: Gradebook, waiting: Waiting, sheets: Sequence[Sheet]) -> dict[str, SheetEntry]:
    record, added = book.record, {}
    for (student, own), sheet in zip(waiting, sheets, strict=True):
        added[student.id] = record.sheets.add(
            sheet, own.person if own else student.key, own.retake if own else 0
        )
    record.results.touch(student.key for student, _ in waiting)
    retry_unmatched(book)
    return added
