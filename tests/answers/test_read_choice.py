import pytest

from grader.answers.parsing.reader import read_choice
from grader.answers.readings import Blank, Chosen, Doubtful

DIRECTIONS = ["Negative correlation", "Positive correlation", "No correlation"]
VERDICTS = ["Yes, r is significant", "No, r is not significant"]


def each(block):
    return [form.strip() for line in block.strip().splitlines() for form in line.split(" | ")]


@pytest.mark.parametrize(
    "typed",
    each("""
    B | b | (b) | B. | b) | [B] | option b | Answer: B | the answer is (b) | I think B
    B. Positive correlation | b positive | B - positive | b)positive | positive | Positive correlation.
    pos | postive | a positive correlation | it is positive | Ｂ | positive (B)
    B because the points rise | positive, since the points rise | there is a positive correlation
    """),
)
def test_ways_to_name_an_option(typed):
    assert read_choice(typed, DIRECTIONS) == Chosen(1)


@pytest.mark.parametrize(
    "typed",
    each("""
    A or B | a, b | b a | ab | b/c | A and C | D | 2 | A. positive | B negative | a positive
    not positive | not B | correlation | ? | positive or negative | positive, no wait negative | a lot
    positive (A) | B because A is right | n/a
    """),
)
def test_doubtful_choices(typed):
    assert isinstance(read_choice(typed, DIRECTIONS), Doubtful)


@pytest.mark.parametrize(
    ("typed", "index"), [("yes", 0), ("Y", 0), ("a", 0), ("no", 1), ("yes because 0.9 > 0.6", 0), ("B no", 1)]
)
def test_the_start_of_an_option(typed, index):
    assert read_choice(typed, VERDICTS) == Chosen(index)


@pytest.mark.parametrize("typed", ["yes, r is not significant", "no, r is significant", "a no", "yes and no"])
def test_words_that_contradict_the_option(typed):
    assert isinstance(read_choice(typed, VERDICTS), Doubtful)


def test_signs_and_digits_tell_options_apart():
    options = ["-0.85", "0.85", "0.1"]
    assert read_choice("−0.85", options) == Chosen(0)
    assert read_choice("0.85", options) == Chosen(1)
    assert isinstance(read_choice("0.8", options), Doubtful)


def test_a_start_that_two_options_share_is_doubtful():
    options = ["A strong positive association", "A strong negative association"]
    assert isinstance(read_choice("strong", options), Doubtful)
    assert isinstance(read_choice("a strong", options), Doubtful)
    assert read_choice("A strong negative", options) == Chosen(1)


def test_blank():
    assert read_choice(" ", VERDICTS) == Blank()
