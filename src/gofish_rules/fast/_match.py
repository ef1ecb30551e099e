"""The arena's games, played on the kernel."""

import numpy as np

from gofish_rules._core.state import State
from gofish_rules._matches.plan import Plan
from gofish_rules._matches.tally import KEPT, Sums, Tally, whole_win
from gofish_rules.fast._game import Array
from gofish_rules.fast._kernel import Kernel


class OnKernel:
    """Plays the shipped bots under the rules that the kernel covers."""

    def __init__(self, plan: Plan) -> None:
        self._kernel = Kernel(plan)
        self.deals_at_once = self._kernel.games_at_once // len(plan.bots)
        cycle = range(len(plan.seating.cycle))
        self._seated = np.array([plan.seating.of_deal(number) for number in cycle], np.uint8)

    def game(self, number: int) -> State:
        return self._kernel.game(
            number, number // self._kernel.players, self._kernel.plan.seating.of_game(number)
        )

    def tally(self, deals: range) -> Tally:
        kernel, players = self._kernel, self._kernel.players
        games = range(deals.start * players, deals.stop * players)
        numbers = np.arange(deals.start, deals.stop)
        seated = self._seated[numbers % len(self._seated)].reshape(-1, players)
        scores, asks, _ = kernel.play(games, numbers.repeat(players), seated)
        finished = scores.sum(axis=1) == kernel.books
        best = scores == scores.max(axis=1, keepdims=True)
        wins = best * (finished * whole_win(players) // best.sum(axis=1))[:, None]
        capped = np.flatnonzero(~finished).tolist()
        return Tally(
            _by_bot(wins, seated),
            _by_bot(scores, seated),
            (0,) * players,
            deals=len(deals),
            moves=int(asks.sum()),
            unfinished=len(capped),
            faults=tuple(kernel.plan.capped(games[row]) for row in capped[:KEPT]),
        )


def _by_bot(by_seat: Array, seated: Array) -> tuple[Sums, ...]:
    """Add up each bot's figure over the rotations of each deal."""
    players = by_seat.shape[1]
    by_bot = np.empty(by_seat.shape, np.int64)
    np.put_along_axis(by_bot, seated, by_seat, axis=1)
    totals: Array = by_bot.reshape(-1, players, players).sum(axis=1)
    return tuple(Sums(int(bot.sum()), int((bot * bot).sum())) for bot in totals.T)
