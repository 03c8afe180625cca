"""What a choice is made of, and how its right option is told from a student's numbers."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.problems.unfair import Unfair
from grader.solver.exact import Number
from grader.solver.facts import Points, is_outside, is_significant, point_facts
from grader.solver.patterns import pattern
from grader.solver.walk import Walk


@dataclass(frozen=True)
class Alternative:
    """One option. Its text and its reason are Jinja2, then Markdown."""

    text: str
    because: str = ""  # for the worked solution, where it is right
    unless: str = ""  # for the student who chose it, where it is wrong
    misconception: str = ""


@dataclass(frozen=True)
class Evidence:
    exact: Walk  # over what the student is shown, and the part's own numbers
    points: Points
    alpha: Number

    def value(self, name: str) -> Number:
        """From what is printed, or else from the points that are plotted."""
        walk = self.exact
        if not walk.plan.knows(name):
            walk = Walk(point_facts(self.points) | dict(walk.facts), single=True)
        if not (values := walk.values(name)):
            raise Unfair("parts", f"{name} has no value for these numbers: it would divide by zero")
        value: Number = values[0]
        return value


@dataclass(frozen=True)
class Choice:
    options: dict[str, Alternative]
    decide: Callable[[Evidence], str] = lambda evidence: "right"
    needs: tuple[str, ...] = ()  # the quantities that a student must be able to find
    works: tuple[str, ...] = ()  # those whose arithmetic the solution shows


def _unclear(what: str) -> Unfair:
    return Unfair(
        "parts", f"{what}, so the question has no plain answer. Change the data, or write your own choice"
    )


def direction(evidence: Evidence) -> str:
    if not (slope := evidence.value("slope")):
        raise _unclear("the line is level")
    return "positive" if slope > 0 else "negative"


def significance(evidence: Evidence) -> str:
    return "significant" if is_significant(evidence.exact, evidence.alpha) else "not-significant"


def meaningfulness(evidence: Evidence) -> str:
    if is_outside(evidence.exact.facts, evidence.value("at")):
        return "outside"
    return "not-significant" if is_significant(evidence.exact, evidence.alpha) is False else "meaningful"


def zero_in_range(evidence: Evidence) -> str:
    low, high = evidence.value("x_min"), evidence.value("x_max")
    if low <= 0 <= high:
        return "within"
    if min(abs(low), abs(high)) < (high - low) / 10:
        raise _unclear("x = 0 is only just outside the data")
    return "outside"


def side_of_line(evidence: Evidence) -> str:
    residual = evidence.value("residual")
    if abs(residual) * 50 <= abs(evidence.value("slope")) * _width(evidence):
        raise _unclear("the point is almost on the line")
    return "above" if residual > 0 else "below"


def _width(evidence: Evidence) -> Number:
    facts = evidence.exact.facts
    width: Number = facts["x_max"] - facts["x_min"] if "x_min" in facts else Number(0)
    return width


def better_line(evidence: Evidence) -> str:
    first, second = evidence.value("sse_1"), evidence.value("sse_2")
    if abs(first - second) * 10 <= max(first, second):
        raise _unclear("the two lines fit about equally well")
    return "first" if first < second else "second"


def shape(evidence: Evidence) -> str:
    if (found := pattern(evidence.points)) is None:
        raise _unclear("the data is neither plainly straight, curved, fan-shaped nor marked by one outlier")
    return found


def straightness(evidence: Evidence) -> str:
    if (found := shape(evidence)) not in ("straight", "curved"):
        raise _unclear("the data is neither plainly straight nor plainly curved")
    return found


def _change(by: Number, little: Number, much: Number) -> str:
    if little <= abs(by) < much:
        raise _unclear("removing the outlier makes a change that is neither plainly small nor plainly large")
    return "same" if abs(by) < little else "up" if by > 0 else "down"


def slope_change(evidence: Evidence) -> str:
    before, after = evidence.value("slope"), evidence.value("slope_rest")
    if before * after <= 0:
        raise _unclear("removing the outlier turns the line round")
    return _change(after / before - 1, Number(7, 100), Number(25, 100))


def strength_change(evidence: Evidence) -> str:
    return _change(abs(evidence.value("r_rest")) - abs(evidence.value("r")), Number(15, 1000), Number(8, 100))


def slope_verdict(evidence: Evidence) -> str:
    p = evidence.value("p_value")
    if abs(p / evidence.alpha - 1) < Number(1, 20):
        raise _unclear("the p-value is very close to alpha")
    return "reject" if p < evidence.alpha else "retain"
