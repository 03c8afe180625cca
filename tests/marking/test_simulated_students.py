import pytest

from benchmarks.fairness import simulate
from benchmarks.students.working import WORKING
from grader.topics.catalogue import ASKS
from tests.support import SMALL, marks_for, verdicts_for


@pytest.fixture(scope="module")
def simulated():
    return simulate(5000, "test")


def test_no_valid_answer_is_rejected_and_no_mistake_is_credited(simulated):
    tally, faults = simulated
    assert faults == []
    assert tally["valid", "correct"] == tally["valid", "answers"] > 700
    assert tally["carried on", "full credit"] > 200


def test_mistakes_are_named(simulated):
    tally, _ = simulated
    made = tally["mistakes", "answers"] + tally["judgements", "answers"]
    assert tally["mistakes", "named"] >= 0.95 * made


@pytest.mark.parametrize(("guesser", "most"), [("zeros", 0.1), ("classmate", 0.1), ("inventor", 0.4)])
def test_guessing_earns_little(simulated, guesser, most):
    tally, _ = simulated
    assert tally[guesser, "credit"] < most * tally[guesser, "answers"]


def test_the_students_can_work_out_every_quantity_that_can_be_asked():
    asked = {name for ask in ASKS.values() for name in ask.quantities if not name.startswith("sum_")}
    asked -= {"derived_value"}  # an author's formula, which no problem in the bank has
    assert {name.removesuffix("_rest").removesuffix("_more") for name in asked} <= WORKING.keys()


@pytest.mark.parametrize(
    ("transform", "ask", "line", "model"),
    [
        ("log-y", "exponential-model", "log y = 0.150x + 0.993", "y = 9.840(1.413)^x"),
        ("log-both", "power-model", "log y = 0.900 log x + 1.090", "y = 12.303x^0.900"),
    ],
)
def test_a_model_follows_through_from_a_wrong_line(transform, ask, line, model):
    data = {"x": [1, 2, 3, 4, 5, 6], "y": [13, 19, 27, 40, 58, 83]}
    marks = marks_for([line, model], data=data, transform=transform, parts=["equation", ask])
    assert marks[1].credit == 1


def test_r_squared_follows_through_from_a_wrong_ssr():
    statistics = {"n": 12, "sse": 40, "sst": 200}
    verdicts = verdicts_for(
        ["150", "0.750"], statistics=statistics, given="anova", parts=["ssr", "r-squared"]
    )
    assert verdicts == ["wrong", "follow-through"]


def test_r_squared_follows_through_from_a_wrong_sse():
    verdicts = verdicts_for(["94.8", "18", "0.810"], data=SMALL, parts=["sst", "sse", "r-squared"])
    assert verdicts == ["correct", "wrong", "follow-through"]


def test_sums_of_logarithms_may_be_kept_to_the_working_places():
    data = {"x": [25, 60, 105, 125, 140, 165], "y": [0.94, 1.47, 1.85, 2.25, 2.31, 2.21]}
    # Sxy = 16.3428 − 26.8430 × 3.3797/6 = 1.2226, and Sxx = 122.5864 − 26.8430²/6 = 2.4953.
    typed = [f"{1.2226 / 2.4953:.4f}"]
    assert verdicts_for(typed, data=data, transform="log-both", log="e", round=4, parts=["slope"]) == [
        "correct"
    ]


def test_sxy_and_sxx_may_be_rounded_in_any_problem():
    data = {"x": [600, 1000, 2600, 3900, 4300, 4600, 5700], "y": [0.51, 0.47, 1.75, 2.33, 2.32, 2.62, 3.11]}
    # To four figures the slope is 11650/21860000 = 0.0005329, and the intercept is 1.873 − 0.0005329 × 3243.
    verdicts = verdicts_for(
        ["0.000533", "0.145"], data=data, round={"figures": 3}, parts=["slope", "intercept"]
    )
    assert verdicts == ["correct", "correct"]


def test_sxx_from_a_mean_kept_to_the_working_places_earns_credit():
    sums = {"n": 7, "x": 31.7, "y": 1572, "xy": 7862.8, "x2": 170.55}
    (mark,) = marks_for([f"{170.55 - 7 * 4.529**2:.3f}"], sums=sums, parts=["sxx"])
    assert mark.credit > 0


def test_t_star_may_come_from_the_row_below_where_a_table_has_no_row():
    statistics = {"n": 41, "slope": 2, "se_slope": 0.5}
    assert verdicts_for(["2.042"], statistics=statistics, parts=["t-star"]) == ["correct"]


@pytest.mark.parametrize(("tail", "typed"), [("less", "-0.400"), ("both", "±0.468")])
def test_a_critical_value_with_its_proper_sign_earns_credit(tail, typed):
    (mark,) = marks_for([typed], statistics={"n": 18, "r": -0.5}, tail=tail, parts=["critical-r"])
    assert mark.credit > 0
