"""Exact numbers: rationals, roots, rounding and printing."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from gmpy2 import isqrt, mpz, remove

if TYPE_CHECKING:
    Number = Fraction
else:
    # The same arithmetic as Fraction, over ten times faster.
    from gmpy2 import mpq as Number

Numeric = int | float | str | Decimal  # a number, as a caller of the API may give it
ZERO = Number(0)
HALF = Number(1, 2)
ROOT_DIGITS = 40
_ROOT_SCALE = mpz(10) ** ROOT_DIGITS


class _Powers(dict[int, Number]):
    def __missing__(self, exponent: int) -> Number:
        return self.setdefault(exponent, Number(10) ** exponent)


power_of_ten = _Powers().__getitem__


@lru_cache(maxsize=1024)
def setting(value: Decimal) -> Number:
    """A number from a template, such as a part's points. Converting is slow, and marking does it for each answer."""
    return Number(value)


def sqrt(value: Number) -> Number:
    """The square root: exact where it is rational, and otherwise good to ROOT_DIGITS digits."""
    denominator = value.denominator
    return Number(isqrt(value.numerator * denominator * _ROOT_SCALE**2), denominator * _ROOT_SCALE)


def magnitude(value: Number) -> int:
    """The power of ten of the leading digit: 2 for 486, and -2 for 0.065."""
    if not value:
        return 0
    guess = len(str(abs(value.numerator))) - len(str(value.denominator))
    return guess if abs(value) >= power_of_ten(guess) else guess - 1


def round_to(value: Number, places: int) -> Number:
    """Ties go away from zero."""
    scale = power_of_ten(places)
    if value >= 0:
        return (value * scale + HALF).__floor__() / scale
    return (value * scale - HALF).__ceil__() / scale


def decimal_places(value: Number) -> int | None:
    """How many places write the value exactly; None if its decimals never end."""
    odd, twos = remove(value.denominator, 2)
    rest, fives = remove(odd, 5)
    return int(max(twos, fives)) if rest == 1 else None


def fixed(value: Number, places: int) -> str:
    """The rounded value with exactly that many places."""
    shown = max(places, 0)
    whole = (abs(value) * power_of_ten(places) + HALF).__floor__() * 10 ** (shown - places)
    digits, sign = str(whole).rjust(shown + 1, "0"), "-" if whole and value < 0 else ""
    return f"{sign}{digits[:-shown]}.{digits[-shown:]}" if shown else sign + digits


def plain(value: Number, figures: int = 12) -> str:
    """The value in at most that many significant figures, without trailing zeros."""
    text = fixed(value, max(figures - 1 - magnitude(value), 0))
    return text.rstrip("0").rstrip(".") if "." in text else text


def in_full(value: Number) -> str:
    """Every digit of a decimal that ends, and otherwise twenty."""
    places = decimal_places(value)
    return fixed(value, places) if places is not None and places < ROOT_DIGITS - 10 else plain(value, 20)


def without_root_error(value: Number) -> Number:
    """Sheds the error that roots leave in the last digits, so that an r² of exactly 0.7745 is a tie."""
    if value.denominator.bit_length() < 3 * ROOT_DIGITS:
        return value
    return round_to(value, ROOT_DIGITS - 8 - magnitude(value))


def as_fraction(value: Number) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


class Precision(NamedTuple):
    """A number of decimal places, or of significant figures."""

    digits: int
    figures: bool = False

    def places(self, value: Number) -> int:
        return self.digits - 1 - magnitude(value) if self.figures else self.digits

    def unit(self, value: Number) -> Number:
        """One in the last place kept."""
        return power_of_ten(-(self.places(value) if self.figures else self.digits))

    def round(self, value: Number) -> Number:
        return round_to(value, self.places(value) if self.figures else self.digits)

    def show(self, value: Number) -> str:
        rounded = self.round(value)
        return fixed(rounded, self.places(rounded))

    def neighbours(self, value: Number) -> tuple[Number, Number]:
        """The rounded values on either side of this one's. At three figures, those of 10.0 are 9.99 and 10.1."""
        rounded = self.round(value)
        outward = self.unit(rounded)
        inward = self.unit(abs(rounded) - outward / 10) if self.figures and rounded else outward
        return (rounded - inward, rounded + outward) if rounded > 0 else (rounded - outward, rounded + inward)

    def finer(self, by: int) -> "Precision":
        return Precision(self.digits + by, self.figures)

    def __str__(self) -> str:
        if self.digits == 0 and not self.figures:
            return "the nearest whole number"
        noun = "significant figure" if self.figures else "decimal place"
        return f"{self.digits} {noun}{'' if self.digits == 1 else 's'}"
