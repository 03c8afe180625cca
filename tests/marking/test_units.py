"""On these data the line is 1.4x + 1.4, so the prediction at 7 is 11.2, and r² is 0.827."""

import pytest
import statsmodels.api as sm

from grader.marking.checker import mark_problem
from grader.marking.reading import read_answer
from grader.problems.bank import bank_names, load_template
from grader.problems.drawing.draw import draw
from grader.problems.key import key
from grader.problems.wording.compose import compose
from grader.text.notation import NOTATIONS
from grader.text.plain_text import plain_text
from tests.support import COASTERS, SMALL, marks_for, template_of, verdicts_for

AT_7 = [{"ask": "prediction", "at": 7}]


def verdict(typed, unit, parts=AT_7, **keys):
    keys = {"data": SMALL, "round": 2, "y": {"name": "price", "unit": unit}} | keys
    return verdicts_for([typed], parts=parts, **keys)[0]


@pytest.mark.parametrize("name", bank_names())
def test_the_key_followed_by_its_printed_unit_is_correct(name):
    template = load_template(name)
    for seed in "123":
        variant = draw(template, seed).variant
        units = [plain_text(question.fields.unit) for question in compose(template, variant).questions]
        for gap in (" ", ""):
            keys = [key(template, variant, part).answer for part in variant.parts]
            typed = [
                f"{k}{gap if k[-1].isdigit() else ' '}{unit}" for k, unit in zip(keys, units, strict=True)
            ]
            marked = zip(variant.parts, typed, mark_problem(template, variant, typed), strict=True)
            wrong = [
                t
                for part, t, mark in marked
                if mark.verdict != "correct" and not part.answer.needs_instructor
            ]
            assert wrong == []


@pytest.mark.parametrize(
    "unit",
    [
        "$1000s",
        "£000",
        "per 100,000",
        "deaths per 1,000 births",
        "m/s²",
        "× 10³ cells",
        "% of GDP",
        "in.",
        "k",
        "points lost",
        "hundredths of a second",
        "log dollars",
        "times",
    ],
)
def test_any_printed_unit_is_accepted(unit):
    assert verdict(f"11.20 {unit}", unit) == "correct"
    own = [{"ask": "number", "text": "Twice the slope?", "formula": "2 * slope", "unit": unit}]
    assert verdict(f"2.8 {unit}", "feet", own) == "correct"


@pytest.mark.parametrize("unit", ["thousand dollars", "thousands of dollars", "$1000s", "$ thousands", "k$"])
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("$11200", "correct"),
        ("$11,200", "correct"),
        ("11,200 dollars", "correct"),
        ("$11.20", "correct"),
        ("$11.2k", "correct"),
        ("11.2 (in thousands)", "correct"),
        ("$0.0112 million", "correct"),
        ("$11,000", "rounding"),
        ("11200", "review"),
        ("11.2 dollars", "review"),
        ("11,200 thousand", "review"),
        ("11,200,000 thousand", "wrong"),
        ("$11,200,000", "wrong"),
    ],
)
def test_amounts_in_thousands(unit, typed, expected):
    assert verdict(typed, unit) == expected


def test_the_scale_may_be_in_the_name_and_reaches_the_slope_and_the_line():
    assert verdict("$11,200", "", y={"name": "price (in thousands of dollars)"}) == "correct"
    assert (
        verdict("1,120 customers", "", y={"name": "number of customers (in hundreds)"}, round=3) == "correct"
    )
    assert verdict("1,120 lbs", "hundreds of pounds") == "correct"
    assert verdict("11,200,000 people", "millions of people") == "correct"
    assert verdict("$1400/year", "thousand dollars", ["slope"]) == "correct"
    assert verdict("y = $1,400x + $1,400", "thousand dollars", ["equation"]) == "correct"
    assert verdict("p = 1.4 + 1.4m", "thousand dollars", ["equation"]) == "correct"


@pytest.mark.parametrize("places", [1, 2, 3])
@pytest.mark.parametrize(
    ("typed", "expected"), [("$11,200", "wrong"), ("11,200", "review"), ("11,200 dollars", "review")]
)
def test_a_comma_does_not_mend_a_thousandfold_error(typed, expected, places):
    assert verdict(typed, "dollars", round=places) == expected


def test_a_decimal_comma_is_believed_where_the_student_or_the_question_shows_it():
    keys = {"data": SMALL, "round": 2, "parts": ["slope", *AT_7]}
    assert verdicts_for(["1,4", "11,200"], **keys) == ["correct", "correct"]
    assert verdicts_for(["1.4", "11,200"], **keys) == ["correct", "review"]
    parts = [{"ask": "slope", "round": 2}, "intercept"]
    assert verdicts_for(["", "25,712"], summary=COASTERS, parts=parts)[1] == "correct"
    assert verdicts_for(["", "25,712"], summary=COASTERS, parts=parts, y={"unit": "dollars"})[1] == "review"


