"""Listing decisions and submissions, and taking decisions back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from grader.api.courses.people import after_undoing
from grader.api.opening import having_recorded, open_gradebook
from grader.api.outcome import Outcome, typed_path
from grader.api.printing.handouts import CHANGES_HANDOUTS, HandoutWriter
from grader.api.results import remove_stale_uploads
from grader.course.assignments.course import Course
from grader.course.assignments.folder import Folder
from grader.course.grading.class_results import scores_of
from grader.course.grading.gradebook import Gradebook
from grader.course.model.decisions import Decision
from grader.course.model.results import points_text
from grader.course.model.submissions import Work
from grader.course.record.record import open_record
from grader.course.submissions.deciding import decide, take_back
from grader.course.submissions.settling import changing
from grader.files.disk import NotWritten


@contextmanager
def deciding(folder: str | PathLike[str]) -> Iterator[Gradebook]:
    """Opens the gradebook for a change. No results are written, so the size of the class does not matter."""
    with open_gradebook(Path(folder)) as book:
        with changing(book):
            yield book
        with suppress(NotWritten):  # the next command that writes results tries again, and says so
            remove_stale_uploads(book)


def decisions(folder: str | PathLike[str], *, student: str = "") -> dict[int, Decision]:
    """The decisions that stand, by number: all of them, or only those about the `student`."""
    if not student:
        with open_record(Path(folder)) as record:
            return record.decisions.standing()
    with open_gradebook(Path(folder)) as book:
        keys = set(book.file_of(book.named(student)).keys)
        made = book.record.decisions.standing()
        return {number: found for number, found in made.items() if keys & {found.person, found.other_person}}


def submissions(folder: str | PathLike[str], student: str) -> list[Work]:
    """Every row that is or may be the student's, oldest first, whether it counts or not."""
    with open_gradebook(Path(folder)) as book:
        file = book.file_of(book.named(student))
        rows = {work.number: work for work in (*file.work, *book.record.submissions.possibly_of(file.keys))}
        return [rows[number] for number in sorted(rows)]


def undo(folder: str | PathLike[str], numbers: Iterable[int]) -> list[int]:
    """Takes back all of the decisions, or none. Returns the numbers of the new decisions that do so."""
    with deciding(folder) as book:
        undone = {number: book.record.decisions.get(number) for number in sorted(numbers, reverse=True)}
        # Taking back the first of several that were made together takes back the rest.
        firsts = [number for number, found in undone.items() if not (found and found.part_of in undone)]
        made = [take_back(book.record, number) for number in firsts]
    for decision in filter(None, undone.values()):
        after_undoing(Course.of(Path(folder)), decision)
    if any(decision and decision.action in CHANGES_HANDOUTS for decision in undone.values()):
        recorded = having_recorded("The decisions were undone.", f"grader build {typed_path(Path(folder))}")
        with recorded, Folder(Path(folder)).locked() as place, open_gradebook(place.path) as book:
            HandoutWriter(book, Outcome()).write(pdf=False)
    return made


Moved = dict[int, tuple[str, str]]  # by person: the score before, and now


@contextmanager
def comparing(folder: Path) -> Iterator[Moved]:
    """Yields a mapping that is filled, when the block ends, with the scores that the block moved.

    Those moves then count as reported.
    """
    moved: Moved = {}
    with open_gradebook(folder) as book:
        before = {key: score.points for key, score in scores_of(book.record).items()}
    yield moved
    with open_gradebook(folder) as book, book.record.transaction():
        after = {key: score.points for key, score in scores_of(book.record).items()}
        for key in (key for key in after | before if before.get(key) != after.get(key)):
            moved[key] = points_text(before.get(key)), points_text(after.get(key))
        book.record.results.report({key: now for key, (_, now) in moved.items()})


def release_solutions(folder: Path, released: bool = True) -> None:
    """Opens the solutions to every sheet issued so far, which closes those sheets to further attempts."""
    with deciding(folder) as book:
        if released:
            decide(book, Decision("release", sheet=book.record.sheets.last_serial()))
            return
        for number in book.record.decisions.with_action("release"):
            take_back(book.record, number)
