"""The course's rules on when to predict: what they decide, and how a sheet and a solution say it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from grader.answers.expected import Obstacle
from grader.answers.types.prediction import EXTRAPOLATION, NOT_MEANINGFUL
from grader.solver.exact import Number, Precision, fixed, in_full
from grader.solver.student_t import critical_r
from grader.solver.walk import Walk
from grader.topics.correlation import is_significant, words_of_test
from grader.topics.model.choice import Evidence
from grader.topics.model.settings import Settings
from grader.topics.model.topic import AxisName

R_PRECISION = Precision(3)
_OUTSIDE = "If the given value is outside the range of the data, "
_WHEN_OUTSIDE = {
    "not-meaningful": _OUTSIDE + "a prediction is **not meaningful**.",
    "warn": _OUTSIDE + "give the prediction and add that it is **extrapolation**.",
    "predict": "Give each prediction, even outside the range of the data.",
}
_WHEN_NOT_SIGNIFICANT = {
    "not-meaningful": "If the correlation is not significant, a prediction is **not meaningful**.",
    "mean": "If the correlation is not significant, the best prediction is the **mean** of the predicted variable.",
}


@dataclass(frozen=True)
class Ruling:
    """What the rules decide for one prediction. A check that is not made is None."""

    is_outside: bool | None
    is_significant: bool | None
    refusal: Obstacle | None = None
    caution: bool = False
    by_mean: bool = False


@dataclass(frozen=True)
class PredictionRules:
    settings: Settings
    exact: Walk  # over what the student is shown
    axis: AxisName = "x"  # the variable that is predicted from
    has_r: bool = True  # the problem gives r, or asks for it
    working: Precision = R_PRECISION

    @property
    def _range(self) -> tuple[Number, Number] | None:
        facts = self.exact.facts
        return (facts[f"{self.axis}_min"], facts[f"{self.axis}_max"]) if f"{self.axis}_min" in facts else None

    @property
    def _tests_r(self) -> bool:
        return self.settings.when_not_significant != "predict" and self.exact.plan.knows("n", "r")

    @property
    def mentions_r(self) -> bool:
        """Nobody works out r for the rule alone: the sheet gives it where it matters, and is otherwise silent."""
        return self._tests_r and (self.has_r or not is_significant(self.exact, Number(self.settings.alpha)))

    def ruling(self, at: Number) -> Ruling:
        """The range is checked first, and then r."""
        settings, span = self.settings, self._range
        is_outside = None if span is None else not span[0] <= at <= span[1]
        if is_outside and settings.when_outside == "not-meaningful":
            return Ruling(is_outside, None, "outside")
        significant = is_significant(self.exact, Number(settings.alpha)) if self._tests_r else None
        if significant is False and settings.when_not_significant == "not-meaningful":
            return Ruling(is_outside, significant, "not-significant")
        caution = bool(is_outside) and settings.when_outside == "warn"
        return Ruling(is_outside, significant, caution=caution, by_mean=significant is False)

    def stated(self) -> str:
        """The rules as a worksheet prints them."""
        settings = self.settings
        sentences = [_WHEN_OUTSIDE[settings.when_outside]] if self._range else []
        if self.mentions_r:
            sentences.append(_WHEN_NOT_SIGNIFICANT[settings.when_not_significant])
            sentences.append(critical_value(settings, self.exact.facts["n"]))
            if not self.has_r:
                r = self.exact.values("r")[0]
                sentences.append(
                    f"For these data, $r = {fixed(r, max(self.working.places(r), R_PRECISION.digits))}$."
                )
        return " ".join(sentences)

    def ticks(self) -> tuple[str, ...]:
        """The labels of the boxes that a student may need to tick."""
        labels = [EXTRAPOLATION] if self.settings.when_outside == "warn" else []
        if "not-meaningful" in (self.settings.when_outside, self.settings.when_not_significant):
            labels.append(NOT_MEANINGFUL)
        return tuple(labels)

    def reasons(self, at: Number) -> Iterator[str]:
        """The checks as a worked solution makes them."""
        ruling = self.ruling(at)
        if self._range:
            low, high = map(in_full, self._range)
            side = "outside" if ruling.is_outside else "within"
            yield f"${self.axis} = {in_full(at)}$ is {side} the range of the data, ${low}$ to ${high}$."
        if ruling.is_significant is not None and self.mentions_r:
            words = words_of_test(Evidence(self.exact, (), Number(self.settings.alpha)))
            unless = "" if ruling.is_significant else "not "
            yield (
                rf"$|r| \approx {words['size_of_r']}$ is {unless}above {words['critical_r']}, "
                f"so the correlation is {unless}significant."
            )
        if ruling.by_mean:
            yield "The best prediction is then the mean."


def obstacle(exact: Walk, at: Number, alpha: Number) -> Obstacle | None:
    """What stands in the way of predicting y, in a course that makes both checks."""
    strict = Settings(
        when_outside="not-meaningful", when_not_significant="not-meaningful", alpha=Decimal(in_full(alpha))
    )
    return PredictionRules(strict, exact).ruling(at).refusal


def critical_value(settings: Settings, n: Number, is_tailed: bool = False) -> str:
    is_one_sided = is_tailed and settings.tail != "both"
    level = rf"$\alpha = {settings.alpha}$" + (", one-sided" if is_one_sided else "")
    if settings.critical_values == "look-up":
        return f"Look up the critical value of $r$ ({level})."
    critical = fixed(critical_r(Number(settings.two_tailed_alpha if is_one_sided else settings.alpha), n), 3)
    return f"The critical value of $r$ is {critical} ($n = {n}$, {level})."
