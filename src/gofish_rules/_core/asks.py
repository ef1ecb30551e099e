"""Lists of asks. Finding an ask is much faster than building it, so each is built only once."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from gofish_rules._core.answers import MAX_DECK
from gofish_rules._core.standard import standard_targets
from gofish_rules._values.actions import Ask, Target
from gofish_rules._values.cards import Card


@lru_cache(maxsize=16_384)
def _asks(player: int, targets: tuple[Target, ...], want: str | Card) -> tuple[Ask, ...]:
    rank, suit = (want.rank, want.suit) if isinstance(want, Card) else (want, None)
    return tuple(Ask(player, target, rank, suit) for target in targets)


def asks_of(player: int, targets: Iterable[Target], wants: Iterable[str | Card]) -> list[Ask]:
    """Return an ask for each rank or card, of each target."""
    targets = tuple(targets)
    return [ask for want in wants for ask in _asks(player, targets, want)]


@lru_cache(maxsize=512)
def _seen_so_far(player: int, have_cards: int | tuple[bool, ...]) -> dict[str, tuple[Ask, ...]]:
    return {}


def standard_asks(player: int, hands: Sequence[tuple[Card, ...]]) -> tuple[Ask, ...]:
    """Return what `asks_of` would, given the standard game's targets and wants."""
    by_rank = _seen_so_far(player, len(hands) if all(hands) else tuple(map(bool, hands)))
    asks: list[Ask] = []
    rank = None
    for card in hands[player]:
        if card.rank != rank:
            rank = card.rank
            if rank not in by_rank:
                targets = standard_targets(player, tuple(map(bool, hands)))
                by_rank[rank] = _asks(player, targets, rank)
                if len(by_rank) > MAX_DECK:  # ranks of many decks: let the next call start afresh
                    _seen_so_far.cache_clear()
            asks += by_rank[rank]
    return tuple(asks)
