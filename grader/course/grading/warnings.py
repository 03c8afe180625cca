"""What the instructor should know about one student's work, beyond its marks."""

from collections.abc import Iterator

from grader.course.grading.gradebook import Grader
from grader.course.grading.scoring import mark_sheet
from grader.course.model.results import Attempt, StudentResult, correct_numbers
from grader.course.submissions.assign_submissions import Placed


def notes_on(grader: Grader, result: StudentResult) -> Iterator[str]:
    attempt, student = result.attempt, result.student
    if attempt is None:
        return
    if grader.deadlines.has_roster and not student.enrolled:
        yield f"{student} handed in work (row {attempt.number}), but is not on the roster."
    found = [
        *_on_the_sheet(grader, result, attempt),
        *_on_other_submissions(grader.placement.placed.get(student.id, []), attempt, grader.policy.keep),
    ]
    decided = grader.rulings.for_student.get(student.id, {})
    marked = {(attempt.sheet.code, part.label, part.typed) for part in attempt.parts} if decided else set()
    for label in {label for _, label, _ in decided} - {label for _, label, _ in marked & decided.keys()}:
        found.append(f"has a new answer to {label} since your decision on it, which no longer applies")
    yield from (f"{student} {note}." for note in found)


def _on_the_sheet(grader: Grader, result: StudentResult, attempt: Attempt) -> Iterator[str]:
    sheet, placement = attempt.sheet, grader.placement
    if sheet.purpose == "lms":
        places = len(grader.editions[sheet.edition].candidates)
        if (done := len({part.label[:-1] for part in attempt.parts})) < places:
            yield f"was dealt only {done} of the {places} problems by the LMS, and is marked out of those"
    elif sheet.purpose != "version":
        if sheet != placement.current_sheet(result.student.id):
            yield f"is marked on sheet {sheet.code}, which is not their newest"
    elif (own := correct_numbers(attempt.parts)) * 3 < sum(len(part.mark.findings) for part in attempt.parts):
        answers = {part.label: part.answer for part in attempt.parts}
        for letter in placement.versions:
            if (
                correct_numbers(
                    mark_sheet(grader.sheet(placement.version(letter)), answers, "", grader.rulings)
                )
                > own + 1
            ):
                yield (
                    f"gave version {sheet.owner}, but the answers fit {letter}. If that was a slip, use: "
                    f"grader override --row {attempt.number} --student ID --version {letter}"
                )


def _on_other_submissions(placed: list[Placed], attempt: Attempt, keep: str) -> Iterator[str]:
    counting = next((entry for entry in placed if entry.number == attempt.number), None)
    if len(placed) < 2 or counting is None:
        return
    this = f"{attempt.submission.source} (row {attempt.number})"
    for other in (entry for entry in placed if entry is not counting and not entry.submission.scan):
        answers = other.submission.answers
        differing = [part for part in attempt.parts if answers.get(part.label) not in (None, "", part.typed)]
        erased = [part.label for part in differing if not part.typed]
        if differing and other.number > attempt.number and keep == "first" and not other.submission.when:
            yield (
                f"has other answers in {other.submission.source}, which 'keep: first' passes over. To use "
                f"them, discard row {attempt.number}"
            )
        elif differing and other.number < attempt.number and attempt.submission.scan:
            yield f"has answers on paper in {this}, which replace those from {other.submission.source}"
        elif differing and other.number < attempt.number and not counting.signed_in:
            yield (
                f"was not signed in for {this}, which replaces earlier work from "
                f"{other.submission.source}. Check that it is theirs"
            )
        elif erased and other.number < attempt.number:
            yield f"left {', '.join(erased)} blank in {this}, which replaces their answer in {other.submission.source}"
        else:
            continue
        return
