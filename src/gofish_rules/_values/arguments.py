"""Checks of arguments that many functions take."""

from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules._values.plain import is_whole


def counted(name: str, value: object) -> int:
    """Check an argument that counts something."""
    if not is_whole(value) or not 1 <= value < 2**60:
        raise RulesError(f"{name} must be a whole number, 1 or more, not {safe_repr(value)}.")
    return int(value)


def checked_seat(seat: object, players: int) -> int:
    """Check an argument that is a seat."""
    if not is_whole(seat) or not 0 <= seat < players:
        raise RulesError(f"The seats are 0 to {players - 1}, not {safe_repr(seat)}.")
    return int(seat)
