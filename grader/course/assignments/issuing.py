"""Drawing sheets for students and for shared versions."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from grader.course.assignments.edition import Edition
from grader.course.model.sheets import Exercise, Purpose, Sheet, SheetEntry
from grader.course.record.record import decode, encode
from grader.errors import InputError
from grader.parallel import in_processes
from grader.problems.compose import compose
from grader.problems.draw import draw
from grader.problems.statement import Statement
from grader.problems.unfair import Unfair
from grader.problems.variant import Variant

# No vowels, so no words, dates or exponents; and nothing that handwriting confuses.
_LETTERS, _DIGITS = "CDFHJKMNPRTVWX", "34679"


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
        kept: dict[str, Variant] | None = None,
        like: Sheet | None = None,
        places: dict[int, str] | None = None,
    ) -> Sheet:
        """`kept` holds the variants that stay as they were. The sheet takes the same work as `like`, and
        has the problems in `places`, by number, if not the usual ones."""
        exercises = self._exercises(self._seed(purpose, owner), kept or {}, like, places)
        return self._sheet(purpose, owner, list(exercises))

    def issue_to_students(self, owners: Sequence[str]) -> Iterator[Sheet]:
        """The very sheets that `issue` would give one after another, but drawn on every core."""

        def draft(owner: str) -> list[tuple[int, str, str, str]]:
            exercises = self._exercises(self._seed("student", owner), {}, None, None)
            return [(e.number, e.name, encode(e.variant), encode(e.words)) for e in exercises]

        def finish(owner: str, drafted: list[tuple[int, str, str, str]]) -> Sheet:
            templates = self.edition.by_name
            exercises = [
                Exercise(number, name, templates[name], decode(Variant, variant), decode(Statement, words))
                for number, name, variant, words in drafted
            ]
            # Another core may have drawn the same data.
            if any(e.template.generate and e.variant.numbers.identity in self.identities for e in exercises):
                return self.issue("student", owner)
            return self._sheet("student", owner, exercises)

        return map(finish, owners, in_processes(draft, owners))

    def _exercises(
        self, seed: str, kept: dict[str, Variant], like: Sheet | None, places: dict[int, str] | None
    ) -> Iterator[Exercise]:
        models = {exercise.name: exercise.variant for exercise in like.exercises} if like else {}
        taken = ChainMap({}, self.identities)  # a sheet's own problems must differ too
        for number, name in (places or dict(enumerate(models or self._pick(seed), start=1))).items():
            template = self.edition.by_name[name]
            try:
                variant = kept.get(name) or draw(template, f"{seed}/{name}", taken, models.get(name)).variant
            except Unfair as obstacle:
                raise InputError(f"{name}: {obstacle.key}: {obstacle.reason}.") from None
            taken[variant.numbers.identity] = None
            yield Exercise(number, name, template, variant, compose(template, variant))

    def _sheet(self, purpose: Purpose, owner: str, exercises: list[Exercise]) -> Sheet:
        self.identities |= {exercise.variant.numbers.identity: None for exercise in exercises}
        code = self._code(self._seed(purpose, owner))
        return Sheet(SheetEntry(code, purpose, owner, self.number), tuple(exercises))

    def _seed(self, purpose: Purpose, owner: str) -> str:
        attempt = f"/{len(self.codes)}" if purpose == "retake" else ""
        return f"{self.edition.seed}/{purpose}/{owner}{attempt}"

    def _pick(self, seed: str) -> Iterator[str]:
        for pool in self.edition.pools:
            picked = Random(f"{seed}/{pool}").sample(range(len(pool.problems)), pool.pick)
            yield from (pool.problems[index].name for index in sorted(picked))

    def _code(self, seed: str) -> str:
        rng = Random(f"{seed}/code")
        while True:
            first, *rest = rng.choice(_LETTERS), *rng.choices(_LETTERS + _DIGITS, k=5)
            if (code := f"{first}{''.join(rest[:2])}-{''.join(rest[2:])}") not in self.codes:
                self.codes.add(code)
                return code


def reworded(sheet: Sheet) -> Sheet:
    """The same numbers in the wording that the sheet's templates have now."""
    exercises = (replace(e, statement=compose(e.template, e.variant)) for e in sheet.exercises)
    return replace(sheet, exercises=tuple(exercises))
