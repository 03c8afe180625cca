"""Spearman's rank correlation."""

from bisect import bisect_left, bisect_right

from grader.solver.columns import Column, columns_of, derived_column
from grader.solver.exact import Number, Precision, in_full
from grader.solver.formula import Formula
from grader.solver.mistakes import mistake
from grader.solver.quantity import NO_UNIT, Quantity, Role, quantity, where
from grader.topics.model.choice import Evidence, Phrases
from grader.topics.model.flags import TIED, UNTIED, raised
from grader.topics.model.topic import Ask, Scene, Topic

_RANKS = ("rank_x", "rank_y")
_CORRECTION = "n*(n + 1)**2/4"
_SHORTCUT = "1 - 6*rank_d2/(n*(n**2 - 1))"


def ranks(column: Column) -> Column:
    """From 1 for the least. Tied values share the mean of their ranks."""
    ordered = sorted(column)
    return tuple(
        Number(bisect_left(ordered, value) + bisect_right(ordered, value) + 1, 2) for value in column
    )


def _total(words: str, symbol: str, term: str) -> Quantity:
    return quantity(words, symbol, Formula(f"total({term})", columns=_RANKS), role=Role.EXACT)


QUANTITIES = {
    **{f"rank_{name}": derived_column(f"rank of {name}", ranks, [name]) for name in "xy"},
    "rank_d2": _total("Σd²", r"\sum d^2", "(rank_x - rank_y)**2"),
    "rank_xy": _total("sum of the ranks' products", r"\sum R_x R_y", "rank_x*rank_y"),
    "rank_x2": _total("sum of the squared ranks of x", r"\sum R_x^2", "rank_x**2"),
    "rank_y2": _total("sum of the squared ranks of y", r"\sum R_y^2", "rank_y**2"),
    "rank_correction": quantity("correction", "C", _CORRECTION, role=Role.EXACT),
    "spearman": quantity(
        "rank correlation",
        "r_s",
        where(UNTIED, use=_SHORTCUT),
        Formula(
            "(rank_xy - rank_correction)/sqrt((rank_x2 - rank_correction)*(rank_y2 - rank_correction))",
            unless_given=(UNTIED,),
        ),
        dimension=NO_UNIT,
        bounds=(-1, 1),
        labels=("rs", "r"),
    ),
}


def _ties(scene: Scene, precision: Precision) -> dict[str, Number]:
    is_tied = any(len(set(column)) < len(column) for column in columns_of(scene.points).values())
    return raised(TIED if is_tied else UNTIED)


def _listed(evidence: Evidence) -> Phrases:
    words = {f"ranks_of_{name}": ", ".join(map(in_full, ranks(evidence.columns[name]))) for name in "xy"}
    return words | {"is_tied": "yes" if TIED in evidence.exact.facts else ""}


TOPIC = Topic(
    "Rank correlation",
    QUANTITIES,
    {
        "spearman": Ask(
            "the rank correlation (Spearman's)",
            "Find Spearman's rank correlation coefficient. If values are tied, give each the mean of their ranks, "
            "and find the correlation of the ranks.",
            ("spearman",),
            facts=_ties,
            first_step="The ranks $R_x$ are {{ ranks_of_x }}, and the ranks $R_y$ are {{ ranks_of_y }}. "
            "{% if is_tied %}There are ties, so find their correlation, with $C$ as $n$ times the mean rank squared."
            "{% else %}Each $d$ is the difference of a pair.{% endif %}",
            step_words=_listed,
        )
    },
    {
        "not-ranked": mistake(
            "Correlation of the values, not the ranks",
            "You found the correlation of the values themselves: rank each variable first.",
            {"spearman": "r"},
        ),
        "shortcut-with-ties": mistake(
            "Σd² formula used with ties",
            "You used the formula with Σd², which is exact only without ties: find the correlation of the ranks.",
            {"spearman": where(TIED, use=_SHORTCUT)},
        ),
        "ranked-opposite-ways": mistake(
            "Ranked in opposite directions",
            "The size is right but the sign is wrong: rank both variables in the same direction.",
            {"spearman": "-spearman"},
            gives_away=True,
        ),
        "not-subtracted-from-1": mistake(
            "Not subtracted from 1",
            "You gave the fraction with Σd² alone: subtract it from 1.",
            {"spearman": where(UNTIED, use="1 - spearman")},
            gives_away=True,
        ),
    },
)
