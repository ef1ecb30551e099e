"""The arena's games, played on the kernel."""

import numpy as np

from gofish_rules._core.state import State
from gofish_rules._matches.plan import Plan
from gofish_rules._matches.tally import KEPT, Sums, Tally, whole_win
from gofish_rules.fast._game import Array
from gofish_rules.fast._kernel import Kernel


class OnKernel:
    """Plays the shipped bots under the rules that the kernel covers."""

    deals_at_once = 2_000

    def __init__(self, plan: Plan) -> None:
        self._kernel = Kernel(plan, rotate=True)

    def game(self, number: int) -> State:
        return self._kernel.game(number)

    def tally(self, deals: range) -> Tally:
        kernel, players = self._kernel, self._kernel.players
        games = range(deals.start * players, deals.stop * players)
        scores, asks, _ = kernel.play(games)
        finished = scores.sum(axis=1) == kernel.books
        best = scores == scores.max(axis=1, keepdims=True)
        wins = best * (finished * whole_win(players) // best.sum(axis=1))[:, None]
        capped = np.flatnonzero(~finished).tolist()
        return Tally(
            _by_bot(wins),
            _by_bot(scores),
            (0,) * players,
            deals=len(deals),
            moves=int(asks.sum()),
            unfinished=len(capped),
            faults=tuple(kernel.plan.capped(games[row]) for row in capped[:KEPT]),
        )


def _by_bot(by_seat: Array) -> tuple[Sums, ...]:
    """Add up each bot's figure over the rotations of each deal."""
    players = by_seat.shape[1]
    deals = by_seat.astype(np.int64).reshape(-1, players, players)
    totals: Array = np.sum(
        [np.roll(deals[:, turn], turn, axis=1) for turn in range(players)], axis=0
    )
    return tuple(Sums(int(bot.sum()), int((bot * bot).sum())) for bot in totals.T)
