"""What a marked class says about what to teach again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean

from grader.course.model.results import PartResult, StudentResult
from grader.text.labels import Label
from grader.topics.catalogue import MISTAKES

BINS = 10
FEWEST_FOR_DISCRIMINATION = 5


@dataclass(frozen=True)
class PartStatistics:
    labels: str  # several where the part is shuffled
    problem: str
    ask: str
    students: int
    credit: float  # the mean share of its points
    discrimination: float | None  # the correlation of its credit with the rest of the score


@dataclass(frozen=True)
class CommonMistake:
    title: str
    lesson: str
    students: list[str]
    labels: str


def distribution(results: Sequence[StudentResult]) -> list[int]:
    """How many of those who handed in scored in each tenth of the points."""
    counts = [0] * BINS
    for result in results:
        if result.attempt and result.score is not None and result.out_of:
            counts[min(int(BINS * result.score / result.out_of), BINS - 1)] += 1
    return counts


def part_statistics(results: Sequence[StudentResult]) -> list[PartStatistics]:
    """Dropped parts, and answers that await review, are left out."""
    found: dict[tuple[str, int, str], list[tuple[PartResult, float, float]]] = defaultdict(list)
    for result in results:
        points = [float(part.points) for part in result.parts]
        total = sum(points)
        for part, own in zip(result.parts, points, strict=True):
            if part.mark.verdict != "review" and not part.is_dropped:
                found[part.problem, part.part.index, part.part.ask].append(
                    (part, float(part.mark.credit), total - own)
                )
    order = sorted(
        found, key=lambda key: (min(Label.parse(part.label).number for part, _, _ in found[key][:50]), key)
    )
    return [_statistics(*zip(*found[key], strict=True)) for key in order]


def _statistics(
    parts: Sequence[PartResult], credits: Sequence[float], rests: Sequence[float]
) -> PartStatistics:
    try:
        discrimination = correlation(credits, rests) if len(parts) >= FEWEST_FOR_DISCRIMINATION else None
    except StatisticsError:  # everyone got the same
        discrimination = None
    ask = parts[0].part.ask.replace("-", " ")
    if all(part.part.refusal for part in parts):
        ask += ", not meaningful"
    labels = " or ".join(sorted({part.label for part in parts}))
    return PartStatistics(labels, parts[0].problem, ask, len(parts), fmean(credits), discrimination)


def common_mistakes(results: Sequence[StudentResult]) -> list[CommonMistake]:
    """The named mistakes, with the one that most students made first."""
    made: dict[tuple[str, str], dict[str, PartResult]] = defaultdict(dict)
    labels: dict[tuple[str, str], set[str]] = defaultdict(set)
    for result in results:
        for part in result.parts:
            # Each is a problem and a name, since an author's name for a mistake holds only within its problem.
            for mistake in part.mistakes:
                made[mistake][str(result.student)] = part
                labels[mistake].add(part.label)
    mistakes = []
    for (author, name), by in sorted(made.items(), key=lambda item: -len(item[1])):
        known = None if author else MISTAKES.get(name)
        title = known.title if known else name.replace("-", " ").capitalize()
        mark = next(iter(by.values())).mark
        lesson = known.lesson if known else mark.feedback
        if author and mark.components:
            title, lesson = f"Missing: {name}", ""
        mistakes.append(CommonMistake(title, lesson, list(by), ", ".join(sorted(labels[author, name]))))
    return mistakes
