"""Marking one sheet, with the instructor's decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.answers.readings import Chosen, NotMeaningful, Numbers, Reading
from grader.course.model.answers import BLANK, Answer, Answers
from grader.course.model.decisions import Decision, Rulings
from grader.course.model.results import PartResult
from grader.course.model.sheets import Exercise, Sheet
from grader.course.roster.headers import fold
from grader.marking.checker import mark_problem, read_answer
from grader.marking.marks import Mark
from grader.problems.key import key
from grader.solver.exact import ZERO, Number, setting

Known = dict[tuple[int | Answer, ...], list[Mark]]  # by a problem's number and its answers

_UNCONFIRMED = Mark(
    "review", feedback="This was read from paper, and your instructor has yet to confirm the reading."
)
_NOT_SCANNED = Answer("", doubt="The page that this is on has not been scanned.")


def sheet_total(sheet: Sheet, rulings: Rulings) -> Number:
    worth = (
        rulings.out_of(label, part.index, e.name, spec.ask, setting(spec.points))
        for e in sheet.exercises
        for label, part, spec in e.parts()
    )
    return sum(worth, ZERO)


def mark_sheet(
    sheet: Sheet, answers: Answers, student: str, rulings: Rulings, known: Known | None = None
) -> tuple[PartResult, ...]:
    """`known` is from `mark_ahead`, on the same sheet."""
    own = rulings.for_student.get(student, {})
    absent = _NOT_SCANNED if any(answer.scan for answer in answers.values()) else BLANK
    results: list[PartResult] = []
    for exercise in sheet.exercises:
        given = {label: answers.get(label, absent) for label, _, _ in exercise.parts()}
        decided = [own.get((sheet.entry.code, label, answer.text)) for label, answer in given.items()]
        results += _mark_exercise(exercise, list(given.values()), decided, rulings, known or {})
    return tuple(results)


def mark_ahead(sheet: Sheet, answers: Answers) -> Known:
    """The slow part of `mark_sheet`, which another core can do."""
    given = ((e, tuple(answers.get(label, BLANK) for label, _, _ in e.parts())) for e in sheet.exercises)
    return {(exercise.number, *own): _trusted_marks(exercise, own) for exercise, own in given}


def _trusted_marks(exercise: Exercise, answers: Sequence[Answer]) -> list[Mark]:
    """An unconfirmed reading may only be correct. Any other is left out, so that nothing follows from it."""
    untrusted = {position for position, answer in enumerate(answers) if answer.doubt}
    while True:
        typed = ["" if position in untrusted else answer.text for position, answer in enumerate(answers)]
        marks = mark_problem(exercise.template, exercise.variant, typed, exercise.statement)
        more = {p for p, answer in enumerate(answers) if answer.unconfirmed and marks[p].verdict != "correct"}
        if more <= untrusted:
            break
        untrusted |= more
    for position in untrusted:
        answer = answers[position]
        marks[position] = _UNCONFIRMED if answer.unconfirmed else Mark("review", feedback=answer.doubt)
    return marks


def _mark_exercise(
    exercise: Exercise, answers: list[Answer], decided: list[Decision | None], rulings: Rulings, known: Known
) -> Iterator[PartResult]:
    meant = [
        Answer(d.answer, penalty=a.penalty) if d and d.action == "read" else a
        for d, a in zip(decided, answers, strict=True)
    ]
    marks = known.get((exercise.number, *meant)) or _trusted_marks(exercise, meant)
    for position, (label, part, spec) in enumerate(exercise.parts()):
        mark, decision, points = marks[position], decided[position], setting(spec.points)
        if decision and decision.action == "read":
            mark = replace(
                mark, feedback=f"Your instructor read this as “{decision.answer}”. {mark.feedback}"
            )
        elif decision:
            mark = decision.applied_to(mark)
        out_of = points
        if rulings.for_class:
            mark, out_of = _for_class(exercise, position, label, meant[position], mark, rulings)
        answer = "" if mark.verdict == "correct" else key(exercise.template, exercise.variant, part).answer
        yield PartResult(label, exercise.name, part, answers[position], mark, out_of, answer)


def _for_class(
    exercise: Exercise, position: int, label: str, answer: Answer, mark: Mark, rulings: Rulings
) -> tuple[Mark, Number]:
    index = exercise.variant.parts[position].index
    spec = exercise.template.parts[index]
    for ruling in rulings.class_wide(label, index, exercise.name, spec.ask):
        accepted = (
            ruling.action == "accept"
            and not answer.unconfirmed
            and _is_accepted(exercise, position, answer.text, ruling.answer)
        )
        if mark.credit < 1 and (accepted or ruling.action == "credit"):
            mark = ruling.applied_to(mark)
    points = setting(spec.points)
    if (out_of := rulings.out_of(label, index, exercise.name, spec.ask, points)) != points:
        verdict = "blank" if mark.verdict == "review" else mark.verdict
        mark = Mark(verdict, mark.credit, "Your instructor dropped this part, so it does not count.")
    return mark, out_of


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
