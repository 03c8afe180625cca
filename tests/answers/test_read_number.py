from fractions import Fraction

import pytest

from grader.answers.parsing.reader import read_number
from grader.answers.readings import Blank, Doubtful, Figure, NotMeaningful, Numbers, Vocabulary
from grader.solver.exact import Number, as_fraction

TOWERS = Vocabulary("height", "number of stories", "feet", "stories")
AT_700 = Vocabulary("height", "number of stories", "feet", "stories", at=Number(700))


def values(candidates):
    return [as_fraction(figure.value) for figure in candidates]


def number(typed, words=TOWERS):
    reading = read_number(typed, words)
    assert isinstance(reading, Numbers), reading
    return reading.entries[0]


def each(block):
    return [form.strip() for line in block.strip().splitlines() for form in line.split(" | ")]


@pytest.mark.parametrize(
    "typed",
    each(r"""
    46.25 | +46.25 | 46,25 | 46.25. | =46.25 | '46.25 | "46.25" | 46.25! | 46.25? | 46·25
    ４６．２５ | 46 .25 | 46.25... | 4.625e1 | 4.625 E+01 | 4.625 x 10^1 | 4.625\times10^{1} | 462.5·10⁻¹
    185/4 | 46 1/4 | 46¼ | 46\frac{1}{4} | \boxed{46.25} | \(\hat{y} \approx 46.25\)
    46.25\text{ stories} | [1] 46.25 | **46.25** | $46.25 | 46.25 € | b) 46.25 | 1a. 46.25
    y-hat = 46.25 | y^=46.25 | y' = 46.25 | ŷ≈46.25 | y~46.25 | β̂₁ = 46.25 | b_0 = 46.25
    y-intercept: 46.25 | y-int 46.25 | (0, 46.25) | (0,46.25) | when x = 0, y = 46.25 | ȳ = 46.25
    The answer is 46.25. | I got 46.25 | approx. 46.25 | 46.25ish | 46.25 or so | 46.25 (2 d.p.)
    46.25 :) | 46.25 rounded to two decimal places | 46.25 to the nearest hundredth
    46.25 stories per foot | 46.25 ft² | 46.25 ft/s^2 | 46.25 stories/ft | 46.25 tons of CO2 | 46.25°F
    46.25 stories for every 1 foot | 46.25-story
    for each additional foot there are 46.25 more stories
    as height increases by 1, stories increase by 46.25 | the least squares slope is 46.25
    46.25 points | 185/4 = 46.25 | 46.25 = 185/4 | 46.25 (185/4) | 46 + 0.25
    m = r*sy/sx = 0.5*185/2 = 46.25 | 50 stories - 3.75 stories = 46.25 stories | sqrt(2139.0625)
    b = 55.5 - 0.25(37) = 46.25 | Σxy/Σx² = 46.25 | standard error = 46.25 | 46.25 on average over time
    """),
)
def test_ways_to_write_one_number(typed):
    assert values(number(typed)) == [Fraction("46.25")]


@pytest.mark.parametrize(
    "typed",
    each(r"""
    -0.31 | −.31 | — 0.31 | ⁻0.31 | ➖0.31 | (-0.31) | (-)0.31 | -$0.31 | $-0.31 | minus 0.31 | neg .31
    -0,31 | r=-.31 | r: -0.31 | slope -0.31 | the slope is - 0.31 | -31/100 | 31/-100 | -3.1E-1
    -0. 31 | -31% | -0.31 (weak negative correlation) | residual = 4 - 4.31 = -0.31
    -0.31, so it falls | negative 0.31 | y - ŷ = -0.31 | -√0.0961
    """),
)
def test_ways_to_write_a_negative_number(typed):
    assert values(number(typed)) == [Fraction("-0.31")]


@pytest.mark.parametrize(
    ("typed", "value", "places", "percent"),
    [
        ("0.240", "0.24", 3, False),
        ("6.5e-2", "0.065", 3, False),
        ("12", "12", 0, False),
        ("77%", "0.77", 2, True),
        ("77.4 percent of the variation in y is explained by x", "0.774", 3, True),
        ("3/8", "3/8", None, False),
        ("2*0.4+1", "1.8", None, False),
        ("0.9^2 = 0.81", "0.81", 2, False),
        ("0.81 or 81%", "0.81", 2, True),
        ("81% (0.81)", "0.81", 2, False),
    ],
)
def test_places_are_those_of_the_value(typed, value, places, percent):
    assert number(typed) == (Figure(Number(value), places, percent),)


def test_a_comma_that_could_be_either_mark_gives_both_readings():
    assert number("31,450") == (Figure(Number(31450), 0), Figure(Number("31.45"), 3))
    assert values(number("0,450")) == [Fraction("0.45")]
    assert values(number("1234,567")) == [Fraction("1234.567")]


def test_a_result_and_its_rounding_are_both_offered():
    assert values(number("46.25, so about 46 stories")) == [46, Fraction("46.25")]


@pytest.mark.parametrize(
    "typed",
    each(r"""
    at 700 feet, about 46.25 stories | ŷ(700) = 46.25 | f(700)=46.25 | x=700 y=46.25 | (700, 46.25)
    (700,46.25) | A 700-foot building has 46.25 stories | 46.25 when x = 700 | 46.25 stories (700 ft)
    700 → 46.25 | 700: 46.25 | 0.065(700)+0.75 = 46.25 | 0.065 x 700 + 0.75 = 46.25 | 0.065*700 + 0.75
    y = 0.065x + 0.75 = 46.25 | 0.75 + 0.065 (700) | y = 0.065x + 0.75, so y = 46.25
    46.25, which is meaningful | 46.25 (interpolation) | 46.25, not extrapolating
    46.25 no extrapolation | within range, r is significant: 46.25 | yes, 46.25
    46.25 since 700 is within the range 480 to 880 | 46.25, r = 0.9 is significant
    46.25 isn't unreliable | 46.25 (700 is in range) | if x=700 then y=46.25
    46.25 because 700 is between 480 and 880 | 46.25, it is not outside the range
    46.25 (480 < 700 < 880)
    """),
)
def test_a_prediction_among_context(typed):
    assert values(number(typed, AT_700)) == [Fraction("46.25")]


