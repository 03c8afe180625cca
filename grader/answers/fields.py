"""Where an answer is given. Paper, pages and exports show these, and know nothing else of an answer's type."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.text.notation import Notation


@dataclass(frozen=True, slots=True)
class NumberBox:
    holds: int  # which of the answer's numbers
    before: str = ""  # Markdown
    after: str = ""  # only the last box has any


@dataclass(frozen=True, slots=True)
class Fields:
    boxes: tuple[NumberBox, ...] = ()  # from the left
    unit: str = ""  # Markdown, after the boxes
    ticks: tuple[str, ...] = ()  # the labels of boxes to tick, such as "not meaningful"
    options: tuple[str, ...] = ()  # to choose one of, in this student's order
    text_area: bool = False

    def numbers_in(self, boxes: Sequence[str]) -> list[str]:
        """What is in the boxes from the left, in the order of the answer's numbers."""
        held = {box.holds: text.strip() for box, text in zip(self.boxes, boxes, strict=True)}
        return [held[index] for index in sorted(held)]

    @property
    def frame(self) -> tuple[str, ...]:
        """What is printed before, between and after the boxes."""
        if not self.boxes:
            return ()
        return (*(box.before for box in self.boxes), self.boxes[-1].after or self.unit)


@dataclass(frozen=True, slots=True)
class Wording:
    """The words and symbols of one part, from which its type makes its fields and its key. All are Markdown."""

    notation: Notation
    symbol: str = ""  # of the quantity asked for, as LaTeX
    unit: str = ""
    ticks: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    model_answer: str = ""
    guides: tuple[str, ...] = ()  # the values of x at which a drawn line is read
