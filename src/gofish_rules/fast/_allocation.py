"""A clear refusal of arrays that are too large."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from gofish_rules._values.errors import RulesError


@contextmanager
def within_memory(games: int, bytes_each: int, advice: str) -> Iterator[None]:
    """Guard the allocation of arrays with a row for each game."""
    size = games * bytes_each
    refusal = RulesError(
        f"{games:,} games need {size / 1e9:,.1f} GB of memory, more than there is. {advice}"
    )
    if size > _memory():  # the system might promise it, and kill the process later
        raise refusal
    try:
        yield
    except MemoryError:
        raise refusal from None


def _memory() -> int:
    try:
        size = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError, OSError):  # Windows promises only what it has
        return sys.maxsize
    return size if size > 0 else sys.maxsize
