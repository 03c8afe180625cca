"""What one student's choices are decided and worded from."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from grader.problems.drawing.given import as_points
from grader.problems.schema.sources import Population
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.solver.columns import Points
from grader.solver.exact import Number
from grader.topics.model.choice import Evidence


def evidence_of(template: Template, variant: Variant, part: Part) -> Evidence:
    numbers = variant.numbers
    return Evidence(
        variant.routes.key("exact").fork(part.facts),
        numbers.fitted_points,
        Number(template.parts[part.index].alpha),
        template.is_fixed,
        numbers.printed,
        numbers.columns,
        _named(template, case_labels(template, numbers.points)),
    )


def _named(template: Template, labels: Sequence[str]) -> list[str]:
    """A label such as B would be taken for an option's letter, so it becomes "Swimmer B"."""
    return [label if len(label) > 2 else f"{template.case_name} {label}" for label in labels]


def case_labels(template: Template, points: Points) -> Sequence[str]:
    """One for each point, or none."""
    if template.cases is None:
        return ()
    population = template.generate and template.generate.population
    if not population:
        return template.cases.labels[: len(points)]
    unused = {point: iter(_rows(population)[point]) for point in points}
    return [template.cases.labels[next(unused[point])] for point in points]


@lru_cache(maxsize=16)
def _rows(population: Population) -> dict[tuple[Number, Number], list[int]]:
    rows = defaultdict(list)
    for row, point in enumerate(as_points(population.x, population.y)):
        rows[point].append(row)
    return rows
