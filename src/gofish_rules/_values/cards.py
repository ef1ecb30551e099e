"""Cards and books."""

from typing import TypeVar

import attrs

T = TypeVar("T")

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")


def plain_text(value: T) -> T:
    """Turn text of a subclass of `str`, such as an enum's member, into `str`. Leave the rest."""
    if isinstance(value, str) and type(value) is not str:
        return str.__str__(value)  # type: ignore[return-value]
    return value


@attrs.frozen(cache_hash=True)
class Card:
    """A card. `str(card)` is `10H`, or `Joker-red` where the suit is longer than one letter.

    Attributes:
        rank: Its rank, as text, so that any deck fits.
        suit: Its suit, also as text.
    """

    rank: str
    suit: str

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "rank", plain_text(self.rank))
        object.__setattr__(self, "suit", plain_text(self.suit))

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
