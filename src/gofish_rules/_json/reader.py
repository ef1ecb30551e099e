"""Frozen values from untrusted JSON. cattrs reads them, by their annotations."""

import math
import sys
import typing
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import cached_property, lru_cache, partial
from inspect import signature
from itertools import cycle
from typing import Any, Literal, NoReturn

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn_from_attrs, typeddicts

from gofish_rules._core.rules import Rules, types_by_tag
from gofish_rules._json.shapes import (
    SCALARS,
    alternatives,
    field_types,
    is_dict,
    is_tuple,
    item_types,
)
from gofish_rules._shipped import is_shipped
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.data import Tagged, field_names
from gofish_rules._values.errors import LoadError, safe_repr

Hook = Callable[[Any, Any], Any]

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


class Reader:
    """Reads the values of one game. It builds only classes that its rules have already loaded.

    It recurses, so refuse data that `is_too_deep` first. The hooks raise messages such as
    " is missing.", and `read` puts the field's path in front.
    """

    def __init__(self, rules: Rules, is_strict: bool) -> None:
        self.rules, self.types = rules, types_by_tag(rules)
        self._converter = cattrs.Converter(forbid_extra_keys=is_strict)
        self._converter.register_structure_hook_factory(lambda hint: True, self._hook_for)
        for kind in int, float, str:  # cattrs would coerce to these
            self._converter.register_structure_hook(kind, _scalar)
        self._converter.register_structure_hook(Enum, self._other)
        self._fields_hooks: dict[type, Hook] = {}

    def field(self, data: dict[str, Any], name: str, hint: Any, where: str) -> Any:
        """Read a field that must be there."""
        return self.read(required(data, name, where), hint, f"{where}.{name}")

    def read(self, data: Any, hint: Any, where: str) -> Any:
        """Return the value of a type that `plain` wrote as this data."""
        try:
            return self._converter.structure(data, hint)
        except Exception as error:  # a plugin's converters and validators may raise anything
            found = cattrs.transform_error(error, where, _problem)[0]
            problem, _, path = found.rpartition(" @ ")
            raise LoadError(path + problem) from error

    def _hook_for(self, hint: Any) -> Hook:
        members = alternatives(hint)
        if members != [hint]:
            literals = [m for m in members if typing.get_origin(m) is Literal]
            words = [word for member in literals for word in typing.get_args(member)]
            return lambda data, _: self._one_of(data, members, words)
        if typing.is_typeddict(hint):
            read_keys = typeddicts.make_dict_structure_fn(hint, self._converter)
            return lambda data, _: _known_keys(read_keys(as_object(data, ""), hint), hint)
        if is_tuple(hint):
            return partial(self._items, item_types(hint))
        if _is_attrs(hint):
            return self._tagged if issubclass(hint, Tagged) else self._fields
        return _scalar if hint in (bool, type(None)) else self._other

    def _one_of(self, data: Any, members: list[Any], words: list[Any]) -> Any:
        if type(data) in SCALARS and (
            type(data) in members or (type(data) is str and data in words)
        ):
            return _scalar(data, type(data))
        fitting = [member for member in members if _may_be(data, member)]
        if not fitting:
            refuse("", " or ".join(map(_in_words, members)), data)
        fitting.sort(key=lambda member: (member is not float, not _has_the_fields_of(data, member)))
        for member in fitting[:-1]:
            with suppress(Exception):
                return self._converter.structure(data, member)
        return self._converter.structure(data, fitting[-1])

    def _items(self, kinds: tuple[Any, ...], data: Any, _: Any) -> tuple[Any, ...]:
        items = as_list(data, "")
        if len(kinds) not in (1, len(items)):
            refuse("", f"a list of {len(kinds)}", data)
        pairs = enumerate(zip(items, cycle(kinds)))
        return tuple([self.read(item, kind, f"[{n}]") for n, (item, kind) in pairs])

    def _tagged(self, data: Any, base: Any) -> Any:
        tag = self.field(as_object(data, ""), "type", str, "")
        cls = self.types.get(tag, base if base.kind == tag else None)
        if cls is None or not issubclass(cls, base):
            refuse(".type", f"a type of {base.__name__} in this game", tag)
        return self._fields(data, cls)

    def _fields(self, data: Any, cls: Any) -> Any:
        if cls not in self._fields_hooks:
            typed = [f.evolve(type=field_types(cls)[f.name]) for f in attrs.fields(cls)]
            self._fields_hooks[cls] = make_dict_structure_fn_from_attrs(typed, cls, self._converter)
        value = self._fields_hooks[cls](as_object(data, ""), cls)
        hash(value)
        return value

    def _other(self, data: Any, hint: Any) -> Any:
        """Read a value whose annotation, such as `Any` or an enum, doesn't describe its parts."""
        if not _may_be(data, hint):
            refuse("", _in_words(hint), data)
        if isinstance(data, dict):
            return data if is_dict(hint) else self._unannotated(data)
        value = self._items((Any,), data, hint) if isinstance(data, list) else _scalar(data, Any)
        if isinstance(hint, type) and issubclass(hint, tuple):
            return hint(*value)
        return hint(value) if isinstance(hint, type) and issubclass(hint, Enum) else value

    def _unannotated(self, data: dict[str, Any]) -> Any:
        """Find an object's class by its `class`, else by its `type`, else by its fields."""
        if "class" in data:
            return self._named(data)
        if "type" in data:
            tag = self.field(data, "type", str, "")
            unlisted = (cls for cls in self._classes if getattr(cls, "kind", None) == tag)
            if cls := self.types.get(tag) or next(unlisted, None):
                return self._fields(data, cls)
        alike = [cls for cls in self._classes if _has_the_fields_of(data, cls)]
        if len(alike) == 1 or (alike and alike[0] in (Card, Book)):
            return self._fields(data, alike[0])
        raise LoadError(" is of no known class. Its plugin should annotate the field.")

    def _named(self, data: dict[str, Any]) -> Any:
        """Read a part of a note that names its class."""
        name = data["class"]
        if name == "frozenset":
            return frozenset(self.field(data, "items", tuple, ""))
        cls = next((cls for cls in self._classes if cls.__name__ == name), None)
        if cls is None:
            raise LoadError(
                f" is a {safe_repr(name)}, which can't be read from JSON. A note may hold "
                "numbers, text, tuples, frozensets, and the frozen classes of its rule's module."
            )
        if issubclass(cls, Enum):
            return cls(self.field(data, "value", Any, ""))
        fields, takes = self.field(data, "fields", dict[str, Any], ""), signature(cls).parameters
        values = {key: self.field(fields, key, Any, ".fields") for key in fields}
        # attrs takes a private field by its name without the underscore.
        named = {key if key in takes else key.lstrip("_"): item for key, item in values.items()}
        value = cls(**{key: item for key, item in named.items() if key in takes})
        hash(value)
        return value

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


