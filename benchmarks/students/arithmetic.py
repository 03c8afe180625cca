"""A student's calculator and statistical tables."""

from decimal import ROUND_HALF_UP, Decimal, getcontext
from functools import cache

from scipy import stats

getcontext().prec = 60
LOGARITHMS = {"10": Decimal.log10, "e": Decimal.ln}
POWERS = {"10": lambda power: 10**power, "e": Decimal.exp}
OTHER_BASE = {"10": "e", "e": "10"}


def decimal(number):
    return Decimal(int(number.numerator)) / Decimal(int(number.denominator))


def rounded(value, precision, more=0):
    if precision is None:
        return value
    if abs(value) < 10**12:
        value = round(value, 45)  # an exact tie must not be lost to long division
    digits = precision.digits + more
    places = digits - 1 - value.adjusted() if precision.figures else digits
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def upper_tail(t, df):
    return Decimal(stats.t.sf(float(t), int(df)))


@cache
def critical_t(tail_area, df):
    return Decimal(stats.t.isf(float(tail_area), int(df)))


def critical_r(tail_area, n):
    t = critical_t(tail_area, n - 2)
    return t / (t * t + n - 2).sqrt()


def critical_z(tail_area):
    return Decimal(stats.norm.isf(float(tail_area)))


def ranks(values):
    """Tied values share the mean of their ranks."""
    return [sum(other < value for other in values) + Decimal(values.count(value) + 1) / 2 for value in values]


def pearson(xs, ys):
    def spread(us, vs):
        return len(us) * sum(u * v for u, v in zip(us, vs, strict=True)) - sum(us) * sum(vs)

    return spread(xs, ys) / (spread(xs, xs) * spread(ys, ys)).sqrt()
