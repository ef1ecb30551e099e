"""The digests of a save. Changing what they hash would shut out every save already written."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from gofish_rules._values.errors import printable, safe_repr

_EXACT_IN_JAVASCRIPT = 2**53


def digest(data: object) -> str:
    """Return the SHA-256 of plain data, whatever its layout or the order of its keys."""
    import hashlib  # slow to import, and not always needed

    sha = hashlib.sha256()
    _write_canonical(data, sha.update)  # in pieces, since 1e308 alone has 309 digits
    return sha.hexdigest()


def record_digest(document: Mapping[str, Any]) -> str:
    """Return the digest of all of a save but its digests."""
    return digest({key: value for key, value in document.items() if key != "digest"})


def _write_canonical(value: Any, write: Callable[[bytes], None]) -> None:
    if type(value) is int:
        write(b"%d" % value)
    elif isinstance(value, float):
        write(_canonical_float(value))
    elif isinstance(value, dict):
        write(b"{")
        for index, key in enumerate(sorted(value)):
            write(f"{',' if index else ''}{json.dumps(key)}:".encode())
            _write_canonical(value[key], write)
        write(b"}")
    elif isinstance(value, (list, tuple)):
        write(b"[")
        for index, item in enumerate(value):
            if index:
                write(b",")
            _write_canonical(item, write)
        write(b"]")
    else:
        write(b"null" if value is None else json.dumps(value).encode())


@lru_cache(maxsize=4096)
def _canonical_float(number: float) -> bytes:
    """JavaScript writes 1.0 as 1, so a whole float must hash as the integer does."""
    return json.dumps(int(number) if number.is_integer() else number).encode()


def why_not_intact(document: Mapping[str, Any]) -> str | None:
    """Say why a save doesn't match the digest of its record, if it doesn't."""
    if record_digest(document) == document["digest"]["record"]:
        return None
    edited = "It was edited or damaged after it was written."
    found = next(_rounded_numbers(document, ()), None)
    if found is None:
        return edited
    path, number = found
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in path)
    rounded = (
        f"{printable(''.join(steps)[1:])} is {safe_repr(number)}, which looks rounded: JavaScript "
        "changes a whole number above 2**53 when it parses a save and writes it again. "
        "Put the exact number back. Keep such numbers as text, or pass saves on unparsed."
    )
    if isinstance(number, float):  # it may have been a float all along, which would be harmless
        return f"{edited} Or else {rounded}"
    return rounded


def _rounded_numbers(
    value: Any, path: tuple[str | int, ...]
) -> Iterator[tuple[tuple[str | int, ...], float]]:
    """Yield each big number that is written as JavaScript would write it, and where it is."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, (dict, list)):
            yield from _rounded_numbers(item, (*path, key))
        elif isinstance(item, (int, float)) and _may_be_rounded(item):
            yield (*path, key), item


def _may_be_rounded(number: float) -> bool:
    if abs(number) < _EXACT_IN_JAVASCRIPT:
        return False
    if isinstance(number, float):
        return 1e21 <= abs(number) < math.inf  # from 1e21 on, JavaScript writes an exponent
    from decimal import Decimal  # only a failure pays for this import

    return abs(number) < 1e21 and number == Decimal(repr(float(number)))
