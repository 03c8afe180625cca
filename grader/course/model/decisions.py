"""The instructor's decisions. They are only ever appended, and apply afresh at every marking."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Literal

from grader.marking.marks import FULL, Mark, Verdict
from grader.problems.variant import Exact
from grader.solver.exact import ZERO, Number, plain

Action = Literal[
    "mark", "read", "drop", "credit", "accept", "assign", "discard", "confirm", "set-aside", "undo"
]


@dataclass(frozen=True, slots=True)
class Decision:
    action: Action
    student: str = ""
    part: str = ""
    code: str = ""  # of the sheet: with `typed`, the very answer that was decided on
    typed: str = ""
    credit: Exact = ZERO  # from 0 to 1
    answer: str = ""  # what `typed` is read as, or what is accepted; for a choice, the option's key
    problem: str = ""  # with `ask`, the very question that a decision for the whole class is about
    ask: str = ""
    number: int = 0  # of the submission assigned or discarded, the scanned page, or the decision undone
    comment: str = ""
    when: str = ""

    def __str__(self) -> str:
        part = f"{self.part} ({self.ask}, in {self.problem})" if self.problem else self.part
        what = {
            "mark": f"{self.student}, {part}: {plain(100 * self.credit, 4)}% of the points",
            "read": f"{self.student}, {part}: read as '{self.answer}'",
            "drop": f"{part}: dropped for everyone",
            "credit": f"{part}: credited for everyone",
            "accept": f"{part}: '{self.answer}' accepted from everyone",
            "assign": f"row {self.number}: assigned to {self.student}",
            "discard": f"row {self.number}: set aside",
            "confirm": f"scanned page {self.number}, {part}: confirmed as '{self.answer}'",
            "set-aside": f"scanned page {self.number}: set aside",
            "undo": f"decision {self.number}: undone",
        }[self.action]
        return f"{what} ({self.comment})" if self.comment else what

    def applied_to(self, mark: Mark) -> Mark:
        credit = self.credit if self.action == "mark" else FULL
        verdict: Verdict = "correct" if credit == 1 else "partial" if credit else "wrong"
        what = {"mark": "Marked", "credit": "Credited to everyone", "accept": "Accepted"}[self.action]
        why = f"{what} by your instructor{f': {self.comment}' if self.comment else '.'}"
        return replace(
            mark,
            verdict=verdict,
            credit=credit,
            feedback=why,
            mistake="" if credit == 1 else mark.mistake,
            by_instructor=self.action == "mark",
        )


def unshuffled(label: str, index: int) -> str:
    """A question's label in its template's order, by which a decision for the class finds it on every sheet."""
    return label[:-1] + ascii_lowercase[index]


def standing(decisions: Mapping[int, Decision]) -> dict[int, Decision]:
    undone = {decision.number for decision in decisions.values() if decision.action == "undo"}
    return {n: decision for n, decision in decisions.items() if n not in undone and decision.action != "undo"}


class Rulings:
    """The standing decisions, by what they apply to. A later one replaces an earlier."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        self.rows: dict[int, Decision] = {}
        self.for_class: dict[str, list[Decision]] = defaultdict(list)  # by part
        self.for_student: dict[str, dict[tuple[str, str, str], Decision]] = defaultdict(dict)
        self.confirmed: dict[tuple[int, str], str] = {}  # by scanned page and part
        self.pages_set_aside: set[int] = set()
        for decision in decisions:
            if decision.action == "confirm":
                self.confirmed[decision.number, decision.part] = decision.answer
            elif decision.action == "set-aside":
                self.pages_set_aside.add(decision.number)
            elif decision.action in ("assign", "discard"):
                self.rows[decision.number] = decision
            elif decision.student:
                self.for_student[decision.student][decision.code, decision.part, decision.typed] = decision
            else:
                self.for_class[decision.part].append(decision)

    def class_wide(self, label: str, index: int, problem: str, ask: str) -> list[Decision]:
        return [
            decision
            for decision in self.for_class.get(unshuffled(label, index), ())
            if (decision.problem, decision.ask) == (problem, ask)
        ]

    def out_of(self, label: str, index: int, problem: str, ask: str, points: Number) -> Number:
        latest = [d for d in self.class_wide(label, index, problem, ask) if d.action != "accept"][-1:]
        return ZERO if latest and latest[0].action == "drop" else points
