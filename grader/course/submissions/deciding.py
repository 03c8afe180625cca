"""Recording a decision, or taking one back. Call these within `changing`."""

from collections.abc import Iterable
from dataclasses import replace

from grader.course.grading.gradebook import Gradebook
from grader.course.model.decisions import FOR_THE_CLASS, FOR_THE_COURSE, Decision
from grader.course.model.submissions import Work
from grader.course.record.record import Record
from grader.course.submissions.assign_submissions import Assigner
from grader.errors import InputError


def decide(book: Gradebook, decision: Decision) -> int:
    """Records a decision and returns its number. A repeat, as from a second click, is not recorded again."""
    record = book.record
    if decision.action in FOR_THE_COURSE:
        return decide_for_course(record, decision)
    if number := _repeated(record, decision):
        return number
    number = record.decisions.add(decision)
    for work in _work_under(book, decision):
        record.submissions.place(work.number, Assigner(book).by_decision(work, decision, number))
    _touch(record, decision, number)
    return number


def decide_all(book: Gradebook, decisions: Iterable[Decision]) -> list[int]:
    """Records the decisions, and returns the consecutive numbers of the new ones."""
    last = book.record.decisions.last_number()
    numbers = [decide(book, decision) for decision in decisions]
    return [number for number in numbers if number > last]


def decide_together(book: Gradebook, decisions: Iterable[Decision]) -> None:
    """Records the decisions as one action, so that undoing any of them undoes them all."""
    first, last = 0, book.record.decisions.last_number()
    for decision in decisions:
        number = decide(book, replace(decision, part_of=first))
        first = first or (number if number > last else 0)


def decide_for_course(record: Record, decision: Decision) -> int:
    """Records a decision about a person, which holds in every assignment."""
    if number := _repeated(record, decision):
        return number
    number = record.decisions.add(decision)
    if decision.action == "new-link":
        record.people.add_link(decision.person, number)
    _touch(record, decision, number)
    return number


def take_back(record: Record, number: int) -> int:
    """Undoes a decision. If it was a merge, call `part_again` in each assignment afterwards."""
    decisions = record.decisions
    if (decision := decisions.get(number)) is None:
        raise InputError.of(
            "unknown-decision",
            f"No decision {number} stands.",
            "'grader override --list' shows those that do.",
        )
    together = decisions.made_with(number, decision)
    for member, made in reversed(together.items()):
        _refuse_if_needed(record, member, made)
        _touch(record, made, member)
        undoing = decisions.add(Decision("undo", undoes=member))
    return undoing


def _refuse_if_needed(record: Record, number: int, decision: Decision) -> None:
    """A time is given to the row as it is then placed, so neither decision stands without the other."""
    if not decision.row or decision.action == "discard":
        return
    others = record.decisions.with_action("assign" if decision.action == "time" else "time")
    if later := [key for key, other in others.items() if other.row == decision.row and key > number]:
        raise InputError.of(
            "undo-later-first", f"Decision {later[-1]} rests on decision {number}. Undo that one first."
        )


def part_again(book: Gradebook, merge: Decision) -> None:
    """Rows that came while two people were taken for one go to whichever of them they name."""
    book.forget()
    assigner, submissions = Assigner(book), book.record.submissions
    for work in submissions.from_files(merge.person):
        named = book.directory.match(work.submission.claims)
        names_the_other = merge.other_person in (named.student and named.student.key, *named.candidates)
        if names_the_other and work.submission.received >= merge.when and work.placement.state != "mended":
            submissions.place(work.number, assigner.placement(work.submission, work.placement.times))
            book.record.results.touch([merge.person])


def _repeated(record: Record, decision: Decision) -> int:
    decisions = record.decisions
    if decision.row:
        work = record.submissions.get(decision.row)
        is_placed = work is not None and work.placement.cause != "withdrawn"
        number = work.placement.decision if work and is_placed else 0
        last = decisions.get(number)
    elif decision.subject is None:
        return 0
    else:
        if decision.page:
            related = decisions.on_pages([decision.page])
        elif decision.action in FOR_THE_CLASS:
            related = decisions.for_the_class()
        elif decision.person:
            related = decisions.about([decision.person])
        else:
            related = decisions.with_action(decision.action)
        number = max((n for n, other in related.items() if other.subject == decision.subject), default=0)
        last = related.get(number)
    return number if last and last.says_the_same_as(decision) else 0


def _work_under(book: Gradebook, decision: Decision) -> list[Work]:
    if decision.action == "withdraw":
        return book.file_of(book.record.people.get(decision.person)).counted
    work = book.record.submissions.get(decision.row) if decision.row else None
    return [work] if work else []


def _touch(record: Record, decision: Decision, number: int) -> None:
    people = (decision.person, decision.other_person)
    if decision.action in FOR_THE_CLASS:
        record.results.touch_everyone()
    elif decision.action in FOR_THE_COURSE:
        for person in filter(None, people):
            record.people.changed(person)
        return
    record.results.touch(people)
    if decision.row or decision.action in ("withdraw", "retake"):
        record.results.touch(record.submissions.people_affected_by(number))
    if decision.page:
        record.results.touch(record.submissions.people_with_page(decision.page))
    if decision.row or decision.page:
        record.has_changed = True  # what is held may have changed, though no result has
