"""`override`: changing a mark, for one student or for the class."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from string import ascii_lowercase

from grader.answers.readings import Chosen
from grader.api.grade import Graded, grade, open_grader, scores_moved
from grader.api.review import Numeric, decisions, exact_points, record_decisions, undo
from grader.course.grading.gradebook import Grader
from grader.course.grading.scoring import reading_of
from grader.course.grading.whole_class import mark_class
from grader.course.model.decisions import Decision, unshuffled
from grader.course.model.results import points_text
from grader.course.model.sheets import SheetEntry, Student
from grader.course.roster.headers import part_label
from grader.errors import InputError, did_you_mean
from grader.solver.exact import Number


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
    undo_number: int | None = None,
    comment: str = "",
) -> Graded:
    """Records one decision, marks the class again, and says whose score moved.

    For one student: `student`, `part` and `points`. For the class: `part` with `drop`, `credit` or `accept`.
    For a row of responses: `row` with `student` or `discard`. Or `undo_number`.
    """
    if sum([points is not None, drop, credit, bool(accept), row is not None, undo_number is not None]) != 1:
        raise InputError("Give one of --points, --drop, --credit, --accept, --row and --undo.")
    path = Path(folder)
    if undo_number is not None:
        what = f"Undid decision {undo_number}: {decisions(path).get(undo_number)}."
        undo(path, [undo_number])
    else:
        with open_grader(path) as grader:
            scores_moved(grader.record, mark_class(grader))  # so that only this decision's effect is reported
            if row is not None:
                decision = _on_row(grader, row, student, version, discard)
            elif points is not None:
                decision = _on_answer(
                    grader, grader.named(student), _label(grader, part), exact_points(points)
                )
            else:
                decision = _on_class(grader, _label(grader, part), problem, drop, accept, student)
        decision = replace(decision, comment=comment)
        (number,) = record_decisions(path, [decision])
        what = f"Decision {number}: {decision}. To take it back, use --undo {number}."
    graded = grade(path, pdf=False)
    graded.summary = f"{what}\n{graded.summary}{'' if graded.moved else ' No score moved.'}"
    return graded


def _label(grader: Grader, part: str) -> str:
    labels = list(dict.fromkeys(label for edition in grader.editions.values() for label in edition.labels))
    if (label := part_label(part)) is None or label not in labels:
        raise InputError(f"Name one part with --part. The parts are {', '.join(labels)}.")
    return label


def _on_row(grader: Grader, row: int, student: str, version: str, discard: bool) -> Decision:
    if row not in grader.submissions:
        raise InputError(
            f"There is no row {row}. 'grader grade' gives the number of each row that needs you."
        )
    if discard:
        return Decision("discard", number=row)
    if version and version.upper() not in grader.placement.versions:
        raise InputError(f"There is no version {version}.")
    return Decision("assign", grader.named(student).id, number=row, answer=version.upper())


def _on_answer(grader: Grader, student: Student, label: str, points: Number) -> Decision:
    result = grader.mark_student(student)
    if result.sheet is None:
        raise InputError(f"{student} has no worksheet yet. Run 'grader build'.")
    exercise, position = grader.sheet(result.sheet).locate(label)
    most = Number(exercise.template.parts[exercise.variant.parts[position].index].points)
    if not most or not 0 <= points <= most:
        raise InputError(f"Part {label} is worth {points_text(most)}, so give from 0 to that.")
    typed = next((part.typed for part in result.parts if part.label == label), "")
    return Decision("mark", student.id, label, result.sheet.code, typed, points / most)


def _on_class(grader: Grader, label: str, problem: str, drop: bool, accept: str, student: str) -> Decision:
    edition = grader.editions[max(grader.editions)]
    names = [found.name for place in edition.candidates[int(label[:-1]) - 1 :][:1] for found in place]
    if (problem or len(names) > 1) and problem not in names:
        raise InputError(
            f"Say with --problem which problem's {label} is meant. {did_you_mean(problem, names)}"
        )
    problem, letter = problem or next(iter(names), ""), ascii_lowercase.index(label[-1])
    if problem not in edition.by_name or letter >= len(parts := edition.by_name[problem].parts):
        raise InputError(f"The newest sheets have no part {label}. Mark it for each student, with --points.")
    entries = [grader.mark_student(grader.named(student)).sheet] if student else grader.placement.entries
    is_shuffled = parts[letter].shuffle_predictions and [p.ask for p in parts].count(parts[letter].ask) > 1
    if student and not (accept or is_shuffled):
        raise InputError("--drop and --credit are for the whole class. For one student, use --points.")
    index = _question(grader, filter(None, entries), label, problem) if is_shuffled else letter
    decision = Decision(
        "drop" if drop else "credit", part=unshuffled(label, index), problem=problem, ask=parts[index].ask
    )
    if not accept:
        return decision
    answer = _accepted(
        grader, filter(None, entries), label, problem, accept, bool(student) or len(entries) == 1
    )
    return replace(decision, action="accept", answer=answer)


def _question(grader: Grader, entries: Iterable[SheetEntry], label: str, problem: str) -> int:
    """Where the question that these sheets print as `label` stands in its template."""
    indexes = {
        part.index
        for entry in entries
        for exercise in grader.sheet(entry).exercises
        for printed, part, _ in exercise.parts()
        if (exercise.name, printed) == (problem, label)
    }
    if len(indexes) != 1:
        raise InputError(
            f"The predictions are shuffled, so {label} is not one question on every sheet. Add --student ID to "
            f"say whose {label} you mean; the decision then applies to that question for the whole class."
        )
    return indexes.pop()


def _accepted(
    grader: Grader, entries: Iterable[SheetEntry], label: str, problem: str, answer: str, one_sheet: bool
) -> str:
    """For a choice, the option itself, since its letter differs from sheet to sheet."""
    for sheet in (grader.sheet(entry, worded=True) for entry in entries):
        if not any(found == label for found, _, _ in sheet.parts()):
            continue
        exercise, position = sheet.locate(label)
        options = exercise.variant.parts[position].options
        if problem not in ("", exercise.name):
            continue
        if not options:
            return answer
        reading = reading_of(exercise, position, answer)
        if isinstance(reading, Chosen) and (one_sheet or len(answer.strip("(). ")) > 1):
            return options[reading.index].key
    raise InputError(
        f"The options of {label} are shuffled. Give the option's words, or its letter with --student."
    )
