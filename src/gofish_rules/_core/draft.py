"""The piles and logs of the move in progress."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

import attrs

from gofish_rules._core import chance
from gofish_rules._core.cache import Cache
from gofish_rules._core.deck import Cards, Deck
from gofish_rules._core.declarations import Call
from gofish_rules._core.hookspecs import Hooks
from gofish_rules._core.log import Log, PrivateLog, Secret, read_face_up
from gofish_rules._core.plugins import Plugins
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import Hidden, Note, Start, State
from gofish_rules._core.table import Table
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Decision
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import safe_repr
from gofish_rules._values.events import Event, Place

if TYPE_CHECKING:
    from gofish_rules._core.move import Move

T = TypeVar("T")


_Logged = tuple[events.Moved, events.Moved, Iterable[Any]]


@attrs.define(init=False, eq=False, repr=False)
class Draft:
    """A short-lived, mutable copy of a state. `Move` adds the order of play."""

    table_class: ClassVar[type[Table]] = Table

    rules: Rules
    plugins: Plugins
    hooks: Hooks
    implemented: frozenset[Call]
    steps: frozenset[str]  # the steps that a house rule hooks into, whose fast paths are off
    deck: Deck
    cache: Cache

    move: int
    hands: list[Cards]
    pond: Cards
    books: tuple[Book, ...]
    out_of_play: Cards
    scores: tuple[int, ...]  # empty when they need counting again
    left: tuple[int, ...]
    turn: int
    turn_is_new: bool
    decisions: tuple[Decision, ...]
    answered: Decision | None
    notes: tuple[Note, ...]

    possible_books: tuple[tuple[int, str], ...]  # each a seat and a group
    offered: list[Cards]  # each hand at the last check for books, to skip those unchanged
    public: list[Event]  # this move's events, as a spectator sees them
    secrets: tuple[Secret, ...]  # the events that only some seats see
    reacted: int  # how many of `latest()` the rules have reacted to
    passed_by: str | None  # the hook that last called table.pass_turn
    table: Table  # what the hooks are given
    is_over: bool  # once it is true, a `Table` that a hook kept stops working

    _before: Hidden
    _private: list[PrivateLog]
    _record: Log[Start | Action] | None
    _rolls: int

    def __init__(self, state: State, action: Action | None, is_interrupt: bool = False) -> None:
        """Copy a state to play an action on, or with `None` to finish its deal."""
        self._before = before = state._hidden
        self.rules, prepared = state.rules, state.rules._prepared
        self.plugins = plugins = prepared.plugins
        self.hooks, self.implemented, self.steps = plugins.hooks, plugins.implemented, plugins.steps
        self.deck, self.cache = prepared.deck, prepared.cache
        self.hands, self.pond = list(state.hands), state.pond
        self.books, self.out_of_play = state.books, state.out_of_play
        self.left, self.turn, self.turn_is_new = state.left, state.turn, before.turn_is_new
        self.notes, self._private, self._rolls = before.notes, list(before.private), before.rolls
        self.possible_books = self.secrets = ()
        self.offered = [()] * len(self.hands) if action is None else self.hands.copy()
        self.public, self.reacted, self.is_over = [], 0, False
        self.passed_by = self.answered = None
        self.table = self.table_class(cast("Move", self))

        self.decisions = before.decisions
        if self.decisions and not is_interrupt:
            self.answered, self.decisions = self.decisions[0], self.decisions[1:]
        if action is None:
            self.move, self.scores, self._record = 0, (), before.record
        else:
            self.move, self.scores = state.move + 1, state.scores
            self._record = before.record and Log((before.record, action))

    # Cards

    def is_empty(self, seat: int) -> bool:
        """Return whether a hand has no cards, or only wild ones."""
        for card in self.hands[seat]:  # noqa: SIM110 (the first card usually settles it)
            if card.rank not in self.deck.wild_ranks:
                return False
        return True

    def in_play(self) -> Cards:
        """Return the cards in the hands and the pond."""
        return tuple(chain(*self.hands, self.pond))

    def add(self, seat: int, cards: Cards) -> None:
        """Put cards into a hand."""
        deck, hand = self.deck, self.hands[seat]
        for card in cards:
            hand, alike = deck.insert(hand, card)
            if not deck.groups_are_ranks:
                self.possible_books += ((seat, deck.groups[card]),)
            elif alike >= deck.book_sizes[card.rank]:
                self.possible_books += ((seat, card.rank),)
        self.hands[seat] = hand

    def look_for_books(self) -> None:
        """Count every hand's groups afresh, for `possible_books`."""
        self.possible_books = ()
        for seat, hand in enumerate(self.hands):
            for group in self.deck.full_groups(hand):
                self.possible_books += ((seat, group),)

    def take_possible_books(self) -> tuple[tuple[int, str], ...]:
        """Empty `possible_books`, and return them in seat order and then deck order."""
        if len(self.possible_books) > 1:
            self.look_for_books()
        found, self.possible_books = self.possible_books, ()
        return found

    def held(self, place: Place, cards: Iterable[Card]) -> Cards:
        """Return these cards, or raise `ValueError` if a hand or the pond lacks one."""
        cards = tuple(cards)
        _without(self.hands[place] if isinstance(place, int) else self.pond, cards, place)
        return cards

    def take(self, seat: int, cards: Cards) -> None:
        """Take cards out of a hand, or raise `ValueError` if it lacks one."""
        self.hands[seat] = _without(self.hands[seat], cards, seat)

    def draw(self, kind: type[events.Drew], seat: int, count: int, bottom: bool = False) -> Cards:
        """Move up to `count` cards from the pond to a hand, and return them."""
        if seat in self.left:
            return ()
        if bottom:
            cards = self.pond[::-1][:count]
            self.pond = self.pond[: len(self.pond) - len(cards)]
        else:
            cards, self.pond = self.pond[:count], self.pond[count:]
        if cards:
            self.add(seat, cards)
            self.log_transfer(kind, "pond", seat, cards)
        return cards

    def give(self, seat: int, to: int, cards: Cards, secret: bool = False) -> None:
        """Move cards from one hand to another."""
        self.take(seat, cards)
        self.add(to, cards)
        self.log_transfer(events.Gave, seat, to, cards, secret)

    def put_back(self, seat: int, cards: Cards, secret: bool = False) -> None:
        """Move cards from a hand to the bottom of the pond."""
        self.take(seat, cards)
        self.pond += cards
        self.log_transfer(events.PutBack, seat, "pond", cards, secret)

    def log_transfer(
        self, kind: type[events.Moved], source: Place, to: Place, cards: Cards, secret: bool = False
    ) -> None:
        """Log a move of cards. The rules say who sees the faces, unless the move is `secret`."""
        if len(cards) == 1:
            rank, suit = cards[0].rank, cards[0].suit  # quicker to look up than the card
            event, face_down, seats = self.cache.interned(_one_move, kind, source, to, rank, suit)
        elif kind is events.Gave:
            event, face_down, seats = self.cache.recent(_transfer, kind, source, to, cards)
        else:  # a deal or a refill seldom repeats, so it isn't cached
            event, face_down, seats = _transfer(kind, source, to, cards)
        witnesses = () if secret else self.hooks.gofish_witnesses(self.table, event)
        if witnesses is None:
            all_see = kind is events.Gave
        else:
            all_see = len(set(witnesses)) == len(self.hands)
            seats = {*seats, *witnesses}
        if all_see:
            self.public.append(event)
        else:
            self.log_private(event, seats, face_down)

    def lay_book(self, seat: int, cards: Cards, rank: str) -> None:
        """Lay cards of a hand as a book, and log that."""
        self.take(seat, cards)
        book, event = self.cache.recent(_book_and_event, seat, cards, rank)
        self.books += (book,)
        self.scores = ()
        self.public.append(event)

    def give_book(self, book: Book, to: int) -> None:
        """Make a book another seat's, and log that."""
        place = self.books.index(book)
        moved = Book(to, book.rank, book.cards)
        self.books = (*self.books[:place], moved, *self.books[place + 1 :])
        self.scores = ()
        self.public.append(events.GaveBook(book.owner, to, book.rank, book.cards))

    def take_back(self, book: Book, to: Place) -> None:
        """Move a book's cards to a hand or under the pond, and log that."""
        place, cards = self.books.index(book), book.cards
        self.books, self.scores = (*self.books[:place], *self.books[place + 1 :]), ()
        if isinstance(to, int):
            self.add(to, cards)
        else:
            self.pond += cards
        self.public.append(events.TookBack("books", to, len(cards), cards, book.rank, book.owner))

    def remove(self, seat: int, cards: Cards) -> None:
        """Take cards of a hand out of play, and log that."""
        self.take(seat, cards)
        self.out_of_play = self.deck.sort(self.out_of_play + cards)
        self.public.append(events.Removed(seat, "out", len(cards), cards))

    def shuffle_pond(self) -> None:
        """Shuffle the pond, and log that."""
        self.pond = self.shuffled(self.pond)
        self.public.append(events.Shuffled())

    def shuffled(self, items: tuple[T, ...]) -> tuple[T, ...]:
        """Return the items in the next random order that the seed gives."""
        self._rolls += 1
        return chance.shuffled(items, self._before.seed, f"roll {self._rolls}")

    # Scores, the turn and the notes

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team."""
        return self.rules._prepared.teams[len(self.hands)]

    def count_scores(self, table: Table) -> tuple[int, ...]:
        """Return each seat's score: the books and bonuses of its team."""
        implemented, points = self.implemented, [0] * len(self.hands)
        values, has_values = self.deck.book_values, Hooks.gofish_book_value in implemented
        for book in self.books:
            points[book.owner] += values.get(book.rank, 1) if has_values else 1
        if Hooks.gofish_bonus in implemented:
            for seat in range(len(points)):
                points[seat] += self.hooks.gofish_bonus(table, seat) or 0
        if Hooks.gofish_teams in implemented:
            by_team: Counter[int] = Counter()
            for team, own in zip(self.teams, points, strict=True):
                by_team[team] += own
            points = [by_team[team] for team in self.teams]
        return tuple(points)

    def pass_turn(self, seat: int) -> None:
        """Make it this seat's turn."""
        self.turn, self.turn_is_new = seat, True

    def remember(self, key: str, value: Hashable, seats: tuple[int, ...] | None) -> None:
        """Keep a note that these seats may see, or with `None` everyone."""
        notes = [note for note in self.notes if note.key != key] + [Note(key, value, seats)]
        self.notes = tuple(sorted(notes, key=lambda note: note.key))

    def recall(self, key: str, default: Any = None) -> Any:
        """Return a note's value."""
        return next((note.value for note in self.notes if note.key == key), default)

    # Logs

    def log_private(self, event: Event, seats: Iterable[int], stand_in: Event | None) -> None:
        """Log an event for some seats. The others see its stand-in, or nothing."""
        start = len(self.public)
        if stand_in:
            self.public.append(stand_in)
        secret = self.move, start, len(self.public), event
        self.secrets += (secret,)
        for seat in seats:
            self._private[seat] = Log((self._private[seat], secret))

    def count_events(self) -> int:
        """Return a number that grows with each event of this move."""
        return len(self.public) + len(self.secrets)

    def latest(self) -> tuple[Event, ...]:
        """Return this move's events so far, with every card face up."""
        events = self.public.copy()
        for _, start, end, secret in reversed(self.secrets):
            events[start:end] = [secret]
        return tuple(events)

    def events_since(self, move: int) -> tuple[Event, ...]:
        """Return the events after a move, this one's included, with every card face up."""
        if move >= self.move:
            return ()
        last = self.move - 1
        return (
            *read_face_up(self._before.public, self._private, last, last - move),
            *self.latest(),
        )

    def freeze(
        self, to_act: int | None, legal_actions: tuple[Action, ...], winners: tuple[int, ...] = ()
    ) -> State:
        """Return the state that the draft now describes."""
        hidden = Hidden(
            self.decisions,
            self.notes,
            self.turn_is_new,
            Log((self._before.public, tuple(self.public))),
            tuple(self._private),
            self._record,
            self._before.seed,
            self._rolls,
        )
        return State(
            self.rules,
            tuple(self.hands),
            self.pond,
            self.books,
            self.out_of_play,
            self.scores,
            self.turn,
            to_act,
            winners,
            self.move,
            self.left,
            legal_actions,
            hidden,
        )


