"""A variant in words, for any output to lay out. Text is Markdown with $LaTeX$, and holds no answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.answers.fields import Fields
from grader.text.wording import escape


@dataclass(frozen=True, slots=True)
class Line:
    slope: float
    intercept: float
    label: str = ""


@dataclass(frozen=True, slots=True)
class Plot:
    """Floats only place ink; no mark depends on them."""

    x_label: str  # plain text
    y_label: str
    x_span: tuple[float, float]
    y_span: tuple[float, float]
    points: tuple[tuple[float, float], ...] = ()  # none for a grid to draw on
    lines: tuple[Line, ...] = ()
    bars: tuple[tuple[float, float, int], ...] = ()  # of a histogram: each one's left, right and height
    guides: tuple[float, ...] = ()  # the values of x at which a drawn line is read
    title: str = ""  # only a small plot has one, and it has no scales

    @property
    def is_empty(self) -> bool:
        return not (self.points or self.bars)


@dataclass(frozen=True, slots=True)
class Picture:
    description: str
    svg: str


@dataclass(frozen=True, slots=True)
class Printout:
    """A block of software output, as plain text."""

    title: str = ""
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()  # lines under the rows


@dataclass(frozen=True, slots=True)
class TableColumn:
    holds: Literal["labels", "x", "y", "logs", "measured"]
    heading: str  # plain text
    letter: str  # printed after it, if it is not empty
    cells: tuple[str, ...]

    @property
    def title(self) -> str:
        """The heading and its letter, as Markdown."""
        if self.heading == self.letter:
            return f"${self.letter}$"
        return escape(self.heading) + (f",\u00a0${self.letter}$" if self.letter else "")


@dataclass(frozen=True, slots=True)
class DataTable:
    columns: tuple[TableColumn, ...]

    @property
    def xs(self) -> tuple[str, ...]:
        return next(column.cells for column in self.columns if column.holds == "x")

    @property
    def ys(self) -> tuple[str, ...]:
        return next(column.cells for column in self.columns if column.holds == "y")

    @property
    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(column.cells for column in self.columns), strict=True)


@dataclass(frozen=True, slots=True)
class Question:
    prompt: str
    fields: Fields


@dataclass(frozen=True, slots=True)
class Statement:
    title: str
    text: str
    table: DataTable | None
    facts: tuple[tuple[str, ...], ...]  # rows of printed statistics
    plots: tuple[Plot, ...]
    rules: tuple[str, ...]
    questions: tuple[Question, ...]  # one for each of the variant's parts
    output: tuple[Printout, ...] = ()
    source: str = ""  # the credit for real data
    pictures: tuple[Picture, ...] = ()  # the author's, which follow the text
