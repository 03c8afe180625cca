"""Facts that only say which formulas apply. No author's name can be one, since each has a colon."""

from grader.solver.exact import Number

BY_SXY, SXY_ASKED = "working:sxy", "asked:sxy"
ANOVA, SQUARES_ASKED = "given:anova", "asked:squares"
LOG_X, LN_X, LOG_Y, LN_Y = LOGS = "log:x", "ln:x", "log:y", "ln:y"
LOG_PLACES = "logs:places"  # holds the fewest decimal places of a logarithm that a student may keep
LOGS_PRINTED = "logs:printed"
DERIVED_PLACES = "derived:places"  # holds the decimal places that a derived column is rounded to
UNTIED, TIED = "ranks:untied", "ranks:tied"
# The direction that a test looks in, as -1, 1, or 0 for both; and whether the sample lies that way.
TAIL, AS_CLAIMED, AGAINST_CLAIM = "test:tail", "test:as-claimed", "test:against-claim"
FROM_PRINTED_P = "test:from-printed-p"  # a two-sided p-value is printed, with digits enough to halve
ONE_SIDED = (AS_CLAIMED, AGAINST_CLAIM)


def raised(*flags: str) -> dict[str, Number]:
    return dict.fromkeys(flags, Number(1))


def is_flag(name: str) -> bool:
    return ":" in name
