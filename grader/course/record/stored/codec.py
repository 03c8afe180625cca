"""Reading and writing a stored type. Every field is written, and a missing or unknown one is an error."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import to_json

from grader.errors import InputError

T = TypeVar("T")
STRICT = ConfigDict(extra="forbid")
OWN = "own:"  # before an author's names, so that none can ever be taken for one of ours


class Codec(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self.kind = kind

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    def read(self, body: str) -> T:
        try:
            return self._adapter.validate_json(body)
        except ValidationError as error:
            raise not_understood(error) from None

    @staticmethod
    def write(value: Any) -> str:
        return to_json(value).decode()


def not_understood(error: ValidationError) -> InputError:
    first = error.errors()[0]
    return InputError.of(
        "bad-record",
        f"record.sqlite: holds something that this grader does not understand ({'.'.join(map(str, first['loc']))}: "
        f"{first['msg'].lower()}), so it was left alone. Upgrade grader, or restore the record from a backup.",
    )
