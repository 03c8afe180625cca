from fractions import Fraction

import pytest

from grader.answers.parsing.reader import read_line
from grader.answers.readings import Doubtful, Figure, NotMeaningful, Numbers, Vocabulary
from grader.solver.exact import Number, as_fraction

CARS = Vocabulary("engine size", "fuel economy", "litres", "mpg")


def line(typed, words=CARS):
    reading = read_line(typed, words)
    assert isinstance(reading, Numbers), reading
    return [as_fraction(figure.value) for entry in reading.entries for figure in entry]


def each(block):
    return [
        form.strip().replace("⏎", "\n") for row in block.strip().splitlines() for form in row.split(" | ")
    ]


@pytest.mark.parametrize(
    "typed",
    each(r"""
    y = -2.5x + 41.3 | y=41.3-2.5x | 41.3 − 2.5X | =-2.5x+41.3 | 41.3 - 2.5x = y | f(x) = -2.5x + 41.3
    ŷ = 41.3 + (-2.5)(x) | y(x)=41.3+-2.5*x | y ≈ 41,3 - 2,5x | ŷᵢ = 41.3 − 2.5xᵢ
    y_1 \sim -2.5x_1 + 41.3 | $\hat{y} = -\frac{5}{2}x + 41.3$ | y = -5/2x + 41.3 | y = -5x/2 + 41.3
    y = -2 1/2 x + 41.3 | y = 41.3 - x*2.5 | y = -2.5E+00x + 41.3 | y = 41.3 - 2.5x + ε
    y = -2.5x + 41.3 mpg | y = -2.5x + 41.3⏎R² = 0.81 | y = -2.5x + 41.3 R² = 0.81
    y = -2.5x + 41.3 (r = -0.9) | The regression equation is y = 41.3 - 2.5x. | equation: y=41.3-2.5x
    y = 41.3 - 2.5x, where x is the engine size | y equals 41.3 minus 2.5 times x
    y = mx + b = -2.5x + 41.3 | y = a + bx⏎y = 41.3 - 2.5x | y - 36.3 = -2.5(x - 2) | 5x + 2y = 82.6
    x = 16.52 - 0.4y | y = -2.5(x - 2) + 36.3 = -2.5x + 41.3 | economy = 41.3 - 2.5 size
    mpg = 41.3 - 2.5(litres) | FE = 41.3 - 2.5ES | fuel_econ = 41.3 - 2.5*eng.size
    size = 16.52 - 0.4 economy | y = 41.3 - 2.5 x size
    predicted fuel economy (mpg) = 41.3 - 2.5 * engine size (litres) | economy-hat = 41.3 - 2.5 size
    y = 41.3 - 2.5t | m = -2.5, b = 41.3 | b=41.3;m=-2.5 | m=-2.5,c=41.3 | b0 = 41.3 and b1 = -2.5
    β₀=41.3 β₁=-2.5 | slope: -2.5, y-intercept: 41.3 | The slope is -2.5 and the intercept is 41.3
    LinReg⏎y=ax+b⏎a=-2.5⏎b=41.3⏎r²=.81⏎r=-.9 | y=a+bx a=41.3 b=-2.5 r2=.81 r=-.9
    y1~mx1+b m=-2.5 b=41.3 | (Intercept) size⏎41.3 -2.5 | Intercept 41.3⏎X Variable 1 -2.5
    Constant 41.3⏎size -2.5 | m = -2.5, b = 41.3, so y = -2.5x + 41.3 | y = -2.5x + 41.3 (1 d.p.)
    y = -2.5x + 41.3 (rounded) | y = -2.5×+41.3 | y = 41.3 - 2.5x for 1 < x < 6
    the least-squares line is y = 41.3 - 2.5x | c) y = 41.3 - 2.5x | y = negative 2.5x + 41.3
    """),
)
def test_ways_to_write_one_line(typed):
    assert line(typed) == [Fraction("-2.5"), Fraction("41.3")]


@pytest.mark.parametrize(
    ("typed", "slope", "intercept"),
    [
        ("y = 0.3x", "0.3", 0),
        ("y = x", 1, 0),
        ("y = 4 - x", -1, 4),
        ("y = 4", 0, 4),
        ("x = 2y + 3", "1/2", "-3/2"),
    ],
)
def test_unwritten_coefficients(typed, slope, intercept):
    assert line(typed) == [Fraction(slope), Fraction(intercept)]


def test_each_coefficient_keeps_its_places_and_its_readings():
    slope = (Figure(Number("0.5"), 2),)
    intercept = (Figure(Number(-7250), 0), Figure(Number("-7.25"), 3))
    assert read_line("y = 0.50x - 7,250", CARS) == Numbers((slope, intercept))


def test_the_notation_settles_what_a_and_b_mean():
    assert line("a = 2, b = 3", CARS._replace(notation="a+bx")) == [3, 2]
    assert line("y=ax+b a=2 b=3", CARS._replace(notation="a+bx")) == [2, 3]
    assert isinstance(read_line("a = 2, b = 3", CARS._replace(notation="beta")), Doubtful)


def test_names_with_digits_or_shared_words():
    assert line("CO2 = 3 + 2 * 0-60 time", Vocabulary("0-60 time", "CO₂")) == [2, 3]
    exams = Vocabulary("midterm exam score", "final exam score")
    assert line("midterm score = 2 final score + 4", exams) == [Fraction(1, 2), -2]


@pytest.mark.parametrize(
    "typed",
    each("""
    41.3 | -2.5, 41.3 | y = 2.5 + 41.3 | y = 2.5x 41.3 | y = 2.5x(-41.3) | y = 2.5x*41.3
    y = 2.5x^2 + 1 | x = 4 | y = 2.5x² + 1 | y = 2/x + 1 | y = 3(1.2)^x | y = 2 log x + 1 | y = 2√x + 1
    y = 2.5x + b | y = mx + 41.3 | y = 2x + 3x | y = 2y + 3 | y = 41.3 mpg | y = 2x + 1 or y = 3x + 1
    y = 2x + 1 = 9 | m = 2.5 | y > 2x + 1 | m = 2, b = 3, y = 4x + 3 | y = 2x + 3k | y = 2x ± 3
    not y = 2x + 1 | y=a*b^x a=2 b=3 | m = 2, b1 = 3 | y = 2x + 3y | y = -41.3 units
    y = 2.5(700) + 41.3 | 0y = 2x + 1 | y = (2x + 1 | idk | y = 2.5x + 41.3 thousand
    """),
)
def test_doubtful_lines(typed):
    assert isinstance(read_line(typed, CARS), Doubtful)


@pytest.mark.parametrize("typed", ["not meaningful", "r = 0.2 is not significant", "no linear relationship"])
def test_refusals(typed):
    assert isinstance(read_line(typed, CARS), NotMeaningful)
