"""The engine's events.

A subclass that adds no field isn't decorated, since `@attrs.frozen` takes a millisecond to run.
"""

from typing import ClassVar, Literal

import attrs

from gofish_rules._values.actions import Target
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.data import ONLY_IF_TRUE, Tagged

Place = int | Literal["deck", "pond", "books", "out"]
EndReason = Literal["no-cards", "no-books", "others-left", "rule"]


@attrs.frozen
class Event(Tagged):
    """Something that happened. Subclass it for a new kind of event.

    Attributes:
        reveals: Set this on an event that is meant to tell its audience something about
            hidden cards. Without it, `check_variant` reports such an event as a leak.
    """

    reveals: ClassVar[bool] = False


@attrs.frozen
class Began(Event):
    """The first event of a game.

    Attributes:
        players: How many seats there are.
        pond_size: How many cards the pond has after the deal.
        books: The books that `position` set up.
        out_of_play: The cards that `position` left out.
    """

    players: int
    pond_size: int
    books: tuple[Book, ...]
    out_of_play: tuple[Card, ...]


@attrs.frozen
class TurnBegan(Event):
    """The turn came to a seat. Going again is part of the same turn.

    Attributes:
        player: That seat.
    """

    player: int


@attrs.frozen
class SatOut(Event):
    """A seat had no move to make, and was skipped.

    Attributes:
        player: That seat.
    """

    player: int


@attrs.frozen
class Asked(Event):
    """A seat asked for a rank, or for one exact card.

    Attributes:
        player: The seat that asked.
        target: The seat that was asked, or `EVERYONE`.
        rank: The rank that was asked for.
        suit: Its suit, if one exact card was asked for.
    """

    player: int
    target: Target
    rank: str
    suit: str | None


@attrs.frozen
class Refused(Event):
    """A seat was asked, and said that it had none.

    Attributes:
        player: That seat.
        rank: The rank that was asked for.
        suit: Its suit, if one exact card was asked for.
    """

    player: int
    rank: str
    suit: str | None


@attrs.frozen
class Missed(Event):
    """Go fish: an ask brought nothing. The asker's draw, if any, comes next.

    Attributes:
        player: The seat that asked.
        rank: The rank that was asked for.
        suit: Its suit, if one exact card was asked for.
    """

    player: int
    rank: str
    suit: str | None


@attrs.frozen
class Moved(Event):
    """The base of every event in which cards change place.

    Attributes:
        source: A seat, `"deck"`, `"pond"` or `"books"`.
        destination: A seat, `"pond"`, `"books"` or `"out"` (out of play).
        count: How many cards moved.
        cards: The cards, or nothing for a seat that saw only their backs.
    """

    source: Place
    destination: Place
    count: int
    cards: tuple[Card, ...]


class Dealt(Moved):
    """A seat got its first hand from the deck."""

    __slots__ = ()


class Drew(Moved):
    """A seat drew from the pond."""

    __slots__ = ()


class Refilled(Drew):
    """A seat drew because its hand was empty."""

    __slots__ = ()


class Gave(Moved):
    """One seat handed cards to another."""

    __slots__ = ()


@attrs.frozen
class Booked(Moved):
    """The seat `source` laid a book.

    Attributes:
        rank: The book's rank, or its name.
    """

    rank: str


@attrs.frozen
class TookBack(Moved):
    """A book's cards went from `"books"` to a seat or under the pond, face up.

    Attributes:
        rank: The book's rank, or its name.
        player: The seat that had it.
    """

    rank: str
    player: int


class PutBack(Moved):
    """A seat put cards at the bottom of the pond."""

    __slots__ = ()


class Removed(Moved):
    """A seat's cards went out of play, face up."""

    __slots__ = ()


@attrs.frozen
class Showed(Event):
    """Cards in a hand or the pond were shown.

    Attributes:
        source: A seat, or `"pond"`.
        count: How many cards were shown.
        cards: The cards, or nothing for a seat that didn't see them.
        on_top: Whether they are seen to be the top of the pond, in order. JSON has it only if so.
    """

    source: Place
    count: int
    cards: tuple[Card, ...]
    on_top: bool = attrs.field(
        default=False, kw_only=True, eq=False, repr=False, metadata={ONLY_IF_TRUE: True}
    )


class ShowedCatch(Showed):
    """A seat showed everyone a card that it had just fished."""

    __slots__ = ()


class Shuffled(Event):
    """The pond was shuffled."""

    __slots__ = ()


@attrs.frozen
class Left(Event):
    """A player left the game. What became of their cards comes next.

    Attributes:
        player: Their seat.
    """

    player: int


@attrs.frozen
class GaveBook(Event):
    """A book went from one seat to another.

    Attributes:
        source: The seat that had it.
        destination: The seat that has it now.
        rank: The book's rank, or its name.
        cards: Its cards.
    """

    source: int
    destination: int
    rank: str
    cards: tuple[Card, ...]


@attrs.frozen
class Ended(Event):
    """The last event of a game. Two are equal if their winners and scores are.

    Attributes:
        winners: The winning seats, ascending. Under a house rule there may be none.
        scores: Each seat's score.
        reason: `no-cards` when none are left to play, `no-books` when those left make no book,
            `others-left` when one player or team remains, or `rule` when a house rule ended it.
        rule: That house rule's name.
    """

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: EndReason = attrs.field(default="no-cards", eq=False)
    rule: str | None = attrs.field(default=None, eq=False)
