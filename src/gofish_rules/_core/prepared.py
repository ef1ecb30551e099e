"""What the engine works out once for each `Rules` value."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from types import MappingProxyType
from typing import Any

import attrs

from gofish_rules._core.deck import Deck, deck_for
from gofish_rules._core.dispatch import Dispatch, dispatch_for
from gofish_rules._core.guard import Tracer
from gofish_rules._core.hookspecs import Hooks
from gofish_rules._core.variant import Variant
from gofish_rules._values.actions import Ask, Target
from gofish_rules._values.cards import Card

Targets = tuple[Target, ...]

LISTING_HOOKS = (
    Hooks.gofish_targets,
    Hooks.gofish_wants,
    Hooks.gofish_actions,
    Hooks.gofish_objection,
    Hooks.gofish_wild_cards,
)
_BOOK_HOOKS = (Hooks.gofish_lays_book, Hooks.gofish_mixed_books, Hooks.gofish_removes_leftovers)
_WATCHING_HOOKS = (
    Hooks.gofish_lays_book,
    Hooks.gofish_react,
    Hooks.gofish_ending,
    Hooks.gofish_refills_now,
)


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class Prepared:
    """The hooks, the deck and the tables of one set of rules.

    Attributes:
        dispatch: The hooks of each rule, and who implements what.
        hooks: The merged hooks.
        implemented: The methods of `Hooks` that some rule implements.
        replaces_answer: Whether a rule implements `gofish_answer`. Every move asks this, and the
            next three, so they are worked out once.
        replaces_fish: Whether one implements `gofish_fish`.
        refills_early: Whether one implements `gofish_refills_now`.
        has_bonus: Whether one implements `gofish_bonus`.
        changes_legal_actions: Whether any hook has a say in the actions of an ordinary turn.
        watches_events: Whether any hook is asked again after every event.
        watches_turns: Whether any hook is asked again after a turn begins.
        empty_hand_may_act: Whether a seat with no cards may have a legal action.
        changes_books: Whether any hook has a say in when a book is down.
        may_end_early: Whether the game can end while the pond has cards.
        old_timing: Whether hooks are asked when release 0.1.0 asked them; see `as_in_release`.
        old_release: The release whose saves these rules replay, if it isn't this one.
        deck: The cards.
        deals: Each seat's number of cards, for each number of players.
        teams: Each seat's team, for each number of players.
        interned: `interned(make, *fields)` is `make(*fields)`, from a cache. Finding a small frozen
            value is much faster than building it. It keeps everything, so it is only for fields
            that have few values, such as seats and single cards.
        recent: The same for any fields. It keeps the latest, and is a little slower.
        asks_by_rank: Gives a player's ask of each of some targets, for every rank, from a cache.
        asks_for_card: The same for one exact card.
    """

    dispatch: Dispatch
    hooks: Hooks
    implemented: frozenset[Callable[..., Any]]
    replaces_answer: bool
    replaces_fish: bool
    refills_early: bool
    has_bonus: bool
    changes_legal_actions: bool
    watches_events: bool
    watches_turns: bool
    empty_hand_may_act: bool
    changes_books: bool
    may_end_early: bool
    old_timing: bool
    old_release: str
    deck: Deck
    deals: Mapping[int, tuple[int, ...]]
    teams: Mapping[int, tuple[int, ...]]
    interned: Callable[..., Any]
    recent: Callable[..., Any]
    asks_by_rank: Callable[[int, Targets], Mapping[str, tuple[Ask, ...]]]
    asks_for_card: Callable[[int, Targets, Card], tuple[Ask, ...]]


def prepare(variants: Sequence[Variant], trace: Tracer | None) -> Prepared:
    """Ask the set-up hooks of some rules, and check that the answers fit together."""
    dispatch = dispatch_for(variants, trace)
    hooks, deck = dispatch.merged, deck_for(dispatch)
    implemented = frozenset(hook for hook, names in dispatch.implementers.items() if names)
    deals, teams = {}, {}
    for players in range(2, (hooks.gofish_max_players() or 6) + 1):
        standard_deal = [7 if players <= 3 else 5] * players
        deals[players] = tuple(hooks.gofish_deal(players, len(deck.cards)) or standard_deal)
        teams[players] = tuple(hooks.gofish_teams(players) or range(players))
    return Prepared(
        dispatch=dispatch,
        hooks=hooks,
        implemented=implemented,
        replaces_answer=Hooks.gofish_answer in implemented,
        replaces_fish=Hooks.gofish_fish in implemented,
        refills_early=Hooks.gofish_refills_now in implemented,
        has_bonus=Hooks.gofish_bonus in implemented,
        changes_legal_actions=not implemented.isdisjoint(LISTING_HOOKS),
        watches_events=not implemented.isdisjoint((*_BOOK_HOOKS, Hooks.gofish_react)),
        watches_turns=not implemented.isdisjoint(_WATCHING_HOOKS),
        empty_hand_may_act=not implemented.isdisjoint((Hooks.gofish_wants, Hooks.gofish_actions)),
        changes_books=not implemented.isdisjoint(_BOOK_HOOKS),
        may_end_early=Hooks.gofish_ending in implemented or deck.has_leftovers,
        old_timing=False,
        old_release="",
        deck=deck,
        deals=MappingProxyType(deals),
        teams=MappingProxyType(teams),
        interned=cache(_build),
        recent=lru_cache(maxsize=4096)(_build),
        asks_by_rank=lru_cache(maxsize=256)(partial(_asks_by_rank, deck.ranks)),
        asks_for_card=lru_cache(maxsize=32_768)(_asks_for_card),
    )


def _build(make: Callable[..., Any], *fields: object) -> Any:
    return make(*fields)


def _asks_by_rank(
    ranks: tuple[str, ...], player: int, targets: Targets
) -> Mapping[str, tuple[Ask, ...]]:
    return MappingProxyType(
        {rank: tuple(Ask(player, target, rank) for target in targets) for rank in ranks}
    )


def _asks_for_card(player: int, targets: Targets, card: Card) -> tuple[Ask, ...]:
    return tuple(Ask(player, target, card.rank, card.suit) for target in targets)
