"""Cards and books, and the short ways in which other programs write a card."""

from collections.abc import Iterable
from typing import TypeVar

import attrs

T = TypeVar("T")

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
MAX_DECK = 2_000
MAX_PLAYERS = 32


def as_str(value: T) -> T:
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
        object.__setattr__(self, "rank", as_str(self.rank))
        object.__setattr__(self, "suit", as_str(self.suit))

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


SUIT_SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡❤", "S": "♠♤"}
SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
"""For `str.translate`, where a console can't print the symbols."""

# Unicode's playing cards have a row for each suit, and a knight between the jack and the queen.
_GLYPH_ROWS = {"S": 0x1F0A0, "H": 0x1F0B0, "D": 0x1F0C0, "C": 0x1F0D0}
_GLYPH_COLUMNS = dict(zip(RANKS, (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14), strict=True))
_JOKER_GLYPHS = {Card("Joker", "red"): "\U0001f0bf", Card("Joker", "black"): "\U0001f0cf"}


class Notation:
    """Reads the cards of one deck. A code that could be two of its cards is neither."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._cards: dict[str, set[Card]] = {}
        self._ranks: dict[str, set[str]] = {}
        for card in set(cards):
            for code in _codes(card):
                self._cards.setdefault(_fold(code), set()).add(card)
            self._ranks.setdefault(_fold(card.rank), set()).add(card.rank)
            if card.rank == "10":
                self._ranks.setdefault("t", set()).add(card.rank)

    def card(self, text: str) -> Card | None:
        """Return the card that the text stands for, in any letter case, or `None`."""
        found = self._cards.get(_fold(text), set())
        return next(iter(found)) if len(found) == 1 else None

    def rank(self, text: str) -> str | None:
        """Return the rank that the text stands for, such as `k` or `T`, or `None`."""
        found = self._ranks.get(_fold(text), set())
        return next(iter(found)) if len(found) == 1 else None


def _fold(text: str) -> str:
    """Drop letter case, and the marks that choose between a symbol's text and emoji looks."""
    return text.casefold().replace("\ufe0f", "").replace("\ufe0e", "")


def _codes(card: Card) -> list[str]:
    ranks, suits, codes = [card.rank], [card.suit], []
    if card.suit in SUITS:
        suits += SUIT_SYMBOLS[card.suit]
        if card.rank == "10":
            ranks += ["T", "0"]
        if card.rank in RANKS:
            codes.append(chr(_GLYPH_ROWS[card.suit] + _GLYPH_COLUMNS[card.rank]))
    if card in _JOKER_GLYPHS:
        codes.append(_JOKER_GLYPHS[card])
    for rank in ranks:
        for suit in suits:
            codes += [rank + suit, suit + rank, f"{rank}-{suit}", f"{rank}_{suit}"]
    return codes
