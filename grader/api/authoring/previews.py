"""Samples of an assignment or a problem, on numbers that no student has."""

from collections.abc import Sequence
from random import Random

from grader.api.browse import sample_of
from grader.course.assignments.assignment import Assignment
from grader.course.grading.deadlines import Deadlines
from grader.course.model.sheets import Exercise, Sheet, SheetEntry
from grader.course.model.students import Student
from grader.documents.plots import svg
from grader.problems.wording.statement import Plot

_STUDENT = Student("Your student's name")


def worksheet_pages(assignment: Assignment, seed: int, is_named: bool) -> list[bytes]:
    """Each page as SVG, typeset as it would print."""
    from grader.documents.pdf.typesetter import Typesetter
    from grader.documents.worksheet import Cover, worksheet

    pools, rng = assignment.edition.pools, Random(seed)
    picks = ((pool, sorted(rng.sample(range(len(pool.problems)), pool.pick))) for pool in pools)
    problems = [pool.problems[index] for pool, indexes in picks for index in indexes]
    exercises = (
        sample_of(p.name, p.template, f"{seed}/{p.name}", number) for number, p in enumerate(problems, 1)
    )
    sheet = Sheet(SheetEntry("PREVIEW", "version", "A", 0), tuple(exercises))
    settings = assignment.settings.model_copy(update={"double_sided": False})
    _, call = worksheet(
        sheet, _STUDENT if is_named else None, Cover(Deadlines(settings).due(), has_rules=settings.rules)
    )
    return Typesetter(settings).pictures("worksheet", [call])


def picture_of(exercise: Exercise) -> str:
    """The problem's own plot as SVG, or else a scatter plot of its data."""
    template = exercise.template
    points = [(float(x), float(y)) for x, y in exercise.variant.numbers.points]
    if plot := next((plot for plot in exercise.words.plots if plot.points), None):
        return svg(plot)
    xs, ys = ([point[axis] for point in points] for axis in (0, 1))
    return svg(Plot(template.x.name or "x", template.y.name or "y", _span(xs), _span(ys), tuple(points)))


def _span(values: Sequence[float]) -> tuple[float, float]:
    return min(values, default=0), max(values, default=1)
