"""Frozen values from JSON that nobody has vouched for, read by their annotations."""

import dataclasses
import math
import sys
import typing
from enum import Enum
from functools import cached_property
from typing import Any, Literal, NoReturn

import attrs

from gofish_rules._core.rules import Rules, rules_or_standard, types_by_tag
from gofish_rules._json.annotations import (
    SCALARS,
    alternatives,
    field_types,
    is_dict,
    is_tuple,
    item_types,
)
from gofish_rules._shipped import is_shipped
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import LoadError, safe_repr
from gofish_rules._values.plain import Tagged, field_names, with_whole_numbers

MAX_ITEMS = 1_000_000
_MAX_BITS = 10_000  # a longer integer can't be printed
_WORDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    type(None): "null",
}


def refuse(where: str, wanted: str, data: object) -> NoReturn:
    """Raise the error for a field that holds the wrong thing."""
    raise LoadError(f"{where} must be {wanted}, not {safe_repr(data)}.")


def as_object(data: object, where: str) -> dict[str, Any]:
    """Return a JSON object, or refuse anything else."""
    if not isinstance(data, dict):
        refuse(where, "an object", data)
    return data


def as_list(data: object, where: str, limit: int = MAX_ITEMS) -> list[Any]:
    """Return a JSON list, or refuse anything else."""
    if not isinstance(data, list):
        refuse(where, "a list", data)
    if len(data) > limit:
        raise LoadError(f"{where} has more than {limit:,} items, which is the limit.")
    return data


def required(data: dict[str, Any], key: str, where: str) -> Any:
    """Return a field that must be there."""
    if key not in data:
        raise LoadError(f"{where}.{key} is missing.")
    return data[key]


def as_scalar(data: Any, kind: type, where: str) -> Any:
    """Return a number, a text, a truth value or null, or refuse anything of another kind."""
    if type(data) is not kind and not (kind is float and type(data) is int):
        refuse(where, _WORDS[kind], data)
    if type(data) is float and not math.isfinite(data):
        refuse(where, "a finite number", data)
    if type(data) is int and data.bit_length() > _MAX_BITS:
        raise LoadError(f"{where} is too large a number.")
    return data


class Reader:
    """Reads the values of one game. It builds only classes that its rules have already loaded.

    It recurses, so refuse data that `is_too_deep` first.

    Args:
        rules: The game's rules; by default, the standard game.
        is_strict: Whether an unknown field of a `TypedDict` is refused, and not passed over.
    """

    def __init__(self, rules: Rules | None = None, *, is_strict: bool = False) -> None:
        self.rules, self._is_strict = rules_or_standard(rules), is_strict
        self.types = types_by_tag(self.rules)

    def field(self, data: dict[str, Any], name: str, hint: Any, where: str) -> Any:
        """Read a field that must be there."""
        return self.read(required(data, name, where), hint, f"{where}.{name}")

    def read(self, data: Any, hint: Any, where: str) -> Any:
        """Return the value of a type that `plain` wrote as this data."""
        members = alternatives(hint)
        if type(data) is float and int in members and float not in members:
            data = with_whole_numbers(data)
        if type(data) in SCALARS and type(data) in members:  # by far the commonest case
            return as_scalar(data, type(data), where)
        fitting = [member for member in members if _may_be(data, member)]
        if not fitting:
            refuse(where, " or ".join(map(_in_words, members)), data)
        if len(fitting) > 1:
            fitting.sort(key=lambda member: not _has_the_fields_of(data, member))
        for member in fitting[:-1]:
            try:
                return self._read_as(data, member, where)
            except LoadError:
                continue
        return self._read_as(data, fitting[-1], where)

    def _read_as(self, data: Any, hint: Any, where: str) -> Any:
        if is_dict(hint):
            return data
        if typing.is_typeddict(hint):
            return self._read_keys(data, hint, where)
        if isinstance(data, dict):
            if "class" in data and hint is Any:
                return self._read_named(data, where)
            return self._read_fields(data, self._class_of(data, hint, where), where)
        if isinstance(data, list):
            items = self._read_items(data, hint if is_tuple(hint) else tuple, where)
            return _made(hint, where, *items) if _is_named_tuple(hint) else items
        if type(data) not in SCALARS:
            refuse(where, "plain JSON data", data)
        value = as_scalar(data, type(data), where)
        return _made(hint, where, value) if _is_subclass(hint, Enum) else value

    def _read_keys(self, data: dict[str, Any], shape: Any, where: str) -> dict[str, Any]:
        hints = field_types(shape)
        if self._is_strict and (unknown := data.keys() - hints.keys()):
            raise LoadError(f"{where} has the unknown field {safe_repr(min(unknown))}.")
        if missing := shape.__required_keys__ - data.keys():
            raise LoadError(f"{where} lacks {min(missing)!r}.")
        return {key: self.field(data, key, hints[key], where) for key in hints if key in data}

    def _read_items(self, data: list[Any], hint: Any, where: str) -> tuple[Any, ...]:
        kinds = item_types(hint)
        if len(kinds) == 1:
            kinds *= len(as_list(data, where))
        elif len(kinds) != len(data):
            refuse(where, f"a list of {len(kinds)}", data)
        pairs = enumerate(zip(data, kinds, strict=True))
        return tuple([self.read(item, kind, f"{where}[{n}]") for n, (item, kind) in pairs])

    def _class_of(self, data: dict[str, Any], hint: Any, where: str) -> Any:
        """Return the class of an object: by its `type`, else its annotation, else its fields."""
        is_known = _is_attrs(hint)
        if is_known and not issubclass(hint, Tagged):
            return hint
        if is_known or "type" in data:
            tag = self.field(data, "type", str, where)
            candidates = [self.types[tag]] if tag in self.types else []
            if not candidates:
                unlisted = [hint] if is_known else self._classes
                candidates = [cls for cls in unlisted if getattr(cls, "kind", None) == tag]
            if candidates and (not is_known or issubclass(candidates[0], hint)):
                return candidates[0]
            if is_known:
                refuse(f"{where}.type", f"a type of {hint.__name__} in this game", tag)
        alike = [cls for cls in self._classes if _has_the_fields_of(data, cls)]
        if len(alike) == 1 or (alike and alike[0] in (Card, Book)):
            return alike[0]
        raise LoadError(f"{where} is of no known class. Its plugin should annotate the field.")

    def _read_fields(self, data: dict[str, Any], cls: Any, where: str) -> Any:
        hints, values = field_types(cls), {}
        for field in attrs.fields(cls):
            if field.init and (field.name in data or field.default is attrs.NOTHING):
                values[field.alias] = self.field(data, field.name, hints[field.name], where)
        return _made(cls, where, **values)

    def _read_named(self, data: dict[str, Any], where: str) -> Any:
        """Read a part of a note that names its class."""
        name = data["class"]
        if name == "frozenset":
            return frozenset(self.field(data, "items", tuple, where))
        cls = next((cls for cls in self._classes if cls.__name__ == name), None)
        if cls is None:
            raise LoadError(
                f"{where} is a {safe_repr(name)}, which can't be read from JSON. A note may hold "
                "numbers, text, tuples, frozensets, and the frozen classes of its rule's module."
            )
        if issubclass(cls, Enum):
            return _made(cls, where, self.field(data, "value", Any, where))
        fields = self.field(data, "fields", dict[str, Any], where)
        values = {
            argument: self.read(fields[name], Any, f"{where}.fields.{name}")
            for name, argument in _arguments_of(cls).items()
            if name in fields
        }
        return _made(cls, where, **values)

    @cached_property
    def _classes(self) -> list[Any]:
        """The classes of value that the engine has, and those that the house rules define."""
        found: list[Any] = [Card, Book]
        for owner in (*map(type, self.rules.variants), *self.rules.types):
            if not is_shipped(owner):
                package = owner.__module__.partition(".")[0]
                module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
                found += [
                    item
                    for item in (owner, *vars(owner).values(), *module.values())
                    if _is_value_class(item) and item.__module__.partition(".")[0] == package
                ]
        return list(dict.fromkeys([*found, *self.types.values()]))


