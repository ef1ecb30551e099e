"""What JSON holds for each annotation and payload. The reader and the schema both go by this.

A payload's docstring is its description in the schema. An optional key is always written.
"""

import re
import types
import typing
from collections.abc import Callable
from functools import lru_cache
from inspect import cleandoc
from typing import Any, Literal, NotRequired, TypedDict

import attrs

from gofish_rules._core.options import annotations_of
from gofish_rules._values.actions import Decision
from gofish_rules._values.cards import Card
from gofish_rules._values.events import Event

Schema = dict[str, Any]

SCALARS: dict[Any, str] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    type(None): "null",
}


def alternatives(hint: Any) -> list[Any]:
    """Return the members of a union, or else the one type."""
    if isinstance(hint, type):
        return [hint]
    if hasattr(hint, "__supertype__"):  # a NewType
        return alternatives(hint.__supertype__)
    if type(hint).__name__ == "TypeAliasType":  # a `type` statement, which may name itself
        return [Any]
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        return [member for part in typing.get_args(hint) for member in alternatives(part)]
    return [hint]


def is_tuple(hint: Any) -> bool:
    """Return whether this is the type of a plain tuple."""
    return (typing.get_origin(hint) or hint) is tuple


def is_dict(hint: Any) -> bool:
    """Return whether this is the type of a dict with any keys."""
    return typing.get_origin(hint) is dict


def item_types(hint: Any) -> tuple[Any, ...]:
    """Return a tuple's types of item. A single one stands for any number of items."""
    arguments = typing.get_args(hint) or (Any,)
    return arguments[:1] if arguments[-1] is ... else arguments


@lru_cache(maxsize=512)
def field_types(cls: Any) -> dict[str, Any]:
    """Return the type of each field of an attrs class or a `TypedDict`.

    It is `Any` for a field that has none that can be read.
    """
    if typing.is_typeddict(cls):
        return typing.get_type_hints(cls)
    annotations = annotations_of(cls)
    found = {field.name: annotations.get(field.name, Any) for field in attrs.fields(cls)}
    for field in attrs.fields(cls):
        if field.default is None:  # as in `seat: int = None`
            found[field.name] = typing.Optional[found[field.name]]  # noqa: UP045 (not all have `|`)
    return found


def schema_of(hint: Any, refer: Callable[[Any], Schema]) -> Schema:
    """Return the JSON Schema of a type. `refer` gives that of a class with fields."""
    members = [_member_schema(member, refer) for member in alternatives(hint)]
    if {} in members:
        return {}
    return members[0] if len(members) == 1 else {"anyOf": members}


def _member_schema(hint: Any, refer: Callable[[Any], Schema]) -> Schema:
    if typing.get_origin(hint) is Literal:
        return {"enum": list(typing.get_args(hint))}
    if is_tuple(hint):
        items = [schema_of(item, refer) for item in item_types(hint)]
        if len(items) == 1:
            return {"type": "array", "items": items[0]}
        length = {"minItems": len(items), "maxItems": len(items)}
        # `items` adds nothing here, but generators that don't know `prefixItems` go by it.
        return {"type": "array", "prefixItems": items, "items": {"anyOf": items}, **length}
    if is_dict(hint):
        return {"type": "object", "additionalProperties": True}
    if not isinstance(hint, type):
        return {}
    if hint in SCALARS:
        return {"type": SCALARS[hint]}
    return refer(hint) if attrs.has(hint) or typing.is_typeddict(hint) else {}


def field_help(cls: type) -> dict[str, str]:
    """Return what the `Args:` and `Attributes:` sections of a class's docstrings say, by name."""
    found: dict[str, str] = {}
    for owner in reversed(cls.__mro__[:-1]):
        for described in (owner, vars(owner).get("__init__")):
            text = cleandoc(getattr(described, "__doc__", None) or "") if described else ""
            for section in re.findall(r"^ *(?:Args|Attributes):\n((?: +.*\n?)+)", text, re.M):
                entries = re.findall(r"^( +)(\w+)(?: \(.*?\))?: (.*(?:\n\1 +.*)*)", section, re.M)
                found |= {name: " ".join(words.split()) for _, name, words in entries}
    return found


class HouseRule(TypedDict):
    """A house rule in force.

    Attributes:
        built_in: Whether it ships with the library.
        options: Each option's value.
    """

    name: str
    revision: NotRequired[int]
    built_in: NotRequired[bool]
    options: NotRequired[dict[str, Any]]


class Group(TypedDict):
    """Cards that make books together: as a rule, a rank.

    Attributes:
        book_size: How many of its cards make a book.
        book_value: What such a book scores.
        cards: Its different cards.
    """

    name: str
    book_size: int
    book_value: int
    cards: tuple[Card, ...]


class RulesData(TypedDict):
    """The rules of a game, and the deck that they make.

    Attributes:
        deck: Every card, in deck order.
        ranks: The ranks, in deck order.
        wild_cards: The cards that can stand for others.
        player_counts: The numbers of players that can play.
    """

    house_rules: tuple[HouseRule, ...]
    deck: tuple[Card, ...]
    ranks: tuple[str, ...]
    groups: tuple[Group, ...]
    wild_cards: tuple[Card, ...]
    player_counts: tuple[int, ...]


class ErrorData(TypedDict):
    """Why an action was refused.

    Attributes:
        message: The refusal in English.
    """

    code: str
    reason: str
    message: str
    seat: int | None
    rank: str | None
    card: Card | None


class SecretEvent(TypedDict):
    """An event that not everyone saw, and what a spectator saw of it."""

    index: int
    public: Event | None


class ViewExtras(TypedDict):
    """What a view's JSON has besides its attributes.

    Attributes:
        since: The move that an update follows, or null if whole.
        events: All that this seat saw, after move `since`.
        move_starts: For each move in `events`, the index of its first event.
        later_decisions: Those that wait behind `decision`.
        notes: What house rules remember, if this seat may see it.
    """

    rules: tuple[HouseRule, ...]
    since: int | None
    events: tuple[Event, ...]
    move_starts: tuple[int, ...]
    secrets: tuple[SecretEvent, ...]
    later_decisions: tuple[Decision, ...]
    notes: dict[str, Any]
