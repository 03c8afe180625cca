"""A common mistake swaps a formula of the table for a wrong one. This finds what it would give."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from grader.solver.exact import Number
from grader.solver.formula import Formula
from grader.solver.plan import Plan
from grader.solver.walk import Walk

Swap = dict[str, Formula]  # wrong formulas by quantity, whose inputs have their right values


@dataclass(frozen=True)
class Mistake:
    title: str
    lesson: str  # one sentence for the student
    swaps: tuple[Swap, ...] = ()  # none for a mistake of judgement
    shows_later: bool = True  # its first swap is named in later answers too, if its own quantity is not asked
    gives_away: bool = False  # told it, a student could mend the answer without redoing the work


def swap(formulas: Mapping[str, str | Formula]) -> Swap:
    return {name: Formula(text) if isinstance(text, str) else text for name, text in formulas.items()}


def mistake(
    title: str,
    lesson: str,
    *swaps: Mapping[str, str | Formula],
    shows_later: bool = True,
    gives_away: bool = False,
) -> Mistake:
    """A mistake whose formulas may be plain text."""
    return Mistake(title, lesson, tuple(map(swap, swaps)), shows_later, gives_away)


class MistakeFinder:
    def __init__(self, mistakes: Mapping[str, Mistake]) -> None:
        self.mistakes = mistakes
        self._swaps = lru_cache(maxsize=4096)(self._swaps_for)

    def values(self, key: Walk, name: str, asked: frozenset[str]) -> Iterator[tuple[str, Number]]:
        """What each mistake would give for one quantity, on the key's route."""
        for label, wrong in self._swaps(key.plan, key.method, name, asked):
            if name in wrong:
                values = key.apply(wrong[name], name)
            else:
                pinned = {source: key.apply(formula, source) for source, formula in wrong.items()}
                values = list(key.fork({}, pinned).values(name))
            for value in values:
                yield label, value

    def _swaps_for(
        self, plan: Plan, method: str | None, name: str, asked: frozenset[str]
    ) -> list[tuple[str, Swap]]:
        """The swaps that change the quantity: in its own step, or in an earlier one that is not itself asked."""
        found = []
        for label, known in self.mistakes.items():
            for index, listed in enumerate(known.swaps):
                wrong = {
                    source: formula for source, formula in listed.items() if source not in plan.table.own
                }
                usable = {source: formula for source, formula in wrong.items() if plan.can_use(formula)}
                if name in wrong:
                    found.append((label, {name: usable[name]} if name in usable else {}))
                elif known.shows_later and not index and not asked & wrong.keys() & plan.upstream(name):
                    # The working stops at the first swapped step, whose wrong formula covers those before it.
                    stops = asked.union(wrong)
                    reached = (
                        s
                        for s in usable
                        if s not in plan.given and plan.reaches(name, s, method, stops - {s})
                    )
                    found.append((label, {source: usable[source] for source in reached}))
        return [(label, wrong) for label, wrong in found if wrong]
