"""What lies under a `Table`: the piles and the logs, and the few ways that they change."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from gofish_rules._core.log import Log
from gofish_rules._core.state import State
from gofish_rules._values import events
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import safe_repr
from gofish_rules._values.events import Event, Place

MAX_EVENTS = 10_000
"""No action needs this many events, so a plugin that makes more is going round in circles."""
RUNAWAY = f"{MAX_EVENTS:,} events in one action never reached a decision"


@lru_cache(maxsize=16_384)
def shared(kind: Any, *fields: Any) -> Any:
    """Return a frozen value of small fields. Finding one is much faster than building it."""
    return kind(*fields)


class Workings:
    """A short-lived, mutable copy of a state."""

    __slots__ = (
        "_books",
        "_decisions",
        "_deck",
        "_events",
        "_hands",
        "_hooks",
        "_move",
        "_notes",
        "_out_of_play",
        "_pond",
        "_private",
        "_public",
        "_ripe",
        "_rolls",
        "_state",
        "_turn",
        "_turn_is_new",
    )

    def __init__(self, state: State, move: int) -> None:
        self._state = state
        self._hooks = state.rules._hooks
        self._deck = state.rules._deck
        self._move = move
        self._hands = [*state.hands]
        self._pond = state.pond
        self._books = state.books
        self._out_of_play = state.out_of_play
        self._turn = state.turn
        self._turn_is_new = state._turn_is_new
        self._decisions = state._decisions[1:]  # this action answers the first
        self._notes = state._notes
        self._rolls = state._rolls
        self._events: list[Event] = []  # with every card face up
        self._public: list[Event] = []
        self._private = [*state._private]
        self._ripe: tuple[tuple[int, str], ...] = ()  # each seat and group that may have a new book

    def _seat(self, seat: int) -> int:
        if type(seat) is not int or not 0 <= seat < len(self._hands):
            raise ValueError(f"there is no seat {safe_repr(seat)}")
        return seat

    def _tell(self, event: Event) -> None:
        self._events.append(event)
        self._public.append(event)

    def _confide(self, event: Event, seats: Iterable[int], stand_in: Event | None) -> None:
        """Log an event for some seats. The others see its stand-in, or nothing."""
        start = end = len(self._public)
        self._events.append(event)
        if stand_in:
            self._public.append(stand_in)
            end += 1
        for seat in seats:
            self._private[seat] = Log((self._private[seat], (self._move, start, end, event)))

    def _log_move(
        self, kind: Any, source: Place, to: Place, cards: tuple[Card, ...], face_up: bool = True
    ) -> None:
        if (count := len(cards)) < 4:
            event = shared(kind, source, to, count, cards)
        else:  # so many cards won't come up together again
            event = kind(source, to, count, cards)
        seats = self._hooks.witnesses(self, event) if face_up else ()
        if seats and len(seats) == len(self._hands):
            self._tell(event)
            return
        if type(source) is int and source not in seats:
            seats += (source,)
        if type(to) is int and to not in seats:
            seats += (to,)
        self._confide(event, seats, shared(kind, source, to, count, ()))

    def _draw(
        self, kind: type[events.Drew], seat: int, count: int, bottom: bool = False
    ) -> tuple[Card, ...]:
        pond = self._pond
        if cards := pond and (pond[::-1] if bottom else pond)[:count]:
            self._pond = pond[:-count] if bottom else pond[count:]
            self._add(seat, cards)
            self._log_move(kind, "pond", seat, cards)
        return cards

    def _take(self, seat: int, cards: Iterable[Card]) -> tuple[Card, ...]:
        if len(self._events) > MAX_EVENTS:
            raise RuntimeError(RUNAWAY)
        cards = tuple(cards)
        self._hands[seat] = without(self._hands[self._seat(seat)], cards, seat)
        return cards

    def _add(self, seat: int, cards: tuple[Card, ...]) -> None:
        for card in cards:
            self._hands[seat], group = self._deck.insert(self._hands[seat], card)
            if group:
                self._ripe += ((seat, group),)

    def _lay_books(self) -> None:
        """Lay the books that have formed, in seat order and then deck order."""
        ripe, self._ripe = self._ripe, ()
        if len(ripe) > 1 or self._hooks.holds_books:
            ripe = self._deck.ripe_groups(self._hands)
        for seat, group in ripe:
            held, size = self._deck.of_group(self._hands[seat], group), self._deck.book_sizes[group]
            while len(held) >= size and self._hooks.lays_book(self, seat, held[:size]):
                self._book(seat, self._take(seat, held[:size]), group)
                held = held[size:]

    def _book(self, seat: int, cards: tuple[Card, ...], group: str) -> None:
        book, event = _booking(seat, cards, group)
        self._books += (book,)
        self._tell(event)


@lru_cache(maxsize=4096)
def _booking(seat: int, cards: tuple[Card, ...], group: str) -> tuple[Book, Event]:
    return Book(seat, group, cards), events.Booked(seat, "books", len(cards), cards, group)


def without(pile: tuple[Card, ...], cards: tuple[Card, ...], place: Place) -> tuple[Card, ...]:
    """Return a pile less some of its cards."""
    rest = list(pile)
    for card in cards:
        index = 0
        for held in rest:
            if held is card or (held.rank == card.rank and held == card):  # == alone is slow
                del rest[index]
                break
            index += 1  # noqa: SIM113 (so is enumerate)
        else:
            where = "the pond" if place == "pond" else f"the hand of seat {place}"
            raise ValueError(f"{safe_repr(card)} isn't in {where}")
    return tuple(rest)
