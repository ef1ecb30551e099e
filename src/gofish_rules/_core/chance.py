"""Randomness that is a pure function of a seed.

Numbers come from SHAKE-256, so they are the same on every Python and every machine, and cards
that have been seen give away nothing about a long seed. Changing anything here changes deals.
"""

import os
import struct
from collections.abc import Sequence
from typing import TypeVar

from gofish_rules._values.data import is_whole
from gofish_rules._values.errors import RulesError, printable, safe_repr

T = TypeVar("T")

GAMMA, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_BITS = 2**64 - 1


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


def short_seed(seed: int | str | None) -> str:
    """Return the seed of many games as text. The default is random, and short enough to retype."""
    return seed_text(int.from_bytes(os.urandom(6)) if seed is None else seed)


def deal_key(seed: str) -> int:
    """Return the 64-bit key from which a match's deals are shuffled."""
    return numbers(seed, "match deals", 1)[0]


def quickly_shuffled(items: Sequence[T], key: int, number: int) -> tuple[T, ...]:
    """Return shuffle `number` of a key. It is Fisher-Yates on SplitMix64, as in the kernel."""
    order, stream = list(items), _mix((key + number * GAMMA) & _BITS)
    for last in range(len(order) - 1, 0, -1):
        stream = (stream + GAMMA) & _BITS
        other = (_mix(stream) >> 32) * (last + 1) >> 32
        order[last], order[other] = order[other], order[last]
    return tuple(order)


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * MIX_1 & _BITS
    bits = (bits ^ bits >> 27) * MIX_2 & _BITS
    return bits ^ bits >> 31
