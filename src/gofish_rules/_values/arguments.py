"""Checks of arguments that many functions take."""

import os
from typing import TypeGuard

from gofish_rules._values.data import is_whole
from gofish_rules._values.errors import RulesError, safe_repr


def checked_count(name: str, value: object) -> int:
    """Check an argument that counts something."""
    if not is_whole(value) or not 1 <= value < 2**60:
        raise RulesError(f"{name} must be a whole number, 1 or more, not {safe_repr(value)}.")
    return int(value)


def is_index(value: object, count: int) -> TypeGuard[int]:
    """Return whether this is a whole number from 0 to `count - 1`."""
    return is_whole(value) and 0 <= value < count


def is_int_seat(value: object, players: int) -> TypeGuard[int]:
    """Return whether a plugin gave a seat as an `int`, which can go into a state as it is."""
    return type(value) is int and is_index(value, players)


def checked_index(value: object, count: int, plural: str) -> int:
    """Check an argument that picks one of `count` things, such as "seats"."""
    if not is_index(value, count):
        raise RulesError(f"The {plural} are 0 to {count - 1}, not {safe_repr(value)}.")
    return int(value)


def cores() -> int:
    """Return how many cores this process may use, which is the default of `jobs`."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
