"""A history that successive states share."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Log(tuple[Any, T], Generic[T]):
    """An immutable linked list, built as `Log((earlier, entry))` with `None` before the first.

    A new entry costs the same at any length. Comparing, hashing and pickling loop over the
    entries, where nested tuples would recurse.
    """

    __slots__ = ()

    def entries(self) -> list[T]:
        """Return every entry, oldest first."""
        entries = []
        node: Log[T] | None = self
        while node is not None:
            node, entry = node
            entries.append(entry)
        return entries[::-1]

    def __eq__(self, other: object) -> bool:
        mine: Any = self
        while mine is not other:
            if not (isinstance(mine, Log) and isinstance(other, Log)) or mine[1] != other[1]:
                return False
            mine, other = mine[0], other[0]
        return True

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(self.entries()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.entries(),)

    def __repr__(self) -> str:
        return f"<Log of {len(self.entries())}>"


def _rebuild(entries: Iterable[T]) -> Log[T] | None:
    log: Log[T] | None = None
    for entry in entries:
        log = Log((log, entry))
    return log
