"""A topic, and its asks. An ask listed in one works in print, on the web, in exports and in marking."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from grader.answers.types.base import AnswerType
from grader.answers.types.number import NUMBER
from grader.solver.columns import Points
from grader.solver.exact import Number, Precision
from grader.solver.formula import Formula
from grader.solver.mistakes import Mistake
from grader.solver.plan import Facts, QuantityTable
from grader.solver.quantity import Quantity
from grader.solver.walk import Walk
from grader.topics.model.choice import Choice, Evidence, Phrases
from grader.topics.model.rubric import Rubric
from grader.topics.model.settings import Settings
from grader.topics.model.specs import PartSpec

Requirement = Literal["coding", "derived", "predictors", "log-y", "log-both"]
AxisName = Literal["x", "y"]
AXES: tuple[AxisName, AxisName] = ("x", "y")


@dataclass(frozen=True)
class Scene:
    """What one part's question is made from."""

    points: Points  # those that the line is fitted to
    facts: Facts  # what the student is shown, and the numbers in the part's options
    working: Precision  # of the problem as a whole
    settings: Settings
    table: QuantityTable

    @property
    def exact(self) -> Walk:
        return Walk(self.table, self.facts, single=True)


@dataclass(frozen=True)
class Ask:
    about: str  # what it asks for, in the manual's words
    prompt: str  # Jinja2, then Markdown
    quantities: tuple[str, ...] = ()  # one for each number in the answer
    answer: AnswerType = NUMBER
    spec: type[PartSpec] = PartSpec  # its options
    choice: Choice | None = None
    rubric: Rubric | None = None
    at: Literal["new", "observed"] | None = None  # a value to predict at, or one of the data's points
    axis: AxisName = "x"  # the variable that `at` is a value of
    shows_unit: bool = False  # beside its box
    shows: tuple[str, ...] = ()  # what it adds to the template's `given`
    hides_letters: bool = False  # saying which variable is x would give its answer away
    mean: str = ""  # for a prediction: the quantity that stands in for it where r is not significant
    tests: bool = False  # its answer depends on alpha
    is_tailed: bool = False  # its answer depends on `tail`
    shuffles: bool = False  # `shuffle_predictions` mixes the parts that ask it
    fewest_points: int = 0
    requires: Requirement | None = None  # what the template must have
    at_each_predictor: bool = False  # its question gives a value of every predictor
    # Further numbers that the question holds, such as a critical value.
    facts: Callable[[Scene, Precision], dict[str, Number]] = lambda scene, precision: {}
    own_precision: Callable[[Scene], Precision] | None = None  # in place of the template's rounding
    rounding_note: str = ""  # tells the student of `own_precision`
    # Sentences that a student needs even under an author's wording, by the name that each quotes.
    essentials: Mapping[str, str] = field(default_factory=dict)
    first_step: str = ""  # of the worked solution; Jinja2, then Markdown
    step_words: Callable[[Evidence], Phrases] = lambda evidence: {}  # more names for `first_step`
    shows_arithmetic: bool = True

    @property
    def predicts(self) -> bool:
        return bool(self.mean)

    @property
    def needs(self) -> tuple[str, ...]:
        """The quantities that a student must be able to find."""
        of_rubric = (*self.rubric.about, *self.rubric.needs) if self.rubric else ()
        return (*self.quantities, *of_rubric, *(self.choice.needs if self.choice else ()))

    @property
    def works(self) -> tuple[str, ...]:
        """The quantities whose arithmetic the solution shows, though they are not themselves the answer."""
        if self.rubric:
            return self.rubric.about
        return self.choice.works if self.choice else ()


@dataclass(frozen=True)
class Topic:
    title: str
    quantities: Mapping[str, Quantity] = field(default_factory=dict)
    asks: Mapping[str, Ask] = field(default_factory=dict)
    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    # Wrong formulas for this topic's quantities, by the name of another topic's mistake that makes them.
    shared_mistakes: Mapping[str, Mapping[str, str | Formula]] = field(default_factory=dict)
