"""The kinds of value that a template's keys take."""

from decimal import Decimal, InvalidOperation
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator

from grader.errors import did_you_mean
from grader.solver.exact import Precision

MAX_DIGITS = 30
MAX_PLACES = 15
MAX_POINTS = 10_000
T = TypeVar("T", int, Decimal)


def _any_minus(value: Any) -> Any:
    return value.replace("−", "-").replace("–", "-") if isinstance(value, str) else value


def _of_sane_size(value: Decimal) -> Decimal:
    _, digits, exponent = value.as_tuple()
    if len(digits) > MAX_DIGITS or abs(int(exponent)) > MAX_DIGITS:
        raise ValueError(f"is over the limit of {MAX_DIGITS} digits. Use a larger unit")
    return value


DecimalValue = Annotated[Decimal, BeforeValidator(_any_minus), AfterValidator(_of_sane_size)]
Share = Annotated[DecimalValue, Field(ge=0, le=1)]
Positive = Annotated[DecimalValue, Field(gt=0)]
Text = Annotated[str, Field(max_length=10_000)]


def two_numbers(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("should be two numbers, like [10, 20]")
    return value


def _rising(pair: tuple[T, T]) -> tuple[T, T]:
    if pair[0] >= pair[1]:
        raise ValueError(f"should run from a lower number to a higher one, not from {pair[0]} to {pair[1]}")
    return pair


Band = Annotated[tuple[DecimalValue, DecimalValue], BeforeValidator(two_numbers), AfterValidator(_rising)]


def _count_band(value: Any) -> tuple[int, int]:
    ends = two_numbers(value) if isinstance(value, list | tuple) else (value, value)
    if not all(str(end).isdecimal() and len(str(end)) < 10 for end in ends):
        raise ValueError("should be a whole number, or two of them like [8, 10]")
    low, high = map(int, ends)
    if low < 3:
        raise ValueError("regression needs at least 3 points. Raise it")
    if high > MAX_POINTS:
        raise ValueError(f"is over the limit of {MAX_POINTS:,} points. Lower it")
    return (low, high) if low == high else _rising((low, high))


Counts = Annotated[
    tuple[int, int],
    PlainValidator(_count_band, json_schema_input_type=int | tuple[int, int]),
    PlainSerializer(list),
]


def _precision(value: Any) -> Precision:
    if isinstance(value, Precision):
        return value
    figures = isinstance(value, dict) and list(value) == ["figures"]
    digits = str(value["figures"] if figures else value)
    if digits not in map(str, range(figures, MAX_PLACES + 1)):
        raise ValueError(
            f"should be 0 to {MAX_PLACES} decimal places, or significant figures like {{figures: 3}}"
        )
    return Precision(int(digits), figures)


Round = Annotated[
    Precision,
    PlainValidator(_precision, json_schema_input_type=int | dict[Literal["figures"], int]),
    PlainSerializer(
        lambda precision: {"figures": precision.digits} if precision.figures else precision.digits
    ),
]

Position = Literal["inside", "outside", "either"]


def _place(value: Any) -> Any:
    if value in get_args(Position):
        return value
    try:
        number = Decimal(_any_minus(str(value)))
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite():
        raise ValueError(f"should be a number or a place. {did_you_mean(str(value), get_args(Position))}")
    return _of_sane_size(number)


At = Annotated[
    Position | Decimal, PlainValidator(_place, json_schema_input_type=Position | float), PlainSerializer(str)
]


def listed(value: Any) -> Any:
    """Lets one entry stand for a list of one."""
    return [value] if isinstance(value, str) else value
