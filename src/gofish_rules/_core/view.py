"""`View`: all that one seat may know."""

from collections.abc import Hashable
from typing import Any, NamedTuple, Self

import attrs

from gofish_rules._core.legality import interrupts, why_illegal
from gofish_rules._core.log import Events, PrivateLog, PublicLog, Secret, moves_between, read_back
from gofish_rules._core.rules import Rules, house_rules_data, to_game_json
from gofish_rules._values.actions import Action, Decision
from gofish_rules._values.arguments import is_index
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.data import is_whole, to_json
from gofish_rules._values.errors import IllegalAction, RulesError, safe_repr
from gofish_rules._values.events import Event

VIEW_FIELDS = (
    *("seat", "hand", "hand_sizes", "pond_size", "books", "out_of_play", "scores", "turn"),
    *("to_act", "winners", "left", "move", "legal_actions", "interrupts", "is_over", "teams"),
    *("decision", "latest"),
)


class Seen(NamedTuple):
    """The parts of a view that its methods and properties give out."""

    decisions: tuple[Decision, ...]
    notes: tuple[tuple[str, Hashable], ...]
    public: PublicLog
    private: PrivateLog


@attrs.frozen(slots=False)  # without slots, a frozen class is built twice as fast
class View:
    """The game as one seat sees it. It holds nothing that is hidden from that seat.

    `print` shows it as a small table, and a notebook as a picture.

    Attributes:
        rules: The rules in force.
        seat: Whose view this is, or `None` for a spectator's.
        hand: That seat's cards, in deck order.
        hand_sizes: How many cards each seat holds.
        pond_size: How many cards the pond has.
        books: The books, in the order laid.
        out_of_play: Cards of the deck that are in no hand, pond or book.
        scores: Each seat's score.
        turn: Whose turn it is.
        to_act: Who must decide now, perhaps out of turn, or `None` when the game is over.
        winners: The winning seats, ascending; empty until the end, or if nobody wins.
        move: How many actions have been applied.
        left: The seats that have left the game, ascending.
        legal_actions: What this seat may do; empty unless it is to act.
    """

    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    pond_size: int
    books: tuple[Book, ...]
    out_of_play: tuple[Card, ...]
    scores: tuple[int, ...]
    turn: int
    to_act: int | None
    winners: tuple[int, ...]
    move: int
    left: tuple[int, ...]
    legal_actions: tuple[Action, ...]
    _seen: Seen = attrs.field(repr=False)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.to_act is None

    @property
    def teams(self) -> tuple[int, ...]:
        """Each seat's team. Without teams, each seat has a number of its own."""
        return self.rules._prepared.teams[len(self.hand_sizes)]

    @property
    def decision(self) -> Decision | None:
        """The question that a house rule has put to `to_act`, or `None` on an ordinary turn."""
        return self._seen.decisions[0] if self._seen.decisions else None

    @property
    def interrupts(self) -> tuple[Action, ...]:
        """What this seat may do unprompted, in or out of turn: `Leave`, and what rules offer."""
        return interrupts(self)

    @property
    def latest(self) -> tuple[Event, ...]:
        """What this seat saw of the last action, or of the deal."""
        return self._read_back(1)[0]

    @property
    def events(self) -> tuple[Event, ...]:
        """All that this seat saw. It costs time in proportion to the game's length."""
        return self._read_back(self.move + 1)[0]

    def since(self, earlier: "View | int") -> tuple[Event, ...] | None:
        """Return what this seat saw after an earlier view, or after a move number.

        Args:
            earlier: An earlier view of this seat, or its `move`.

        Returns:
            The events, oldest first. It is `None` if `earlier` isn't this seat's own past: if it
            is of another game or seat, or of a later move.

        Raises:
            RulesError: If `earlier` is neither a view nor a whole number.
        """
        if not isinstance(earlier, View):
            if not is_whole(earlier):
                raise RulesError(f"since takes a view or a move number, not {safe_repr(earlier)}.")
            if not is_index(earlier, self.move + 1):
                return None
            return self._read_back(self.move - earlier)[0]
        same_rules = earlier.rules is self.rules or earlier.rules == self.rules
        if earlier.seat != self.seat or earlier.move > self.move or not same_rules:
            return None
        news, *logs = self._read_back(self.move - earlier.move)
        return news if logs == [earlier._seen.public, earlier._seen.private] else None

    def recall(self, key: str, default: Any = None) -> Any:
        """Return a note kept with `Table.remember`, if this seat may see it.

        Args:
            key: The key that it was kept under.
            default: What to return if there is no such note, or it is hidden from this seat.
        """
        return next((value for name, value in self._seen.notes if name == key), default)

    def advice(self) -> dict[Action, float]:
        """Return how the house rules rate this seat's actions, from -1 (bad) to 1 (good).

        Returns:
            A rating for each action that `gofish_advice` rates. Any other counts as 0.
        """
        if self.seat is None or self.is_over:
            return {}
        ratings = self.rules._prepared.plugins.hooks.gofish_advice(self)
        if not ratings:
            return {}
        allowed = (*self.legal_actions, *self.interrupts)
        return {action: float(ratings[action]) for action in allowed if action in ratings}

    def rewards(self) -> dict[str, float]:
        """Return what laying a `book` and taking a `card` are worth to this seat.

        Returns:
            A number under each of those two keys: 1 and 0, unless `gofish_rewards` says otherwise.
        """
        rewards = {"book": 1.0, "card": 0.0}
        if self.seat is not None:
            named = self.rules._prepared.plugins.hooks.gofish_rewards(self) or {}
            for key, reward in named.items():
                rewards[key] = float(reward)
        return rewards

    def why_illegal(self, action: object) -> IllegalAction | None:
        """Check an action without applying it.

        Args:
            action: Anything that this seat might send.

        Returns:
            The error that `apply` would raise if this seat took the action, or `None` if it may.
        """
        return why_illegal(self, action)

    def to_dict(self, *, events: bool = True, since: int | None = None) -> dict[str, Any]:
        """Return the view as plain data for `json.dumps`, which `view_from_dict` reads.

        Args:
            events: Whether to include the history, which is most of the data. Without it, the
                data is an update for a client that has the view of the move before.
            since: The move of the view that a client already has. Only later events are included.

        Returns:
            Each field and property, under its name. Each legal action and interrupt carries the
            move number, so a client can send one back as it is.

        Raises:
            RulesError: If `since` isn't a move from 0 to this one.
            PluginError: If a house rule's action or event holds something that JSON can't.
        """
        if since is not None and not is_index(since, self.move + 1):
            raise RulesError(f"since must be a move from 0 to {self.move}, not {safe_repr(since)}.")
        if since is not None and not events:
            raise RulesError("since picks the events to send, so it can't go with events=False.")
        rules, seen = self.rules, self._seen
        data: dict[str, Any] = {"rules": house_rules_data(rules)}
        data |= {name: to_game_json(getattr(self, name), rules) for name in VIEW_FIELDS}
        for action in data["legal_actions"] + data["interrupts"]:
            action["move"] = self.move
        data["later_decisions"] = to_game_json(seen.decisions[1:], rules)
        data["notes"] = {key: to_json(value, name_classes=True) for key, value in seen.notes}
        if not events and self.move:
            since = self.move - 1  # the client reads this one move's events from `latest`
        data["since"] = None if since is None else int(since)
        first = 0 if since is None else int(since) + 1
        data |= _history_data(moves_between(seen.public, seen.private, first, self.move), rules)
        if not events:
            del data["events"]
        return data

    def _read_back(self, moves: int) -> tuple[tuple[Event, ...], PublicLog, PrivateLog]:
        return read_back(self._seen.public, self._seen.private, self.move, moves)

    def __str__(self) -> str:
        from gofish_rules.text._printing import show

        return show(self, html=False)

    def _repr_html_(self) -> str:
        from gofish_rules.text._printing import show

        return show(self, html=True)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _history_data(moves: list[tuple[Events, list[Secret]]], rules: Rules) -> dict[str, Any]:
    events: list[Any] = []
    starts, secrets = [], []
    for public, told in moves:
        starts.append(len(events))
        done = 0
        for _, start, end, secret in told:
            events += public[done:start]
            stand_in = public[start] if end > start else None
            secrets.append({"index": len(events), "public": to_game_json(stand_in, rules)})
            events.append(secret)
            done = end
        events += public[done:]
    return {"events": to_game_json(tuple(events), rules), "move_starts": starts, "secrets": secrets}


def seen_of(view: View) -> Seen:
    """Return a view's decisions, notes and logs."""
    return view._seen


def public_events(view: View, moves: int) -> tuple[Event, ...]:
    """Return what a spectator saw of a view's last few moves. The deal counts as one."""
    return read_back(view._seen.public, None, view.move, moves)[0]
