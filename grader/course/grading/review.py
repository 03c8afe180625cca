"""Answers in groups, for the instructor to mark or to look over."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from grader.answers.marks import Component, State, credit_for
from grader.course.model.decisions import Decision
from grader.course.model.results import PartResult, StudentResult
from grader.course.model.students import Student
from grader.digests import digest
from grader.solver.exact import ZERO, Number
from grader.text.labels import Label

UNCONFIRMED = ""  # the group of readings from paper, which are confirmed and not reviewed


@dataclass
class ReviewGroup:
    """Answers to one question that say the same, on which one decision is right for all."""

    name: str
    answers: list[tuple[StudentResult, PartResult]] = field(default_factory=list)

    @property
    def first(self) -> PartResult:
        return self.answers[0][1]

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(part.key for _, part in self.answers))

    def by_rubric(self, earned: Collection[str], has_false: bool, comment: str) -> list[Decision]:
        """The decisions that give the group the `earned` components.

        With `has_false`, a spare component that is not earned is false and not merely missing.
        """

        def state_of(component: Component) -> State:
            if component.name in earned:
                return "earned"
            return "false" if (has_false if component.is_spare else component.state == "false") else "missing"

        components = [
            replace(component, state=state_of(component)) for component in self.first.mark.components
        ]
        states = json.dumps({component.name: component.state for component in components})
        return self.decisions(credit_for(components), states, comment)

    def decisions(self, credit: Number | None = None, value: str = "", comment: str = "") -> list[Decision]:
        """A decision on each answer: to give it `credit`, or with no credit given, to read it as `value`."""
        return [
            Decision(
                "read" if credit is None else "mark",
                result.student.key,
                sheet=result.sheet.serial if result.sheet else 0,
                variant=part.part.variant_id,
                part_id=part.part.id,
                part=part.label,
                typed=part.typed,
                credit=credit or ZERO,
                value=value,
                comment=comment,
            )
            for result, part in self.answers
        ]


def review_group(student: Student, part: PartResult) -> str | None:
    """A name that is equal for answers that can be settled together. None for a number or choice that has its mark."""
    mark = part.mark
    if part.is_unconfirmed:
        return UNCONFIRMED
    # Each piece of paper must be looked at for itself.
    own = student.key if part.scan or part.doubt else 0
    if part.likeness and mark.verdict != "blank" and not part.is_dropped:
        states = [component.state for component in mark.components]
        return digest(part.part.id, part.likeness, own, mark.verdict, str(mark.credit), states, part.comment)
    if mark.verdict != "review":
        return None
    text = " ".join(part.typed.casefold().split())
    # Whether a number or a letter is right depends on the student's own key.
    depends = any(map(str.isdigit, text)) or not part.part.answer.has_numbers
    return digest(part.part.id, part.part.refusal, text, part.key if depends else "", own)


def review_queue(
    answers: Iterable[tuple[StudentResult, PartResult]], settled: bool = False
) -> list[ReviewGroup]:
    """Groups the answers that await review, or the settled ones: in the sheet's order, commonest first."""
    groups: dict[str, ReviewGroup] = {}
    for result, part in answers:
        if (part.mark.verdict != "review") == settled and (name := review_group(result.student, part)):
            groups.setdefault(name, ReviewGroup(name)).answers.append((result, part))
    return sorted(
        groups.values(),
        key=lambda g: (Label.parse(g.first.label).number, g.first.part.index, -len(g.answers)),
    )
