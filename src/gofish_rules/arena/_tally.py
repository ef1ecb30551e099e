"""The totals of a match, and the intervals that they give.

Every total is an integer, so the result doesn't depend on how the games were split or ordered.
"""

import math
from collections.abc import Sequence
from operator import mul
from typing import Any

import attrs

from gofish_rules import Action

KEPT = 20
"""How many forfeited and how many unfinished games are listed. The rest are only counted."""


@attrs.frozen
class Estimate:
    """A figure with its 95% interval.

    Attributes:
        mean: The figure as measured.
        low: The bottom of the interval.
        high: The top of the interval.
    """

    mean: float
    low: float
    high: float


@attrs.frozen
class Standing:
    """How one bot or one team did, in every seat in turn.

    Attributes:
        bot: Its name or label, numbered if it plays more than once.
        win_share: Its share of the wins, from 0 to 1, with ties split. A partner has its team's.
        books: Its books a game.
        forfeits: How many games it lost by a fault, such as raising or running out of time.
    """

    bot: str
    win_share: Estimate
    books: Estimate
    forfeits: int


@attrs.frozen
class Fault:
    """A game that didn't reach its end.

    Attributes:
        game: Its number, for `MatchResult.game`.
        culprit: The place in `standings` of the bot that forfeited it, or `None` if it hit the cap.
        reason: What happened.
        actions: What had been played before a forfeit. For a game that hit the cap it is empty,
            and `MatchResult.game` plays that game again.
        traceback: Python's account of the exception, if the bot raised one.
    """

    game: int
    culprit: int | None
    reason: str
    actions: tuple[Action, ...] = attrs.field(default=(), repr=False)
    traceback: str = attrs.field(default="", repr=False, eq=False)


@attrs.frozen
class Sums:
    """The sum of a figure over some deals, and the sum of its squares."""

    deals: int = 0
    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, figures: Sequence[int]) -> "Sums":
        return cls(len(figures), sum(figures), sum(map(mul, figures, figures)))

    def __add__(self, more: "Sums") -> "Sums":
        return Sums(self.deals + more.deals, self.total + more.total, self.squares + more.squares)

    def estimate(
        self, unit: int, most: float, least: float = 0.0, *, widen: bool = True
    ) -> Estimate:
        """Return the mean in `unit`s, of a figure from `least` to `most`, with its interval.

        The interval is Student's t. `widen` allows for extreme deals that a small sample missed.
        """
        deals = self.deals
        mean = self.total / (deals * unit) if deals else 0.0
        if deals < 2:
            return Estimate(mean, least, most)
        spread = deals * self.squares - self.total**2
        margin = _student(deals - 1) * math.sqrt(spread / (deals - 1)) / (deals * unit)
        # An outcome with up to this probability could be missing from the sample.
        unseen = 1 - 0.025 ** (1 / deals) if widen else 0
        low = min(mean - margin, mean - (mean - least) * unseen)
        high = max(mean + margin, mean + (most - mean) * unseen)
        return Estimate(mean, max(least, low), min(most, high))


def games_to_settle(difference: Estimate, games: int) -> int:
    """Return about how many games would show a real difference of the size that was measured."""
    # The margin falls with the square root of the games. Find the number of games at which it
    # equals the difference, and double that for 80% power.
    margin = (difference.high - difference.low) / 2
    return int(float(f"{2 * games * (margin / difference.mean) ** 2:.1g}"))


def _student(degrees: int) -> float:
    """Return the 97.5th percentile of Student's t, by Fisher's expansion from 5 degrees on."""
    if degrees < 5:
        return (12.706, 4.303, 3.182, 2.776)[degrees - 1]
    return 1.959964 + 2.372272 / degrees + 2.822499 / degrees**2 + 2.555850 / degrees**3


def whole_win(players: int) -> int:
    """Return the points for a win: a number that any tie splits evenly."""
    return math.lcm(*range(1, players + 1))


Row = dict[str, Any]
"""One seat in one game."""


@attrs.define
class Batch:
    """What a run of deals gave.

    Attributes:
        wins: For each bot, its points in each deal. Partners each have their team's.
        books: For each bot, its books in each deal.
        moves: The moves of each deal's games.
        first_seat: The points of seat 0 in each deal's games.
        ties: How many games several teams or players won.
        faults: Each forfeited game, and at least the first `KEPT` unfinished ones.
        rows: A row for each seat in each game, if the plan wants them.
        checksums: One for each game, unless the games are sure to repeat.
    """

    deals: range
    wins: list[list[int]]
    books: list[list[int]]
    moves: list[int]
    first_seat: list[int]
    ties: int = 0
    unfinished: int = 0
    no_winner: int = 0
    faults: list[Fault] = attrs.Factory(list)
    rows: list[Row] = attrs.Factory(list)
    checksums: list[int] = attrs.Factory(list)