def _made(cls: Any, where: str, /, *arguments: Any, **fields: Any) -> Any:
    try:
        value = cls(*arguments, **fields)
        hash(value)
    except Exception as error:  # a plugin's converters and validators may raise anything
        raise LoadError(f"{where} makes no {cls.__name__}: {safe_repr(error)}.") from error
    return value


def _arguments_of(cls: Any) -> dict[str, str]:
    """Return the name by which a class's constructor takes each field."""
    if attrs.has(cls):
        return {field.name: field.alias for field in attrs.fields(cls) if field.init}
    if dataclasses.is_dataclass(cls):
        return {field.name: field.name for field in dataclasses.fields(cls) if field.init}
    return {name: name for name in cls._fields}


def _may_be(data: Any, hint: Any) -> bool:
    """Whether the data is of the right sort for a type, without a look inside it."""
    if isinstance(hint, type) and hint in SCALARS:
        return type(data) is hint or (hint is float and type(data) is int)
    if _is_attrs(hint) or is_dict(hint) or typing.is_typeddict(hint):
        return isinstance(data, dict)
    if typing.get_origin(hint) is Literal:
        return any(type(data) is type(value) and data == value for value in typing.get_args(hint))
    return isinstance(data, list) or not is_tuple(hint)


def _in_words(hint: Any) -> str:
    if typing.get_origin(hint) is Literal:
        return " or ".join(map(repr, typing.get_args(hint)))
    return "a list" if is_tuple(hint) else _WORDS.get(hint, "an object")


def _has_the_fields_of(data: Any, hint: Any) -> bool:
    if not _is_attrs(hint) or issubclass(hint, Tagged) or not isinstance(data, dict):
        return False
    return data.keys() == attrs.fields_dict(hint).keys()


def _is_subclass(hint: Any, base: type) -> bool:
    return isinstance(hint, type) and issubclass(hint, base)


def _is_attrs(hint: Any) -> bool:
    return isinstance(hint, type) and attrs.has(hint)


def _is_named_tuple(hint: Any) -> bool:
    return _is_subclass(hint, tuple) and hasattr(hint, "_fields")


def _is_value_class(item: Any) -> bool:
    if not isinstance(item, type) or item.__hash__ is None:
        return False
    return field_names(item) is not None or issubclass(item, Enum)
