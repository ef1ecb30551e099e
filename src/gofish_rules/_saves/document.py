"""The text of a save: its shape, limits and digests."""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NoReturn, NotRequired, TypedDict

from gofish_rules._json.reader import reader_for
from gofish_rules._values.data import MAX_NESTING, is_too_deep, with_whole_numbers
from gofish_rules._values.errors import LoadError, safe_repr

FORMAT = "gofish-rules"
VERSION = 1
MAX_BYTES = 32_000_000
MAX_ACTIONS = 100_000

_Names = tuple[str, ...]


class _Rule(TypedDict):
    name: str
    revision: int
    built_in: NotRequired[bool]
    options: dict[str, Any]


class _Start(TypedDict):
    hands: tuple[_Names, ...]
    pond: _Names
    books: tuple[_Names, ...]
    turn: int


class _Digests(TypedDict):
    record: str
    position: str


class _Save(TypedDict):
    format: str
    version: int
    rules: tuple[_Rule, ...]
    seed: str
    start: _Start
    actions: tuple[dict[str, Any], ...]
    meta: dict[str, Any]
    digest: _Digests


def write(document: Mapping[str, Any]) -> str:
    """Lay a save out with a line for each rule, pile and action."""

    def block(brackets: str, lines: list[str], indent: str) -> str:
        inner = ",\n".join(f"{indent}  {line}" for line in lines)
        return f"{brackets[0]}\n{inner}\n{indent}{brackets[1]}" if lines else brackets

    def part(value: object) -> str:
        if isinstance(value, dict):
            lines = [f"{json.dumps(key)}: {json.dumps(item)}" for key, item in value.items()]
            return block("{}", lines, "  ")
        if isinstance(value, list):
            return block("[]", [json.dumps(item) for item in value], "  ")
        return json.dumps(value)

    return block("{}", [f'"{key}": {part(value)}' for key, value in document.items()], "") + "\n"


def read(text: object) -> dict[str, Any]:
    """Parse a save, and check its version, size and shape."""
    document = _parse(text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise LoadError(f'This is not a Go Fish save: it lacks "format": "{FORMAT}".')
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise LoadError(
            f"The save is of format {safe_repr(version)}, from a newer gofish-rules. "
            f"This release reads format {VERSION}, so upgrade it."
        )
    if version != VERSION:
        raise LoadError(f"The save is damaged: there is no format {safe_repr(version)}.")
    if isinstance(document.get("actions"), list) and len(document["actions"]) > MAX_ACTIONS:
        raise LoadError(f"The save has more than {MAX_ACTIONS:,} actions, which is the limit.")
    if is_too_deep(document):
        _too_deep()
    try:
        reader_for(is_strict=True).read(document, _Save, "save")
    except LoadError as error:
        raise LoadError(f"The save is damaged: {error}") from None
    for rule in document["rules"]:
        rule["revision"] = int(rule["revision"])
    return document | {"start": with_whole_numbers(document["start"])}


def _parse(text: object) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise LoadError(f"A save is text or bytes, not {safe_repr(text)}. For a path, use load.")
    if len(text) > MAX_BYTES:
        raise LoadError(f"The save is larger than {MAX_BYTES // 10**6} MB, which is the limit.")
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        text = text.lstrip("\ufeff")
        if not text.strip():
            raise LoadError("The save is empty.")
        if text[-5:].lower() == ".json":
            raise LoadError(f"{safe_repr(text)} is not a save's text. For a path, use load.")
        read_float = lru_cache(maxsize=4096)(float)  # a short one like 1e308 is slow to read
        return json.loads(text, parse_float=read_float)
    except UnicodeDecodeError as error:
        raise LoadError(f"The save isn't UTF-8 or UTF-16 text (at byte {error.start}).") from error
    except RecursionError:
        _too_deep()
    except ValueError as error:
        raise LoadError(f"The save is cut short or isn't valid JSON: {error}.") from error


def _too_deep() -> NoReturn:
    raise LoadError(
        f"The save is nested more than {MAX_NESTING} deep, which is the limit."
    ) from None


def digest(data: object) -> str:
    """Return the SHA-256 of plain data, whatever its layout or the order of its keys.

    Don't change what this hashes: existing saves would no longer open.
    """
    encoder = json.JSONEncoder(sort_keys=True, separators=(",", ":"))
    if not _has_floats(data):
        return hashlib.sha256(encoder.encode(data).encode()).hexdigest()
    # JavaScript writes 1.0 as 1, so a whole float must hash as the integer does.
    sha = hashlib.sha256()
    for piece in encoder.iterencode(with_whole_numbers(data)):  # 1e308 alone has 309 digits
        sha.update(piece.encode())
    return sha.hexdigest()


def _has_floats(data: object) -> bool:
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list | tuple):
        return any(map(_has_floats, data))
    return isinstance(data, float)


def record_digest(document: Mapping[str, Any]) -> str:
    """Return the digest of all of a save but its digests."""
    return digest({key: value for key, value in document.items() if key != "digest"})


def why_not_intact(document: Mapping[str, Any]) -> str | None:
    """Say why a save doesn't match the digest of its record, if it doesn't."""
    if record_digest(document) == document["digest"]["record"]:
        return None
    return (
        "It was edited or damaged after it was written. JavaScript does that when it parses a "
        "save and writes it again, by rounding any whole number above 2**53."
    )
