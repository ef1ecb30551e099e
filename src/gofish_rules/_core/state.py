"""`State`: a whole game at one moment, secrets included."""

from collections.abc import Hashable
from typing import NamedTuple, Self

import attrs

from gofish_rules._core.log import Log, PrivateLog, PublicLog, read_face_up
from gofish_rules._core.rules import Rules
from gofish_rules._core.view import Seen, View
from gofish_rules._values.actions import Action, Decision
from gofish_rules._values.arguments import checked_index, is_index
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules._values.events import Event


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


class Hidden(NamedTuple):
    """The parts of a state that only the engine reads."""

    decisions: tuple[Decision, ...]
    notes: tuple[Note, ...]
    turn_is_new: bool  # whether its TurnBegan is still to come
    public: PublicLog
    private: tuple[PrivateLog, ...]
    record: Log[Start | Action] | None  # a sampled state has none
    seed: str
    rolls: int  # how many shuffles there have been since the deal


@attrs.frozen(slots=False)  # without slots, a frozen class is built twice as fast
class State:
    """A game at one moment. It holds every secret, so give players a `view` instead.

    Get one from `new_game`, `position`, `apply` or `loads`. `print` shows it as a small table,
    and a notebook as a picture.

    Attributes:
        rules: The rules in force.
        hands: Each seat's cards, in deck order.
        pond: The cards left to draw, top first.
        books: The books, in the order laid.
        out_of_play: Cards of the deck that are in no hand, pond or book.
        scores: Each seat's score.
        turn: Whose turn it is.
        to_act: Who must decide now, perhaps out of turn, or `None` when the game is over.
        winners: The winning seats, ascending; empty until the end, or if nobody wins.
        move: How many actions have been applied.
        left: The seats that have left the game, ascending.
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
    left: tuple[int, ...]
    legal_actions: tuple[Action, ...] = attrs.field(repr=False)
    _hidden: Hidden = attrs.field(repr=False)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.to_act is None

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions so far, oldest first. A state made by `sample` has none."""
        entries = self._hidden.record.entries() if self._hidden.record else []
        return tuple(entry for entry in entries if isinstance(entry, Action))

    @property
    def latest(self) -> tuple[Event, ...]:
        """All that any seat saw of the last action, or of the deal. It isn't for the players."""
        return read_face_up(self._hidden.public, self._hidden.private, self.move, 1)

    def view(self, seat: int | None) -> View:
        """Return all that one seat may know.

        Args:
            seat: The seat, or `None` for a spectator.

        Raises:
            RulesError: If there is no such seat.
        """
        hidden = self._hidden
        if seat is not None and not (type(seat) is int and 0 <= seat < len(self.hands)):
            seat = checked_index(seat, len(self.hands), "seats")
        hand, private = ((), None) if seat is None else (self.hands[seat], hidden.private[seat])
        notes = _visible(hidden.notes, seat) if hidden.notes else ()
        return View(
            self.rules,
            seat,
            hand,
            tuple(map(len, self.hands)),
            len(self.pond),
            self.books,
            self.out_of_play,
            self.scores,
            self.turn,
            self.to_act,
            self.winners,
            self.move,
            self.left,
            self.legal_actions if seat == self.to_act else (),
            Seen(hidden.decisions, notes, hidden.public, private),
        )

    def __str__(self) -> str:
        from gofish_rules.text._printing import show

        return show(self, html=False)

    def _repr_html_(self) -> str:
        from gofish_rules.text._printing import show

        return show(self, html=True)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _visible(notes: tuple[Note, ...], seat: int | None) -> tuple[tuple[str, Hashable], ...]:
    return tuple((n.key, n.value) for n in notes if n.seats is None or seat in n.seats)


def sender_view(state: State, seat: object) -> View:
    """Return the view of an action's player. If that is no seat, use the seat to act."""
    return state.view(seat if is_index(seat, len(state.hands)) else state.to_act)


def start_of(state: object) -> Start:
    """Return how a game began, or refuse what has no record."""
    if not isinstance(state, State):
        raise RulesError(f"This needs a State, not {safe_repr(state)}.")
    record = state._hidden.record
    start = record.entries()[0] if record else None
    if not isinstance(start, Start):
        raise RulesError("A state made by sample is a guess, with no record to save or replay.")
    return start


def seed_of(state: State) -> str:
    """Return a game's seed, which is a secret."""
    return state._hidden.seed
