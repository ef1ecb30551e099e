"""House rules on who sits at the table, and how many cards they get."""

from typing import Literal

import attrs

from gofish_rules import Variant, hookimpl, whole_number


@attrs.frozen
class BigTable(Variant):
    """Up to ten people can play, if there are cards enough."""

    name = "big-table"

    @hookimpl
    def gofish_max_players(self) -> int:
        return 10


@attrs.frozen
class Teams(Variant):
    """Alternate seats make two teams, of two or more each. Partners share a score, win
    together, and may ask each other.

    Forbidding asks between partners would make games that can't end.
    """

    name = "teams"

    @hookimpl
    def gofish_teams(self, players: int) -> list[int]:
        return [seat % 2 for seat in range(players)]

    @hookimpl
    def gofish_refuse_deal(self, hand_sizes: tuple[int, ...]) -> str | None:
        if len(hand_sizes) < 4 or len(hand_sizes) % 2:
            return f"Teams need an even number of players, four or more, not {len(hand_sizes)}."
        return None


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


@attrs.frozen
class Refill(Variant):
    """An empty hand draws several cards, not one.

    Attributes:
        cards: How many cards it draws.
    """

    name = "refill"
    cards: int = attrs.field(default=5, validator=whole_number(1))

    @hookimpl
    def gofish_refill_size(self) -> int:
        return self.cards

    def describe(self) -> str:
        return (
            f"If you are to ask and have no cards, draw {self.cards}, or what is left. "
            "If the pond is empty too, sit out."
        )
