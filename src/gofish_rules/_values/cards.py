"""Cards and books."""

import attrs

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")


@attrs.frozen(cache_hash=True)
class Card:
    """`Card(rank, suit)`. Both are strings, so that any deck fits.

    `str(card)` is `10H`, or `Joker-red` where the suit is longer than one letter.
    """

    rank: str
    suit: str

    def __str__(self) -> str:
        suit = str(self.suit)
        return f"{self.rank}{suit}" if len(suit) == 1 else f"{self.rank}-{suit}"


@attrs.frozen
class Book:
    """Cards laid face up for a score.

    Attributes:
        owner: The seat that laid it.
        rank: Its rank, or the name of its group where a house rule groups cards another way.
        cards: Its cards, in deck order.
    """

    owner: int
    rank: str
    cards: tuple[Card, ...]
