"""The queue of doubtful answers."""

from dataclasses import dataclass, field

from grader.course.model.decisions import Decision
from grader.course.model.results import ClassResults, PartResult, StudentResult
from grader.solver.exact import Number


@dataclass
class ReviewGroup:
    """Identical answers to one question, on which one decision is right for all."""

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
                result.student.id,
                part.label,
                result.sheet.code if result.sheet else "",
                part.typed,
                credit or Number(0),
                read_as,
                comment=comment,
            )
            for result, part in self.answers
        ]


def review_queue(results: ClassResults) -> list[ReviewGroup]:
    """In the order of the sheet, with the commonest answers to each part first."""
    groups: dict[object, ReviewGroup] = {}
    for result in results.students:
        for part in result.parts:
            if part.mark.verdict == "review" and not part.is_unconfirmed:
                text = " ".join(part.typed.casefold().split())
                # Whether a number or a letter is right depends on the student's own key.
                depends = any(map(str.isdigit, text)) or part.part.kind in ("choice", "text")
                identity = (
                    part.problem,
                    part.part.index,
                    part.part.refusal,
                    text,
                    part.key if depends else "",
                )
                # Each piece of paper must be looked at for itself.
                own = result.student.id if part.scan or part.doubt else ""
                groups.setdefault((identity, own), ReviewGroup()).answers.append((result, part))
    return sorted(
        groups.values(), key=lambda g: (int(g.first.label[:-1]), g.first.part.index, -len(g.answers))
    )
