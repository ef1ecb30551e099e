"""The standard game: the answer to each hook that no house rule takes over."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from gofish_rules._core.answers import MAX_PLAYERS
from gofish_rules._core.variant import hookimpl
from gofish_rules._values.cards import RANKS, SUITS, Card
from gofish_rules._values.events import Gave

if TYPE_CHECKING:
    from collections.abc import Iterable

    from gofish_rules._core.table import Table
    from gofish_rules._core.view import View
    from gofish_rules._values.actions import Ask
    from gofish_rules._values.events import Moved


_SEATS = tuple(range(MAX_PLAYERS))


@lru_cache(maxsize=512)
def standard_targets(asker: int, have_cards: tuple[bool, ...]) -> tuple[int, ...]:
    """Return the other seats that have cards, or every other seat if none has."""
    others = [seat for seat in range(len(have_cards)) if seat != asker]
    return tuple([seat for seat in others if have_cards[seat]] or others)


class Standard:
    """Go Fish with no house rules. Each method takes all of its hook's parameters."""

    @hookimpl
    def gofish_deck(self) -> tuple[Card, ...]:
        return tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)

    @hookimpl
    def gofish_group(self, card: Card) -> str:
        return card.rank

    @hookimpl
    def gofish_book_size(self, group: str) -> None:
        """Leave it to the deck: a book is as large as one of each card in the group."""

    @hookimpl
    def gofish_book_value(self, group: str) -> int:
        return 1

    @hookimpl
    def gofish_max_players(self) -> int:
        return 6

    @hookimpl
    def gofish_deal(self, players: int, deck_size: int) -> tuple[int, ...]:
        return (7 if players <= 3 else 5,) * players

    @hookimpl
    def gofish_teams(self, players: int) -> tuple[int, ...]:
        return tuple(range(players))

    @hookimpl
    def gofish_targets(self, view: View) -> tuple[int, ...]:
        return standard_targets(view.seat, tuple(map(bool, view.hand_sizes)))

    @hookimpl
    def gofish_wants(self, view: View) -> Iterable[str]:
        return {card.rank: None for card in view.hand}

    @hookimpl
    def gofish_answer(self, table: Table, ask: Ask) -> None:
        table.conclude(ask, hit=table.answer(ask))

    @hookimpl
    def gofish_hand_over(self, table: Table, ask: Ask, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return cards if ask.suit is None else cards[:1]

    @hookimpl
    def gofish_fish(self, table: Table, ask: Ask) -> tuple[Card, ...]:
        return table.draw(ask.player)

    @hookimpl
    def gofish_shows_catch(self, ask: Ask, card: Card) -> bool:
        return False

    @hookimpl
    def gofish_lays_book(self, table: Table, seat: int, cards: tuple[Card, ...]) -> bool:
        return True

    @hookimpl
    def gofish_again_after_hit(self, table: Table, ask: Ask) -> bool:
        return True

    @hookimpl
    def gofish_again_after_miss(self, table: Table, ask: Ask, drawn: tuple[Card, ...]) -> bool:
        return False

    @hookimpl
    def gofish_next_player(self, table: Table, ask: Ask) -> int:
        return (ask.player + 1) % table.players

    @hookimpl
    def gofish_refill_size(self, table: Table, seat: int) -> int:
        return 1

    @hookimpl
    def gofish_witnesses(self, table: Table, event: Moved) -> tuple[int, ...]:
        return _SEATS[: table.players] if type(event) is Gave else ()

    @hookimpl
    def gofish_winners(self, table: Table) -> tuple[int, ...]:
        scores = table.scores
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))
