"""What the instructor should know about one student's work, beyond its marks."""

from collections.abc import Iterator

from grader.course.grading.checking import fit
from grader.course.grading.gradebook import StudentFile
from grader.course.model.answers import answer_key
from grader.course.model.results import Attempt
from grader.course.model.submissions import Work


def notes_on(file: StudentFile, attempt: Attempt) -> Iterator[str]:
    if attempt.number and not file.student.enrolled and file.record.people.has_roster():
        yield f"{file.student} handed in work (row {attempt.number}), but is not on the roster."
    for note in (
        *_on_the_sheet(file, attempt),
        *_on_other_work(file, attempt),
        *_on_decisions(file, attempt),
    ):
        yield f"{file.student} {note}."


def _on_the_sheet(file: StudentFile, attempt: Attempt) -> Iterator[str]:
    sheet, sheets = attempt.sheet, file.record.sheets
    if sheet.purpose == "lms":
        places = len(file.record.editions[sheet.edition].candidates)
        if (done := len({part.part.variant_id for part in attempt.parts})) < places:
            yield f"was dealt only {done} of the {places} problems by the LMS, and is marked out of those"
    elif sheet.purpose != "version":
        if sheet != file.current_sheet:
            yield f"is marked on sheet {sheet.code}, which is not their newest"
    else:
        verdicts = [finding.verdict for part in attempt.parts for finding in part.mark.findings]
        if (own := verdicts.count("correct")) * 2 > len(verdicts):
            return
        typed = {part.label: part.typed for part in attempt.parts}
        for letter, entries in sheets.versions.items():
            if letter != sheet.owner and fit(sheets.read(entries[-1]), typed) > own + 1:
                yield (
                    f"gave version {sheet.owner}, but the answers fit {letter}. If that was a slip, "
                    f"change the version of row {attempt.number} to {letter}"
                )


def _on_other_work(file: StudentFile, attempt: Attempt) -> Iterator[str]:
    counted = file.counted
    if len(counted) < 2:
        return
    counting = next(work for work in counted if work.number == attempt.number)
    this = f"{counting.submission.source} (row {counting.number})"
    others = [
        w for w in counted if w.sheet == attempt.sheet and not w.submission.scan and _differs(w, attempt)
    ]
    if file.book.policy.keep == "first":
        if other := next((work for work in others if not work.submission.when), None):
            advice = f"To use them, discard row {file.history[0].work.number}"
            yield f"has other answers in {other.submission.source}, which 'keep: first' passes over. {advice}"
        return
    if other := next((work for work in others if work.number < counting.number), None):
        source = other.submission.source
        if counting.submission.scan:
            yield f"has answers on paper in {this}, which replace those from {source}"
        elif not _is_vouched_for(counting) and not counting.submission.unchanged:
            yield f"was not signed in for {this}, which replaces earlier work from {source}. Check that it is theirs"


def _differs(work: Work, attempt: Attempt) -> bool:
    given = ((work.submission.answers.get(part.label), part.typed) for part in attempt.parts)
    return any(text and answer_key(text) != answer_key(typed) for text, typed in given)


def _is_vouched_for(work: Work) -> bool:
    return bool(work.placement.decision) or any(claim.signed_in for claim in work.submission.claims)


def _on_decisions(file: StudentFile, attempt: Attempt) -> Iterator[str]:
    decided = file.scorer.decided.values()
    if decided:
        for part in attempt.parts:
            answers = {answer_key(decision.typed) for decision in decided if decision.part_id == part.part.id}
            if answers and answer_key(part.typed) not in answers:
                yield f"has a new answer to {part.label} since your decision on it, which no longer applies"
    is_written = any(allowance.extension for allowance in file.written_allowances)
    if is_written and any(decision.action == "extension" for decision in file.decisions):
        yield "has an extension in assignment.yaml, but your decision on their extension outranks it"
