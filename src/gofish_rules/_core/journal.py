"""Who saw what.

Every audience shares one public log, with an entry for the deal and one for each action. Each
seat also has a log of the secrets that it was told, each with its place among the public events.
"""

from collections import Counter
from collections.abc import Iterable

from gofish_rules._core.log import Log
from gofish_rules._values.events import Event

Events = tuple[Event, ...]
PublicLog = Log[Events]
PrivateLog = Log[tuple[int, int, int, Event]] | None
"""An entry is a move, the start and end of the public events that it replaces, and an event."""


def read_back(
    public: PublicLog, private: PrivateLog, move: int, count: int
) -> tuple[Events, PublicLog, PrivateLog]:
    """Return what a seat saw of `count` actions up to `move`, and its logs from before those."""
    tellings = []
    for number in range(move, move - count, -1):
        public, seen = public
        while private and private[1][0] == number:
            private, (_, start, end, secret) = private
            seen = (*seen[:start], secret, *seen[end:])
        tellings.append(seen)
    return tuple([event for seen in reversed(tellings) for event in seen]), public, private


def uncover(public: PublicLog, private: Iterable[PrivateLog], move: int) -> Events:
    """Return the last action's events with the secrets of every seat."""
    secrets: Counter[tuple[int, int, int, Event]] = Counter()
    for log in private:
        told = []
        while log and log[1][0] == move:
            log, secret = log
            told.append(secret)
        secrets |= Counter(reversed(told))
    merged: PrivateLog = None
    for secret in sorted(secrets.elements(), key=lambda secret: secret[1:3]):
        merged = Log((merged, secret))
    return read_back(public, merged, move, 1)[0]
