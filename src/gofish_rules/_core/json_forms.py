"""Views and rules as plain JSON data. `_records` reads them back."""

from __future__ import annotations

import math
from enum import Enum
from typing import TYPE_CHECKING, Any

import attrs

from gofish_rules._core.log import Events, PrivateLog, PublicLog, Secret
from gofish_rules._core.tags import tagged
from gofish_rules._shipped import is_shipped
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules._values.plain import fields_of, is_whole, plain, plain_fields

if TYPE_CHECKING:
    from gofish_rules._core.rules import Rules
    from gofish_rules._core.view import Seen, View

VIEW_FIELDS = (
    *("seat", "hand", "hand_sizes", "pond_size", "books", "out_of_play", "scores", "turn"),
    *("to_act", "winners", "left", "move", "legal_actions", "interrupts", "is_over", "teams"),
    *("decision", "latest"),
)


def house_rules_data(rules: Rules) -> list[dict[str, Any]]:
    """Return what it takes to make each house rule again."""
    return [
        {
            "name": rule.name,
            "revision": rule.revision,
            "built_in": is_shipped(type(rule)),
            "options": plain_fields(rule),
        }
        for rule in rules.variants
    ]


def rules_data(rules: Rules) -> dict[str, Any]:
    """Return what `Rules.to_dict` does."""
    return {
        "house_rules": house_rules_data(rules),
        "deck": plain(rules.deck),
        "ranks": plain(rules.ranks),
        "groups": _groups_data(rules),
        "wild_cards": [plain(card) for card in dict.fromkeys(rules.deck) if rules.is_wild(card)],
        "player_counts": list(rules.player_counts),
    }


def _groups_data(rules: Rules) -> list[dict[str, Any]]:
    members: dict[str, list[Any]] = {group: [] for group in rules.groups}
    for card in dict.fromkeys(rules.deck):
        members[rules.group(card)].append(plain(card))
    return [
        {
            "name": plain(group),
            "book_size": rules.book_size(group),
            "book_value": rules.book_value(group),
            "cards": cards,
        }
        for group, cards in members.items()
    ]


def view_data(view: View, seen: Seen, events: bool, since: int | None) -> dict[str, Any]:
    """Return what `View.to_dict` does."""
    if since is not None and not (is_whole(since) and 0 <= since <= view.move):
        raise RulesError(f"since must be a move from 0 to {view.move}, not {safe_repr(since)}.")
    if since is not None and not events:
        raise RulesError("since picks the events to send, so it can't go with events=False.")
    rules = view.rules
    data: dict[str, Any] = {"rules": house_rules_data(rules)}
    data |= {name: tagged(getattr(view, name), rules) for name in VIEW_FIELDS}
    for action in data["legal_actions"] + data["interrupts"]:
        action["move"] = view.move
    data["later_decisions"] = tagged(seen.decisions[1:], rules)
    data["notes"] = {key: _note_data(value) for key, value in seen.notes}
    if not events and view.move:
        since = view.move - 1  # `latest` is then all the history that there is
    data["since"] = None if since is None else int(since)
    first = 0 if since is None else int(since) + 1
    data |= _history_data(_moves(seen.public, seen.private, first, view.move), rules)
    if not events:
        del data["events"]
    return data


def _moves(
    public: PublicLog, private: PrivateLog, first: int, last: int
) -> list[tuple[Events, list[Secret]]]:
    """Return the public events and one seat's secrets for each move from `first` to `last`."""
    moves = []
    for number in range(last, first - 1, -1):
        public, events = public
        secrets = []
        while private and private[1][0] == number:
            private, secret = private
            secrets.append(secret)
        moves.append((events, secrets[::-1]))
    return moves[::-1]


def _history_data(moves: list[tuple[Events, list[Secret]]], rules: Rules) -> dict[str, Any]:
    events: list[Any] = []
    starts, secrets = [], []
    for public, told in moves:
        starts.append(len(events))
        done = 0
        for _, start, end, secret in told:
            events += public[done:start]
            stand_in = public[start] if end > start else None
            secrets.append({"index": len(events), "public": tagged(stand_in, rules)})
            events.append(secret)
            done = end
        events += public[done:]
    return {"events": tagged(tuple(events), rules), "move_starts": starts, "secrets": secrets}


def _note_data(value: Any) -> Any:
    """Write a note. It has no annotation to be read by, so what JSON lacks names its class."""
    import dataclasses  # slow to import, and not always needed
    import json  # slow to import, and not always needed

    name = type(value).__name__
    if isinstance(value, Enum):
        return {"class": name, "value": _note_data(value.value)}
    if value is None or isinstance(value, (str, int)) or type(value) in (Card, Book):
        return plain(value)
    if is_whole(value):
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, frozenset):
        return {"class": "frozenset", "items": sorted(map(_note_data, value), key=json.dumps)}
    if isinstance(value, tuple) and not hasattr(value, "_fields"):
        return [_note_data(item) for item in value]

    if attrs.has(type(value)):
        fields = fields_of(value)
    elif dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif isinstance(value, tuple):
        fields = value._asdict()  # type: ignore[attr-defined]
    else:
        return {"class": name}  # only a client that reads the note needs to hear of this
    return {"class": name, "fields": {key: _note_data(item) for key, item in fields.items()}}
