"""The further numbers that some questions hold."""

from decimal import Decimal
from random import Random

from grader.problems.asks import ASKS
from grader.problems.template import PartSpec
from grader.problems.variant import Numbers
from grader.solver.exact import Number, Precision, magnitude, power_of_ten, round_to
from grader.solver.facts import Points, point_facts
from grader.solver.patterns import most_outlying
from grader.solver.student_t import critical_t
from grader.solver.walk import Walk

DEFAULT_CONFIDENCE = Decimal("0.95")
T_PLACES = 3
READING_ERROR = Number(1, 28)  # of the height of the data, rounded up


def fitted_line(points: Points) -> tuple[Number, Number]:
    walk = Walk(point_facts(points), single=True)
    return walk.values("slope")[0], walk.values("intercept")[0]


def extra_facts(spec: PartSpec, numbers: Numbers, precision: Precision) -> dict[str, Number]:
    match ASKS[spec.ask].extra:
        case "outlier":
            x, y = most_outlying(numbers.points)
            return {"outlier_x": x, "outlier_y": y, "n_rest": Number(len(numbers.points) - 1)}
        case "drawn-line":
            slope, intercept = fitted_line(numbers.points)
            return {
                "drawn_slope": slope,
                "drawn_intercept": intercept,
                "within": reading_error(numbers.points),
            }
        case "confidence":
            confidence = Number(spec.confidence or DEFAULT_CONFIDENCE)
            facts = {"confidence": confidence}
            if n := numbers.sources[0].get("n"):
                facts["t_table"] = round_to(critical_t(1 - confidence, n - 2), T_PLACES)
            return facts
        case "places" if not precision.figures:
            return {"places": Number(precision.digits)}
    return {}


def reading_error(points: Points) -> Number:
    ys = [y for _, y in points]
    error = (max(ys) - min(ys)) * READING_ERROR
    unit = power_of_ten(magnitude(error))
    return (error / unit).__ceil__() * unit


def rival_lines(points: Points, rng: Random) -> dict[str, Number]:
    """Two lines with round coefficients, such as people would draw by eye."""
    slope, intercept = fitted_line(points)
    middle = sum(x for x, _ in points) / Number(len(points))
    slope_places = -magnitude(slope) + (abs(slope) < 3 * power_of_ten(magnitude(slope)))
    lines: dict[str, Number] = {}
    for line, (least, most) in enumerate(rng.sample([(0.6, 0.92), (1.08, 1.4)], 2), start=1):
        tilted = round_to(slope * Number(rng.uniform(least, most)), slope_places)
        shift = reading_error(points) * Number(rng.uniform(-1.5, 1.5))
        through = round_to(
            (slope - tilted) * middle + intercept + shift,
            min(-magnitude(reading_error(points)), slope_places),
        )
        lines |= {f"slope_{line}": tilted, f"intercept_{line}": through}
    return lines
