"""Named columns of data, and the use of one set of formulas on any pair of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.solver.exact import Number
from grader.solver.formula import Formula
from grader.solver.quantity import Quantity, Role

Column = tuple[Number, ...]
Points = tuple[tuple[Number, Number], ...]


def columns_of(points: Points) -> dict[str, Column]:
    return {"x": tuple(x for x, _ in points), "y": tuple(y for _, y in points)}


@dataclass(frozen=True, eq=False)
class _Derivation(Formula):
    """Makes a whole column at once, which arithmetic on one row cannot do."""

    sources: tuple[str, ...] = ()
    derive: Callable[..., Any] = tuple

    def __post_init__(self) -> None:
        self.__dict__.update(inputs=self.sources, function=self.derive, functions=frozenset({"derive"}))


def derived_column(words: str, derive: Callable[..., Column], sources: Sequence[str]) -> Quantity:
    """A column, such as the ranks of x, that `derive` makes from the values of `sources`."""
    return Quantity(words, "", (_Derivation(words, sources=tuple(sources), derive=derive),), Role.COLUMN)


def on_columns(
    quantities: Mapping[str, Quantity],
    wanted: Iterable[str],
    instead: Mapping[str, str],
    suffix: str,
    words: str,
) -> dict[str, Quantity]:
    """The wanted quantities, and all that they are worked from, with other columns in the place of x and y.

    With `instead` as {"x": "rank_x", "y": "rank_y"} and the suffix "_of_ranks", "r" gives r_of_ranks.
    """
    copied: dict[str, tuple[Formula, ...]] = {}
    waiting = list(wanted)
    while waiting:
        name = waiting.pop()
        formulas = tuple(formula for formula in quantities[name].formulas if not formula.if_given)
        if formulas and name not in copied and name not in instead:
            copied[name] = formulas
            waiting += [source for formula in formulas for source in formula.inputs]
    renames = {name: name + suffix for name in copied} | dict(instead)
    return {
        renames[name]: replace(
            quantities[name],
            words=f"{quantities[name].words} {words}",
            formulas=tuple(formula.renamed(renames) for formula in formulas),
            is_public=False,
        )
        for name, formulas in copied.items()
    }
