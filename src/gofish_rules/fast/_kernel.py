"""Python wrapper for the numba simulator."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gofish_rules._core import chance
from gofish_rules._core.move import apply
from gofish_rules._core.state import State
from gofish_rules._matches.deals import deal, deal_key
from gofish_rules._matches.plan import Plan
from gofish_rules._values.actions import EVERYONE, Ask, Target
from gofish_rules.fast import _game
from gofish_rules.fast._game import Array
from gofish_rules.fast._rules import play_games
from gofish_rules.fast._setup import seatings


class Kernel:
    """Plays a plan's games. A game's number seeds its bots, and its deal's number its shuffle.

    Attributes:
        games_at_once: How many games take up to about a tenth of a second. Ctrl-C waits for them.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan, self.players = plan, len(plan.bots)
        self._seatings = seatings([bot.create() for bot in plan.bots], plan.rules)
        self.books = len(plan.rules.deck) // plan.rules.book_size("A")
        keys = deal_key(plan.seed), *chance.numbers(plan.seed, "kernel bots", 1)
        self._keys = np.array(keys, np.uint64)
        self.games_at_once = 200 if self._seatings["counting"][0] else 10_000
        self.play(range(0))  # so that it is compiled here, and not in a worker's thread

    def play(
        self,
        games: range,
        deals: ArrayLike | None = None,
        orders: ArrayLike | None = None,
        moves_kept: int = 0,
    ) -> tuple[Array, Array, Array]:
        """Return the games' scores by seat, their lengths, and their first packed asks.

        Args:
            games: The games' numbers.
            deals: Each game's deal number; by default, its own number.
            orders: Games by seats: which of the plan's bots sits there. By default they sit in
                the plan's order.
            moves_kept: How many of each game's asks to return.
        """
        numbers, seats = np.arange(games.start, games.stop), np.arange(self.players, dtype=np.uint8)
        dealt = np.empty(len(games), np.int64)
        seated = np.empty((len(games), self.players), np.uint8)
        dealt[:] = numbers if deals is None else deals
        seated[:] = seats if orders is None else orders
        if (seated >= self.players).any():
            raise ValueError(f"A seat order may only name the bots 0 to {self.players - 1}.")
        scores = np.empty((len(games), self.players), np.int16)
        asks = np.empty(len(games), np.int32)
        record = np.empty((len(games), moves_kept), np.uint8)
        tables, cap = self._seatings.repeat(2), self.plan.max_moves
        for start in range(0, max(1, len(games)), self.games_at_once):
            rows = slice(start, start + self.games_at_once)
            given = games.start + start, dealt[rows], seated[rows], cap
            play_games(tables, self._keys, *given, scores[rows], asks[rows], record[rows])
        return scores, asks, record

    def game(
        self, number: int, dealt: int | None = None, order: Sequence[int] | None = None
    ) -> State:
        """Record one game, as `play` would play it, and play that record on the engine."""
        plan, only = self.plan, range(number, number + 1)
        if dealt is None:
            dealt = number
        length = int(self.play(only, dealt, order)[1][0])
        record = self.play(only, dealt, order, length)[2][0]
        return replayed(deal(plan.rules, self.players, plan.seed, dealt), record)


def replayed(state: State, record: Array) -> State:
    """Play packed asks on the engine."""
    for packed in record.tolist():
        target, rank = divmod(packed, 16)
        whom: Target = EVERYONE if target == _game.EVERYONE else target
        state = apply(state, Ask(state.turn, whom, state.rules.ranks[rank]))
    return state
