"""Randomness that is a pure function of a seed.

Numbers come from SHAKE-256, so they are the same on every Python and every machine, and cards
that have been seen give away nothing about a long seed. Changing anything here changes deals.
"""

import os
import struct
from collections.abc import Sequence
from typing import TypeVar

from gofish_rules._values.errors import RulesError, printable, safe_repr
from gofish_rules._values.plain import is_whole

T = TypeVar("T")


def seed_text(seed: int | str | None) -> str:
    """Return a seed as the text that is hashed and saved. `None` is 128 random bits."""
    if seed is None:
        return str(int.from_bytes(os.urandom(16)))
    if is_whole(seed) and abs(int(seed)) < 10**199:
        return str(seed)
    if isinstance(seed, str) and len(seed) <= 200 and printable(seed) == seed:
        return str(seed)
    raise RulesError(
        f"A seed is a whole number or printable text, up to 200 characters, not {safe_repr(seed)}."
    )


def numbers(seed: str, purpose: str, count: int) -> tuple[int, ...]:
    """Return `count` 64-bit numbers. Each purpose has a stream of its own."""
    import hashlib  # slow to import, so it waits for the first deal

    stream = hashlib.shake_256(f"gofish:{purpose}:{seed}".encode())
    return struct.unpack(f">{count}Q", stream.digest(8 * count))


def shuffled(items: Sequence[T], seed: str, purpose: str) -> tuple[T, ...]:
    """Return the items sorted by a random number each."""
    keys = numbers(seed, purpose, len(items))
    return tuple([items[i] for i in sorted(range(len(items)), key=keys.__getitem__)])
