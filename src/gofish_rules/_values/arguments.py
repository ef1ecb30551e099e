"""Checks of arguments that many functions take."""

from collections.abc import Callable, Iterable

from gofish_rules._values.errors import RulesError, safe_repr, suggestion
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


def check_keywords(caller: str, options: Iterable[str], taker: Callable[..., object]) -> None:
    """Refuse a keyword that a function would pass on to `taker`, as Python would refuse its own."""
    known = getattr(taker, "__kwdefaults__", {})
    for name in options:
        if name not in known:
            near = suggestion(name, known)
            raise TypeError(f"{caller}() got an unexpected keyword argument {name!r}.{near}")
