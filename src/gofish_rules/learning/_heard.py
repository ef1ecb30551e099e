"""What the table has heard of each hand, for the `basic` observation."""

from collections.abc import Iterable

from gofish_rules import EVERYONE, Event
from gofish_rules.events import Asked, Gave, Missed, Moved, Refused, Showed, ShowedCatch, TurnBegan
from gofish_rules.learning._encoding import Encoding

_NO_NEWS = frozenset([Missed, TurnBegan])  # common, so worth skipping at once


class Heard:
    """Plain tallies of the events, with no counting of cards and no chances.

    Attributes:
        shown: For each seat and want, how many such cards it was seen or heard to hold.
        draws: How many cards each seat has been dealt, drawn or been given face down.
        lacked_at: For each seat and want, its `draws` when it was last heard to have none.
        last_ask: The want that each seat asked for last, if it has asked.
    """

    def __init__(self, encoding: Encoding) -> None:
        seats, wants = range(encoding.players), len(encoding.wants)
        self.shown = [[0] * wants for _ in seats]
        self.draws = [0] * encoding.players
        self.lacked_at = [[0] * wants for _ in seats]
        self.last_ask: dict[int, int] = {}
        self._encoding, self._unproven = encoding, encoding.rules.unproven
        self._asked: Asked | None = None

    def read(self, news: Iterable[Event]) -> None:
        """Take in more events."""
        for event in news:
            if type(event) in _NO_NEWS:
                continue
            if isinstance(event, Moved):
                if isinstance(event.source, int):
                    self._left_hand(event.source, event)
                elif isinstance(event.destination, int):
                    self.draws[event.destination] += event.count
            elif isinstance(event, Asked):
                self._asked, rows = event, self._encoding.rows
                self.last_ask[event.player] = rows[event.rank, event.suit]
                if "asks" not in self._unproven:
                    shown, row = self.shown[event.player], rows[event.rank, None]
                    shown[row] = shown[row] or 1
            elif isinstance(event, Refused):
                if "refusals" not in self._unproven:
                    self._lacks(event.player, event.rank, event.suit)
            elif isinstance(event, Showed) and isinstance(event.source, int):
                self._showed(event.source, event)

    def read_asks(self, news: Iterable[Event]) -> None:
        """Take in only what `last_ask` needs."""
        for event in news:
            if isinstance(event, Asked):
                self.last_ask[event.player] = self._encoding.rows[event.rank, event.suit]

    def _left_hand(self, seat: int, event: Moved) -> None:
        shown = self.shown[seat]
        taker = event.destination if isinstance(event.destination, int) else None
        if not event.cards:  # they left face down, and could be any
            shown[:] = [0] * len(shown)
            if taker is not None:
                self.draws[taker] += event.count
            return
        for card in event.cards:
            for row in self._encoding.rows_of[card.rank][card.suit]:
                if shown[row]:
                    shown[row] -= 1
                if taker is not None and self.shown[taker][row] < self._encoding.copies[row]:
                    self.shown[taker][row] += 1
        if self._hands_over_a_rank(event):
            self._lacks(seat, event.cards[0].rank, None)

    def _hands_over_a_rank(self, event: Moved) -> bool:
        asked = self._asked
        return (
            isinstance(event, Gave)
            and "hand-overs" not in self._unproven
            and asked is not None
            and asked.suit is None
            and event.destination == asked.player
            and asked.target in (event.source, EVERYONE)
            and event.cards[0].rank == asked.rank
        )

    def _lacks(self, seat: int, rank: str, suit: str | None) -> None:
        row = self._encoding.rows[rank, suit]
        self.shown[seat][row], self.lacked_at[seat][row] = 0, self.draws[seat]

    def _showed(self, seat: int, event: Showed) -> None:
        shown, copies = self.shown[seat], self._encoding.copies
        rows = [row for card in event.cards for row in self._encoding.rows_of[card.rank][card.suit]]
        for row in rows:
            if isinstance(event, ShowedCatch):  # a new card, on top of any that were known
                shown[row] = min(shown[row] + 1, copies[row])
            else:
                shown[row] = max(shown[row], rows.count(row))
