"""What players do, and what they are asked to decide."""

from typing import Final, Literal

import attrs

from gofish_rules._values.cards import Card
from gofish_rules._values.data import Tagged

EVERYONE: Final = "everyone"
"""The whole table, as the target of an ask or the audience of an event."""

Target = int | Literal["everyone"]


@attrs.frozen
class Action(Tagged):
    """Something that the seat `player` does. Subclass it for a new kind of action.

    Attributes:
        player: The seat that acts.
    """

    player: int


@attrs.frozen
class Ask(Action):
    """Ask for cards, as in `Ask(0, 1, "7")`.

    Attributes:
        player: The seat that asks.
        target: The seat that is asked, or `EVERYONE`.
        rank: The rank that is asked for.
        suit: Its suit, in games where an ask names one exact card.
    """

    target: Target
    rank: str
    suit: str | None = None

    def matches(self, card: Card) -> bool:
        """Return whether a card is one that was asked for."""
        return card.rank == self.rank and self.suit in (None, card.suit)


class Leave(Action):
    """Leave the game for good, in or out of turn.

    It is listed in `View.interrupts`, and never in `legal_actions`.

    Attributes:
        player: The seat that leaves.
    """

    __slots__ = ()


@attrs.frozen
class Decision(Tagged):
    """A question that a house rule puts to the seat `player`, in or out of turn.

    Decisions are public: every view shows the one that is open.

    Attributes:
        player: The seat that decides.
    """

    player: int
