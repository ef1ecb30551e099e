"""The `type` by which one game's JSON names each action, event and decision.

It is the class's `kind`. But a plugin may own a kind that the engine took up later, such as
`leave`. The plugin keeps it, and in that game the engine's class is `gofish.leave`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from gofish_rules import events
from gofish_rules._values.actions import Ask, Leave
from gofish_rules._values.plain import Tagged, fields_of, plain

if TYPE_CHECKING:
    from gofish_rules._core.rules import Rules

_EVENTS: list[type[Tagged]] = [getattr(events, name) for name in events.__all__]
_ENGINE_TYPES: dict[str, type[Tagged]] = {Ask.kind: Ask, Leave.kind: Leave}
_ENGINE_TYPES |= {cls.kind: cls for cls in _EVENTS}


def tag_of(cls: type[Tagged], rules: Rules) -> str:
    """Return a class's `type` in a game of these rules."""
    plugins: tuple[Any, ...] = rules.types
    if _ENGINE_TYPES.get(cls.kind) is cls and any(other.kind == cls.kind for other in plugins):
        return f"gofish.{cls.kind}"
    return cls.kind


def types_by_tag(rules: Rules) -> dict[str, type[Tagged]]:
    """Return every class of action, event and decision in a game of these rules."""
    plugins: tuple[Any, ...] = rules.types
    found = dict(_ENGINE_TYPES)
    for cls in plugins:
        if cls.kind in _ENGINE_TYPES:
            found[f"gofish.{cls.kind}"] = _ENGINE_TYPES[cls.kind]
        found[cls.kind] = cls
    return found


def tagged(value: object, rules: Rules) -> Any:
    """Do as `plain` does, with each `type` as it is in a game of these rules."""
    if isinstance(value, tuple):
        return [tagged(item, rules) for item in value]
    if value is None or isinstance(value, (int, str)) or not attrs.has(type(value)):
        return plain(value)
    fields = {name: tagged(item, rules) for name, item in fields_of(value).items()}
    if isinstance(value, Tagged):
        return {"type": tag_of(type(value), rules), **fields}
    return fields