@pytest.mark.parametrize(
    ("part", "typed", "expected"),
    [
        ({"formula": "100 * r_squared", "unit": "%"}, "82.7%", "correct"),
        ({"formula": "100 * r_squared", "unit": "percent"}, "82.7 %", "correct"),
        ({"formula": "100 * r_squared", "text": "What percentage?"}, "82.7%", "correct"),
        ({"formula": "100 * r_squared"}, "82.7%", "review"),
        ({"formula": "100 * r_squared", "unit": "%"}, "0.827", "review"),
        ({"formula": "100 * r_squared", "unit": "%"}, "0.827%", "wrong"),
        ({"formula": "r_squared", "round": 3}, "82.7%", "correct"),
    ],
)
def test_percentages_in_an_author_s_parts(part, typed, expected):
    part = {"ask": "number", "text": "How much?", "round": 1} | part
    assert verdict(typed, "feet", [part], round=4) == expected


@pytest.mark.parametrize(
    ("unit", "typed", "read_as"),
    [
        ("%", "11.2%", "11.2"),
        ("feet", "40%", "0.4"),
        ("thousand dollars", "$9,500", "9.5"),
        ("dollars", "$9,500", "9500"),
    ],
)
def test_read_as_is_what_is_marked(unit, typed, read_as):
    keys = {"data": SMALL, "y": {"unit": unit}, "parts": AT_7}
    template = template_of(**keys)
    variant = draw(template, "seed").variant
    (part,) = variant.parts
    echo = part.answer.echo(read_answer(template, variant, part, typed), NOTATIONS["mx+b"])
    assert echo.text == f"Read as {read_as}"
    assert float(marks_for([typed], **keys)[0].findings[0].value) == float(read_as)


@pytest.mark.parametrize(
    ("unit", "typed"),
    [
        ("thousand dollars", "7,670 to 14,730 dollars"),
        ("thousand dollars", "(7670, 14730) dollars"),
        ("thousand dollars", "$7,670 to $14,730"),
        ("thousand dollars", "(7.67, 14.73) thousand"),
        ("thousand dollars", "11,200 ± 3,530 dollars"),
        ("dollars", "0.00767 to 0.01473 thousand"),
    ],
)
def test_a_unit_after_an_interval_belongs_to_both_its_ends(unit, typed):
    fit = sm.OLS(SMALL["y"], sm.add_constant(SMALL["x"])).fit()
    assert fit.get_prediction([1, 7]).conf_int()[0] == pytest.approx([7.67, 14.73], abs=0.005)
    assert verdict(typed, unit, [{"ask": "mean-interval", "at": 7}]) == "correct"


def test_a_unit_after_only_one_coefficient_is_held():
    assert verdict("y = 1400x + 1400 dollars", "thousand dollars", ["equation"]) == "review"
    assert verdict("y = 1.4x + 1.4 thousand dollars", "thousand dollars", ["equation"]) == "correct"


THOUSANDS_OF_MILES = {"name": "mileage", "unit": "thousands of miles"}


@pytest.mark.parametrize(
    ("x", "typed", "expected"),
    [
        (THOUSANDS_OF_MILES, "$1.40 per 1,000 miles", "correct"),
        (THOUSANDS_OF_MILES, "1.4 dollars per thousand miles", "correct"),
        (THOUSANDS_OF_MILES, "1.4 per unit", "correct"),
        (THOUSANDS_OF_MILES, "$1.40 per mile", "review"),
        (THOUSANDS_OF_MILES, "$0.0014 per mile", "review"),
        ({"unit": "years"}, "$1.40/yr", "correct"),
        ({"unit": "years"}, "$1.40 for each additional year", "correct"),
        ({"unit": "years"}, "$1.40 per month", "review"),
        ({"unit": "%"}, "$1.40 per 1% unemployment", "correct"),
    ],
)
def test_a_slope_is_per_the_unit_of_x(x, typed, expected):
    assert verdict(typed, "dollars", ["slope"], x=x) == expected


def test_other_amounts_beside_the_answer():
    assert verdict("$11,200 at 7,000 miles", "thousand dollars", x=THOUSANDS_OF_MILES) == "correct"
    assert verdict("a deficit of $11.20", "dollars") == "review"
    assert (
        verdict("11.2 visitors", "", y={"name": "number of visitors", "unit": "hundreds of people"})
        == "review"
    )
    high = SMALL | {"y": [203, 209, 208, 215, 214]}
    assert verdict("y = $140x + $20,140", "hundreds of dollars", ["equation"], data=high) == "correct"
