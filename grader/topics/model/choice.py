"""What a choice is made of, and how its right option is told from a student's numbers.

Every wrong option is something that students really believe. No option gives away another part's answer.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.solver.columns import Column, Points
from grader.solver.exact import Number, in_full
from grader.solver.facts import point_facts
from grader.solver.walk import Walk
from grader.text.wording import escape
from grader.topics.model.unfair import Unfair

RIGHT = "right"
Phrases = dict[str, str]


@dataclass(frozen=True)
class Alternative:
    """One option. Its text and its reason are Jinja2, then Markdown."""

    text: str
    because: str = ""  # for the worked solution; only an option that can be right has one
    unless: str = ""  # for the student who chose it, where it is wrong
    misconception: str = ""
    says: tuple[str, ...] = ()  # short phrases that mean this option, such as "fail to reject"


@dataclass(frozen=True)
class Evidence:
    exact: Walk  # over what the student is shown, and the part's own numbers
    points: Points  # those that the line is fitted to
    alpha: Number
    is_fixed: bool = False  # the data cannot be redrawn to make the answer plainer
    printed: Mapping[str, Number] = field(default_factory=dict)
    columns: Mapping[str, Column] = field(default_factory=dict)  # as measured, and those of any small plots
    labels: Sequence[str] = ()  # of the cases

    def case(self, row: int) -> str:
        """One of the data's points, as Markdown."""
        point = "({}, {})".format(*(in_full(self.columns[name][row]) for name in "xy"))
        return f"{escape(self.labels[row])} ${point}$" if self.labels else f"${point}$"

    def value(self, name: str) -> Number:
        """From what is printed, or else from the points that are plotted."""
        walk = self.exact
        if not walk.plan.knows(name) and not self.points:
            raise Unfair(
                "parts", f"the {walk.plan.table[name].words} is needed, and is not among the numbers. Add it"
            )
        if not walk.plan.knows(name):
            walk = Walk(walk.plan.table, point_facts(self.points) | dict(walk.facts), single=True)
        if not (values := walk.values(name)):
            raise Unfair("parts", f"{name} has no value for these numbers: it would divide by zero")
        value: Number = values[0]
        return value


class Unclear(Exception):
    """The data gives a choice no plain answer. Where arithmetic still settles it, `leaning` is the option."""

    def __init__(self, why: str, leaning: str = "") -> None:
        super().__init__(why, leaning)
        self.why, self.leaning = why, leaning


@dataclass(frozen=True)
class Choice:
    options: dict[str, Alternative]
    decide: Callable[[Evidence], str] = lambda evidence: RIGHT
    needs: tuple[str, ...] = ()  # the quantities that a student must be able to find
    works: tuple[str, ...] = ()  # those whose arithmetic the solution shows
    follows: tuple[str, ...] = ()  # any others from whose wrong value a conclusion may rightly follow
    is_ordered: bool = False  # its options have an order of their own, and are not shuffled
    is_opinion: bool = False  # an author may see it otherwise than `decide` does
    is_by_eye: bool = False  # it is answered from a plot, so a slip in entering the data does not change it
    # Names for the question and its options, which give nothing away; and names for their reasons.
    option_words: Callable[[Evidence], Phrases] = lambda evidence: {}
    reason_words: Callable[[Evidence], Phrases] = lambda evidence: {}

    @property
    def outcomes(self) -> list[str]:
        """The options that can be right."""
        return [key for key, option in self.options.items() if option.because]

    def outcome_named(self, word: str) -> str | None:
        """The option that a word names: by its key, by a phrase that means it, or by its opening yes or no."""
        wanted = {"true": "yes", "false": "no"}.get(word.lower(), word.lower())
        options = {key: self.options[key] for key in self.outcomes}
        named = [key for key, option in options.items() if wanted in (key, *option.says)]
        if wanted in ("yes", "no"):
            named = [key for key, option in options.items() if option.text.lower().startswith(wanted)]
        return named[0] if len(named) == 1 else None
