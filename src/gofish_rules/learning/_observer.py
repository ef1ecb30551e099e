"""What one seat observes: its view, and all that it has heard, as arrays."""

import struct
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gofish_rules import EVERYONE, Book, Card, Event, View
from gofish_rules.events import Asked, Gave, Missed, Moved, Refused, Showed, ShowedCatch, TurnBegan
from gofish_rules.knowledge import Knowledge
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


Observation = dict[str, NDArray[Any]]


class Observer:
    """One seat's observations. It reads that seat's views, and nothing else."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._view: View | None = None
        self._format = f"{len(encoding.low)}f"
        self._least, self._most = encoding.score_range
        self._width = 4 * len(encoding.wants)  # of each seat's part
        seats = list(range(encoding.players))
        self._seats_from = [seats[seat:] + seats[:seat] for seat in seats]
        self._books: tuple[Book, ...] = ()
        self._out_of_play: tuple[Card, ...] = ()
        self._gone = [0] * len(encoding.wants)  # the count of those two
        self._forget()

    def observe(self, view: View) -> Observation:
        """Return the observation and the action mask. A later view of one game is the quickest."""
        encoding, width = self._encoding, self._width
        news = None if self._view is None else view.since(self._view)
        if news is None:
            self._forget()
            news = view.events
        self._view = view
        if view.books is not self._books or view.out_of_play is not self._out_of_play:
            self._books, self._out_of_play = view.books, view.out_of_play
            self._gone = count_gone(encoding, view.books, view.out_of_play)

        assert view.seat is not None
        seats = self._seats_from[view.seat]
        values: list[float] = [0.0] * (width * encoding.players)
        for card in view.hand:
            for row in encoding.rows_of[card.rank][card.suit]:
                values[4 * row] += 1.0
        values[2:width:4] = self._gone
        if encoding.with_odds:
            self._heard.read_asks(news)
            self._add_odds(values, view, seats)
        else:
            self._heard.read(news)
            self._add_heard(values, view, seats)
        teams, last_ask = view.teams, self._heard.last_ask
        for offset, seat in enumerate(seats):
            if seat in last_ask:
                values[offset * width + 4 * last_ask[seat] + 3] = 1.0
            is_partner = teams[seat] == teams[view.seat]
            score = view.scores[seat]
            if not self._least <= score <= self._most:
                score = min(max(score, self._least), self._most)
            values += view.hand_sizes[seat], score, is_partner, seat == view.to_act
        values.append(view.pond_size)

        # struct is quicker than NumPy at reading a short list.
        observation = np.empty(len(values), np.float32)
        struct.pack_into(self._format, observation.data, 0, *values)
        return {"observation": observation, "action_mask": encoding.mask(view)}

    def _forget(self) -> None:
        self._heard = Heard(self._encoding)
        self._knowledge: Knowledge | None = None

    def _add_heard(self, values: list[float], view: View, seats: list[int]) -> None:
        heard, at = self._heard, self._width
        values[1:at:4] = heard.shown[seats[0]]
        for seat in seats[1:]:
            size, draws, shown = view.hand_sizes[seat], heard.draws[seat], heard.shown[seat]
            values[at : at + self._width : 4] = shown
            for row, lacked_at in enumerate(heard.lacked_at[seat]):
                since = draws - lacked_at
                if since and size:
                    values[at + 1] = since if since < size else size
                elif not shown[row]:
                    values[at + 2] = 1.0
                at += 4

    def _add_odds(self, values: list[float], view: View, seats: list[int]) -> None:
        if self._knowledge is None:
            self._knowledge = Knowledge(view)
        know, width = self._knowledge, self._width
        know.update(view)
        for row, (rank, suit) in enumerate(self._encoding.wants):
            at = 4 * row
            if values[at] or suit is not None:  # `told` is 0 for a rank that it lacks
                values[at + 1] = know.told(rank)
            if values[at] + values[at + 2] < self._encoding.copies[row]:  # else nobody has any
                by_seat = know.by_seat(rank, suit)
                for seat in seats[1:]:
                    at += width
                    values[at], values[at + 1], values[at + 2] = by_seat[seat]


def count_gone(
    encoding: Encoding, books: tuple[Book, ...], out_of_play: tuple[Card, ...]
) -> list[int]:
    """Return how many cards of each want are booked or out of play."""
    return encoding.count([*out_of_play, *(card for book in books for card in book.cards)])
