"""How long work reports its progress."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, items: Iterable[T], total: int, description: str) -> Iterable[T]:
        """Passes the items through, counting them."""


def silent(items: Iterable[T], total: int, description: str) -> Iterable[T]:
    return items
