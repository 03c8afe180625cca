"""The result of marking, for any output to present."""

from dataclasses import dataclass
from typing import Literal

from grader.solver.exact import ZERO, Number

Verdict = Literal["blank", "review", "correct", "follow-through", "wrong", "rounding", "partial"]
FULL = Number(1)


@dataclass(frozen=True, slots=True)
class Finding:
    """The mark for one number."""

    value: Number
    verdict: Verdict
    credit: Number
    why: str
    mistake: str = ""
    explained: bool = True  # false where later answers that follow from it earn the unexplained credit
    sources: tuple[tuple[str, Number], ...] = ()  # the student's own answers that it was worked from


@dataclass(frozen=True, slots=True)
class Mark:
    verdict: Verdict
    credit: Number = ZERO  # from 0 to 1
    feedback: str = ""
    mistake: str = ""
    findings: tuple[Finding, ...] = ()  # one for each number read
    by_instructor: bool = False
    by_author: bool = False  # the mistake is one that the problem's author named
