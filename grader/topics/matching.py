"""Matching small plots to their correlations, and to their residual plots."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from grader.answers.types.choice import CHOICE
from grader.sentences.rubrics.association import strength_of
from grader.solver.columns import Column, Points, columns_of
from grader.solver.exact import Number, fixed
from grader.solver.facts import point_facts
from grader.solver.walk import Walk
from grader.topics.model.choice import Alternative, Choice, Evidence, Phrases
from grader.topics.model.specs import PartSpec
from grader.topics.model.topic import Ask, Topic
from grader.topics.patterns import pattern

PLOT_COUNT = 4
RESIDUAL_PLOT_NAMES = "WXYZ"
# The names under which the small plots' columns are kept, each with the plot's number and x or y after it.
BY_R, BY_SHAPE, RESIDUAL_ORDER = "r_plot", "shape_plot", "residual_plot"

_ORDER = ("lowest", "second", "third", "highest")
_READ_R = "The sign of r says which way the points run, and its size how closely they follow a line."
_TILT = "A residual plot is the scatter plot with the line laid flat: a bend, a fan or an outlier stays as it was."


class MatchSpec(PartSpec):
    plot: Annotated[int, Field(ge=1, le=PLOT_COUNT)] = 1

    def facts(self) -> dict[str, Number]:
        return {"plot": Number(self.plot)}


def as_columns(kind: str, plots: Sequence[Points]) -> dict[str, Column]:
    return {
        f"{kind}_{number}_{name}": column
        for number, points in enumerate(plots, start=1)
        for name, column in columns_of(points).items()
    }


def small_plots(kind: str, columns: Mapping[str, Column]) -> list[Points]:
    numbers = range(1, PLOT_COUNT + 1)
    return [tuple(zip(columns[f"{kind}_{n}_x"], columns[f"{kind}_{n}_y"], strict=True)) for n in numbers]


def _correlations(evidence: Evidence) -> list[Number]:
    table = evidence.exact.plan.table
    return [
        Walk(table, point_facts(points), single=True).values("r")[0]
        for points in small_plots(BY_R, evidence.columns)
    ]


def _asked(evidence: Evidence) -> int:
    return int(evidence.exact.facts["plot"]) - 1


def _rank_of_r(evidence: Evidence) -> str:
    found = _correlations(evidence)
    return _ORDER[sorted(found).index(found[_asked(evidence)])]


def _own_residual_plot(evidence: Evidence) -> str:
    points = small_plots(BY_SHAPE, evidence.columns)[_asked(evidence)]
    return RESIDUAL_PLOT_NAMES[small_plots(RESIDUAL_ORDER, evidence.columns).index(points)].lower()


def _look_of_r(evidence: Evidence) -> Phrases:
    r = _correlations(evidence)[_asked(evidence)]
    run = f"the points {'rise' if r > 0 else 'fall'}"
    looks = {"strong": f"{run} close to a line", "moderate": f"{run} with a good deal of scatter"}
    return {"look": looks.get(strength_of(r), "the points neither rise nor fall, so $r$ is near 0")}


def _look_of_shape(evidence: Evidence) -> Phrases:
    looks = {"curved": "a bend", "fan": "a widening spread", "outlier": "one outlier"}
    points = small_plots(BY_SHAPE, evidence.columns)[_asked(evidence)]
    return {"look": looks.get(str(pattern(points)), "an even scatter")}


MATCH_R = Choice(
    {
        key: Alternative(f"$r = {{{{ {key} }}}}$", "In plot {{ plot }}, {{ look }}.", _READ_R)
        for key in _ORDER
    },
    _rank_of_r,
    reason_words=_look_of_r,
    is_ordered=True,
    is_by_eye=True,
    option_words=lambda evidence: dict(
        zip(_ORDER, (fixed(r, 2) for r in sorted(_correlations(evidence))), strict=True)
    ),
)
MATCH_RESIDUALS = Choice(
    {
        name.lower(): Alternative(
            f"Residual plot {name}",
            "Scatter plot {{ plot }} has {{ look }} about its line, and so has this residual plot.",
            _TILT,
            says=(name.lower(),),
        )
        for name in RESIDUAL_PLOT_NAMES
    },
    _own_residual_plot,
    reason_words=_look_of_shape,
    is_ordered=True,
    is_by_eye=True,
)


def _ask(about: str, prompt: str, choice: Choice, shows: str) -> Ask:
    return Ask(about, prompt, answer=CHOICE, spec=MatchSpec, choice=choice, shows=(shows,))


TOPIC = Topic(
    "Matching plots",
    asks={
        "match-r": _ask(
            "which r belongs to one of four plots",
            "Which is the correlation in plot {{ plot }}?",
            MATCH_R,
            "r-plots",
        ),
        "match-residuals": _ask(
            "which residual plot belongs to one of four plots",
            "A line is fitted to scatter plot {{ plot }}. Which is its residual plot?",
            MATCH_RESIDUALS,
            "shape-plots",
        ),
    },
)
