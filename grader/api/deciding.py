"""`review` and `override`: the instructor's own decisions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from os import PathLike
from pathlib import Path
from string import ascii_lowercase

from grader.answers.readings import Chosen, Doubtful
from grader.api.grading import Graded, grade, open_grader, scores_moved
from grader.classroom.decisions import Decision, standing, unshuffled
from grader.classroom.grading import Grader
from grader.classroom.headers import part_label
from grader.classroom.record import now, open_record
from grader.classroom.results import points_text
from grader.classroom.review import ReviewGroup, review_queue
from grader.classroom.scoring import reading_of
from grader.classroom.sheets import Exercise, SheetEntry, Student
from grader.errors import InputError, did_you_mean
from grader.files.yaml_files import Model, YamlFile
from grader.problems.fields import Figure
from grader.problems.plain_text import plain_text
from grader.solver.exact import Number

Numeric = int | float | str | Decimal


class _Amount(Model):
    points: Figure


@dataclass(frozen=True)
class Doubt:
    """One group of identical doubtful answers, with the question that they answer."""

    group: ReviewGroup
    exercise: Exercise
    position: int

    @property
    def question(self) -> str:
        question = self.exercise.words.questions[self.position]
        options = (f"{chr(65 + index)}. {text}" for index, text in enumerate(question.options))
        return "\n".join(map(plain_text, (question.prompt, *options)))


def review(folder: str | PathLike[str]) -> list[Doubt]:
    """The answers that await a decision. Pass each to `settle`, and then `grade` again."""
    with open_grader(Path(folder)) as grader:
        return doubts(grader, review_queue(grader.mark_class()))


def doubts(grader: Grader, groups: Iterable[ReviewGroup]) -> list[Doubt]:
    found = []
    for group in groups:
        result, part = group.answers[0]
        assert result.sheet is not None
        found.append(Doubt(group, *grader.sheet(result.sheet, worded=True).locate(part.label)))
    return found


def settle(
    folder: str | PathLike[str],
    doubt: Doubt,
    *,
    credit: Numeric | None = None,
    read_as: str = "",
    comment: str = "",
) -> list[int]:
    """Gives a share of the points, from 0 to 1, or says what the answer means. Returns the decisions' numbers."""
    share = None if credit is None else _number(credit)
    if share is None:
        if not read_as.strip():
            raise InputError("Give either a credit or what to read the answer as.")
        if isinstance(reading := reading_of(doubt.exercise, doubt.position, read_as), Doubtful):
            raise InputError(f"'{read_as}' cannot be read either. {reading.why}")
    elif not 0 <= share <= 1:
        raise InputError(f"The credit is a share of the points, from 0 to 1, not {credit}.")
    return record_decisions(Path(folder), doubt.group.decisions(share, read_as, comment))


def undo(folder: str | PathLike[str], numbers: Iterable[int]) -> list[int]:
    known = decisions(folder)
    for number in (numbers := list(numbers)):
        if number not in known:
            raise InputError(f"No decision {number} stands. 'grader override --list' shows those that do.")
    return record_decisions(Path(folder), [Decision("undo", number=number) for number in numbers])


def decisions(folder: str | PathLike[str]) -> dict[int, Decision]:
    """Those that stand, by number."""
    with open_record(Path(folder)) as record:
        return standing(record.decisions())


def record_decisions(folder: Path, made: Iterable[Decision]) -> list[int]:
    with open_record(folder) as record, record.transaction():
        return [record.add_decision(replace(decision, when=now())) for decision in made]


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
            scores_moved(
                grader.record, grader.mark_class()
            )  # so that only this decision's effect is reported
            if row is not None:
                decision = _on_row(grader, row, student, version, discard)
            elif points is not None:
                decision = _on_answer(grader, grader.named(student), _label(grader, part), _number(points))
            else:
                decision = _on_class(grader, _label(grader, part), problem, drop, accept, student)
        decision = replace(decision, comment=comment)
        (number,) = record_decisions(path, [decision])
        what = f"Decision {number}: {decision}. To take it back, use --undo {number}."
    graded = grade(path, pdf=False)
    graded.summary = f"{what}\n{graded.summary}{'' if graded.moved else ' No score moved.'}"
    return graded


def _number(value: Numeric) -> Number:
    return Number(YamlFile(None, {"points": value}).validate(_Amount).points)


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
