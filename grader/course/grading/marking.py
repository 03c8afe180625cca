"""Working out students' results, and storing them. Only those who have been touched are marked."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import tee

from grader.answers.marks import Mark
from grader.course.grading.attempts import candidates
from grader.course.grading.checking import check_problem
from grader.course.grading.gradebook import Gradebook, StudentFile
from grader.course.grading.review import review_group
from grader.course.grading.scoring import Unchecked
from grader.course.grading.warnings import notes_on
from grader.course.model.results import Attempt, Status, StudentResult
from grader.course.model.students import Student
from grader.parallel import in_processes
from grader.progress import Progress, silent
from grader.solver.exact import ZERO, Number


def mark_touched(book: Gradebook, progress: Progress = silent) -> None:
    record = book.record
    touched = record.results.unmarked()
    if not touched:
        return
    for merged in (key for key in touched if record.people.known_as(key) != key):
        record.results.remove(merged)
    students = record.people.all(touched)
    for file in progress(_checked(book, students), len(students), "Marking"):
        student, result = file.student, mark_student(file)
        if result.attempt or student.enrolled:
            record.results.save(result, [review_group(student, part) for part in result.parts])
        else:
            record.results.remove(student.key)
    record.results.all_marked()


def _checked(book: Gradebook, students: Sequence[Student]) -> Iterator[StudentFile]:
    """The students' files, with the checker's marks in them. For a large class, every core checks."""
    ours, theirs = tee((file, _unchecked(file)) for file in book.files_of(students))
    with closing(in_processes(_check_all, (wanted for _, wanted in theirs), len(students))) as results:
        for (file, wanted), all_marks in zip(ours, results, strict=True):
            for unchecked, marks in zip(wanted, all_marks, strict=True):
                file.scorer.take(unchecked, marks)
            yield file


def _unchecked(file: StudentFile) -> list[Unchecked]:
    stages = candidates(file.history, file.book.policy.keep) if file.history else ()
    found = (each for stage, problems in stages for each in file.scorer.unchecked(problems, stage.standing))
    return list({each.key: each for each in found}.values())


def _check_all(wanted: list[Unchecked]) -> list[dict[int, Mark]]:
    return [check_problem(each.exercise, each.answers) for each in wanted]


def mark_student(file: StudentFile) -> StudentResult:
    attempt, current, deadlines = kept_attempt(file), file.current_sheet, file.deadlines
    status: Status = "missing" if attempt is None else "late" if attempt.is_late else "handed in"
    adjustment = file.adjustment
    can_be_late = current or file.book.needs_no_sheet
    if attempt:
        out_of = attempt.out_of
    elif current:
        out_of = file.scorer.total(file.record.sheets.read(current).exercises)
    else:
        out_of = file.book.edition.points
    return StudentResult(
        file.student,
        attempt.sheet if attempt else current,
        attempt,
        max(attempt.score + adjustment.credit, ZERO) if attempt else None,
        out_of,
        "excused" if deadlines.is_excused else status,
        attempts=len(file.history) or int(bool(attempt)),
        to_review=sum(part.mark.verdict == "review" for part in attempt.parts) if attempt else 0,
        notes=tuple(notes_on(file, attempt)) if attempt else (),
        current_sheet=current.serial if current else 0,
        due=deadlines.due(current) if can_be_late else None,
        adjustment=adjustment.credit,
        adjustment_comment=adjustment.comment,
    )


def kept_attempt(file: StudentFile) -> Attempt | None:
    if not file.history:
        return _marked_by_hand(file)
    attempts = []
    for stage, problems in candidates(file.history, file.book.policy.keep):
        work, parts = stage.work, file.scorer.parts(problems, stage.standing)
        sent = work.submission
        attempts.append(Attempt(work.number, sent.source, sent.when, sent.received, stage.sheet.entry, parts))
    if len(attempts) == 1:
        return attempts[0]
    return max(attempts, key=_merit)


def _marked_by_hand(file: StudentFile) -> Attempt | None:
    """Points for work on paper count even where no answers were typed in."""
    serials = [
        decision.sheet for decision in file.decisions if decision.action == "mark" and not decision.typed
    ]
    if file.adjustment.credit and file.current_sheet and not serials:
        serials = [file.current_sheet.serial]
    if not serials:
        return None
    sheet = file.record.sheets.read(file.record.sheets.with_serial(serials[-1]))
    return Attempt(0, "", "", "", sheet.entry, file.scorer.parts(sheet.exercises, {}))


def _merit(attempt: Attempt) -> tuple[Number, Number, int]:
    """Ranks attempts. Answers that await review count in full, and a tie goes to the instructor's marks."""
    pending = sum((part.out_of for part in attempt.parts if part.mark.verdict == "review"), ZERO)
    return attempt.score + pending, attempt.score, sum(part.mark.by_instructor for part in attempt.parts)
