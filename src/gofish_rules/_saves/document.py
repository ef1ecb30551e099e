"""The text of a save: its encoding, limits and shape."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NoReturn

from gofish_rules._values.errors import LoadError, safe_repr
from gofish_rules._values.plain import MAX_NESTING, is_too_deep

FORMAT = "gofish-rules"
VERSION = 1
MAX_BYTES = 32_000_000
MAX_ACTIONS = 100_000

_SHAPE = {
    "format": str,
    "version": int,
    "rules": [{"name": str, "revision": int, "built_in": bool, "options": dict}],
    "seed": str,
    "start": {"hands": [[str]], "pond": [str], "books": [[str]], "turn": int},
    "actions": [dict],
    "meta": dict,
    "digest": {"record": str, "position": str},
}
_OPTIONAL = {"built_in"}
_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    dict: "an object",
    list: "a list",
}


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
    _check_shape(document, _SHAPE, "save")
    return document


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
        return json.loads(text, object_pairs_hook=_unique, parse_float=read_float)
    except UnicodeDecodeError as error:
        raise LoadError(f"The save isn't UTF-8 or UTF-16 text (at byte {error.start}).") from error
    except RecursionError:
        _too_deep()
    except ValueError as error:
        raise LoadError(f"The save is cut short or isn't valid JSON: {error}.") from error


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise LoadError(f"The save is damaged: it gives {safe_repr(key)} twice.")
        found[key] = value
    return found


def _too_deep() -> NoReturn:
    raise LoadError(
        f"The save is nested more than {MAX_NESTING} deep, which is the limit."
    ) from None


def _check_shape(value: Any, shape: Any, where: str) -> None:
    kind: Any = shape if isinstance(shape, type) else type(shape)
    if type(value) is not kind:
        raise LoadError(
            f"The save is damaged: {where} must be {_NAMES[kind]}, not {safe_repr(value)}."
        )
    if isinstance(shape, list):
        for index, item in enumerate(value):
            _check_shape(item, shape[0], f"{where}[{index}]")
    elif isinstance(shape, dict):
        if missing := shape.keys() - value.keys() - _OPTIONAL:
            raise LoadError(f"The save is damaged: {where} lacks {min(missing)!r}.")
        for key, item in value.items():
            if key not in shape:
                raise LoadError(
                    f"The save is damaged: {where} has the unknown field {safe_repr(key)}."
                )
            _check_shape(item, shape[key], f"{where}.{key}")
