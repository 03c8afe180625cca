"""What a student may do and see online, and when. Pages are given nothing beyond what passes through here."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from grader.course.assignments.policy import Policy
from grader.course.model.results import PartResult, points_text
from grader.problems.asks import ASKS
from grader.problems.template import PartSpec
from grader.solver.mistakes import GIVEAWAYS, MISTAKES


@dataclass(frozen=True)
class Access:
    attempts_left: int  # 0 once the assignment is closed to the student
    closes: datetime | None
    marks: bool
    solutions: bool

    @classmethod
    def of(
        cls, policy: Policy, used: int, due: datetime | None, *, released: bool, finished: bool, shared: bool
    ) -> "Access":
        """`finished` students have said that they are, or have seen the solutions. A `shared` sheet is a version."""
        web, now, grace = policy.web, datetime.now(UTC), timedelta(days=policy.web.late_days)
        closes = due + grace if due else None
        is_closed = released or bool(closes and now > closes)
        left = 0 if is_closed or finished else max((1 if policy.keep == "first" else web.attempts) - used, 0)
        solutions = {"after-deadline": is_closed, "when-finished": not left, "when-released": released}[
            web.solutions
        ]
        if shared and not released:  # classmates may still be working on the same numbers
            solutions = (
                solutions and is_closed and all(now > policy.zoned(end) + grace for end in policy.deadlines)
            )
        marks = {"at-once": True, "when-finished": not left, "with-solutions": solutions}[web.marks]
        return cls(left, closes, marks, solutions)


@dataclass(frozen=True)
class ShownMark:
    style: str  # a verdict, or empty
    words: str
    why: str = ""


def shown_mark(result: PartResult, spec: PartSpec, access: Access, hints: bool) -> ShownMark | None:
    mark = result.mark
    if mark.verdict == "blank" and not access.solutions:
        return None
    if not access.marks:
        return ShownMark("", "Saved")
    points = f"{points_text(result.points)} of {points_text(result.out_of)}"
    if mark.by_instructor:
        return ShownMark(mark.verdict, points, mark.feedback)
    if mark.verdict == "review":
        return ShownMark("review", "Your instructor will mark this")
    own = spec.mistake_labels().get(mark.mistake)
    hint = own.feedback if own else MISTAKES[mark.mistake].lesson if mark.mistake in MISTAKES else ""
    if not access.attempts_left:
        # The usual sentence may quote the key.
        why = mark.feedback if access.solutions else hint if hints else ""
        return ShownMark(
            mark.verdict, points if access.solutions else f"{mark.verdict.capitalize()}: {points}", why
        )
    # With few possible answers, a mark would let a student find the right one by elimination.
    if result.part.kind == "choice" or ASKS[result.part.ask].predicts:
        return ShownMark("", "Saved", "This part is marked when you finish.")
    if mark.verdict == "correct":
        return ShownMark("correct", "Correct")
    if mark.verdict == "follow-through":
        return ShownMark(
            "partial",
            "Not yet",
            "It does follow from an earlier answer of yours: check that one." if hints else "",
        )
    return ShownMark("wrong", "Not yet", hint if hints and mark.mistake not in GIVEAWAYS else "")
