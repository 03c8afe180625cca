"""The queue of doubtful answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.course.model.decisions import Decision
from grader.course.model.results import PartResult, StudentResult
from grader.course.model.students import Student
from grader.digests import digest
from grader.solver.exact import ZERO, Number
from grader.text.labels import Label

UNCONFIRMED = ""  # the group of readings from paper, which are confirmed and not reviewed


@dataclass
class ReviewGroup:
    """Identical answers to one question, on which one decision is right for all."""

    name: str
    answers: list[tuple[StudentResult, PartResult]] = field(default_factory=list)

    @property
    def first(self) -> PartResult:
        return self.answers[0][1]

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(part.key for _, part in self.answers))

    def decisions(self, credit: Number | None = None, read_as: str = "", comment: str = "") -> list[Decision]:
        """Either a share of the points, or what the answer should be read as."""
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
                value=read_as,
                comment=comment,
            )
            for result, part in self.answers
        ]


def review_group(student: Student, part: PartResult) -> str | None:
    """A name that is equal for answers that can be settled together. None unless the answer awaits review."""
    if part.mark.verdict != "review":
        return None
    if part.is_unconfirmed:
        return UNCONFIRMED
    text = " ".join(part.typed.casefold().split())
    # Whether a number or a letter is right depends on the student's own key.
    depends = any(map(str.isdigit, text)) or not part.part.answer.has_numbers
    # Each piece of paper must be looked at for itself.
    own = student.key if part.scan or part.doubt else 0
    return digest(part.part.id, part.part.refusal, text, part.key if depends else "", own)


def review_queue(answers: Iterable[tuple[StudentResult, PartResult]]) -> list[ReviewGroup]:
    """Those that await review, in the order of the sheet, with the commonest answers to each part first."""
    groups: dict[str, ReviewGroup] = {}
    for result, part in answers:
        if name := review_group(result.student, part):
            groups.setdefault(name, ReviewGroup(name)).answers.append((result, part))
    return sorted(
        groups.values(),
        key=lambda g: (Label.parse(g.first.label).number, g.first.part.index, -len(g.answers)),
    )
