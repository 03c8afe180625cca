"""Applying the instructor's own edits to the stored results, and a new release's rules when they ask."""

import json
from contextlib import suppress

from grader.course.assignments.assignment import load_assignment
from grader.course.assignments.edition import Edition
from grader.course.grading.deadlines import unknown_sections, written_allowances
from grader.course.grading.gradebook import Gradebook
from grader.course.grading.marking import mark_touched
from grader.course.record.record import Record
from grader.errors import InputError
from grader.progress import Progress, silent

_SCORING_SETTINGS = {"keep", "due", "timezone", "dates", "late_penalty", "sections"}


class _OnlyTrying(Exception):
    """Ends a transaction whose changes are not wanted."""


def apply_edits(book: Gradebook) -> None:
    """Records the marking rules that the instructor's files now give, and touches everyone whom they affect."""
    record, policy = book.record, book.policy
    if record.read_from == book.assignment.digest:
        return
    scoring = json.dumps(policy.model_dump(include=_SCORING_SETTINGS), default=str, sort_keys=True)
    if _save_rules(record, book.assignment.edition) or scoring != record.policy:
        record.results.touch_everyone()
    has_names = policy.extensions or policy.excused
    allowances, faults = written_allowances(policy, book.directory) if has_names else ({}, [])
    faults += unknown_sections(policy, record.people.sections())
    if (
        faults and record.people.has_roster()
    ):  # passing over a misspelt name would cost a student their extension
        raise InputError(*faults)
    book.notes += faults
    record.results.touch(person for person, _ in allowances.items() ^ record.access.allowances().items())
    record.access.save_allowances(allowances)
    record.policy, record.read_from = scoring, book.assignment.digest


def remark(book: Gradebook, progress: Progress = silent) -> None:
    """Marks everything afresh, by this release's checker, defaults and bank."""
    _save_rules(book.record, _as_this_release_has_it(book))
    book.record.judgements.forget_all()
    book.record.results.touch_everyone()
    book.forget()
    mark_touched(book, progress)


def marks_that_would_differ(book: Gradebook, progress: Progress = silent) -> int:
    """How many marks `remark` would change. It costs nothing unless the release or the bank is new."""
    record = book.record
    has_new_rules = _as_this_release_has_it(book) != book.assignment.edition
    if not (has_new_rules or record.judgements.has_older()):
        return 0
    with suppress(_OnlyTrying), record.transaction():
        before = _marks(record)
        remark(book, progress)
        after = _marks(record)
        raise _OnlyTrying
    book.forget()
    differing = len({place for place, _ in before.items() ^ after.items()})
    if not differing:
        record.judgements.endorse()
    return differing


def _as_this_release_has_it(book: Gradebook) -> Edition:
    return load_assignment(book.folder.path, book.edition, to_draw=False, update="marking").edition


def _save_rules(record: Record, current: Edition) -> bool:
    editions = record.editions
    changed = [editions.update(number, editions[number].marked_as(current)) for number in editions.numbers]
    record.forget()
    return any(changed)


def _marks(record: Record) -> dict[tuple[int, str], object]:
    return {
        (person, part.label): (part.mark.verdict, part.mark.credit, part.out_of)
        for person, parts in record.results.parts().items()
        for part in parts
    }
