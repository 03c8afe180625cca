"""Answers that the instructor types in from paper."""

from collections.abc import Mapping
from pathlib import Path

from grader.api.decisions import deciding
from grader.course.model.submissions import Claim, Submission, Work
from grader.course.submissions.assign_submissions import Assigner
from grader.errors import InputError

SOURCE = "the instructor's typing"


def key_in(folder: Path, who: str, version: str, answers: Mapping[str, str]) -> Work:
    """With shared versions, `who` need not be on a roster. A second click records nothing more."""
    if not any(answers.values()):
        raise InputError.of("missing-value", "Type at least one answer.")
    with deciding(folder) as book:
        assigner = Assigner(book)
        student = assigner.student_named(who)
        claims = (Claim("record", student.id, signed_in=True), Claim("version", version))
        for last in book.file_of(student).work[-1:]:
            is_repeat = (last.submission.claims, last.submission.answers) == (claims, answers)
            if is_repeat and last.placement.state != "discarded":
                return last
        return assigner.receive(Submission(SOURCE, claims, dict(answers), channel="instructor"))
