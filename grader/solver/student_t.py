"""Student's t distribution, and the critical value of r that follows from it."""

from functools import cache, lru_cache
from typing import Any

from mpmath import MPContext

from grader.solver.exact import Number, sqrt

DIGITS = 36
_mp = MPContext()
_mp.dps = DIGITS + 10


def _real(value: Number) -> Any:
    return _mp.mpf(int(value.numerator)) / int(value.denominator)


def _rational(value: Any) -> Number:
    return Number(_mp.nstr(value, DIGITS))


def _density(t: Any, df: Any) -> Any:
    return (1 + t * t / df) ** (-(df + 1) / 2) / (_mp.sqrt(df) * _mp.beta(df / 2, 0.5))


def _tails(t: Any, df: Any) -> Any:
    # Each series is used where it converges quickly.
    if t * t < min(df, 25):
        return 1 - _mp.betainc(0.5, df / 2, 0, t * t / (df + t * t), regularized=True)
    if df > 500:
        return 2 * _mp.quad(lambda u: _density(u, df), [abs(t), abs(t) + 1, _mp.inf])
    return _mp.betainc(df / 2, 0.5, 0, df / (df + t * t), regularized=True)


@lru_cache(maxsize=4096)
def two_tails(t: Number, df: Number) -> Number:
    """The chance of a t at least this far from zero."""
    return _rational(_tails(_real(t), _real(df)))


@cache
def critical_t(alpha: Number, df: Number) -> Number:
    """The t that leaves `alpha` in the two tails together."""
    target, freedom, t = _real(alpha), _real(df), _mp.mpf(0)
    # The tail area is convex, so Newton's steps from zero rise to the root and never overshoot.
    while abs(step := (_tails(t, freedom) - target) / (2 * _density(t, freedom))) > t * 10**-DIGITS:
        t += step
    return _rational(t)


@cache
def critical_r(alpha: Number, n: Number) -> Number:
    """A correlation of n points is significant when its size exceeds this."""
    t = critical_t(alpha, n - 2)
    return t / sqrt(t * t + n - 2)
