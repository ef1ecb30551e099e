"""A game to the text of a save, and back."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from gofish_rules._catalog.catalog import Catalog, catalog_or_default
from gofish_rules._catalog.options import build
from gofish_rules._core.position import position
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import State, seed_of, start_of
from gofish_rules._core.turn import apply
from gofish_rules._core.variant import Variant
from gofish_rules._records import document as doc
from gofish_rules._records.wire import MAX_NESTING, action_from_dict, is_too_deep, thaw
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import GoFishError, LoadError, PluginError, RulesError, safe_repr
from gofish_rules._values.plain import plain_fields

_EDITED = "It was edited or damaged after it was written."


def dumps(state: State, *, meta: Mapping[str, Any] | None = None) -> str:
    """Return a game as JSON text. It holds every secret, so keep it from the players.

    Args:
        state: The game.
        meta: Any JSON data of your own, such as players' names. `loads_meta` reads it back.

    Raises:
        RulesError: If the state was made by `sample`, or the save would pass a limit.
    """
    start = start_of(state)
    if state.move > doc.MAX_ACTIONS:
        raise RulesError(f"A save holds up to {doc.MAX_ACTIONS:,} actions, not {state.move:,}.")
    document = {
        "format": doc.FORMAT,
        "version": doc.VERSION,
        "rules": [
            {"name": rule.name, "revision": rule.revision, "options": plain_fields(rule)}
            for rule in state.rules.variants
        ],
        "seed": seed_of(state),
        "start": {
            "hands": [_names(hand) for hand in start.hands],
            "pond": _names(start.pond),
            "books": [
                _names(card for book in start.books if book.owner == seat for card in book.cards)
                for seat in range(len(start.hands))
            ],
            "turn": start.turn,
        },
        "actions": [action.to_dict() for action in state.actions],
        "meta": _checked_meta({} if meta is None else meta),
    }
    if is_too_deep(document):
        raise RulesError(f"A save can't be nested more than {MAX_NESTING} deep.")
    document["digest"] = {"record": doc.record_digest(document), "position": _reached(state)}
    text = doc.write(document)
    if len(text) > doc.MAX_BYTES:
        raise RulesError(f"A save holds up to {doc.MAX_BYTES:,} bytes, not {len(text):,}.")
    return text


def loads(text: str | bytes, *, catalog: Catalog | None = None) -> State:
    """Return the game in a save, by replaying it.

    Raises:
        LoadError: If it is damaged, is of a newer format, or needs a missing or changed plugin.
    """
    catalog, document = catalog_or_default(catalog), doc.read(text)
    intact = doc.record_digest(document) == document["digest"]["record"]
    try:
        state = _replay(document, catalog)  # even if edited, to say where it goes wrong
    except GoFishError as error:
        raise LoadError(
            f"The save can't be opened. {error}{'' if intact else ' ' + _EDITED}"
        ) from error
    if not intact:
        raise LoadError(f"The save doesn't match its digest. {_EDITED}")
    if _reached(state) != document["digest"]["position"]:
        raise LoadError(
            "The save replays to another position than the one saved. Either its digest is "
            f"damaged, or a house rule has changed without a new revision ({state.rules})."
        )
    return state


def loads_meta(text: str | bytes) -> dict[str, Any]:
    """Return the `meta` that a save was given, without replaying the game.

    Raises:
        LoadError: If the save is damaged.
    """
    document = doc.read(text)
    if doc.record_digest(document) != document["digest"]["record"]:
        raise LoadError(f"The save doesn't match its digest. {_EDITED}")
    return dict(document["meta"])


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _checked_meta(meta: Mapping[str, Any]) -> Any:
    try:
        copy = json.loads(json.dumps({**meta}, allow_nan=False))
    except (TypeError, ValueError, RecursionError) as error:
        raise RulesError(f"meta must be a dict of plain JSON data: {error}.") from error
    return copy


def _reached(state: State) -> str:
    """Digest the position. Events and notes stay out, so that their form can change freely."""
    return doc.digest(
        {
            "hands": [_names(hand) for hand in state.hands],
            "pond": _names(state.pond),
            "books": [[book.owner, _names(book.cards)] for book in state.books],
            "scores": state.scores,
            "to_act": state.to_act,
            "winners": state.winners,
        }
    )


def _replay(document: dict[str, Any], catalog: Catalog) -> State:
    rules = Rules(*(_variant(rule, catalog) for rule in document["rules"]))
    by_name, start = {str(card): card for card in rules.deck}, document["start"]

    def cards(names: list[str]) -> list[Card]:
        for name in names:
            if name not in by_name:
                raise LoadError(f"The deck has no card {safe_repr(name)}.")
        return [by_name[name] for name in names]

    state = position(
        [cards(hand) for hand in start["hands"]],
        cards(start["pond"]),
        rules=rules,
        turn=start["turn"],
        seed=document["seed"],
        books=[cards(books) for books in start["books"]],
    )
    for number, data in enumerate(document["actions"], 1):
        try:
            state = apply(state, action_from_dict(data, state.view(state.to_act)))
        except GoFishError as error:
            raise LoadError(f"Action {number} can't be replayed: {error}") from error
    return state


def _variant(rule: dict[str, Any], catalog: Catalog) -> Variant:
    name, revision = rule["name"], rule["revision"]
    try:
        cls = catalog._find(name, "variant").value
    except RulesError as error:
        raise LoadError(
            f"It needs the plugin {safe_repr(name)}: install it, or add it by catalog= "
            f"or --plugin. {error}"
        ) from error
    variant: Variant = build(cls, cls.name, {k: thaw(v) for k, v in rule["options"].items()})
    if revision > variant.revision:
        raise LoadError(
            f"It needs revision {safe_repr(revision)} of {cls.name!r}, and the one installed is "
            f"{variant.revision}. Upgrade that plugin."
        )
    if revision < variant.revision:
        try:
            variant = variant.at_revision(revision)
        except GoFishError:
            raise
        except Exception as error:
            raise PluginError(f"{cls.name!r}: at_revision raised {safe_repr(error)}.") from error
        if not isinstance(variant, Variant) or (variant.name, variant.revision) != (
            cls.name,
            revision,
        ):
            raise PluginError(f"{cls.name!r}: at_revision must return its revision {revision}.")
    return variant
