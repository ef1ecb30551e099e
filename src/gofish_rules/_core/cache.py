"""A cache of asks and events for each `Rules` value, since looking one up beats building it."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from operator import call
from types import MappingProxyType
from typing import Any, NamedTuple

from gofish_rules._values.actions import Ask, Target
from gofish_rules._values.cards import Card

Targets = tuple[Target, ...]


class Cache(NamedTuple):
    """Events and asks that have been built before. No game's result depends on it.

    Attributes:
        interned: `interned(make, *fields)` is `make(*fields)`. It keeps everything, so it is only
            for fields that have few values, such as seats and single cards.
        recent: The same for any fields. It keeps the latest, and is a little slower.
        asks_by_rank: Gives a player's ask of each of some targets, for every rank.
        asks_for_card: The same for one exact card.
    """

    interned: Callable[..., Any]
    recent: Callable[..., Any]
    asks_by_rank: Callable[[int, Targets], Mapping[str, tuple[Ask, ...]]]
    asks_for_card: Callable[[int, Targets, Card], tuple[Ask, ...]]


def new_cache(ranks: tuple[str, ...]) -> Cache:
    """Return an empty cache for a deck of these ranks."""
    return Cache(
        interned=cache(call),
        recent=lru_cache(maxsize=4096)(call),
        asks_by_rank=lru_cache(maxsize=256)(partial(_asks_by_rank, ranks)),
        asks_for_card=lru_cache(maxsize=32_768)(_asks_for_card),
    )


def _asks_by_rank(
    ranks: tuple[str, ...], player: int, targets: Targets
) -> Mapping[str, tuple[Ask, ...]]:
    return MappingProxyType(
        {rank: tuple(Ask(player, target, rank) for target in targets) for rank in ranks}
    )


def _asks_for_card(player: int, targets: Targets, card: Card) -> tuple[Ask, ...]:
    return tuple(Ask(player, target, card.rank, card.suit) for target in targets)