@lru_cache(maxsize=32)  # cattrs compiles a function for each class that a reader meets
def reader_for(rules: Rules | None = None, *, is_strict: bool = False) -> Reader:
    """Return a game's reader. A strict one refuses the fields that it doesn't know."""
    return Reader(rules or Rules(), is_strict)


def _scalar(data: Any, kind: Any) -> Any:
    if type(data) is kind and (kind is str or (kind is int and data.bit_length() <= _MAX_BITS)):
        return data  # by far the commonest case
    if type(data) not in SCALARS or not _may_be(data, kind):
        refuse("", _WORDS.get(kind, "plain JSON data"), data)
    if type(data) is float and not math.isfinite(data):
        refuse("", "a finite number", data)
    if type(data) is int and data.bit_length() > _MAX_BITS:
        raise LoadError(" is too large a number.")
    return int(data) if kind is int else data


def _known_keys(data: dict[str, Any], shape: Any) -> dict[str, Any]:
    return {key: data[key] for key in field_types(shape) if key in data}


def _problem(error: BaseException, hint: Any) -> str:
    """Put an error in the words that follow a field's name."""
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return f" has the unknown field {safe_repr(min(error.extra_fields))}."
    if isinstance(error, KeyError):
        return " is missing."
    return str(error) if isinstance(error, LoadError) else f" can't be built: {safe_repr(error)}."


def _may_be(data: Any, hint: Any) -> bool:
    """Whether the data's JSON type fits an annotation. Its items aren't checked."""
    if hint is int and type(data) is float:  # some languages' JSON has no other numbers
        return data.is_integer()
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


def _is_attrs(hint: Any) -> bool:
    return isinstance(hint, type) and attrs.has(hint)


def _is_value_class(item: Any) -> bool:
    if not isinstance(item, type) or item.__hash__ is None:
        return False
    return field_names(item) is not None or issubclass(item, Enum)
