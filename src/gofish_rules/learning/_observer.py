"""A seat's views, as arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gofish_rules import Book, Card, View, events
from gofish_rules.knowledge import Knowledge
from gofish_rules.learning._encoding import Encoding
from gofish_rules.learning._heard import Heard

Observation = dict[str, NDArray[Any]]


class Observer:
    """One seat's observations. It reads that seat's views, and nothing else."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._view: View | None = None
        self._forget()

    def observe(self, view: View) -> Observation:
        """Return the observation and the action mask. A later view of one game is the quickest."""
        encoding = self._encoding
        news = None if self._view is None else view.since(self._view)
        if news is None:
            self._forget()
            news = view.events
        self._view = view
        for event in news:
            if isinstance(event, events.Asked):
                self._last_ask[event.player] = encoding.rows[event.rank, event.suit]

        assert view.seat is not None
        seats = [*range(view.seat, encoding.players), *range(view.seat)]
        width = 4 * len(encoding.wants)
        values: list[float] = [0] * (width * encoding.players)
        values[0:width:4] = encoding.count(view.hand)
        values[2:width:4] = self._count_gone(view)
        if encoding.with_odds:
            self._add_odds(values, view, seats)
        else:
            self._heard.read(news)
            self._add_heard(values, view, seats)
        teams = view.teams
        for offset, seat in enumerate(seats):
            if seat in self._last_ask:
                values[offset * width + 4 * self._last_ask[seat] + 3] = 1
            is_partner = teams[seat] == teams[view.seat]
            values += view.hand_sizes[seat], view.scores[seat], is_partner, seat == view.to_act
        values.append(view.pond_size)

        observation = np.fromiter(values, np.float32, len(values))
        np.minimum(observation, encoding.high, out=observation)
        np.maximum(observation, encoding.low, out=observation)
        return {"observation": observation, "action_mask": encoding.mask(view)}

    def _forget(self) -> None:
        self._heard = Heard(self._encoding)
        self._knowledge: Knowledge | None = None
        self._last_ask: dict[int, int] = {}
        self._piles: tuple[tuple[Book, ...], tuple[Card, ...]] | None = None
        self._gone: list[int] = []

    def _count_gone(self, view: View) -> list[int]:
        if self._piles != (view.books, view.out_of_play):
            self._piles = view.books, view.out_of_play
            self._gone = count_gone(self._encoding, *self._piles)
        return self._gone

    def _add_heard(self, values: list[float], view: View, seats: list[int]) -> None:
        heard, width = self._heard, 4 * len(self._encoding.wants)
        values[1:width:4] = heard.shown[seats[0]]
        for offset in range(1, len(seats)):
            seat, at = seats[offset], offset * width
            size, draws = view.hand_sizes[seat], heard.draws[seat]
            for shown, lacked_at in zip(heard.shown[seat], heard.lacked_at[seat], strict=True):
                since = draws - lacked_at if draws - lacked_at < size else size
                values[at], values[at + 1] = shown, since
                if not shown and not since:
                    values[at + 2] = 1
                at += 4

    def _add_odds(self, values: list[float], view: View, seats: list[int]) -> None:
        if self._knowledge is None:
            self._knowledge = Knowledge(view)
        know, width = self._knowledge, 4 * len(self._encoding.wants)
        know.update(view)
        for row, (rank, suit) in enumerate(self._encoding.wants):
            at = 4 * row
            if values[at] or suit is not None:  # the table can't know of cards that it lacks
                values[at + 1] = know.told(rank)
            if values[at] + values[at + 2] < self._encoding.copies[row]:  # else nobody has any
                by_seat = know.by_seat(rank, suit)
                for seat in seats[1:]:
                    at += width
                    values[at : at + 3] = by_seat[seat]


def count_gone(
    encoding: Encoding, books: tuple[Book, ...], out_of_play: tuple[Card, ...]
) -> list[int]:
    """Return how many cards of each want are booked or out of play."""
    gone = list(out_of_play)
    for book in books:
        gone += book.cards
    return encoding.count(gone)
