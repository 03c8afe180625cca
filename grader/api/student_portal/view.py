"""What a student is shown of one assignment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from grader.api.student_portal.boxes import in_boxes, standing_answers
from grader.course.assignments.assignment import AssignmentFile
from grader.course.grading.class_results import result_of
from grader.course.grading.disclosure import Access, access_to, sent_online
from grader.course.grading.gradebook import StudentFile
from grader.course.grading.shown_marks import ShownMark, shown_mark
from grader.course.model.results import PartResult, StudentResult, late_remarks, points_text, totals
from grader.course.model.sheets import Sheet
from grader.course.model.students import Student
from grader.solver.exact import Number


@dataclass(frozen=True)
class StudentView:
    settings: AssignmentFile
    student: Student
    sheet: Sheet
    access: Access
    has_solutions: bool  # they are open, whether or not this view shows them
    due: datetime | None
    penalty: Number  # the share that an answer would lose, if it were sent now
    used: int  # attempts
    is_handed_in: bool
    sent: dict[str, str]  # the answers that stand, as their boxes hold them
    marks: dict[str, ShownMark]  # of those answers
    asides: dict[str, str]  # on an answer that counts, where it is not the one in the box
    scored: StudentResult | None  # None until the score may be seen
    remarks: list[str]  # on the score


def sheet_of(file: StudentFile, worded: bool = True) -> Sheet:
    assert file.current_sheet is not None  # or the assignment is not shown
    return file.record.sheets.read(file.current_sheet, worded)


def view_of(file: StudentFile, with_solutions: bool, worded: bool = True) -> StudentView:
    """The student's view. Showing the solutions is recorded, so that no extension or reissue reopens those numbers."""
    sheet, policy = sheet_of(file, worded), file.book.policy
    allowed = access_to(file, sheet)
    access = allowed if with_solutions else allowed.short_of_solutions(policy)
    if access.solutions:
        file.record.access.note_seen(file.student.key, sheet)
    may_see_score = _may_see_score(file, sheet, access)
    answers = standing_answers(file, sheet)
    result = result_of(file.record, file.student, may_see_score)
    sent, parts = in_boxes(sheet, answers), _marked_parts(file, sheet, bool(answers))
    specs = {label: spec for label, _, spec in sheet.parts()}
    marks = {part.label: shown_mark(part, specs[part.label], access, policy.web.hints) for part in parts}
    has_score = result and result.score is not None and (result.attempt or not access.attempts_left)
    scored = result if has_score and may_see_score else None
    other = _other_attempt(scored, parts, sheet)
    counted = dict(_counted(other, parts, sheet)) if other and not access.may_reopen else {}
    return StudentView(
        file.book.assignment.settings,
        file.student,
        sheet,
        access,
        has_solutions=allowed.solutions,
        due=file.deadlines.due(sheet.entry),
        penalty=file.deadlines.penalty_now(sheet.entry),
        used=sent_online(file, sheet.entry),
        is_handed_in=any(part.typed or part.scan or part.mark.by_instructor for part in parts),
        sent=sent,
        marks={label: mark for label, mark in marks.items() if mark},
        asides=dict(_asides(parts, sent, access)) | counted,
        scored=scored,
        remarks=list(_remarks(result, scored, other, parts, sheet)),
    )


def _marked_parts(file: StudentFile, sheet: Sheet, has_answers: bool) -> list[PartResult]:
    """With no answers, there may still be points that were given by hand, or a part that was dropped."""
    if not (has_answers or file.decisions or file.book.class_decisions):
        return []
    parts = file.scorer.parts(sheet.exercises, file.history[-1].standing if has_answers else {})
    return [part for part in parts if has_answers or part.is_dropped or part.mark.by_instructor]


def _may_see_score(file: StudentFile, sheet: Sheet, access: Access) -> bool:
    """Between attempts online, a total would give away the marks that are kept back."""
    online = (work for work in file.counted if work.submission.channel == "web")
    is_between_attempts = access.attempts_left and any(w.sheet.retake == sheet.entry.retake for w in online)
    return access.marks and not is_between_attempts


def _other_attempt(
    scored: StudentResult | None, shown: Sequence[PartResult], sheet: Sheet
) -> StudentResult | None:
    """The result, if its points are not those of the answers that are shown."""
    if scored is None or scored.attempt is None:
        return None
    is_before_retake = scored.attempt.sheet.retake != sheet.entry.retake
    return scored if is_before_retake or (scored.attempt.raw, scored.attempt.score) != totals(shown) else None


def _asides(parts: Sequence[PartResult], sent: dict[str, str], access: Access) -> Iterator[tuple[str, str]]:
    for part in (part for part in parts if not sent[part.label]):
        if part.answer.unconfirmed and not part.answer.is_blank:
            # Only a correct reading is taken unconfirmed, so quoting it any sooner would be a mark.
            is_quoted = access.marks and not access.attempts_left and part.mark.verdict != "review"
            yield (
                part.label,
                f"Your paper says “{part.typed}”." if is_quoted else "You answered this on paper.",
            )
        elif part.typed:
            yield part.label, f"You handed in “{part.typed}”."
        elif part.mark.by_instructor:
            yield part.label, "Your instructor marked this by hand."


def _counted(result: StudentResult, shown: Sequence[PartResult], sheet: Sheet) -> Iterator[tuple[str, str]]:
    latest = {part.label: part.typed for part in shown}
    if result.sheet == sheet.entry:
        for part in result.parts:
            if part.typed != latest.get(part.label, "") and not part.answer.unconfirmed:
                given = f"“{part.typed}”" if part.typed else "blank"
                points = f"{points_text(part.points)} of {points_text(part.out_of)}"
                yield part.label, f"In the attempt that counts this was {given}, for {points}."


def _remarks(
    result: StudentResult | None,
    scored: StudentResult | None,
    other: StudentResult | None,
    shown: Sequence[PartResult],
    sheet: Sheet,
) -> Iterator[str]:
    if result and result.status == "excused":
        yield "You are excused from this, so it does not count toward your grade."
    if result and result.may_own_held and (result.attempt or result.status == "held"):
        yield "Your instructor is checking some work that may be yours. It is not counted or shown yet."
    if other and other.sheet == sheet.entry and other.attempts > 1:
        latest = f"{points_text(totals(shown)[1])} of {points_text(other.out_of)}"
        yield f"Your best attempt counts. The answers shown are your latest, which would score {latest}."
    elif other:
        yield "This score is for work on your earlier sheet."
    yield from scored.score_remarks() if scored else late_remarks(shown)
