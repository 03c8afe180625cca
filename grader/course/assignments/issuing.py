"""Drawing sheets for students, for shared versions and for an LMS."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from grader.course.assignments.edition import Edition
from grader.course.model.sheets import Exercise, Purpose, Sheet, SheetEntry
from grader.errors import InputError, Place
from grader.parallel import in_processes
from grader.problems.drawing.draw import draw
from grader.problems.variant import Variant
from grader.problems.wording.compose import compose
from grader.problems.wording.statement import Statement
from grader.topics.model.unfair import Unfair

# No vowels, so no words, dates or exponents; and nothing that handwriting confuses.
_LETTERS, _DIGITS = "CDFHJKMNPRTVWX", "34679"

Draft = list[tuple[int, str, Variant, Statement]]


class Order(NamedTuple):
    """A request for one new sheet."""

    owner: str
    problems: Mapping[int, str] | None = None  # by number, if not the usual ones


class Issuer:
    def __init__(
        self, edition: Edition, number: int, codes: Iterable[str], identities: Iterable[str]
    ) -> None:
        self.edition, self.number = edition, number
        self.codes, self.identities = set(codes), dict.fromkeys(identities)

    def issue(
        self,
        purpose: Purpose,
        owner: str,
        earlier: Sheet | None = None,
        like: Sheet | None = None,
        problems: Mapping[int, str] | None = None,
    ) -> Sheet:
        """Problems of the `earlier` sheet keep their numbers where they can. The sheet takes the same work as
        `like`, and has the `problems` given, by number, if not the usual ones."""
        return self._sheet(
            purpose, owner, self._exercises(self._seed(purpose, owner), earlier, like, problems)
        )

    def issue_many(self, purpose: Purpose, orders: Sequence[Order]) -> Iterator[Sheet]:
        """The very sheets that `issue` would give one after another, but drawn on every core."""
        with closing(in_processes(partial(self._draft, purpose), orders, len(orders))) as drafts:
            for (owner, problems), draft in zip(orders, drafts, strict=True):
                exercises = [self._exercise(*problem) for problem in draft]
                # Another core may have drawn the same data.
                if any(
                    e.template.generate and e.variant.numbers.identity in self.identities for e in exercises
                ):
                    yield self.issue(purpose, owner, problems=problems)
                else:
                    yield self._sheet(purpose, owner, exercises)

    def _draft(self, purpose: Purpose, order: Order) -> Draft:
        exercises = self._exercises(self._seed(purpose, order.owner), None, None, order.problems)
        return [(e.number, e.name, e.variant, e.words) for e in exercises]

    def _exercises(
        self, seed: str, earlier: Sheet | None, like: Sheet | None, problems: Mapping[int, str] | None
    ) -> list[Exercise]:
        models = {exercise.name: exercise.variant for exercise in like.exercises} if like else {}
        kept = self._kept(earlier) if earlier else {}
        taken = ChainMap({}, self.identities)  # a sheet's own problems must differ too
        exercises = []
        names = problems or dict(enumerate(models or self._pick(seed, kept), start=1))
        for number, name in names.items():
            template = self.edition.by_name[name]
            numbers_id, variant = kept.get(name, (0, None))
            try:
                variant = variant or draw(template, f"{seed}/{name}", taken, models.get(name)).variant
            except Unfair as obstacle:
                raise InputError(
                    replace(obstacle.fault, message=f"{name}: {obstacle.fault}", place=Place())
                ) from None
            taken[variant.numbers.identity] = None
            words = compose(template, variant)
            exercises.append(self._exercise(number, name, _without_caches(variant), words, numbers_id))
        return exercises

    def _exercise(
        self, number: int, name: str, variant: Variant, words: Statement, numbers_id: int = 0
    ) -> Exercise:
        template, part_ids = self.edition.by_name[name], self.edition.part_ids[name]
        return Exercise(
            number, name, template, variant, words, numbers_id, edition=self.number, part_ids=part_ids
        )

    def _kept(self, earlier: Sheet) -> dict[str, tuple[int, Variant]]:
        """A problem keeps its numbers where its parts have kept their IDs."""
        kept = {}
        for old in earlier.exercises:
            part_ids = self.edition.part_ids.get(old.name)
            if part_ids and set(part_ids) <= set(old.part_ids):
                kept[old.name] = old.numbers_id, self._rearranged(old, part_ids)
        return kept

    def _rearranged(self, old: Exercise, part_ids: tuple[int, ...]) -> Variant:
        """The parts in the template's new order. Those that were shuffled stay in this student's order."""
        template = self.edition.by_name[old.name]
        remaining = [
            replace(part, index=part_ids.index(old.part_ids[part.index]))
            for part in old.variant.parts
            if old.part_ids[part.index] in part_ids
        ]
        parts = []
        for index in range(len(template.parts)):
            peers = template.shuffled_with(index)
            parts.append(next(part for part in remaining if part.index in peers))
            remaining.remove(parts[-1])
        return replace(old.variant, parts=tuple(parts))

    def _sheet(self, purpose: Purpose, owner: str, exercises: list[Exercise]) -> Sheet:
        self.identities |= {exercise.variant.numbers.identity: None for exercise in exercises}
        code = self._code(self._seed(purpose, owner))
        return Sheet(SheetEntry(code, purpose, owner, self.number), tuple(exercises))

    def _seed(self, purpose: Purpose, owner: str) -> str:
        attempt = f"/{len(self.codes)}" if purpose == "retake" else ""
        return f"{self.edition.seed}/{purpose}/{owner}{attempt}"

    def _pick(self, seed: str, kept: Mapping[str, object]) -> Iterator[str]:
        """A student keeps the problems that they had from a pool, even if the pool or their ID has changed."""
        for pool in self.edition.pools:
            own = [index for index, problem in enumerate(pool.problems) if problem.name in kept]
            drawn = Random(f"{seed}/{pool}").sample(range(len(pool.problems)), pool.pick)
            picked = list(dict.fromkeys(own + drawn))[: pool.pick]
            yield from (pool.problems[index].name for index in sorted(picked))

    def _code(self, seed: str) -> str:
        rng = Random(f"{seed}/code")
        while True:
            characters = rng.choice(_LETTERS) + "".join(rng.choices(_LETTERS + _DIGITS, k=5))
            code = f"{characters[:3]}-{characters[3:]}"
            if code not in self.codes:
                self.codes.add(code)
                return code


def _without_caches(variant: Variant) -> Variant:
    """A copy without the variant's cached routes, which are large and cannot be sent to another process."""
    return replace(variant, numbers=replace(variant.numbers))
