"""Answers that the instructor types in from paper."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from grader.api.decisions import deciding
from grader.api.student_portal.boxes import standing_answers
from grader.course.grading.gradebook import Gradebook, StudentFile
from grader.course.model.sheets import Sheet
from grader.course.model.students import Student
from grader.course.model.submissions import Claim, Submission, Work
from grader.course.submissions.assign_submissions import Assigner
from grader.errors import InputError, fault_at
from grader.files.editing import is_changed_elsewhere

SOURCE = "the instructor's typing"


@dataclass(frozen=True)
class PaperToKey:
    """What the page shows before anything is typed."""

    sheet: Sheet
    answers: dict[str, str]  # those that stand, by label
    version: str  # the one that the student has handed in, if any
    is_late: bool  # their last work

    @property
    def issue(self) -> str:
        """A stamp that changes with a reissue or a retake, when a label may pass to another question."""
        return f"{self.sheet.entry.edition}-{self.sheet.entry.retake}"


def paper_to_key(book: Gradebook, student: Student) -> PaperToKey:
    """`student` may be someone who is not yet in the record."""
    file = book.file_of(student)
    if file.current_sheet is None:
        raise InputError.of(
            "not-built", f"{student.name or student.id} has no worksheet yet.", "Run 'grader build'."
        )
    sheet = book.record.sheets.read(file.current_sheet, worded=True)
    version = sheet.entry.owner if sheet.entry.purpose == "version" and file.counted else ""
    is_late = any(answer.is_late for answer in standing_answers(file, sheet).values())
    return PaperToKey(sheet, _standing(file, sheet), version, is_late)


def _standing(file: StudentFile, sheet: Sheet) -> dict[str, str]:
    return {label: answer.text for label, answer in standing_answers(file, sheet).items()}


def key_in(
    folder: Path,
    student: Student,
    version: str,
    typed: Mapping[str, str],
    shown: Mapping[str, str],
    is_as_late: bool,
    issue: str,
) -> Work:
    """Records the boxes that were changed from what was `shown`. A second click records nothing more.

    A student with no key joins the class. If it `is_as_late` as their last work, it has that work's time.
    """
    with deciding(folder) as book:
        assigner = Assigner(book)
        student = student if student.key else assigner.admitted(student.name)
        now, file = paper_to_key(book, student), book.file_of(student)
        if issue != now.issue:
            why = "They have a new sheet since you opened this page. Check that the paper is that one, and save again."
            raise InputError.of("stale-form", why)
        _refuse_unclear_version(version, now.sheet, list(book.record.sheets.versions))
        changed = {label: text for label, text in typed.items() if text != shown.get(label, "")}
        _refuse_overwriting(changed, shown, now.answers)
        cleared = tuple(label for label, text in changed.items() if not text and now.answers.get(label))
        answers = {label: text for label, text in (now.answers | changed).items() if text or label in cleared}
        if not answers:
            raise InputError.of("missing-value", "Type at least one answer.")
        standing = {label: text for label, text in now.answers.items() if text}
        if answers == standing and version in ("", now.version):
            return file.counted[-1]
        code = Claim("version", version) if version else Claim("code", now.sheet.entry.code)
        claims = (Claim("record", student.id, signed_in=True), code)
        last = file.work[-1] if file.work else None
        if (
            last
            and last.placement.state == "held"
            and (last.submission.claims, last.submission.answers) == (claims, answers)
        ):
            return last
        times = file.history[-1].work.placement.times if is_as_late and file.history else ()
        sent = Submission(SOURCE, claims, answers, channel="instructor", cleared=cleared)
        return _in_place_of(_corrected(file, now.sheet, answers), assigner, sent, times)


def _corrected(file: StudentFile, sheet: Sheet, answers: Mapping[str, str]) -> list[Work]:
    """The rows keyed in earlier from the same paper. A row that shares few answers may be from another paper."""

    def is_mostly_kept(old: Mapping[str, str]) -> bool:
        given = [label for label, text in old.items() if text]
        return 2 * sum(answers.get(label) == old[label] for label in given) >= len(given)

    typed = (work for work in file.counted if work.submission.source == SOURCE and work.sheet == sheet.entry)
    return [work for work in typed if is_mostly_kept(work.submission.answers)]


def _in_place_of(earlier: list[Work], assigner: Assigner, sent: Submission, times: tuple[str, ...]) -> Work:
    """Records `sent` in place of the `earlier` rows, so that one paper can be withdrawn or moved as one row."""
    submissions = assigner.record.submissions
    for old in earlier:  # first, or the correction would be doubted for displacing it
        submissions.place(old.number, replace(old.placement, state="mended"))
    work = assigner.receive(sent, times)
    for old in earlier:
        submissions.place(old.number, old.placement.mended_by(work.number))
    return work


def _refuse_unclear_version(version: str, sheet: Sheet, letters: list[str]) -> None:
    is_needed = sheet.entry.purpose == "version" and len(letters) > 1
    if version not in letters and (version or is_needed):
        raise InputError.of("missing-value", f"Say which version the paper is: {', '.join(letters)}.")


def _refuse_overwriting(
    changed: Mapping[str, str], shown: Mapping[str, str], standing: Mapping[str, str]
) -> None:
    faults = []
    for label, text in changed.items():
        if is_changed_elsewhere(shown.get(label, ""), text, stored := standing.get(label, "")):
            why = f"This has become “{stored}” since you opened the page"
            faults.append(fault_at((label,), "changed-elsewhere", why))
    if faults:
        raise InputError(*faults)
