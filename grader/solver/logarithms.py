"""Logarithms and real powers, as rationals good to DIGITS digits. Each raises ValueError where it has no value."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import gmpy2

from grader.solver.exact import Number

DIGITS = 36
_LARGEST, _SMALLEST = 1e100, 1e-100

_real = gmpy2.context(precision=4 * DIGITS)


def _rational(function: Callable[..., Any]) -> Callable[..., Number]:
    @lru_cache(maxsize=16384)
    def on_rationals(*arguments: Number) -> Number:
        value = function(*(gmpy2.mpfr(argument, _real.precision) for argument in arguments))
        if not abs(value) < _LARGEST:  # written so as to catch NaN too
            raise ValueError("it has no value, or is too large")
        return Number(f"{value:.{DIGITS}e}") if abs(value) > _SMALLEST else Number(0)

    return on_rationals


log = _rational(_real.log10)
ln = _rational(_real.log)
exp = _rational(_real.exp)
power = _rational(_real.pow)
