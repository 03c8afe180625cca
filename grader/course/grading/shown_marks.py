"""A mark in the words that a student may see just now."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.answers.marks import lost
from grader.course.grading.disclosure import Access
from grader.course.model.results import PartResult, points_text
from grader.topics.catalogue import ASKS, MISTAKES
from grader.topics.model.specs import PartSpec

_ROUNDING = "It is close: check how you rounded, and keep more places in your working."
_FOLLOWS = "It does follow from an earlier answer of yours: check that one."


class ShownComponent(NamedTuple):
    is_earned: bool
    title: str
    why: str  # the words that earned it, or what to do about it


@dataclass(frozen=True)
class ShownMark:
    style: str  # a verdict, or empty
    words: str
    why: str = ""
    lesson: str = ""  # on the mistake that was made, if the student may be told
    components: tuple[ShownComponent, ...] = ()

    @property
    def is_missed(self) -> bool:
        return self.style in ("wrong", "partial", "rounding")


def shown_mark(result: PartResult, spec: PartSpec, access: Access, hints: bool) -> ShownMark | None:
    if result.is_dropped:
        return ShownMark("", "Not counted", result.mark.feedback)
    shown = _shown_mark(result, spec, access, hints)
    if shown and access.marks and result.comment not in shown.why:
        return replace(shown, why=f"{shown.why} Your instructor says: {result.comment}".strip())
    return shown


def _shown_mark(result: PartResult, spec: PartSpec, access: Access, hints: bool) -> ShownMark | None:
    mark = result.mark
    if mark.verdict == "blank" and not access.solutions:
        return None
    if not access.marks:
        return ShownMark("", "Saved")
    points = _points_earned(result)
    is_withheld = access.may_answer and result.part.answer.has_few_answers and not mark.by_instructor
    if itemized(result) and not is_withheld:
        return _by_components(result, access, hints)
    if mark.by_instructor or (mark.credit and not result.typed):
        return ShownMark(mark.verdict, points, mark.feedback)
    if mark.verdict == "review" and not is_withheld:  # whether it is held may depend on the key
        return ShownMark("review", "Your instructor will mark this")
    own = spec.mistake_labels().get(mark.mistake)
    known = None if own else MISTAKES.get(mark.mistake)
    hint = own.feedback if own else known.lesson if known else ""
    hint = _ROUNDING if mark.verdict == "rounding" else hint
    lesson = f"{known.title}. {hint}" if known else hint
    gives_away = result.part.answer.has_few_answers or (known and known.gives_away)
    if not (access.solutions or access.has_seen or (hints and not gives_away)):
        hint = lesson = ""
    if not access.may_answer:
        if access.solutions:  # the usual sentence may quote the key
            return ShownMark(mark.verdict, points, mark.feedback, lesson)
        return ShownMark(mark.verdict, f"{mark.verdict.capitalize()}: {points}", hint, lesson)
    # With few possible answers, a mark would let a student find the right one by elimination.
    if is_withheld:
        when = "see the solutions" if access.may_reopen else "finish"
        # What is left out is so whichever answer is right.
        left_out = {component.title for component in mark.components if component.state == "missing"}
        missing = tuple(shown for shown in itemized(result) if hints and shown.title in left_out)
        return ShownMark("", "Saved", f"This part is marked when you {when}.", components=missing)
    if mark.verdict == "correct":
        return ShownMark("correct", "Correct")
    if mark.verdict == "follow-through":
        return ShownMark("partial", "Not yet", _FOLLOWS if hints else "")
    return ShownMark("wrong", "Not yet", hint, lesson)


def _points_earned(result: PartResult) -> str:
    return f"{points_text(result.points)} of {points_text(result.out_of)}"


def itemized(result: PartResult) -> tuple[ShownComponent, ...]:
    """The components of a mark that was settled by its rubric."""
    components = result.mark.components
    if result.mark.verdict == "review":
        return ()
    return tuple(
        ShownComponent(True, c.title, c.quoted(result.typed))
        if c.state == "earned"
        else ShownComponent(False, c.title, c.advice)
        for c in components
        if c.state == "earned" or c in lost(components)
    )


def _by_components(result: PartResult, access: Access, hints: bool) -> ShownMark:
    mark, components = result.mark, itemized(result)
    # An author's own words for a component may give the answer away.
    if access.may_answer and not ASKS[result.part.ask].rubric:
        components = tuple(component for component in components if component.is_earned)
    style, words = mark.verdict, _points_earned(result)
    why = "Marked by your instructor." if mark.by_instructor else ""
    if mark.verdict == "follow-through":
        why = "It follows from your earlier answers."
    if access.may_answer and not mark.by_instructor:
        words = "Correct" if mark.verdict == "correct" else "Not yet"
        if mark.verdict == "follow-through":
            style, why = "partial", _FOLLOWS if hints else ""
    if not (hints or mark.by_instructor or access.solutions or access.has_seen):
        return ShownMark(style, words, why)
    lesson = next((component.why for component in components if not component.is_earned), "")
    return ShownMark(style, words, why, lesson, components)


def practice_mark(result: PartResult) -> ShownMark:
    """The mark on a practice answer. Nobody reviews practice, so the student judges in the instructor's place."""
    mark = result.mark
    if mark.verdict == "review":
        found = (c for c in mark.components if c.state == "earned")
        earned = tuple(ShownComponent(True, c.title, c.quoted(result.typed)) for c in found)
        needs = f"A full answer has: {'; '.join(c.title.lower() for c in mark.components)}."
        return ShownMark(
            "review",
            "Not marked",
            needs if mark.components else "Compare yours with the answer below.",
            components=earned,
        )
    words = {"blank": "No answer", "wrong": "Not right", "partial": "Partly right"}.get(mark.verdict)
    components = itemized(result)
    why = mark.feedback if result.typed and not components else ""
    return ShownMark(mark.verdict, words or mark.verdict.capitalize(), why, components=components)
