"""Values as plain JSON data."""

import math
import re
from numbers import Integral
from typing import Any, ClassVar, TypeGuard

import attrs

from gofish_rules._values.cards import plain_text
from gofish_rules._values.errors import PluginError, safe_repr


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
        return {"type": self.kind, **plain_fields(self)}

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
    return {field.name: getattr(value, field.name) for field in attrs.fields(type(value))}


def plain_fields(value: Any) -> dict[str, Any]:
    """Return an attrs object's fields by name, as plain data."""
    return {name: plain(item) for name, item in fields_of(value).items()}


def plain(value: object) -> Any:
    """Convert a frozen value to the data that JSON can hold."""
    if value is None or isinstance(value, int | str):
        return plain_text(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, Tagged):
        return value.to_dict()
    if attrs.has(type(value)):
        return plain_fields(value)
    raise PluginError(
        f"{safe_repr(value)} can't be written as JSON. "
        "Use numbers, strings, None, cards, and tuples of those."
    )
