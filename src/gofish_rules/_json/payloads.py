"""The shape of each piece of JSON that isn't a class's fields. The reader and the schema use them.

The docstrings are the schema's descriptions. A field that may be left out is always written.
"""

from typing import Any, NotRequired, TypedDict

from gofish_rules._values.actions import Decision
from gofish_rules._values.cards import Card
from gofish_rules._values.events import Event


class HouseRule(TypedDict):
    """A house rule in force.

    Attributes:
        built_in: Whether it ships with the library.
        options: Each option's value.
    """

    name: str
    revision: NotRequired[int]
    built_in: NotRequired[bool]
    options: NotRequired[dict[str, Any]]


class Group(TypedDict):
    """Cards that make books together: as a rule, a rank.

    Attributes:
        book_size: How many of its cards make a book.
        book_value: What such a book scores.
        cards: Its different cards.
    """

    name: str
    book_size: int
    book_value: int
    cards: tuple[Card, ...]


class RulesData(TypedDict):
    """The rules of a game, and the deck that they make.

    Attributes:
        deck: Every card, in deck order.
        ranks: The ranks, in deck order.
        wild_cards: The cards that can stand for others.
        player_counts: The numbers of players that can play.
    """

    house_rules: tuple[HouseRule, ...]
    deck: tuple[Card, ...]
    ranks: tuple[str, ...]
    groups: tuple[Group, ...]
    wild_cards: tuple[Card, ...]
    player_counts: tuple[int, ...]


class ErrorData(TypedDict):
    """Why an action was refused.

    Attributes:
        message: The refusal in English.
    """

    code: str
    reason: str
    message: str
    seat: int | None
    rank: str | None
    card: Card | None


class SecretEvent(TypedDict):
    """An event that not everyone saw, and what a spectator saw of it."""

    index: int
    public: Event | None


class ViewExtras(TypedDict):
    """What a view's JSON has besides its attributes.

    Attributes:
        since: The move that an update follows, or null if whole.
        events: All that this seat saw, after move `since`.
        move_starts: For each move in `events`, the index of its first event.
        later_decisions: Those that wait behind `decision`.
        notes: What house rules remember, if this seat may see it.
    """

    rules: tuple[HouseRule, ...]
    since: int | None
    events: tuple[Event, ...]
    move_starts: tuple[int, ...]
    secrets: tuple[SecretEvent, ...]
    later_decisions: tuple[Decision, ...]
    notes: dict[str, Any]
