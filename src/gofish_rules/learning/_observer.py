"""A seat's views, as arrays."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gofish_rules import Book, Card, View
from gofish_rules.knowledge import Knowledge
from gofish_rules.learning._encoding import Encoding
from gofish_rules.learning._heard import Heard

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
            self._count_gone(view)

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
        self._books: tuple[Book, ...] = ()
        self._out_of_play: tuple[Card, ...] = ()
        self._gone = [0] * len(self._encoding.wants)

    def _count_gone(self, view: View) -> None:
        known = len(self._books)
        if view.books[:known] == self._books and view.out_of_play == self._out_of_play:
            for book in view.books[known:]:
                self._encoding.add(self._gone, book.cards)
        else:
            self._gone = count_gone(self._encoding, view.books, view.out_of_play)
        self._books, self._out_of_play = view.books, view.out_of_play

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
            if values[at] or suit is not None:  # the table can't know of cards that it lacks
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
    gone = list(out_of_play)
    for book in books:
        gone += book.cards
    return encoding.count(gone)
