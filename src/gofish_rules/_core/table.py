"""`Table`: what hooks read, and the verbs that they call, while one action is played."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from gofish_rules._values.actions import EVERYONE, Ask, Decision
from gofish_rules._values.arguments import is_int_seat
from gofish_rules._values.cards import Book, Card, as_str
from gofish_rules._values.errors import PluginError, safe_repr
from gofish_rules._values.events import Asked, Drew, Event, Refused, Showed

if TYPE_CHECKING:
    from gofish_rules._core.move import Move
    from gofish_rules._core.rules import Rules

T = TypeVar("T")
Audience = int | Iterable[int] | Literal["everyone"]

MAX_EVENTS = 10_000
"""No action needs this many events, so a plugin that logs more is in an endless loop."""


class Table:
    """The game while an action is being played: what hooks read, and the verbs that change it.

    It shows every hidden card. Each verb logs what it does for the right audience, and checks
    its arguments, so no card can be lost. An error that a verb raises reaches the caller of
    `apply` as a `PluginError`. So does a verb whose effect would be lost, or one that is called
    after the move is over. A seat, card, book or count that isn't there is a `ValueError`, and
    `cards` is always a list or a tuple.

    In the examples, `table` is in a game of three with no house rule. Seat 0 is to move. The hands
    are `7C 9C`, `7D 9D` and nothing, the pond is `9H 7H 7S 9S`, and seat 1 has the book of kings.
    """

    __slots__ = ("_forbidden", "_move", "_verbs", "_who")

    def __init__(self, move: Move, who: str = "", forbidden: tuple[str, ...] = ()) -> None:
        self._move = move
        self._who = who
        self._forbidden = forbidden
        self._verbs: tuple[str, ...] = ()

    # Reading

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._move.rules

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self._move.hands)

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team."""
        return self._move.teams

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in deck order."""
        return tuple(self._move.hands)

    @property
    def pond(self) -> tuple[Card, ...]:
        """The cards left to draw, top first."""
        return self._move.pond

    @property
    def books(self) -> tuple[Book, ...]:
        """The books, in the order laid."""
        return self._move.books

    @property
    def turn(self) -> int:
        """Whose turn it is."""
        return self._move.turn

    @property
    def left(self) -> tuple[int, ...]:
        """The seats that have left the game, ascending."""
        return self._move.left

    @property
    def move(self) -> int:
        """The number of the action being played, from 1. It is 0 in the deal."""
        return self._move.move

    @property
    def decision(self) -> Decision | None:
        """The decision that this action answers, if it answers one."""
        return self._move.answered

    @property
    def latest(self) -> tuple[Event, ...]:
        """The events of this action so far, with every card face up."""
        return self._move.latest()

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event of the game, face up. It costs time in proportion to the game's length."""
        return self._move.events_since(-1)

    def since(self, move: int) -> tuple[Event, ...]:
        """Return the events after an earlier move, up to now, with every card face up.

        Args:
            move: That move's number. The deal is move 0.

        Examples:
            >>> table.since(0) == table.latest  # this is move 1
            True
        """
        return self._move.events_since(max(-1, move))

    def is_empty(self, seat: int) -> bool:
        """Return whether a hand counts as empty: it has no cards, or only wild ones.

        Examples:
            >>> table.is_empty(2)
            True
        """
        return self._move.is_empty(self._seat(seat))

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score: the books and bonuses of its team."""
        return self._move.count_scores(self)

    # Moving cards

    def draw(self, seat: int, count: int = 1, *, bottom: bool = False) -> tuple[Card, ...]:
        """Move cards from the pond to a hand, face down, and return them. A leaver draws nothing.

        Args:
            seat: Who draws.
            count: How many cards, if the pond has that many.
            bottom: Whether they come from the bottom of the pond.

        Examples:
            >>> print(*table.draw(0, 2))
            9H 7H
        """
        self._begin("draw")
        if count < 0:
            raise ValueError(f"can't draw {count} cards")
        return self._move.draw(Drew, self._seat(seat), count, bottom)

    def refill(self, seat: int) -> tuple[Card, ...]:
        """Draw for a hand as the rules in force say, if it is empty, and return the cards.

        Examples:
            >>> print(*table.refill(2))
            9H
        """
        self._begin("refill")
        return self._move.refill(self._seat(seat))

    def give(self, seat: int, to: int, cards: Iterable[Card], *, face_up: bool = True) -> None:
        """Move cards from one hand to another.

        Args:
            seat: Who gives them.
            to: The seat that gets them.
            face_up: If false, only those two seats see them.

        Examples:
            >>> table.give(0, 2, table.hands[0][:1])
            >>> print(*table.hands[2])
            7C
        """
        self._begin("give")
        seat = self._seat(seat)
        if cards := tuple(cards):
            self._move.give(seat, self._seat(to), cards, secret=not face_up)

    def put_back(self, seat: int, cards: Iterable[Card]) -> None:
        """Move cards from a hand to the bottom of the pond, face down.

        Examples:
            >>> table.put_back(0, table.hands[0])
            >>> print(*table.pond)
            9H 7H 7S 9S 7C 9C
        """
        self._begin("put_back")
        seat = self._seat(seat)
        if cards := tuple(cards):
            self._move.put_back(seat, cards)

    def remove(self, seat: int, cards: Iterable[Card]) -> None:
        """Take cards from a hand out of play, face up.

        Examples:
            >>> table.remove(0, [gf.Card("7", "C")])
            >>> print(*table.hands[0])
            9C
        """
        self._begin("remove")
        seat = self._seat(seat)
        if cards := tuple(cards):
            self._move.remove(seat, cards)

    def lay_book(self, seat: int, cards: Iterable[Card], rank: str | None = None) -> None:
        """Lay any cards of a hand, at least one, as a book.

        Args:
            rank: The book's name; by default, the group of its first card.

        Examples:
            >>> table.lay_book(0, table.hands[0], "clubs")
            >>> table.scores
            (1, 1, 0)
        """
        self._begin("lay_book")
        deck = self._move.deck
        cards = deck.sort(self._move.held(self._seat(seat), cards))
        if not cards:
            raise ValueError("a book needs at least one card")
        self._move.lay_book(seat, cards, as_str(rank) or deck.groups[cards[0]])

    def give_book(self, book: Book, to: int) -> None:
        """Move a book to another seat, which then scores it.

        Args:
            book: One of `books`.
            to: The seat that gets it.

        Examples:
            >>> table.give_book(table.books[0], 2)
            >>> table.scores
            (0, 0, 1)
        """
        self._begin("give_book")
        self._move.give_book(self._book(book), self._seat(to))

    def take_back(self, book: Book, to: int | Literal["pond"]) -> None:
        """Undo a book. Its cards go, face up, to a hand or under the pond.

        A hand lays them again, unless you move some on or `gofish_lays_book` holds them back.

        Args:
            book: One of `books`.
            to: A seat, or `"pond"`.

        Examples:
            >>> table.take_back(table.books[0], "pond")
            >>> table.scores, len(table.pond)
            ((0, 0, 0), 8)
        """
        self._begin("take_back")
        self._move.take_back(self._book(book), "pond" if to == "pond" else self._seat(to))

    def shuffle_pond(self) -> None:
        """Shuffle the pond, from the game's seed.

        Examples:
            >>> table.shuffle_pond()
            >>> table.latest
            (Shuffled(),)
        """
        self._begin("shuffle_pond")
        self._move.shuffle_pond()

    # Playing an ask

    def ask(self, ask: Ask) -> bool:
        """Tell everyone of an ask, and then do as `answer` does. Use it in an action of your own.

        Examples:
            >>> table.ask(gf.Ask(0, 1, "7"))
            True
            >>> [event.kind for event in table.latest]
            ['asked', 'gave']
        """
        self._begin("ask")
        ask = self._answerable(ask)
        self._move.public.append(Asked(ask.player, ask.target, ask.rank, ask.suit))
        return self._move.answer(ask)

    def answer(self, ask: Ask) -> bool:
        """Have each asked player hand over or refuse, truthfully. Return whether it was a hit.

        Examples:
            >>> table.answer(gf.Ask(0, 1, "7"))
            True
        """
        self._begin("answer")
        return self._move.answer(self._answerable(ask))

    def conclude(self, ask: Ask, *, hit: bool) -> None:
        """Finish an answered ask: fish if it missed, lay books, and keep or pass the turn.

        Args:
            hit: Whether the asker got cards.

        Examples:
            >>> table.conclude(gf.Ask(0, 1, "7"), hit=False)
            >>> len(table.hands[0]), table.turn
            (3, 1)
        """
        self._begin("conclude")
        self._move.conclude(self._ask(ask), hit)

    def pass_turn(self, to: int | None = None) -> None:
        """Pass the turn. During an ask, do this only after `conclude`, which passes it too.

        Args:
            to: The seat that gets it; by default, the next one.

        Examples:
            >>> table.pass_turn()
            >>> table.turn
            1
        """
        self._begin("pass_turn")
        self._move.pass_turn((self.turn + 1) % self.players if to is None else self._seat(to))
        self._move.passed_by = self._who

    def decide(self, decision: Decision) -> None:
        """Put a decision to a seat. Decisions are taken in order, before the turn goes on.

        One for which `gofish_choices` then has no action is dropped.

        Args:
            decision: Of a type that is listed in `gofish_types`. Its `player` decides.

        Raises:
            TypeError: If its type isn't listed, or it holds a list or a dict.
            ValueError: If there is no such seat.

        Examples:
            >>> table.decide(Question(player=1))  # a rule's own subclass of Decision
        """
        self._begin("decide")
        self._require_listed(decision, Decision)
        self._seat(decision.player)
        self._move.decisions += (decision,)

    def leave(self, seat: int) -> None:
        """Take a seat out of the game, as if it had played `Leave`.

        `gofish_may_leave` isn't asked. Nothing happens to a seat that has left, or to the last.

        Examples:
            >>> table.leave(1)
            >>> table.left, table.hands[1]
            ((1,), ())
        """
        self._begin("leave")
        if self._seat(seat) not in self.left and len(self.left) < self.players - 1:
            self._move.leave(seat)

    # Telling and remembering

    def show(
        self, source: int | Literal["pond"], cards: Iterable[Card], *, to: Audience = EVERYONE
    ) -> None:
        """Show cards of a hand or the pond to some seats. The others learn only how many.

        Those who see cards from the top of the pond also learn that they are on top.

        Args:
            source: A seat, or `"pond"`.
            to: A seat, a list of seats, or `EVERYONE`.

        Examples:
            >>> table.show(1, table.hands[1][:1], to=0)
            >>> print(table.latest[-1])
            Showed(source=1, count=1, cards=[7D])
        """
        self._begin("show")
        holders = () if source == "pond" else (self._seat(source),)
        cards = self._move.held(source, cards)
        on_top = source == "pond" and bool(cards) and cards == self.pond[: len(cards)]
        event, seats = Showed(source, len(cards), cards, on_top=on_top), self._audience(to)
        if seats is None:
            self._move.public.append(event)
        else:
            self._move.log_private(event, {*seats, *holders}, Showed(source, len(cards), ()))

    def announce(self, event: Event, *, to: Audience = EVERYONE) -> None:
        """Log a plugin's event, or a `Refused`, for some seats. The others see nothing.

        Args:
            event: A `Refused`, or an event of a type that is listed in `gofish_types`.
            to: A seat, a list of seats, or `EVERYONE`.

        Raises:
            TypeError: If its type isn't listed, or it holds a list or a dict.
            ValueError: If there is no such seat, or a `Refused` names no card of the deck.

        Examples:
            >>> table.announce(gf.events.Refused(1, "7", None))
            >>> table.latest[-1].kind
            'refused'
        """
        self._begin("announce")
        if type(event) is not Refused:
            self._require_listed(event, Event)
        else:
            self._require_seat_and_card(event.player, event.rank, event.suit)
        if (seats := self._audience(to)) is None:
            self._move.public.append(event)
        else:
            self._move.log_private(event, seats, None)

    def remember(self, key: str, value: Hashable, *, to: Audience = EVERYONE) -> None:
        """Keep a value in the state, for later hooks and for `View.recall`.

        Args:
            key: Its name. Start it with your rule's name.
            value: Anything frozen: a number, text, a card, or a tuple of those.
            to: Who may see it: a seat, a list of seats, or `EVERYONE`.

        Raises:
            TypeError: If the value isn't frozen.
            ValueError: If it is secret, and no rule in force sets `has_secrets`.

        Examples:
            >>> table.remember("my-rule.used", (0, 2))
            >>> table.recall("my-rule.used")
            (0, 2)
        """
        self._begin("remember")
        seats = self._audience(to)
        if seats is not None and not any(rule.has_secrets for rule in self.rules.variants):
            raise ValueError("set has_secrets = True on a variant that keeps secret notes")
        _require_frozen(value)
        self._move.remember(as_str(key), value, seats)

    def recall(self, key: str, default: Any = None) -> Any:
        """Return a value kept with `remember`.

        Args:
            default: What to return if nothing is kept under that name.

        Examples:
            >>> table.recall("my-rule.count", 0)
            0
        """
        return self._move.recall(key, default)

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        """Return the items in a random order that comes from the game's seed, and so replays.

        Args:
            items: A list, a tuple or a range.

        Raises:
            TypeError: If it is a set, whose order changes from run to run.

        Examples:
            >>> table.shuffled(table.hands[1])[0] in table.hands[1]
            True
        """
        self._begin("shuffled")
        if isinstance(items, set | frozenset):
            raise TypeError("a set has no fixed order, so sort it first")
        return self._move.shuffled(tuple(items))

    # Checks

    def _begin(self, verb: str) -> None:
        if self._move.is_over:
            raise PluginError(
                f"{self._who} kept its table, and table.{verb} was called on it after the move "
                "was over. Use the table that each hook is given."
            )
        if verb in self._forbidden:
            raise PluginError(
                f"{self._who} can't call table.{verb}, whose effect would be lost there. "
                "Do that in gofish_react."
            )
        if self._move.count_events() > MAX_EVENTS:
            raise RuntimeError(f"{MAX_EVENTS:,} events in one action never reached a decision")
        self._verbs += (verb,)

    def _seat(self, seat: object) -> int:
        if not is_int_seat(seat, self.players):
            raise ValueError(f"there is no seat {safe_repr(seat)}")
        return seat

    def _require_seat_and_card(self, seat: object, rank: object, suit: object) -> None:
        self._seat(seat)
        if rank not in self.rules.ranks:
            raise ValueError(f"the deck has no rank {safe_repr(rank)}")
        if suit is not None and suit not in tuple(self._move.deck.suit_numbers):
            raise ValueError(f"the deck has no suit {safe_repr(suit)}")

    def _ask(self, ask: Ask) -> Ask:
        self._require_seat_and_card(ask.player, ask.rank, ask.suit)
        return Ask(self._seat(ask.player), ask.target, as_str(ask.rank), as_str(ask.suit))

    def _answerable(self, ask: Ask) -> Ask:
        if ask.target != EVERYONE:
            self._seat(ask.target)
        return self._ask(ask)

    def _book(self, book: Book) -> Book:
        if book not in self.books:
            raise ValueError(f"{safe_repr(book)} isn't one of table.books")
        return book

    def _audience(self, to: Audience) -> tuple[int, ...] | None:
        if to == EVERYONE:
            return None
        return tuple(sorted(set(map(self._seat, to if isinstance(to, Iterable) else [to]))))

    def _require_listed(self, value: Hashable, base: type) -> None:
        if not isinstance(value, base) or type(value) not in self.rules.types:
            raise TypeError(f"{safe_repr(value)} is no {base.__name__} listed in gofish_types")
        _require_frozen(value)


def _require_frozen(value: object) -> None:
    try:
        hash(value)
    except TypeError:  # a list or a dict would let one state change another
        problem = f"{safe_repr(value)} isn't frozen: use tuples, not lists or dicts"
        raise TypeError(problem) from None
