from typing import Literal

import attrs

from gofish_rules import Variant, hookimpl, whole_number


@attrs.frozen
class HandSize(Variant):
    """Deal another number of cards each, or `all` of the deck.

    Attributes:
        cards: How many cards each player is dealt.
        two_players: Another number, for a game of two players.
    """

    name = "hand-size"
    cards: int | Literal["all"] = attrs.field(default=5, validator=whole_number(1, "all"))
    two_players: int | None = attrs.field(default=None, validator=whole_number(1, None))

    @hookimpl
    def gofish_deal(self, players: int, deck_size: int) -> list[int]:
        if players == 2 and self.two_players:
            return [self.two_players] * 2
        if self.cards == "all":
            return [len(range(seat, deck_size, players)) for seat in range(players)]
        return [self.cards] * players

    def describe(self) -> str:
        exception = f" ({self.two_players} each for two players)" if self.two_players else ""
        if self.cards == "all":
            rest = " Any rest, face down, is the pond." if self.two_players else ""
            return f"Deal out the whole deck{exception}. Some players may get one card more.{rest}"
        each = "one card" if self.cards == 1 else f"{self.cards} cards"
        return f"Deal {each} each{exception}. The rest, face down, is the pond."
