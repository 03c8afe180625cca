"""Drawing a fair variant, in a bounded number of tries."""

from collections import Counter
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from grader.errors import Fault
from grader.problems.drawing.candidate import Candidate, make_candidate
from grader.problems.drawing.fairness import check_fair, check_points, difficulty
from grader.problems.drawing.given import as_points
from grader.problems.drawing.scatter import Intent, make_points
from grader.problems.schema.template import Template
from grader.problems.variant import Variant
from grader.solver.columns import Points
from grader.topics.model.unfair import Unfair

MAX_DRAWS = 1500
MAX_POINTS_DRAWN = 150_000  # so that a large impossible template is refused as quickly as a small one
PATIENCE = 40  # fair draws to try before settling for one on which some mistakes cannot be told apart


@dataclass(frozen=True)
class Drawn:
    variant: Variant
    draws: int
    clashes: frozenset[tuple[str, str]]  # (quantity, mistake) that could not be separated
    tried: tuple[frozenset[tuple[str, str]], ...] = ()  # the same, for each fair draw on the way


def draw(template: Template, seed: str, taken: Container[str] = (), like: Variant | None = None) -> Drawn:
    """A variant whose data is not in `taken`, and as hard as `like`. Raises Unfair with the commonest obstacle."""
    rng = Random(seed)
    if template.generate is None or template.predictors:
        points = as_points(template.data.x, template.data.y) if template.data else ()
        only = _first_sound(template, points, seed, rng)
        return Drawn(only.finish(), 1, _clashes(template, only))
    intent = Intent.of(template.generate, Random(f"{like.seed if like else seed}/intent"))
    obstacles: Counter[Fault] = Counter()
    fair: list[tuple[frozenset[tuple[str, str]], Candidate]] = []
    for _ in range(min(MAX_DRAWS, MAX_POINTS_DRAWN // template.generate.n[1])):
        n = len(like.numbers.points) if like else rng.randint(*template.generate.n)
        try:
            points = make_points(template, n, intent, rng)
            check_points(template, points, intent)
            attempt = make_candidate(template, points, seed, rng)
            check_fair(template, attempt, intent)
            _check_among_others(attempt.variant, taken, like)
        except Unfair as obstacle:
            obstacles[obstacle.fault] += 1
            continue
        fair.append((_clashes(template, attempt), attempt))
        if not fair[-1][0] or len(fair) == PATIENCE:
            break
    if not fair:
        ((commonest, _),) = obstacles.most_common(1)
        raise Unfair(commonest.place.keys, commonest.message)
    clashes, best = min(fair, key=lambda entry: len(entry[0]))
    return Drawn(best.finish(), obstacles.total() + len(fair), clashes, tuple(found for found, _ in fair))


def _first_sound(template: Template, points: Points, seed: str, rng: Random) -> Candidate:
    """Fixed data is taken as it is, but the places chosen in it can be tried again. So can several predictors."""
    for _ in range(PATIENCE):
        with suppress(Unfair):
            candidate = make_candidate(template, points, seed, rng)
            if template.is_fixed or not _clashes(template, candidate):
                return candidate
    return make_candidate(template, points, seed, rng)


def _clashes(template: Template, attempt: Candidate) -> frozenset[tuple[str, str]]:
    drafts = (draft for _, drafts in attempt.steering(template) for draft in drafts)
    return frozenset((draft.quantity, label) for draft in drafts for label in draft.clashes())


def _check_among_others(variant: Variant, taken: Container[str], like: Variant | None) -> None:
    if variant.numbers.identity in taken:
        raise Unfair("generate", "there are too few different data sets for this class. Widen the ranges")
    if like and difficulty(variant) != difficulty(like):
        raise Unfair("generate", "no version comes out as hard as the first. Narrow the ranges")
