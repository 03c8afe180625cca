"""Applying the instructor's own edits to the stored results, and a new release's rules when they ask."""

import json
from collections.abc import Mapping
from pathlib import Path

from grader.course.assignments.assignment import load_assignment
from grader.course.assignments.course import ASSIGNMENT_FILE
from grader.course.assignments.edition import Edition
from grader.course.grading.deadlines import allowances_in, unknown_sections
from grader.course.grading.gradebook import Gradebook
from grader.course.grading.marking import mark_touched
from grader.course.model.submissions import Claim
from grader.course.record.access import Allowance
from grader.course.record.record import Record
from grader.errors import Fault, InputError, Place
from grader.progress import Progress, silent

_SCORING_SETTINGS = {"keep", "due", "timezone", "dates", "late_penalty", "sections"}


def apply_edits(book: Gradebook) -> None:
    """Records the marking rules that the instructor's files now give, and touches everyone whom they affect."""
    record, policy = book.record, book.policy
    if record.read_from == book.assignment.digest:
        return
    if policy.deadlines:
        book.note_zone()
    scoring = json.dumps(policy.model_dump(include=_SCORING_SETTINGS), default=str, sort_keys=True)
    if _save_rules(record, book.assignment.edition) or scoring != record.policy:
        record.results.touch_everyone()
    before = record.access.allowances()
    allowances, faults = _people_allowed(book, before)
    faults += unknown_sections(policy, record.people.sections())
    # Passing over a misspelt name would cost a student their extension.
    if faults and record.people.has_roster():
        raise InputError(*faults)
    book.notes += map(str, faults)
    record.results.touch(person for _, person in allowances.items() ^ before.items())
    record.access.save_allowances(allowances)
    record.policy, record.read_from = scoring, book.assignment.digest


def _people_allowed(
    book: Gradebook, before: Mapping[Allowance, int]
) -> tuple[dict[Allowance, int], list[Fault]]:
    """Whom each entry in assignment.yaml is for, and a fault for each that fits nobody.

    An entry stays with the person that it first meant, even if its ID passes to another.
    """
    found, faults = {}, []
    for allowance in allowances_in(book.policy):
        where = Place(Path(ASSIGNMENT_FILE), keys=("extensions" if allowance.extension else "excused",))
        match = book.directory.match([Claim("id", allowance.written)])
        if allowance in before:
            found[allowance], meant = before[allowance], book.record.people.get(before[allowance])
            if match.student and match.student.key != meant.key:
                book.notes.append(
                    f"{where}: '{allowance.written}' still means {meant}, not {match.student}. "
                    "To be clear, write their name."
                )
        elif match.student:
            found[allowance] = match.student.key
        else:
            why = f"'{allowance.written}' {match.doubt or 'matches no student'}."
            faults.append(Fault("unknown-student", f"{why} Give their ID as the roster has it.", where))
    return found, faults


def remark(book: Gradebook, progress: Progress = silent) -> None:
    """Marks everything afresh, by this release's checker, defaults and bank."""
    _save_rules(book.record, _as_this_release_has_it(book))
    book.record.judgements.forget_all()
    book.record.results.touch_everyone()
    book.forget()
    mark_touched(book, progress)


def marks_that_would_differ(book: Gradebook, progress: Progress = silent) -> int:
    """How many marks `remark` would change. Nothing is marked unless the release or the bank is new."""
    record = book.record
    has_new_rules = _as_this_release_has_it(book) != book.assignment.edition
    if not (has_new_rules or record.judgements.has_older()):
        return 0
    with record.trial():
        before = _marks(record)
        remark(book, progress)
        after = _marks(record)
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
