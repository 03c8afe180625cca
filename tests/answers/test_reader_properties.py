"""What holds for every input: nothing crashes, and a printed number reads back as itself."""

from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.answers.parsing.reader import read_choice, read_interval, read_line, read_number
from grader.answers.readings import Doubtful, Figure, Numbers, Reading, Vocabulary
from grader.solver.exact import Number

WORDS = Vocabulary("age", "price", "years", "dollars")
PIECES = [*"0123456789.,-+*/^()=%±<{} \nxy", "not ", "meaningful", "\\frac", "e", "age", " to ", "m=", "b="]

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)
decimals = st.builds(
    lambda digits, places: Decimal(digits).scaleb(-places), st.integers(-(10**9), 10**9), st.integers(0, 6)
)


def figure(decimal):
    return Figure(Number(*decimal.as_integer_ratio()), -decimal.as_tuple().exponent)


@quick
@given(st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gets_a_reading_and_any_doubt_a_sentence(typed):
    readings = [read(typed, WORDS) for read in (read_number, read_line, read_interval)]
    for reading in [*readings, read_choice(typed, ["Yes", "No"])]:
        assert isinstance(reading, Reading)
        if isinstance(reading, Doubtful):
            assert reading.why[0].isupper()
            assert reading.why.index(".") == len(reading.why) - 1


@quick
@given(decimals, st.sampled_from(["{:f}", "{:,f}", "y = {:f}", "about {:,f} dollars.", "${:f}$"]))
def test_a_printed_number_reads_back(decimal, form):
    assert read_number(form.format(decimal).replace("-", "−"), WORDS).entries[0][0] == figure(decimal)


@quick
@given(
    decimals,
    decimals,
    st.sampled_from(["y = {m:f}x {b:+f}", "price = {b:f} + {m:f} age", "m={m:f}, b={b:f}"]),
)
def test_a_printed_line_reads_back(m, b, form):
    assert read_line(form.format(m=m, b=b), WORDS) == Numbers(((figure(m),), (figure(b),)))


@quick
@given(decimals, decimals, st.sampled_from(["({:f}, {:f})", "{:f} to {:f}", "{:f} < β < {:f}"]))
def test_a_printed_interval_reads_back(one, other, form):
    lower, upper = sorted([one, other])
    assert read_interval(form.format(lower, upper), WORDS) == Numbers(((figure(lower),), (figure(upper),)))


@quick
@given(decimals, decimals, st.sampled_from(["{:f} or {:f}", "{:f}, maybe {:f}", "{:f}\n{:f}"]))
def test_two_different_answers_are_never_read_as_one(one, gap, form):
    assert isinstance(read_number(form.format(one, one + abs(gap) + 1), WORDS), Doubtful)
