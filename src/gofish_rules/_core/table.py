"""`Table`: what hooks read, and the verbs that they call, while one action is played."""

from collections.abc import Hashable, Iterable
from typing import Any, Literal, TypeVar

from gofish_rules._core import chance
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import Note
from gofish_rules._core.workings import MAX_EVENTS, RUNAWAY, Workings, shared, without
from gofish_rules._values import events
from gofish_rules._values.actions import EVERYONE, Ask, Decision
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import safe_repr
from gofish_rules._values.events import Event

T = TypeVar("T")
Audience = int | Iterable[int] | Literal["everyone"]


class Table(Workings):
    """The game while an action is being played: what hooks read, and the verbs that change it.

    It shows every hidden card. Each verb logs what it does for the right audience, and checks
    its arguments, so no card can be lost. A table is only good during the hook that was given it.

    `cards` is always a list or tuple. An audience, `to`, is a seat, a list of them, or `EVERYONE`.
    """

    __slots__ = ()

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
        return tuple(self._events)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score: the books and bonuses of its team."""
        points, values = [0] * len(self._hands), self._deck.book_values
        for book in self._books:
            points[book.owner] += values.get(book.rank, 1)
        for bonus in self._hooks.bonus.values():
            points = [own + (bonus(self, seat) or 0) for seat, own in enumerate(points)]
        if self._hooks.implementers["gofish_teams"]:
            by_seat = list(zip(self.teams, points, strict=True))
            points = [sum(own for its, own in by_seat if its == team) for team in self.teams]
        return tuple(points)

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
            self._log_move(events.Gave, seat, to, cards, face_up)

    def put_back(self, seat: int, cards: Iterable[Card]) -> None:
        """Move cards from a hand to the bottom of the pond."""
        if cards := self._take(seat, cards):
            self._pond += cards
            self._log_move(events.PutBack, seat, "pond", cards)

    def remove(self, seat: int, cards: Iterable[Card]) -> None:
        """Take cards from a hand out of play, face up."""
        if cards := self._take(seat, cards):
            self._out_of_play = self._deck.sort(self._out_of_play + cards)
            self._tell(events.Removed(seat, "out", len(cards), cards))

    def lay_book(self, seat: int, cards: Iterable[Card], rank: str | None = None) -> None:
        """Lay any cards of a hand as a book, named `rank` or else for the first card's group."""
        cards = self._deck.sort(self._take(seat, cards))
        if not cards:
            raise ValueError("a book needs at least one card")
        self._book(seat, cards, rank or self._deck.groups[cards[0]])

    def shuffle_pond(self) -> None:
        """Shuffle the pond."""
        self._pond = self.shuffled(self._pond)
        self._tell(events.Shuffled())

    # Playing an ask

    def answer(self, ask: Ask) -> bool:
        """Have each asked player hand over or refuse, truthfully. Return whether any card moved."""
        if type(ask.target) is int:
            return self._answer(ask.target, ask)
        others = [(ask.player + step) % self.players for step in range(1, self.players)]
        return True in [self._answer(seat, ask) for seat in others]

    def conclude(self, ask: Ask, *, hit: bool) -> None:
        """Finish an answered ask: fish if it missed, lay books, and keep or pass the turn."""
        hooks = self._hooks
        drawn: tuple[Card, ...] = ()
        if not hit:
            self._tell(shared(events.Missed, ask.player, ask.rank, ask.suit))
            drawn = hooks.fish(self, ask)
            for card in drawn:
                if hooks.shows_catch(ask, card):
                    self._tell(events.ShowedCatch(ask.player, 1, (card,)))
        if self._ripe or hooks.holds_books:
            self._lay_books()
        again = (
            hooks.again_after_hit(self, ask) if hit else hooks.again_after_miss(self, ask, drawn)
        )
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
        without(self._pond if source == "pond" else self._hands[self._seat(source)], cards, source)
        event, seats = events.Showed(source, len(cards), cards), self._audience(to)
        if seats is None:
            self._tell(event)
        else:
            holder = () if source == "pond" else (source,)
            self._confide(event, {*seats, *holder}, events.Showed(source, len(cards), ()))

    def announce(self, event: Event, *, to: Audience = EVERYONE) -> None:
        """Log a plugin's event, or a `Refused`, for some seats. The others see nothing."""
        if type(event) is not events.Refused:
            self._listed(event, Event)
        if len(self._events) > MAX_EVENTS:
            raise RuntimeError(RUNAWAY)
        if (seats := self._audience(to)) is None:
            self._tell(event)
        else:
            self._confide(event, seats, None)

    def remember(self, key: str, value: Hashable, *, to: Audience = EVERYONE) -> None:
        """Keep a frozen value in the state. Start the key with your rule's name."""
        seats = self._audience(to)
        if seats is not None and not any(rule.has_secrets for rule in self.rules.variants):
            raise ValueError("set has_secrets = True on a variant that keeps secret notes")
        _require_frozen(value)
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

    # Helpers

    def _audience(self, to: Audience) -> tuple[int, ...] | None:
        if to == EVERYONE:
            return None
        return tuple(sorted(set(map(self._seat, to if isinstance(to, Iterable) else [to]))))

    def _listed(self, value: Hashable, base: type) -> None:
        if not isinstance(value, base) or type(value) not in self._hooks.owners:
            raise TypeError(f"{safe_repr(value)} is no {base.__name__} listed in gofish_types")
        _require_frozen(value)

    def _answer(self, seat: int, ask: Ask) -> bool:
        held: tuple[Card, ...] = ()
        rank = ask.rank
        for card in self._hands[seat]:
            if card.rank == rank and ask.matches(card):
                held += (card,)
        if held:
            self.give(seat, ask.player, self._hooks.hand_over(self, ask, held))
        else:
            self._tell(shared(events.Refused, seat, rank, ask.suit))
        return held != ()


def _require_frozen(value: object) -> None:
    try:
        hash(value)
    except TypeError:  # a list or a dict would let one state change another
        raise TypeError(
            f"{safe_repr(value)} isn't frozen: use tuples, not lists or dicts"
        ) from None
