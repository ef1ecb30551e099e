"""Running totals of a match, and the intervals that they give.

Every total is an integer, so the result doesn't depend on how the games were split or ordered.
"""

import math
from operator import add

import attrs

from gofish_rules._values.actions import Action

KEPT = 20
"""How many forfeited and how many unfinished games are listed. The rest are only counted."""


@attrs.frozen
class Estimate:
    """A `mean`, with its 95% interval from `low` to `high`."""

    mean: float
    low: float
    high: float


@attrs.frozen
class Fault:
    """A game that didn't reach its end.

    Attributes:
        game: Its number, for `MatchResult.game`.
        culprit: The place in `standings` of the bot that forfeited it, or `None` if it hit the cap.
        reason: What happened.
        actions: What had been played until then.
        traceback: Python's account of the exception, if the bot raised one.
    """

    game: int
    culprit: int | None
    reason: str
    actions: tuple[Action, ...] = attrs.field(default=(), repr=False)
    traceback: str = attrs.field(default="", repr=False, eq=False)


@attrs.frozen
class Sums:
    """The sum of a figure over deals, and the sum of its squares."""

    total: int = 0
    squares: int = 0

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(self.total + other.total, self.squares + other.squares)

    def estimate(self, deals: int, unit: int, most: float) -> Estimate:
        """Return the mean in `unit`s, of a figure from 0 to `most`, with Student's interval."""
        mean = self.total / (deals * unit) if deals else 0.0
        if deals < 2:
            return Estimate(mean, 0.0, most)
        spread = deals * self.squares - self.total**2
        margin = _student(deals - 1) * math.sqrt(spread / (deals - 1)) / (deals * unit)
        unseen = 1 - 0.025 ** (1 / deals)  # extreme deals can be this common, and not come up
        low = min(mean - margin, mean * (1 - unseen))
        high = max(mean + margin, mean + (most - mean) * unseen)
        return Estimate(mean, max(0.0, low), min(most, high))


def _student(degrees: int) -> float:
    """Return the 97.5th percentile of Student's t, by Fisher's expansion from 5 degrees on."""
    if degrees < 5:
        return (12.706, 4.303, 3.182, 2.776)[degrees - 1]
    return 1.959964 + 2.372272 / degrees + 2.822499 / degrees**2 + 2.555850 / degrees**3


def whole_win(players: int) -> int:
    """Return the points for a win: a number that any tie splits evenly."""
    return math.lcm(*range(1, players + 1))


@attrs.frozen
class Tally:
    """The totals of some deals. Those in tuples are by bot."""

    wins: tuple[Sums, ...]
    books: tuple[Sums, ...]
    forfeits: tuple[int, ...]
    deals: int = 0
    moves: int = 0
    unfinished: int = 0
    faults: tuple[Fault, ...] = ()

    @classmethod
    def empty(cls, players: int) -> "Tally":
        return cls((Sums(),) * players, (Sums(),) * players, (0,) * players)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            tuple(map(add, self.wins, other.wins)),
            tuple(map(add, self.books, other.books)),
            tuple(map(add, self.forfeits, other.forfeits)),
            self.deals + other.deals,
            self.moves + other.moves,
            self.unfinished + other.unfinished,
            _earliest(self.faults + other.faults),
        )


def _earliest(faults: tuple[Fault, ...]) -> tuple[Fault, ...]:
    ordered = sorted(faults, key=lambda fault: fault.game)
    forfeited = [fault for fault in ordered if fault.culprit is not None]
    return (*forfeited[:KEPT], *[fault for fault in ordered if fault.culprit is None][:KEPT])
