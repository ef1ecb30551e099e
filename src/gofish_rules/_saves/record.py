"""A game to the text of a save, and back."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from gofish_rules._catalog.catalog import Catalog, catalog_or_default
from gofish_rules._compat import EARLIER_RULES, FIRST_NAMES, before_correction
from gofish_rules._core.deal import position
from gofish_rules._core.move import apply
from gofish_rules._core.rules import Rules, to_game_json
from gofish_rules._core.state import State, seed_of, sender_view, start_of
from gofish_rules._core.variant import Variant
from gofish_rules._json.actions import action_from_dict
from gofish_rules._json.rules import variant_from
from gofish_rules._json.shapes import HouseRule
from gofish_rules._saves import document as doc
from gofish_rules._saves.document import digest, record_digest, why_not_intact
from gofish_rules._shipped import is_shipped
from gofish_rules._values.cards import Card
from gofish_rules._values.data import (
    MAX_NESTING,
    fields_of,
    is_too_deep,
    to_json,
    with_whole_numbers,
)
from gofish_rules._values.errors import GoFishError, LoadError, PluginError, RulesError, safe_repr

_MAX_DIGITS = 4300  # the longest integer that Python reads, unless a program allows more


def dumps(state: State, *, meta: Mapping[str, Any] | None = None) -> str:
    """Return a game as JSON text. It holds every secret, so keep it from the players.

    Args:
        state: The game.
        meta: Any JSON data of your own, such as players' names. `loads_meta` reads it back,
            with its keys as text and its tuples as lists.

    Returns:
        ASCII text, which `loads` opens.

    Raises:
        RulesError: If the state was made by `sample`, the save would pass a limit, or some of
            `meta` would be lost.
        PluginError: If a house rule or one of its actions can't be written down.

    Examples:
        >>> state = gf.new_game(2, seed=7)
        >>> gf.loads(gf.dumps(state)) == state
        True
    """
    start = start_of(state)
    if state.move > doc.MAX_ACTIONS:
        raise RulesError(f"A save holds up to {doc.MAX_ACTIONS:,} actions, not {state.move:,}.")
    document = {
        "format": doc.FORMAT,
        "version": doc.VERSION,
        "rules": [_rule_record(rule) for rule in state.rules.variants],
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
        "actions": to_game_json(state.actions, state.rules),
        "meta": _checked_meta({} if meta is None else meta),
    }
    if is_too_deep(document):
        raise RulesError(f"A save can't be nested more than {MAX_NESTING} deep.")
    document["digest"] = {"record": record_digest(document), "position": _position_digest(state)}
    text = doc.write(document)
    if len(text) > doc.MAX_BYTES:
        raise RulesError(f"A save holds up to {doc.MAX_BYTES:,} bytes, not {len(text):,}.")
    return text


def loads(text: str | bytes, *, catalog: Catalog | None = None) -> State:
    """Return the game in a save, by replaying it.

    Args:
        text: What `dumps` returned, as text or as UTF-8 or UTF-16 bytes.
        catalog: Where to find its house rules; by default, among the built-in and installed ones.

    Raises:
        LoadError: If it is damaged, is of a newer format, or needs a missing or changed plugin.

    Examples:
        >>> gf.loads(gf.dumps(gf.new_game(3))).view(0).pond_size
        31
    """
    catalog, document = catalog_or_default(catalog), doc.read(text)
    try:
        return _open(document, catalog, None)
    except LoadError:
        # A plugin may have played differently under an earlier release of the engine.
        may_differ = any(rule["name"] not in FIRST_NAMES["variant"] for rule in document["rules"])
        if may_differ and not why_not_intact(document):
            for earlier in EARLIER_RULES:
                with suppress(LoadError):
                    return _open(document, catalog, earlier)
        raise


def _open(document: dict[str, Any], catalog: Catalog, earlier: type[Rules] | None) -> State:
    changed = why_not_intact(document)
    try:
        rules = _rules_for(json.dumps(document["rules"]), catalog, earlier)  # type: ignore[arg-type]
        state = _replay(document, rules)  # an edited save too, to name its first bad action
    except GoFishError as error:
        raise LoadError(f"The save can't be opened. {error} {changed or ''}".strip()) from error
    if changed:
        raise LoadError(f"The save doesn't match its digest. {changed}")
    if _position_digest(state) != document["digest"]["position"]:
        raise LoadError(
            "The save replays to another position than the one saved. Either its digest is "
            f"damaged, or a house rule has changed without a new revision ({state.rules})."
        )
    return state


@lru_cache(maxsize=32)  # a server loads the same rules for each request, and checking them is slow
def _rules_for(records: str, catalog: Catalog, earlier: type[Rules] | None) -> Rules:
    variants = [_variant(rule, catalog) for rule in json.loads(records)]
    return earlier(*map(before_correction, variants)) if earlier else Rules(*variants)


def loads_meta(text: str | bytes) -> dict[str, Any]:
    """Return the `meta` that a save was given, without replaying the game.

    Args:
        text: What `dumps` returned, as text or as UTF-8 or UTF-16 bytes.

    Raises:
        LoadError: If the save is damaged.

    Examples:
        >>> gf.loads_meta(gf.dumps(gf.new_game(2), meta={"room": "lobby"}))
        {'room': 'lobby'}
    """
    document = doc.read(text)
    if changed := why_not_intact(document):
        raise LoadError(f"The save doesn't match its digest. {changed}")
    return dict(document["meta"])


def _rule_record(rule: Variant) -> dict[str, Any]:
    options = to_json(rule)
    try:
        is_made_again = to_json(type(rule)(**fields_of(rule))) == options
    except Exception:  # a plugin's converters and validators may raise anything
        is_made_again = False
    if not is_made_again:
        raise PluginError(
            f"{rule.name!r} can't be saved, because its options don't make the same rule again. "
            "A converter must accept what it returns, and leave that as it is."
        )
    is_marked = is_shipped(type(rule)) and rule.name not in FIRST_NAMES["variant"]
    origin = {"built_in": True} if is_marked else {}
    return {"name": rule.name, "revision": rule.revision, **origin, "options": options}


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _checked_meta(meta: Mapping[str, Any]) -> Any:
    """Return `meta` as `loads_meta` will, or refuse it if any of it would be lost."""
    try:
        text = json.dumps({**meta}, allow_nan=False)
        return json.loads(text, object_pairs_hook=_distinct_keys, parse_int=_readable_integer)
    except (TypeError, ValueError, RecursionError) as error:
        raise RulesError(f"meta must be a dict of plain JSON data: {error}.") from error


def _distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"JSON's keys are text, and two of its keys would be {safe_repr(key)}")
    return found


def _readable_integer(digits: str) -> int:
    if len(digits.lstrip("-")) > _MAX_DIGITS:
        raise ValueError(f"a number may have up to {_MAX_DIGITS:,} digits")
    return int(digits)


def _position_digest(state: State) -> str:
    """Digest the position. Events and notes stay out, so that their form can change freely."""
    return digest(
        {
            "hands": [_names(hand) for hand in state.hands],
            "pond": _names(state.pond),
            "books": [[book.owner, _names(book.cards)] for book in state.books],
            "scores": state.scores,
            "to_act": state.to_act,
            "winners": state.winners,
        }
    )


def _replay(document: dict[str, Any], rules: Rules) -> State:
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
            view = sender_view(state, with_whole_numbers(data.get("player")))
            state = apply(state, action_from_dict(data, view))
        except GoFishError as error:
            raise LoadError(f"Action {number} can't be replayed: {error}") from error
    return state


def _variant(rule: dict[str, Any], catalog: Catalog) -> Variant:
    if rule["name"] in FIRST_NAMES["variant"]:
        rule = {key: value for key, value in rule.items() if key != "built_in"}
    else:  # built-ins added after 0.1.0 are marked, so an unmarked name is a plugin's
        rule = {"built_in": False, **rule}
    return variant_from(cast(HouseRule, rule), catalog)
