"""A variant in words, for any output to lay out. Text is Markdown with $LaTeX$, and holds no answers."""

from dataclasses import dataclass

from grader.answers.fields import Fields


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


@dataclass(frozen=True, slots=True)
class DataTable:
    x_heading: str  # plain text
    y_heading: str
    xs: tuple[str, ...]
    ys: tuple[str, ...]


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
    output: tuple[tuple[str, ...], ...] = ()  # as software prints a regression; plain text
    source: str = ""  # the credit for real data
