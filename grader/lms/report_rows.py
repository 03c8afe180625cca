"""What the readers of Moodle's and Canvas's reports share."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from grader.course.model.sheets import COMBINED, Exercise
from grader.course.submissions.responses import CUT, FAULT, OPEN_ENDED
from grader.errors import InputError, Place
from grader.files.tables import Row

_CODE = re.compile(r"\b[A-Z][A-Z0-9]{2}-[A-Z0-9]{3}\b")


@dataclass(frozen=True)
class Exported:
    """What the record knows of the exports."""

    variant: Callable[[str], Exercise | None]  # by its code
    answer_sheet: Sequence[str]  # the boxes of Moodle's, if one was exported
    moodle_variants: int  # how many problems were exported with variants
    labels: Sequence[str]

    def variant_in(self, question: str, where: Place) -> tuple[str, Exercise] | None:
        """The code in a question's text, and its variant."""
        for code in _CODE.findall(question):
            if found := self.variant(code):
                return code, found
        if _CODE.search(question[:40]):
            raise InputError.at(
                where, "bad-export", f"'{question[:40]}' was not exported from this folder. Check the folder."
            )
        return None


@dataclass
class Attempt:
    """One row of a report."""

    row: Row
    answers: dict[str, str] = field(default_factory=dict)
    codes: list[str] = field(default_factory=list)
    cut: list[str] = field(default_factory=list)  # the parts that are known to have lost something
    open_ended: list[str] = field(default_factory=list)  # and those whose end would not be missed
    fault: str = ""

    def put(self, label: str, typed: str) -> None:
        if label == "code":
            self.codes.append(typed)
        else:
            self.answers[label] = typed


@dataclass(frozen=True)
class Report:
    header: Row
    kept: dict[int, str]  # the columns that say who and when, with the headers to give them
    attempts: list[Attempt]
    cut_advice: str

    def rows(self, labels: Iterable[str]) -> list[Row]:
        """The attempts as a plain table of responses, with its header first."""
        parts = list(dict.fromkeys([*labels, *(label for a in self.attempts for label in a.answers)]))
        rows = [Row(self.header.line, [*self.kept.values(), "code", FAULT, CUT, OPEN_ENDED, *parts])]
        for attempt in self.attempts:
            own = (attempt.row[column] for column in self.kept)
            ours = (
                COMBINED.join(attempt.codes),
                attempt.fault,
                " ".join(attempt.cut),
                " ".join(attempt.open_ended),
            )
            rows.append(
                Row(attempt.row.line, [*own, *ours, *(attempt.answers.get(part, "") for part in parts)])
            )
        return rows
