"""Drawing sheets for students and for shared versions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from grader.classroom.edition import Edition
from grader.classroom.sheets import Exercise, Purpose, Sheet, SheetEntry
from grader.errors import InputError
from grader.problems.compose import compose
from grader.problems.draw import draw
from grader.problems.template import Template
from grader.problems.unfair import Unfair
from grader.problems.variant import Variant

# No vowels, so no words, dates or exponents; and nothing that handwriting confuses.
_LETTERS, _DIGITS = "CDFHJKMNPRTVWX", "34679"


class Issuer:
    def __init__(
        self, edition: Edition, number: int, codes: Iterable[str], identities: Iterable[str]
    ) -> None:
        self.edition, self.number = edition, number
        self.codes, self.identities = set(codes), set(identities)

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
        seed = f"{self.edition.seed}/{purpose}/{owner}" + (
            f"/{len(self.codes)}" if purpose == "retake" else ""
        )
        models = {exercise.name: exercise.variant for exercise in like.exercises} if like else {}
        exercises = []
        for number, name in (places or dict(enumerate(models or self._pick(seed), start=1))).items():
            template = self.edition.by_name[name]
            variant = (kept or {}).get(name) or self._draw(name, template, f"{seed}/{name}", models.get(name))
            exercises.append(Exercise(number, name, template, variant, compose(template, variant)))
        return Sheet(SheetEntry(self._code(seed), purpose, owner, self.number), tuple(exercises))

    def _pick(self, seed: str) -> Iterator[str]:
        for pool in self.edition.pools:
            picked = Random(f"{seed}/{pool}").sample(range(len(pool.problems)), pool.pick)
            yield from (pool.problems[index].name for index in sorted(picked))

    def _draw(self, name: str, template: Template, seed: str, like: Variant | None) -> Variant:
        try:
            variant = draw(template, seed, self.identities, like).variant
        except Unfair as obstacle:
            raise InputError(f"{name}: {obstacle.key}: {obstacle.reason}.") from None
        self.identities.add(variant.numbers.identity)
        return variant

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
