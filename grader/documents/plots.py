"""Scatter plots, as one SVG for print, the web and an LMS."""

from dataclasses import dataclass
from math import ceil, floor, log10

from grader.documents.jinja import environment
from grader.problems.wording.statement import Line, Picture, Plot

WIDTH, HEIGHT = 320, 190
SMALL_PLOT_HEIGHT = 290  # it is shown at about a third of the width
_TOP, _RIGHT, _BOTTOM = 6, 14, 32
_DIGIT_WIDTH = 4.8
_LABEL_ROOM = 24


@dataclass(frozen=True)
class Ruler:
    """One axis: round ticks that clear the data, and where a value falls along it."""

    first: int
    last: int
    step: float
    minor: int  # grid lines to a tick

    @classmethod
    def over(cls, span: tuple[float, float], most: int) -> "Ruler":
        low, high = span
        width = (high - low) or abs(low) or 1
        power = 10.0 ** floor(log10(width / most))
        size = next(size for size in (1, 2, 5, 10) if width * 1.1 / (size * power) <= most or size == 10)
        step = size * power
        start = low - width / 25 if low < 0 else max(low - width / 25, 0)
        return cls(floor(start / step), ceil((high + width / 25) / step), step, 5 if size == 5 else 2)

    @property
    def ends(self) -> tuple[float, float]:
        return self.first * self.step, self.last * self.step

    def share(self, value: float) -> float:
        return (value / self.step - self.first) / (self.last - self.first)

    def ticks(self) -> list[tuple[float, str]]:
        places = max(0, -floor(log10(self.step) + 1e-9))
        values = (count * self.step for count in range(self.first, self.last + 1))
        return [(value, f"{value:.{places}f}".replace("-", "−")) for value in values]

    def grid(self) -> list[float]:
        return [
            n * self.step / self.minor for n in range(self.first * self.minor, self.last * self.minor + 1)
        ]


def svg(plot: Plot | Picture) -> str:
    if isinstance(plot, Picture):
        return plot.svg
    across, up = Ruler.over(plot.x_span, 8), Ruler.over(plot.y_span, 7)
    y_ticks = up.ticks()
    left = _LABEL_ROOM + _DIGIT_WIDTH * max(len(text) for _, text in y_ticks)
    height = SMALL_PLOT_HEIGHT if plot.title else HEIGHT
    left = _RIGHT if plot.title else left
    right = WIDTH - _RIGHT
    bottom = height - _BOTTOM - (10 if plot.title else 0)

    def x_of(value: float) -> float:
        return round(left + across.share(value) * (right - left), 1)

    def y_of(value: float) -> float:
        return round(bottom - up.share(value) * (bottom - _TOP), 1)

    def grid(xs: list[float], ys: list[float]) -> str:
        columns = (f"M{x_of(x)} {_TOP}V{bottom}" for x in xs)
        return "".join([*columns, *(f"M{left:.1f} {y_of(y)}H{right}" for y in ys)])

    x_ticks = across.ticks()
    is_crowded = _DIGIT_WIDTH * sum(len(text) + 1 for _, text in x_ticks) > right - left
    segments = [(line.label, _clipped(line, across, up)) for line in plot.lines]
    return environment.get_template("plot.svg").render(
        plot=plot,
        ends=[*across.ends, *up.ends],
        description=describe(plot),
        width=WIDTH,
        height=height,
        box={"left": round(left, 1), "right": right, "top": _TOP, "bottom": bottom},
        minor=grid(across.grid(), up.grid()),
        major=grid([x for x, _ in x_ticks], [y for y, _ in y_ticks]),
        x_ticks=[(x_of(x), text) for x, text in x_ticks[:: 2 if is_crowded else 1]],
        y_ticks=[(y_of(y), text) for y, text in y_ticks],
        dots="".join(f"M{x_of(x)} {y_of(y)}h.01" for x, y in plot.points),
        bars="".join(f"M{x_of(a)} {bottom}V{y_of(count)}H{x_of(b)}V{bottom}" for a, b, count in plot.bars),
        guides="".join(f"M{x_of(x)} {_TOP}V{bottom}" for x in plot.guides),
        lines=[(label, [(x_of(x), y_of(y)) for x, y in ends]) for label, ends in segments],
    )


def _clipped(line: Line, across: Ruler, up: Ruler) -> list[tuple[float, float]]:
    left, right = across.ends
    if line.slope:
        enters, leaves = sorted((y - line.intercept) / line.slope for y in up.ends)
        left, right = max(left, enters), min(right, leaves)
    return [(x, line.slope * x + line.intercept) for x in (left, max(left, right))]


def describe(plot: Plot | Picture) -> str:
    """The plot in words, for readers who cannot see it."""
    if isinstance(plot, Picture):
        return plot.description
    if plot.bars:
        bars = "; ".join(f"{count} from {low:.4g} to {high:.4g}" for low, high, count in plot.bars)
        return f"Histogram of {plot.x_label}: {bars}."
    axes = f"{plot.y_label} against {plot.x_label}"
    if not plot.points:
        return f"An empty grid on which to plot {axes}."
    listed = "; ".join(f"{x:.6g}, {y:.4g}" for x, y in plot.points[:40])
    lines = f" and {'a line' if len(plot.lines) == 1 else 'lines'}" if plot.lines else ""
    name = plot.title or "Scatter plot"
    return f"{name} of {axes}, with {len(plot.points)} points{lines}. Points lie near: {listed}."