def test_the_answer_may_equal_the_x_in_the_question():
    assert values(number("700 stories", AT_700)) == [700]
    assert values(number("at x = 700, y = 700", AT_700)) == [700]


@pytest.mark.parametrize(
    "typed",
    each("""
    NOT MEANINGFUL | not-meaningful | notmeaningful | non meaningful | not meaning full | not meanigful
    unreliable | nto meaningful | extrapolaton | exterpolation | no its extrapolation
    can't extrapolate | cannot be determined | no prediction | does not exist | doesn't make sense
    out of bounds | not in the range | impossible to predict | I don't think it is meaningful
    not meaningful or reliable | neither valid nor reliable | not significant
    no significant linear correlation | within range but r is not significant | can't predict reliably
    r is significant but 700 is outside the data | 700 is outside the range 120 to 640
    x=700 is too far out | 700 > 640, extrapolation | not meaningful (120-640)
    not meaningful, the max height is 640 feet | r = 0.21 is not significant
    |r| = 0.21 < 0.666 so can't predict | not significant (p > .05) | 700 is not between 120 and 640
    no, 700 is not in [120, 640] | not significant at the 5% level
    not meaningful - 700 is larger than any x | we shouldn't use the line
    not meaningful because it is not within the range of the data
    """),
)
def test_refusals(typed):
    assert read_number(typed, AT_700) == NotMeaningful()


@pytest.mark.parametrize(
    "typed",
    each("""
    46.25, but this is extrapolation | 46.25 - not meaningful | 46.25 (unreliable)
    46.25 but I wouldn't trust it | 0.065(700)+0.75 = 46.25 but 700 is outside the range 120 to 640
    46.25 is an extrapolation | 46.25 stories, may not be accurate | 46.25 (use with caution)
    r is not significant so use the mean, 46.25 | not meaningful, but the equation gives 46.25
    extrapolating beyond the data gives 46.25
    """),
)
def test_a_number_with_a_caution(typed):
    reading = read_number(typed, AT_700)
    assert isinstance(reading, NotMeaningful), reading
    assert values(reading.number) == [Fraction("46.25")]


@pytest.mark.parametrize(
    "typed",
    each(r"""
    N/A | - | ? | no | none | yes | meaningful | not an extrapolation | within range | I don't know
    can't do it | not sure if it's meaningful | outside the range but still meaningful
    46 or not meaningful | not 46 | 46 or 47 | 46 47 | 46-47 | 46 to 47 | 46.2 = 48 | 46 ± 2 | <46
    ≠46 | less than 46 | at least 46 | over 46 | 46 or more | 46 and a half | 46 thousand | 5k | $5M
    2 dozen | 46 squared | log 46 | ln(46) | 2π | 0.31x | x/2 | 46 + x | 0.31x + 4
    y = 4 + 0.31 height | 46+ | 46- | --46 | 1.2.3 | 1,23,4 | 46.2o | 4O | 3-Apr | 1/2/2024 | #DIV/0!
    3:45 | 5'10" | decreases by 0.31 | 0.31 below the line | 0.9 negative | slope - 0.31
    r = 0.9, r2 = 0.81 | m=3/8 b=4 | at 700 feet | 0.065(700)+0.75 = | 1e999 | 9^9^9 | 4.6e
    0.3 per 100 feet | 46 meters | |-0.3| | fifty 2 | 6.5x10-2 | 46 thosand | ($5.20)
    46, extrapolation? no | 46 n/a | 46 but maybe | \unknown{46} | forty six | 46 then 50
    0.\overline{3} | 0.3 repeating | 46 e^2
    """),
)
def test_doubtful_answers(typed):
    assert isinstance(read_number(typed, AT_700), Doubtful)


@pytest.mark.parametrize("typed", ["1" * 60, "1" + " " * 2000, "(" * 40 + "1" + ")" * 40, "1+" * 200 + "1"])
def test_oversized_answers_are_doubtful(typed):
    assert isinstance(read_number(typed, TOWERS), Doubtful)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("7.5 thousand", Vocabulary(y_unit="thousands of dollars")),
        ("$7.5k", Vocabulary(y_unit="$1000s")),
        ("7.5 m", Vocabulary(y_unit="metres")),
        ("7.5 m/s²", Vocabulary()),
        ("7.5 K", Vocabulary(y_unit="kelvin")),
        ("7.5 L/100 km", Vocabulary(y_unit="L/100 km")),
        ("7.5 litres per 100km", Vocabulary(y_unit="L/100 km")),
        ("7.5 µg/m³", Vocabulary(y_unit="µg/m³")),
        ("PM2.5 is 7.5", Vocabulary(y_name="PM2.5")),
        ("the 0-60 time is 7.5 s", Vocabulary(y_name="0-60 time", y_unit="seconds")),
        ("7.5 at that outside temperature", Vocabulary(x_name="outside temperature")),
        ("weight loss of 7.5", Vocabulary(y_name="weight loss")),
    ],
)
def test_the_problems_own_words_are_harmless(typed, words):
    assert values(number(typed, words)) == [Fraction("7.5")]


@pytest.mark.parametrize("typed", ["", "  \n", "\u200b\xa0"])
def test_blank(typed):
    assert read_number(typed, TOWERS) == Blank()
