"""What the table has heard of each hand, for the `basic` observation."""

from collections.abc import Iterable

from gofish_rules import EVERYONE, Event, events
from gofish_rules.learning._encoding import Encoding


class Heard:
    """Plain tallies of the events, with no counting of cards and no chances.

    Attributes:
        shown: For each seat and want, how many such cards it was seen or heard to hold.
        draws: How many cards each seat has been dealt, drawn or been given face down.
        lacked_at: For each seat and want, its `draws` when it was last heard to have none.
    """

    def __init__(self, encoding: Encoding) -> None:
        seats, wants = range(encoding.players), len(encoding.wants)
        self.shown = [[0] * wants for _ in seats]
        self.draws = [0] * encoding.players
        self.lacked_at = [[0] * wants for _ in seats]
        self._encoding, self._unproven = encoding, encoding.rules.unproven
        self._asked: events.Asked | None = None

    def read(self, news: Iterable[Event]) -> None:
        """Take in more events."""
        for event in news:
            if isinstance(event, events.Moved):
                self._moved(event)
            elif isinstance(event, events.Asked):
                self._asked = event
                if "asks" not in self._unproven:
                    shown, row = self.shown[event.player], self._encoding.rows[event.rank, None]
                    shown[row] = max(1, shown[row])
            elif isinstance(event, events.Refused):
                if "refusals" not in self._unproven:
                    self._lacks(event.player, event.rank, event.suit)
            elif isinstance(event, events.Showed) and isinstance(event.source, int):
                self._showed(event.source, event)

    def _moved(self, event: events.Moved) -> None:
        source, destination = event.source, event.destination
        rows: list[int] = []
        if isinstance(source, int):
            for card in event.cards:
                rows += self._encoding.rows_of(card)
            self._loses(source, rows)
            if self._hands_over_a_rank(event):
                self._lacks(source, event.cards[0].rank, None)
        if isinstance(destination, int):
            for row in rows:
                self.shown[destination][row] += 1
            if not rows:
                self.draws[destination] += event.count

    def _loses(self, seat: int, rows: list[int]) -> None:
        shown = self.shown[seat]
        for row in rows:
            if shown[row]:
                shown[row] -= 1
        if not rows:  # cards that left face down could be any
            shown[:] = [0] * len(shown)

    def _hands_over_a_rank(self, event: events.Moved) -> bool:
        asked = self._asked
        return (
            isinstance(event, events.Gave)
            and "hand-overs" not in self._unproven
            and asked is not None
            and asked.suit is None
            and event.destination == asked.player
            and asked.target in (event.source, EVERYONE)
            and bool(event.cards)
            and event.cards[0].rank == asked.rank
        )

    def _lacks(self, seat: int, rank: str, suit: str | None) -> None:
        row = self._encoding.rows[rank, suit]
        self.shown[seat][row], self.lacked_at[seat][row] = 0, self.draws[seat]

    def _showed(self, seat: int, event: events.Showed) -> None:
        shown, is_new = self.shown[seat], isinstance(event, events.ShowedCatch)
        for row, count in enumerate(self._encoding.count(event.cards)):
            if count:
                shown[row] = shown[row] + count if is_new else max(shown[row], count)
