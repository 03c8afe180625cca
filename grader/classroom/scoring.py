"""Marking one sheet, with the instructor's decisions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from grader.answers.readings import Chosen, NotMeaningful, Numbers, Reading
from grader.classroom.decisions import Decision, Rulings
from grader.classroom.headers import fold
from grader.classroom.results import PartResult
from grader.classroom.sheets import Exercise, Sheet
from grader.marking.checker import mark_problem, read_answer
from grader.marking.marks import Mark
from grader.problems.key import key
from grader.solver.exact import ZERO, Number


def sheet_total(sheet: Sheet, rulings: Rulings) -> Number:
    worth = (
        rulings.out_of(label, e.name, Number(spec.points))
        for e in sheet.exercises
        for label, _, spec in e.parts()
    )
    return sum(worth, ZERO)


def mark_sheet(
    sheet: Sheet, answers: Mapping[str, str], student: str, rulings: Rulings
) -> tuple[PartResult, ...]:
    own = rulings.for_student.get(student, {})
    results: list[PartResult] = []
    for exercise in sheet.exercises:
        typed = {label: answers.get(label, "") for label, _, _ in exercise.parts()}
        decided = [own.get((sheet.entry.code, label, text)) for label, text in typed.items()]
        results += _mark_exercise(exercise, list(typed.values()), decided, rulings)
    return tuple(results)


def _mark_exercise(
    exercise: Exercise, typed: list[str], decided: list[Decision | None], rulings: Rulings
) -> Iterator[PartResult]:
    meant = [d.answer if d and d.action == "read" else text for d, text in zip(decided, typed, strict=True)]
    marks = mark_problem(exercise.template, exercise.variant, meant, exercise.statement)
    for position, (label, part, spec) in enumerate(exercise.parts()):
        mark, decision, points = marks[position], decided[position], Number(spec.points)
        if decision and decision.action == "read":
            mark = replace(
                mark, feedback=f"Your instructor read this as “{decision.answer}”. {mark.feedback}"
            )
        elif decision:
            mark = decision.applied_to(mark)
        out_of = points
        if rulings.for_class:
            for ruling in rulings.class_wide(label, exercise.name):
                accepted = ruling.action == "accept" and _is_accepted(
                    exercise, position, meant[position], ruling.answer
                )
                if mark.credit < 1 and (accepted or ruling.action == "credit"):
                    mark = ruling.applied_to(mark)
            if (out_of := rulings.out_of(label, exercise.name, points)) != points:
                verdict = "blank" if mark.verdict == "review" else mark.verdict
                mark = Mark(verdict, mark.credit, "Your instructor dropped this part, so it does not count.")
        answer = "" if mark.verdict == "correct" else key(exercise.template, exercise.variant, part).answer
        yield PartResult(label, exercise.name, part, typed[position], mark, out_of, answer)


def reading_of(exercise: Exercise, position: int, typed: str) -> Reading:
    options = exercise.statement.questions[position].options if exercise.statement else ()
    return read_answer(exercise.template, exercise.variant.parts[position], typed, options)


def _is_accepted(exercise: Exercise, position: int, typed: str, accepted: str) -> bool:
    given = reading_of(exercise, position, typed)
    if isinstance(given, Chosen):
        return exercise.variant.parts[position].options[given.index].key == accepted
    match given, reading_of(exercise, position, accepted):
        case Numbers(ours), Numbers(theirs):
            return all({f.value for f in a} & {f.value for f in b} for a, b in zip(ours, theirs, strict=True))
        case NotMeaningful(), NotMeaningful():
            return True
        case Numbers(), _:
            return False
    return bool(typed) and (fold(typed) or typed) == (fold(accepted) or accepted)