def _transfer(kind: type[events.Moved], source: Place, to: Place, cards: Cards) -> _Logged:
    """Return a move of cards face up and face down, and the seats that lose or gain them."""
    seats = {source, to}.difference(("deck", "pond"))
    return kind(source, to, len(cards), cards), kind(source, to, len(cards), ()), tuple(seats)


def _one_move(kind: type[events.Moved], source: Place, to: Place, rank: str, suit: str) -> _Logged:
    return _transfer(kind, source, to, (Card(rank, suit),))


def _book_and_event(seat: int, cards: Cards, rank: str) -> tuple[Book, Event]:
    return Book(seat, rank, cards), events.Booked(seat, "books", len(cards), cards, rank)


def _without(pile: Cards, cards: Cards, place: Place) -> Cards:
    """Return a pile less some of its cards, or raise `ValueError` if it lacks one."""
    first = cards[0] if cards else None
    for start, held in enumerate(pile):  # the cards are usually adjacent, and a slice is quick
        if held is first and pile[start : start + len(cards)] == cards:
            return pile[:start] + pile[start + len(cards) :]
    rest = list(pile)
    for card in cards:
        if card not in rest:
            where = "the pond" if place == "pond" else f"the hand of seat {place}"
            raise ValueError(f"{safe_repr(card)} isn't in {where}")
        rest.remove(card)
    return tuple(rest)
