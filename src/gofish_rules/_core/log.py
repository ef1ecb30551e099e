"""Who saw what.

Every audience shares one public log, with an entry for the deal and one for each action. Each
seat also has a log of the secrets that it was told, each with its place among the public events.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from gofish_rules._values.cards import Card
from gofish_rules._values.events import Event, Missed, Moved

T = TypeVar("T")


class Log(tuple[Any, T], Generic[T]):
    """An immutable linked list, built as `Log((earlier, entry))` with `None` before the first.

    Successive states share it, and a new entry costs the same at any length. Comparing, hashing
    and pickling loop over the entries, where nested tuples would recurse.
    """

    __slots__ = ()

    def entries(self) -> list[T]:
        """Return every entry, oldest first."""
        entries = []
        node: Log[T] | None = self
        while node is not None:
            node, entry = node
            entries.append(entry)
        return entries[::-1]

    def __eq__(self, other: object) -> bool:
        mine: Any = self
        while mine is not other:
            if not (isinstance(mine, Log) and isinstance(other, Log)) or mine[1] != other[1]:
                return False
            mine, other = mine[0], other[0]
        return True

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(self.entries()))

    def __reduce__(self) -> tuple[Any, ...]:
        return log_of, (self.entries(),)

    def __repr__(self) -> str:
        return f"<Log of {len(self.entries())}>"


def log_of(entries: Iterable[T]) -> Log[T] | None:
    """Return a log of these entries, or `None` if there are none."""
    log: Log[T] | None = None
    for entry in entries:
        log = Log((log, entry))
    return log


Events = tuple[Event, ...]
Secret = tuple[int, int, int, Event]
"""A move, the start and end of the public events that the secret replaces, and the event."""
PublicLog = Log[Events]
PrivateLog = Log[Secret] | None


def read_back(
    public: PublicLog, private: PrivateLog, move: int, count: int
) -> tuple[Events, PublicLog, PrivateLog]:
    """Return what a seat saw of `count` actions up to `move`, and its logs from before those."""
    backwards: list[Event] = []
    for number in range(move, move - count, -1):
        public, seen = public
        while private and private[1][0] == number:
            private, (_, start, end, secret) = private
            seen = (*seen[:start], secret, *seen[end:])
        backwards += seen[::-1]
    return tuple(backwards[::-1]), public, private


def moves_between(
    public: PublicLog, private: PrivateLog, first: int, last: int
) -> list[tuple[Events, list[Secret]]]:
    """Return the public events and one seat's secrets for each move from `first` to `last`."""
    moves = []
    for number in range(last, first - 1, -1):
        public, events = public
        secrets = []
        while private and private[1][0] == number:
            private, secret = private
            secrets.append(secret)
        moves.append((events, secrets[::-1]))
    return moves[::-1]


def latest_first(public: PublicLog) -> Iterator[Event]:
    """Yield the public events backwards in time."""
    while public:
        public, events = public
        yield from reversed(events)


def read_face_up(public: PublicLog, logs: Iterable[PrivateLog], move: int, count: int) -> Events:
    """Return the events of `count` actions up to `move`, with the secrets of every seat."""
    secrets: Counter[Secret] = Counter()
    for log in logs:
        told = []
        while log and log[1][0] > move - count:
            log, secret = log
            if secret[0] <= move:
                told.append(secret)
        secrets |= Counter(reversed(told))
    in_order = sorted(secrets.elements(), key=lambda secret: secret[:3])
    return read_back(public, log_of(in_order), move, count)[0]


def gains_since_miss(events: Sequence[Event], seat: int) -> tuple[Card, ...]:
    """Return the cards that came to a seat after the last miss among these events."""
    cards: tuple[Card, ...] = ()
    for event in reversed(events):
        if isinstance(event, Missed):
            break
        if isinstance(event, Moved) and event.destination == seat:
            cards = event.cards + cards
    return cards
