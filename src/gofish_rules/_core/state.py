"""`State`: a whole game at one moment, secrets included."""

from collections.abc import Hashable
from typing import NamedTuple

import attrs

from gofish_rules._core.journal import PrivateLog, PublicLog, uncover
from gofish_rules._core.log import Log
from gofish_rules._core.rules import Rules
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action, Decision
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules._values.events import Event
from gofish_rules._values.plain import is_whole


class Start(NamedTuple):
    """How the cards lay before any book was laid or any hand refilled."""

    hands: tuple[tuple[Card, ...], ...]
    pond: tuple[Card, ...]
    books: tuple[Book, ...]
    turn: int


class Note(NamedTuple):
    """A plugin's memory. `seats` are those that may see it, or `None` for everyone."""

    key: str
    value: Hashable
    seats: tuple[int, ...] | None


@attrs.frozen(slots=False)  # without slots, a frozen class is built twice as fast
class State:
    """A game at one moment. It holds every secret, so give players a `view` instead.

    Get one from `new_game`, `position`, `apply` or `loads`.

    Attributes:
        rules: The rules in force.
        hands: Each seat's cards, in deck order.
        pond: The cards left to draw, top first.
        books: The books, in the order laid.
        out_of_play: Cards of the deck that are in no hand, pond or book.
        scores: Each seat's score.
        turn: Whose turn it is.
        to_act: Who must decide now, perhaps out of turn, or `None` when the game is over.
        winners: The winning seats, ascending; empty until the end.
        move: How many actions have been applied.
        legal_actions: What `to_act` may do. It is empty only when the game is over.
    """

    rules: Rules
    hands: tuple[tuple[Card, ...], ...]
    pond: tuple[Card, ...]
    books: tuple[Book, ...]
    out_of_play: tuple[Card, ...]
    scores: tuple[int, ...]
    turn: int
    to_act: int | None
    winners: tuple[int, ...]
    move: int
    legal_actions: tuple[Action, ...] = attrs.field(repr=False)
    _decisions: tuple[Decision, ...] = attrs.field(repr=False)
    _notes: tuple[Note, ...] = attrs.field(repr=False)
    _turn_is_new: bool = attrs.field(repr=False)
    _public: PublicLog = attrs.field(repr=False)
    _private: tuple[PrivateLog, ...] = attrs.field(repr=False)
    _record: Log[Start | Action] | None = attrs.field(repr=False)  # a sampled state has none
    _seed: str = attrs.field(repr=False)
    _rolls: int = attrs.field(repr=False)  # how often plugins have drawn on the seed

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.to_act is None

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions so far, oldest first. A state made by `sample` has none."""
        entries = self._record.entries() if self._record else []
        return tuple(entry for entry in entries if isinstance(entry, Action))

    @property
    def latest(self) -> tuple[Event, ...]:
        """All that any seat saw of the last action, or of the deal. It isn't for the players."""
        return uncover(self._public, self._private, self.move)

    def view(self, seat: int | None) -> View:
        """Return what one seat may know, or with `None` what a spectator may."""
        hands = self.hands
        if seat is not None:
            if not is_whole(seat) or not 0 <= seat < len(hands):
                raise RulesError(f"The seats are 0 to {len(hands) - 1}, not {safe_repr(seat)}.")
            seat = int(seat)
        return View(
            self.rules,
            seat,
            () if seat is None else hands[seat],
            tuple(map(len, hands)),
            len(self.pond),
            self.books,
            self.out_of_play,
            self.scores,
            self.turn,
            self.to_act,
            self.winners,
            self.move,
            self.legal_actions if seat == self.to_act else (),
            self._decisions,
            _visible(self._notes, seat) if self._notes else (),
            self._public,
            None if seat is None else self._private[seat],
        )


def _visible(notes: tuple[Note, ...], seat: int | None) -> tuple[tuple[str, Hashable], ...]:
    return tuple((n.key, n.value) for n in notes if n.seats is None or seat in n.seats)


def start_of(state: object) -> Start:
    """Return how a game began, or refuse what has no record."""
    if not isinstance(state, State):
        raise RulesError(f"This needs a State, not {safe_repr(state)}.")
    start = state._record.entries()[0] if state._record else None
    if not isinstance(start, Start):
        raise RulesError("A state made by sample is a guess, with no record to save or replay.")
    return start


def seed_of(state: State) -> str:
    """Return a game's seed, which is a secret."""
    return state._seed
