"""The arena's games, played on the kernel."""

from gofish_rules import fast  # noqa: F401 (first, to say which extra is missing)

# isort: split
import numpy as np

from gofish_rules._core.state import State
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._tally import KEPT, Batch, Fault, Row, whole_win
from gofish_rules.fast._game import Array
from gofish_rules.fast._kernel import Kernel, winners_of

Played = tuple[Array, Array, dict[int, Fault], list[int]]
"""Some games' scores by seat, lengths, forfeits by their places among the games, and checksums."""


class KernelBackend:
    """Plays the shipped bots under the rules that the kernel covers. Those have no teams."""

    uses_threads = True

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.deals_at_once = max(1, self._prepare() // len(plan.bots))
        cycle = range(len(plan.seating.cycle))
        self._seated = np.array([plan.seating.of_deal(number) for number in cycle], np.uint8)

    def _prepare(self) -> int:
        """Get ready to play, and return how many games to play at once."""
        plan = self.plan
        self._kernel = Kernel(plan.bots, plan.rules, plan.seed, plan.max_moves)
        return self._kernel.games_at_once

    def _play(self, games: range, deals: Array, seated: Array) -> Played:
        scores, asks, _ = self._kernel.play(games, deals, seated)
        return scores, asks, {}, []

    def load_bots(self) -> None:
        pass

    def close(self, seconds: float) -> None:
        pass

    def game(self, number: int) -> tuple[State, int | None]:
        plan = self.plan
        state = self._kernel.game(number, number // len(plan.bots), plan.seating.of_game(number))
        return state, None

    def play_deals(self, deals: range) -> Batch:
        plan, players = self.plan, len(self.plan.bots)
        games = range(deals.start * players, deals.stop * players)
        numbers = np.arange(deals.start, deals.stop)
        seated = self._seated[numbers % len(self._seated)].reshape(-1, players)
        scores, asks, forfeits, checksums = self._play(games, numbers.repeat(players), seated)
        won = winners_of(scores, plan.rules).T
        for index, fault in forfeits.items():
            won[:, index] = seated[index] != fault.culprit
        winners = won.sum(axis=0)
        points = (won * (whole_win(players) // np.maximum(winners, 1))).T
        wins, books = _by_bot_and_deal(points, seated), _by_bot_and_deal(scores, seated)
        capped = np.flatnonzero(winners == 0).tolist()
        faults = [*forfeits.values(), *(plan.capped(games[index]) for index in capped[:KEPT])]
        moves = asks.reshape(-1, players).sum(axis=1).tolist()
        rows: list[Row] = []
        if plan.wants_rows:
            for index, game in enumerate(games):
                problem = forfeits.get(index) if winners[index] else plan.capped(game)
                seats = seated[index].tolist(), scores[index].tolist(), points[index].tolist()
                rows += plan.rows(game, *seats, int(asks[index]), problem)
        first_seat = points[:, 0].reshape(-1, players).sum(axis=1).tolist()
        counts = int((winners > 1).sum()), len(capped), 0
        return Batch(
            wins.tolist(), books.tolist(), moves, first_seat, *counts, faults, rows, checksums
        )


def _by_bot_and_deal(figures: Array, seated: Array) -> Array:
    """Add up each bot's figure over the games of each deal. Both arrays are games by seats."""
    games, players = figures.shape
    deals = games // players
    cells = seated.reshape(deals, -1).astype(np.int64) * deals + np.arange(deals)[:, None]
    totals: Array = np.bincount(cells.ravel(), figures.ravel())
    return totals.astype(np.int64).reshape(players, deals)
