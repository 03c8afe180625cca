"""What a submission said, as it is stored."""

from pydantic import with_config
from typing_extensions import TypedDict

from grader.course.record.stored.codec import STRICT, Codec


@with_config(STRICT)
class StoredClaim(TypedDict):
    kind: str
    value: str
    signed_in: bool


@with_config(STRICT)
class StoredSubmission(TypedDict):
    claims: list[StoredClaim]
    answers: dict[str, str]  # by label, which its sheet ties to a part for good
    doubts: dict[str, str]
    cleared: tuple[str, ...]
    unchanged: tuple[str, ...]
    open_ended: tuple[str, ...]
    fault: str


SUBMISSION = Codec(StoredSubmission)
