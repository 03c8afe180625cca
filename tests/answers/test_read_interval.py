from fractions import Fraction

import pytest

from grader.answers.parsing.reader import read_interval
from grader.answers.readings import Doubtful, NotMeaningful, Numbers, Vocabulary
from grader.solver.exact import Number, as_fraction

WORDS = Vocabulary("height", "number of stories", "feet", "stories", at=Number(700))


def ends(typed):
    reading = read_interval(typed, WORDS)
    assert isinstance(reading, Numbers), reading
    return [as_fraction(figure.value) for entry in reading.entries for figure in entry]


def each(block):
    return [form.strip() for line in block.strip().splitlines() for form in line.split(" | ")]


@pytest.mark.parametrize(
    "typed",
    each(r"""
    (1.2, 3.4) | (1.2,3.4) | 1.2,3.4 | [1,2; 3,4] | (1,2, 3,4) | 1.2 to 3.4 | 1.2-3.4 | 1.2 – 3.4
    1.2..3.4 | 2.3 ± 1.1 | 2.3 +/- 1.1 | 2.3+-1.1 | 2.3 \pm 1.1 | 2.3 plus or minus 1.1
    2.3 ± 1.1 = (1.2, 3.4) | (1.2 3.4) | 1.2 < β < 3.4 | 1.2 <= beta1 <= 3.4 | 3.4 > y > 1.2
    between 1.2 and 3.4 | from 1.2 stories to 3.4 stories | 95% CI: (1.2, 3.4)
    We are 95% confident that the slope is between 1.2 and 3.4. | β ∈ [1.2, 3.4] | $1.2 to $3.4
    lower = 1.2, upper = 3.4 | upper bound 3.4 lower bound 1.2 | at 700 feet, 1.2 to 3.4 stories
    (1.2, 3.4) at 95% | 2.3 ± 2.2(0.5) | \left(1.2,\ 3.4\right)
    """),
)
def test_ways_to_write_one_interval(typed):
    assert ends(typed) == [Fraction("1.2"), Fraction("3.4")]


@pytest.mark.parametrize(
    "typed", each("(-3.4, -1.2) | (-3.4,-1.2) | −3.4 to −1.2 | -2.3 ± 1.1 | -3.4 - -1.2")
)
def test_negative_ends(typed):
    assert ends(typed) == [Fraction("-3.4"), Fraction("-1.2")]


def test_commas():
    assert ends("(2,5)") == [2, 5]
    assert ends("(1,200, 3,400)") == [1200, Fraction("1.2"), 3400, Fraction("3.4")]


@pytest.mark.parametrize(
    "typed",
    each("""
    2.3 | 1,2 | (3.4, 1.2) | (1, 2, 3) | 1.2 or 3.4 | (1.2, 3.4) or (1.3, 3.5) | 1.2 -3.4 | 20 ± 5%
    > 1.2 | ± 1.1 | 1.2 < β > 3.4 | 1 to 3 thousand | -(1.2, 3.4) | (1.2, inf) | not 1.2 to 3.4
    1.2 to 3.4 + 1 | 1.2x to 3.4
    """),
)
def test_doubtful_intervals(typed):
    assert isinstance(read_interval(typed, WORDS), Doubtful)


@pytest.mark.parametrize("typed", ["not meaningful", "(1.2, 3.4), but this is extrapolation"])
def test_refusals(typed):
    assert read_interval(typed, WORDS) == NotMeaningful()
