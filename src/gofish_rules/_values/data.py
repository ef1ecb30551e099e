"""Frozen values as JSON data: writing them, comparing them, and limiting their depth."""

import math
import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache, partial
from numbers import Integral
from typing import Any, ClassVar, TypeGuard

import attrs

from gofish_rules._values.cards import Book, Card, as_str
from gofish_rules._values.errors import PluginError, safe_repr

MAX_NESTING = 32
ONLY_IF_TRUE = "gofish_only_if_true"
"""Metadata for a field that is left out of text and JSON while it is false."""


class Tagged:
    """The base of actions, events and decisions: a value that names its own kind.

    Attributes:
        kind: Its `type` in JSON. The default is the class name, as in `turn-began`.
        words: A plugin's template for putting it into words.
    """

    __slots__ = ()
    kind: ClassVar[str]
    words: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        if "kind" not in vars(cls):
            cls.kind = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()

    def to_dict(self) -> dict[str, Any]:
        """Return plain data for `json.dumps`: the fields, and the kind under `type`."""
        return dict(to_json(self))

    def __str__(self) -> str:
        fields = (f"{name}={short_text(value)}" for name, value in fields_of(self).items())
        return f"{type(self).__name__}({', '.join(fields)})"


def short_text(value: object) -> str:
    """Write a value briefly, with cards as in `[7H 10C]`."""
    return f"[{' '.join(map(short_text, value))}]" if isinstance(value, tuple) else str(value)


def is_whole(value: object) -> TypeGuard[int]:
    """Whether this is a whole number. NumPy's count; `True` and `1.0` don't."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def fields_of(value: Any) -> dict[str, Any]:
    """Return an attrs object's fields by name, unconverted."""
    return {
        field.name: getattr(value, field.name)
        for field in attrs.fields(type(value))
        if ONLY_IF_TRUE not in field.metadata or getattr(value, field.name)
    }


def to_json(value: object, tags: Mapping[type, str] = {}, *, name_classes: bool = False) -> Any:
    """Convert a frozen value to the data that JSON can hold.

    Args:
        tags: The `type` of each action, event and decision in one game, if not its `kind`.
        name_classes: Whether to write the class of an enum, a set or a record. A note has no
            annotation, so its reader needs that name.
    """
    if name_classes and (named := _with_class_name(value)):
        return named
    if value is None or isinstance(value, (int, str)):
        return as_str(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, tuple):
        return [to_json(item, tags, name_classes=name_classes) for item in value]
    if attrs.has(type(value)):
        fields = {name: to_json(item, tags) for name, item in fields_of(value).items()}
        if isinstance(value, Tagged):
            return {"type": tags.get(type(value), value.kind), **fields}
        return fields
    if name_classes and is_whole(value):
        return int(value)
    if name_classes:  # the server can still send the view; a client that reads it gets the error
        return {"class": type(value).__name__}
    raise PluginError(
        f"{safe_repr(value)} can't be written as JSON. "
        "Use numbers, strings, None, cards, and tuples of those."
    )


def _with_class_name(value: Any) -> dict[str, Any] | None:
    """Write an enum's member, a frozenset or a record. Return `None` for anything else."""
    import json  # slow to import, and not always needed

    cls, write = type(value), partial(to_json, name_classes=True)
    if isinstance(value, Enum):
        return {"class": cls.__name__, "value": write(value.value)}
    if isinstance(value, frozenset):
        return {"class": "frozenset", "items": sorted(map(write, value), key=json.dumps)}
    if cls not in (Card, Book) and (names := field_names(cls)) is not None:
        return {"class": cls.__name__, "fields": {n: write(getattr(value, n)) for n in names}}
    return None


def field_names(cls: Any) -> list[str] | None:
    """Return the fields of an attrs class, a dataclass or a named tuple, and otherwise `None`."""
    import dataclasses  # slow to import, and not always needed

    if attrs.has(cls):
        return [field.name for field in attrs.fields(cls)]
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return list(cls._fields) if issubclass(cls, tuple) and hasattr(cls, "_fields") else None


def freeze(data: Any) -> Any:
    """Turn plain data that has no annotation back into tuples and cards."""
    if isinstance(data, list):
        return tuple(map(freeze, data))
    is_card = isinstance(data, dict) and data.keys() == {"rank", "suit"}
    return Card(**data) if is_card and isinstance(data["rank"], str) else data


def same(ours: Any, theirs: Any, *, as_json: bool = False) -> bool:
    """Compare as `==` does, except that `True` doesn't pass for `1`, and nor does `1.0`.

    With `as_json`, `1.0` equals `1`, and `theirs` may have keys that a later release added.
    """
    if is_whole(ours) or isinstance(ours, str) or (as_json and isinstance(ours, float)):
        is_alike = is_whole(theirs) or isinstance(theirs, (str, float) if as_json else str)
        return is_alike and bool(ours == theirs)
    if attrs.has(type(ours)) and type(ours) is type(theirs):
        ours, theirs = fields_of(ours), fields_of(theirs)
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return all(key in theirs and same(ours[key], theirs[key], as_json=as_json) for key in ours)
    if type(ours) is not type(theirs):
        return False
    if isinstance(ours, (tuple, list)):
        return len(ours) == len(theirs) and all(map(partial(same, as_json=as_json), ours, theirs))
    return bool(ours == theirs)


def is_too_deep(data: object) -> bool:
    """Return whether lists and objects are nested beyond the limit."""
    level: list[Any] = [data] if isinstance(data, (dict, list, tuple)) else []
    for _ in range(MAX_NESTING):
        if not level:
            break
        level = [
            child
            for item in level
            for child in (item.values() if isinstance(item, dict) else item)
            if isinstance(child, (dict, list, tuple))
        ]
    return bool(level)


def with_whole_numbers(data: Any) -> Any:
    """Turn each float such as 1.0 into an integer. Some languages' JSON has no other numbers."""
    if isinstance(data, dict):
        return {key: with_whole_numbers(item) for key, item in data.items()}
    if isinstance(data, (list, tuple)):
        return [with_whole_numbers(item) for item in data]
    return _integer(data) if isinstance(data, float) and data.is_integer() else data


_integer = lru_cache(maxsize=4096)(int)  # so that many copies of 1e308 share one large integer
