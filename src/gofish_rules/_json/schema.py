"""The JSON Schema of what a server sends and a client answers, made from the types themselves."""

import re
import typing
from collections.abc import Mapping
from typing import Any

import attrs

from gofish_rules._core.rules import Rules, rules_or_standard, types_by_tag
from gofish_rules._core.variant import summary
from gofish_rules._core.view import VIEW_FIELDS, View
from gofish_rules._json.shapes import (
    ErrorData,
    HouseRule,
    RulesData,
    Schema,
    ViewExtras,
    field_help,
    field_types,
    schema_of,
)
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Decision
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.data import ONLY_IF_TRUE, Tagged
from gofish_rules._values.errors import IllegalAction
from gofish_rules._values.events import Event

_PAYLOADS = ("View", "Event", "Action", "Error", "Rules")
_BASES = (Event, Action, Decision)


def json_schema(rules: Rules | None = None) -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of what the `to_dict` methods write in a game.

    Every object allows further fields, since a later release may add some.

    Args:
        rules: The game's rules, whose plugins add their types; by default, the standard game.

    Returns:
        Plain data for `json.dumps`. Its `$defs` has `View`, `Event`, `Action`, `Error` and
        `Rules`, and the types that those are made of.

    Raises:
        RulesError: If `rules` isn't a `Rules` value.

    Examples:
        >>> gf.json_schema()["$defs"]["Card"]["required"]
        ['rank', 'suit']
    """
    definitions = _Definitions(rules_or_standard(rules))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "GoFishPayload",
        "anyOf": [_reference(name) for name in _PAYLOADS],
        "$defs": definitions.all(),
    }


class _Definitions:
    """The `$defs` of one game. A class is defined when something first refers to it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.types = [cls for cls in types_by_tag(rules).values() if cls is not events.Moved]
        self.names: dict[type, str] = {}
        # These names are taken first, so that no plugin's class can have one.
        self.defined: dict[str, Schema] = {n: {} for n in (*_PAYLOADS, "Decision", "HouseRule")}

    def all(self) -> dict[str, Schema]:
        for cls in (Card, Book, *self.types):
            self._define(cls)
        for base in _BASES:
            self.defined[base.__name__] = {"description": summary(base).partition(" Sub")[0]}
            self.defined[base.__name__] |= self._one_of(base)
        self.defined |= {
            "View": self._view(),
            "Error": self._class(ErrorData, field_help(IllegalAction)),
            "Rules": self._class(RulesData),
            "HouseRule": self._class(HouseRule),
        }
        return self.defined

    def _of(self, hint: Any, description: str = "") -> Schema:
        schema = schema_of(hint, self._refer)
        if not description or "$ref" in schema:  # code generators duplicate a described $ref
            return schema
        return {"description": description, **schema}

    def _refer(self, cls: type) -> Schema:
        if cls in (*_BASES, HouseRule):
            return _reference(cls.__name__)
        if typing.is_typeddict(cls):
            return self._class(cls)
        if any(other is not cls and issubclass(other, cls) for other in self.types):
            return self._one_of(cls)
        return self._define(cls)

    def _one_of(self, base: type) -> Schema:
        members = [self._define(cls) for cls in self.types if issubclass(cls, base)]
        return {"anyOf": members} if members else {"not": {}, "tsType": "never"}

    def _define(self, cls: type) -> Schema:
        if cls not in self.names:
            name = stem = re.sub(r"\W", "_", cls.__name__, flags=re.ASCII)
            number = 1
            while name in self.defined:
                number += 1
                name = f"{stem}{number}"
            self.names[cls], self.defined[name] = name, {}  # its fields may refer back to it
            self.defined[name] = self._class(cls)
        return _reference(self.names[cls])

    def _class(self, cls: type, more_help: Mapping[str, str] = {}) -> Schema:
        helps = {**more_help, **field_help(cls)}
        fields = {name: self._of(t, helps.get(name, "")) for name, t in field_types(cls).items()}
        if issubclass(cls, Tagged):
            fields = {
                "type": {"const": self.rules._prepared.plugins.tags.get(cls, cls.kind)},
                **fields,
            }
        schema = _object(summary(cls), fields)
        for field in attrs.fields(cls) if attrs.has(cls) else ():
            if ONLY_IF_TRUE in field.metadata:
                schema["required"].remove(field.name)
        if issubclass(cls, Action):
            schema["additionalProperties"] = False  # as `action_from_dict` has it
            schema["properties"]["move"] = self._of(
                int, "The move at which it was chosen. Send it, so that the action counts once."
            )
        return schema

    def _view(self) -> Schema:
        hints, helps, fields = field_types(View), field_help(View), {}
        for name in VIEW_FIELDS:
            if name in attrs.fields_dict(View):
                fields[name] = self._of(hints[name], helps.get(name, ""))
            else:
                getter = getattr(View, name).fget
                fields[name] = self._of(typing.get_type_hints(getter)["return"], summary(getter))
        fields |= self._class(ViewExtras)["properties"]
        schema = _object(summary(View), fields)
        schema["required"].remove("events")  # `events=False` leaves it out
        return schema


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(description: str, fields: dict[str, Schema]) -> Schema:
    described = {"description": description} if description else {}
    return {**described, "type": "object", "required": list(fields), "properties": fields}
