"""The output of a regression on several predictors. It is fitted in floats, and only what is printed is then used."""

from decimal import Decimal
from math import fsum, sqrt
from operator import mul
from random import Random
from statistics import pstdev

from mpmath import fp

from grader.problems.drawing.given import fixed_facts, output_precisions
from grader.problems.drawing.scatter import Scale
from grader.problems.schema.sources import Axis, Predictor
from grader.problems.schema.template import Template
from grader.problems.variant import GivenNumbers
from grader.solver.columns import columns_of
from grader.solver.exact import Number
from grader.topics.model.unfair import Unfair

USUAL_R = (Decimal("0.8"), Decimal("0.92"))


def show_predictors(template: Template, rng: Random) -> GivenNumbers:
    if template.statistics:
        printed = fixed_facts(template.statistics)
        for number, predictor in enumerate(template.predictors, start=1):
            assert isinstance(predictor.coefficient, Decimal) and predictor.se
            printed |= {
                f"coefficient_{number}": Number(predictor.coefficient),
                f"se_{number}": Number(predictor.se),
            }
    else:
        printed = _fitted(template, *_sample(template, rng))
    return GivenNumbers(
        columns_of(()), False, printed | {"predictor_count": Number(len(template.predictors))}
    )


def draw_values(template: Template, rng: Random) -> dict[str, Number]:
    """A value of each predictor, to predict at. An indicator is 1, so that its coefficient counts."""
    values = {}
    for number, predictor in enumerate(template.predictors, start=1):
        values[f"at_{number}"] = Number(1) if predictor.levels else _value(predictor, rng.uniform(0.2, 0.8))
    return values


def _value(predictor: Predictor, share: float) -> Number:
    """The value that lies `share` of the way along the predictor's range."""
    scale = Scale(Axis(range=predictor.range, decimals=predictor.decimals))
    return scale.value(share * scale.width)


def _within(band: Decimal | tuple[Decimal, Decimal], rng: Random) -> float:
    return float(band) if isinstance(band, Decimal) else rng.uniform(*map(float, band))


def _sample(template: Template, rng: Random) -> tuple[list[list[float]], list[float]]:
    """Each case's row of predictors, which starts with a 1 for the intercept, and its y."""
    generate = template.generate
    assert generate and generate.intercept
    n = rng.randint(*generate.n)
    columns = [
        rng.sample([0.0, 1.0] * n, 2 * n)[:n]
        if each.levels
        else [float(_value(each, rng.random())) for _ in range(n)]
        for each in template.predictors
    ]
    rows = [[1.0, *values] for values in zip(*columns, strict=True)]
    coefficients = [
        _within(band, rng) for band in (generate.intercept, *(p.coefficient for p in template.predictors))
    ]
    means = [fsum(map(mul, coefficients, row)) for row in rows]
    noise = pstdev(means) * sqrt(max(1 / max(_within(generate.r or USUAL_R, rng) ** 2, 0.01) - 1, 0.001))
    return rows, [rng.gauss(mean, noise) for mean in means]


def _fitted(template: Template, rows: list[list[float]], ys: list[float]) -> dict[str, Number]:
    try:
        coefficients, errors, s, r_squared = least_squares(rows, ys)
    except ZeroDivisionError:
        raise Unfair("predictors", "a predictor does not vary. Widen its range") from None
    precisions, printed = output_precisions(template), {"n": Number(len(ys))}
    for number, (coefficient, error) in enumerate(zip(coefficients, errors, strict=True)):
        name, se = (f"coefficient_{number}", f"se_{number}") if number else ("intercept", "se_intercept")
        printed |= {
            name: template.round.round(Number(coefficient)),
            se: precisions["se_slope"].round(Number(error)),
        }
        if not printed[name]:
            raise Unfair("round", "a coefficient rounds to zero. Ask for more places")
        band = template.predictors[number - 1].coefficient if number else ()
        if isinstance(band, tuple) and band and _has_wrong_sign(coefficient, *band):
            raise Unfair("predictors", "a coefficient comes out with the wrong sign. Raise n or r")
    statistics = {"residual_sd": s, "r_squared": r_squared}
    return printed | {name: precisions[name].round(Number(value)) for name, value in statistics.items()}


def _has_wrong_sign(coefficient: float, low: Decimal, high: Decimal) -> bool:
    """Whether the author's range lies on one side of 0, and the coefficient on the other."""
    return low * high > 0 and float(low) * coefficient < 0


def least_squares(rows: list[list[float]], ys: list[float]) -> tuple[list[float], list[float], float, float]:
    """The coefficients, their standard errors, s and R²."""
    columns = list(zip(*rows, strict=True))
    inverse = fp.inverse(fp.matrix([[fsum(map(mul, a, b)) for b in columns] for a in columns]))
    coefficients = list(inverse * fp.matrix([fsum(map(mul, column, ys)) for column in columns]))
    sse = fsum((y - fsum(map(mul, coefficients, row))) ** 2 for row, y in zip(rows, ys, strict=True))
    s = sqrt(sse / (len(ys) - len(columns)))
    errors = [s * sqrt(inverse[index, index]) for index in range(len(columns))]
    return coefficients, errors, s, 1 - sse / (len(ys) * pstdev(ys) ** 2)
