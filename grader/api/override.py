"""`override`: one decision, about a mark, the class, a row or a student."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from grader.api import proposals
from grader.api.courses.people import after_undoing
from grader.api.opening import having_recorded, open_gradebook
from grader.api.outcome import typed_path
from grader.api.printing.handouts import CHANGES_HANDOUTS, HandoutWriter, link_of
from grader.api.results import Graded, write_results
from grader.api.review import exact_points
from grader.course.assignments.folder import Folder
from grader.course.grading.class_results import class_results, moved_notes
from grader.course.grading.gradebook import Gradebook
from grader.course.model.decisions import Decision
from grader.course.model.results import points_text
from grader.course.submissions.deciding import decide, take_back
from grader.course.submissions.settling import changing
from grader.errors import InputError
from grader.solver.exact import Numeric


def override(
    folder: str | PathLike[str],
    *,
    student: str = "",
    part: str = "",
    points: Numeric | None = None,
    drop: bool = False,
    credit: bool = False,
    accept: str = "",
    problem: str = "",
    row: int | None = None,
    version: str = "",
    discard: bool = False,
    time: str = "",
    withdraw: bool = False,
    extension: str = "",
    excuse: bool = False,
    adjust: Numeric | None = None,
    large_print: bool = False,
    merge: str = "",
    new_link: bool = False,
    undo_number: int | None = None,
    comment: str = "",
) -> Graded:
    """Records one decision, marks those whom it touches, and says whose score moved.

    For one mark: `student`, `part` and `points`. For the class: `part` with `drop`, `credit` or `accept`.
    For a row: `row` with `student`, `discard` or `time`. For a `student`: `withdraw`, `extension`, `excuse`,
    `adjust`, `large_print`, `merge` or `new_link`. Or `undo_number`.
    """
    numbered = [value is not None for value in (points, row, adjust, undo_number)]
    others = [drop, credit, accept, withdraw, extension, excuse, merge, new_link, large_print]
    if sum(map(bool, numbered + others)) != 1:
        raise InputError.of(
            "bad-options",
            "Give one of --points, --drop, --credit, --accept, --row, --withdraw, --extension, --excuse, --merge, "
            "--adjust, --large-print, --new-link and --undo.",
        )
    if row is None and (discard or time or version):
        raise InputError.of(
            "bad-options", "--discard, --time and --version are about one row. Give its number with --row."
        )

    def proposed(book: Gradebook) -> Decision:
        if row is not None:
            return proposals.on_row(book, row, student, version, discard, time)
        if points is not None:
            return proposals.on_answer(book, student, part, exact_points(points))
        if drop or credit or accept:
            return proposals.on_class(book, part, problem, drop, accept, student)
        if adjust is not None:
            return proposals.adjustment(book, student, exact_points(adjust))
        return proposals.on_student(book, student, withdraw, extension, excuse, merge, large_print)

    with Folder(Path(folder)).locked() as place, open_gradebook(place.path) as book:
        before = _scores(book)
        with changing(book):
            number = (
                decide(book, replace(proposed(book), comment=comment)) if undo_number is None else undo_number
            )
            decision = book.record.decisions.get(number)
            what = f"Decision {number}: {decision}. To take it back, use --undo {number}."
            if undo_number is not None:
                take_back(book.record, number)
                what = f"Undid decision {number}: {decision}."
        assert decision is not None
        if undo_number is not None:
            after_undoing(place.course, decision)
            book.forget()
        graded = Graded(decision=str(decision), notes=_notes_on(book, decision))
        scores = ((who, before.get(who, ""), new) for who, new in _scores(book).items())
        moved = {who: (old, new) for who, old, new in scores if old != new}
        with having_recorded(what, f"grader grade {typed_path(place.path)}"):
            if decision.action in CHANGES_HANDOUTS:
                HandoutWriter(book, graded).write(pdf=False)
            write_results(book, graded)
    # Other scores may have moved since the last report. The notes list those too, but they are not this decision's.
    graded.notes += moved_notes({who: scores for who, scores in moved.items() if who not in graded.moved})
    graded.summary = f"{what}\n{graded.summary}{'' if moved else ' That moved no score.'}"
    graded.moved = moved
    return graded


def _scores(book: Gradebook) -> dict[str, str]:
    results = class_results(book.record, with_parts=False).students
    return {result.student.id: points_text(result.score) for result in results}


def _notes_on(book: Gradebook, decision: Decision) -> list[str]:
    if decision.action == "new-link":
        token = book.record.people.tokens([decision.person])[decision.person]
        address = book.policy.web.address or book.record.address
        return [
            f"Only this link now works for {decision.student}, so send it to them: {link_of(address, token)}"
        ]
    return proposals.extension_notes(book, decision.person) if decision.action == "extension" else []
