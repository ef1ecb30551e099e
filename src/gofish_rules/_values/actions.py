"""What players do, and what they are asked to decide."""

from typing import Final, Literal

import attrs

from gofish_rules._values.cards import Card
from gofish_rules._values.plain import Tagged

EVERYONE: Final = "everyone"
"""The whole table, as the target of an ask or the audience of an event."""

Target = int | Literal["everyone"]


@attrs.frozen
class Action(Tagged):
    """Something that the seat `player` does. Subclass it for a new kind of action."""

    player: int


@attrs.frozen
class Ask(Action):
    """`Ask(player, target, rank, suit=None)`: ask a seat, or `EVERYONE`, for a rank.

    `suit` is for exact-card games.
    """

    target: Target
    rank: str
    suit: str | None = None

    def matches(self, card: Card) -> bool:
        """Whether this card is one that was asked for."""
        return card.rank == self.rank and self.suit in (None, card.suit)


@attrs.frozen
class Leave(Action):
    """`Leave(player)`: leave the game for good, in or out of turn.

    It is listed in `View.interrupts`, and never in `legal_actions`.
    """


@attrs.frozen
class Decision(Tagged):
    """A question that a house rule puts to the seat `player`, in or out of turn.

    Decisions are public: every view shows the one that is open.
    """

    player: int
