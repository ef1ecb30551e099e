"""`Table`: the short-lived, mutable copy of a state on which one action is played."""

from bisect import insort
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, TypeVar

from gofish_rules._engine import chance
from gofish_rules._engine.journal import Journal
from gofish_rules._engine.state import Note, State
from gofish_rules._rules.rules import Rules
from gofish_rules._values import events
from gofish_rules._values.actions import EVERYONE, Ask, Decision
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import brief
from gofish_rules._values.events import Event, Place

T = TypeVar("T")
Audience = Iterable[int] | Literal["everyone"]

MAX_EVENTS = 10_000
"""No action needs this many events, so a plugin that makes more is going round in circles."""


@lru_cache(maxsize=4096)
def shared(kind: type[Event], *fields: Any) -> Event:
    """Return an event of small fields. Finding one is much faster than building it."""
    return kind(*fields)


class Table:
    """The game while an action is being played: what hooks read, and the verbs that change it.

    It shows every hidden card. Each verb logs what it does for the right audience, and checks
    its arguments, so no card can be lost. A table is only good during the hook that was given it.
    """

    __slots__ = (
        "_books",
        "_decisions",
        "_gained",
        "_hands",
        "_hooks",
        "_journal",
        "_move",
        "_notes",
        "_out_of_play",
        "_pond",
        "_rolls",
        "_state",
        "_turn",
        "_turn_is_new",
    )

    def __init__(self, state: State, move: int) -> None:
        self._state = state
        self._hooks = state.rules._hooks
        self._move = move
        self._hands = list(state.hands)
        self._pond = state.pond
        self._books = state.books
        self._out_of_play = state.out_of_play
        self._turn = state.turn
        self._turn_is_new = state._turn_is_new
        self._decisions = state._decisions[1:]  # this action answers the first
        self._notes = state._notes
        self._rolls = state._rolls
        self._journal = Journal()
        self._gained: list[tuple[int, Card]] = []  # where a new book may have formed

    # Reading

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._state.rules

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self._hands)

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team."""
        return self._state.rules._teams[len(self._hands)]

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in deck order."""
        return tuple(self._hands)

    @property
    def pond(self) -> tuple[Card, ...]:
        """The cards left to draw, top first."""
        return self._pond

    @property
    def books(self) -> tuple[Book, ...]:
        """The books, in the order laid."""
        return self._books

    @property
    def turn(self) -> int:
        """Whose turn it is."""
        return self._turn

    @property
    def move(self) -> int:
        """The number of the action being played, from 1. It is 0 in the deal."""
        return self._move

    @property
    def decision(self) -> Decision | None:
        """The decision that this action answers, if it answers one."""
        return next(iter(self._state._decisions), None)

    @property
    def latest(self) -> tuple[Event, ...]:
        """The events of this action so far, with every card face up."""
        return tuple(self._journal)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score: the books and bonuses of its team."""
        teams, values = self.teams, self._state.rules._deck.book_values
        totals = dict.fromkeys(teams, 0)
        for book in self._books:
            totals[teams[book.owner]] += values.get(book.rank, 1)
        for bonus in self._hooks.bonus.values():
            for seat, team in enumerate(teams):
                totals[team] += bonus(self, seat) or 0
        return tuple(map(totals.__getitem__, teams))

    # Moving cards

    def draw(self, seat: int, count: int = 1, *, bottom: bool = False) -> tuple[Card, ...]:
        """Draw up to `count` cards from the top or bottom of the pond, and return them."""
        if count < 0:
            raise ValueError(f"can't draw {count} cards")
        return self._draw(events.Drew, self._seat(seat), count, bottom)

    def give(self, seat: int, to: int, cards: Iterable[Card], *, face_up: bool = True) -> None:
        """Move cards from one hand to another. If not `face_up`, only those two seats see them."""
        if cards := self._take(seat, cards):
            self._add(self._seat(to), cards)
            self._log_move(events.Gave(seat, to, len(cards), cards), face_up)

    def put_back(self, seat: int, cards: Iterable[Card]) -> None:
        """Move cards from a hand to the bottom of the pond."""
        if cards := self._take(seat, cards):
            self._pond += cards
            self._log_move(events.PutBack(seat, "pond", len(cards), cards))

    def remove(self, seat: int, cards: Iterable[Card]) -> None:
        """Take cards from a hand out of play, face up."""
        if cards := self._take(seat, cards):
            self._out_of_play = self.rules._deck.sort(self._out_of_play + cards)
            self._journal.append(events.Removed(seat, "out", len(cards), cards))

    def lay_book(self, seat: int, cards: Iterable[Card], rank: str | None = None) -> None:
        """Lay any cards of a hand as a book, named `rank` or else for the first card's group."""
        deck = self._state.rules._deck
        cards = deck.sort(self._take(seat, cards))
        if not cards:
            raise ValueError("a book needs at least one card")
        rank = rank or deck.groups[cards[0]]
        self._books += (Book(seat, rank, cards),)
        self._journal.append(events.Booked(seat, "books", len(cards), cards, rank))

    def shuffle_pond(self) -> None:
        """Shuffle the pond."""
        self._pond = self.shuffled(self._pond)
        self._journal.append(events.Shuffled())

    # Playing an ask

    def answer(self, ask: Ask) -> bool:
        """Have each asked player hand over or refuse, truthfully. Return whether any card moved."""
        player, rank, suit = ask.player, ask.rank, ask.suit
        if ask.target == EVERYONE:
            asked = [(player + step) % self.players for step in range(1, self.players)]
        else:
            asked = [ask.target]
        hit = False
        for seat in asked:
            held = [c for c in self._hands[seat] if c.rank == rank and suit in (None, c.suit)]
            if held:
                self.give(seat, player, self._hooks.hand_over(self, ask, tuple(held)))
                hit = True
            else:
                self._journal.append(shared(events.Refused, seat, rank, suit))
        return hit

    def conclude(self, ask: Ask, *, hit: bool) -> None:
        """Finish an answered ask: fish if it missed, lay books, and keep or pass the turn."""
        hooks = self._hooks
        if hit:
            self._lay_books()
            again = hooks.again_after_hit(self, ask)
        else:
            self._journal.append(shared(events.Missed, ask.player, ask.rank, ask.suit))
            drawn = hooks.fish(self, ask)
            for card in drawn:
                if hooks.shows_catch(ask, card):
                    self._journal.append(events.ShowedCatch(ask.player, 1, (card,)))
            self._lay_books()
            again = hooks.again_after_miss(self, ask, drawn)
        if not again:
            self._turn, self._turn_is_new = hooks.next_player(self, ask), True

    def pass_turn(self, to: int | None = None) -> None:
        """Pass the turn to a seat; by default, to the next one."""
        self._turn = (self._turn + 1) % self.players if to is None else self._seat(to)
        self._turn_is_new = True

    def decide(self, decision: Decision) -> None:
        """Put a decision to a seat. Decisions are taken in order, before the turn goes on."""
        self._listed(decision, Decision)
        self._seat(decision.player)
        self._decisions += (decision,)

    # Telling and remembering

    def show(
        self, source: int | Literal["pond"], cards: Iterable[Card], *, to: Audience = EVERYONE
    ) -> None:
        """Show cards of a hand or the pond to some seats. The others learn only how many."""
        cards = tuple(cards)
        _without(self._pond if source == "pond" else self._hands[self._seat(source)], cards, source)
        seats = self._audience(to)
        if seats is not None and source != "pond":
            seats += (source,)
        event = events.Showed(source, len(cards), cards)
        self._tell(event, seats, events.Showed(source, len(cards), ()))

    def announce(self, event: Event, *, to: Audience = EVERYONE) -> None:
        """Log a plugin's event, or a `Refused`, for some seats. The others see nothing."""
        if type(event) is not events.Refused:
            self._listed(event, Event)
        self._tell(event, self._audience(to), None)

    def remember(self, key: str, value: Hashable, *, to: Audience = EVERYONE) -> None:
        """Keep a frozen value in the state. Start the key with your rule's name."""
        seats = self._audience(to)
        if seats is not None and not any(rule.has_secrets for rule in self.rules.variants):
            raise ValueError("set has_secrets = True on a variant that keeps secret notes")
        hash(value)  # refuses lists and dicts, which would let one state change another
        notes = [note for note in self._notes if note.key != key] + [Note(key, value, seats)]
        self._notes = tuple(sorted(notes, key=lambda note: note.key))

    def recall(self, key: str, default: Any = None) -> Any:
        """Return a value kept with `remember`."""
        return next((note.value for note in self._notes if note.key == key), default)

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        """Return the items in a random order that comes from the game's seed, and so replays."""
        if isinstance(items, set | frozenset):
            raise TypeError("a set has no fixed order, so sort it first")
        self._rolls += 1
        return chance.shuffled(tuple(items), self._state._seed, f"roll {self._rolls}")

    # The engine's own

    def _seat(self, seat: int) -> int:
        if type(seat) is not int or not 0 <= seat < len(self._hands):
            raise ValueError(f"there is no seat {brief(seat)}")
        return seat

    def _audience(self, to: Audience) -> tuple[int, ...] | None:
        return None if to == EVERYONE else tuple(sorted(map(self._seat, to)))  # type: ignore[arg-type]

    def _listed(self, value: Hashable, base: type) -> None:
        if not isinstance(value, base) or type(value) not in self._hooks.owners:
            raise TypeError(f"{brief(value)} isn't of a {base.__name__} type in gofish_types")
        hash(value)

    def _tell(self, event: Event, seats: Sequence[int] | None, others_see: Event | None) -> None:
        if len(self._journal) > MAX_EVENTS:
            raise RuntimeError(f"{MAX_EVENTS:,} events in one action never reached a decision")
        if seats is None:
            self._journal.append(event)
        else:
            self._journal.confide(event, seats, others_see)

    def _log_move(self, event: events.Moved, face_up: bool = True) -> None:
        witnesses = self._hooks.witnesses(self, event) if face_up else ()
        if witnesses and len(set(witnesses)) == len(self._hands):
            self._tell(event, None, None)
        else:
            backs = shared(type(event), event.source, event.destination, event.count, ())
            self._tell(event, (event.source, event.destination, *witnesses), backs)

    def _draw(
        self, kind: type[events.Drew], seat: int, count: int, bottom: bool = False
    ) -> tuple[Card, ...]:
        pond = self._pond[::-1] if bottom else self._pond
        if cards := pond[:count]:
            self._pond = pond[count:][::-1] if bottom else pond[count:]
            self._add(seat, cards)
            self._log_move(kind("pond", seat, len(cards), cards))
        return cards

    def _take(self, seat: int, cards: Iterable[Card]) -> tuple[Card, ...]:
        cards = tuple(cards)
        self._hands[seat] = _without(self._hands[self._seat(seat)], cards, seat)
        return cards

    def _add(self, seat: int, cards: tuple[Card, ...]) -> None:
        hand, place = list(self._hands[seat]), self._state.rules._deck.order.__getitem__
        for card in cards:
            insort(hand, card, key=place)
            self._gained.append((seat, card))
        self._hands[seat] = tuple(hand)

    def _lay_books(self) -> None:
        """Lay the books that have formed, in seat order and then deck order."""
        deck, gained, self._gained = self._state.rules._deck, self._gained, []
        if self._hooks.holds_books:
            gained = [(seat, card) for seat, hand in enumerate(self._hands) for card in hand]
        if len(gained) > 1:
            gained.sort(key=lambda item: (item[0], deck.order[item[1]]))
        for seat, group in {(seat, deck.groups[card]): None for seat, card in gained}:
            if deck.groups_are_ranks:
                held = [card for card in self._hands[seat] if card.rank == group]
            else:
                held = [card for card in self._hands[seat] if deck.groups[card] == group]
            size = deck.book_sizes[group]
            while len(held) >= size and self._hooks.lays_book(self, seat, tuple(held[:size])):
                self.lay_book(seat, held[:size], group)
                del held[:size]


def _without(pile: tuple[Card, ...], cards: tuple[Card, ...], place: Place) -> tuple[Card, ...]:
    rest = list(pile)
    try:
        for card in cards:
            rest.remove(card)
    except ValueError:
        where = "the pond" if place == "pond" else f"the hand of seat {place}"
        raise ValueError(f"{brief(card)} isn't in {where}") from None
    return tuple(rest)
