"""`simulate`: many games, as arrays."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import attrs
import numpy as np
from numpy.typing import NDArray

from gofish_rules._catalog.bots import checked_bots
from gofish_rules._core import chance
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.rules import Rules, rules_or_standard
from gofish_rules._core.state import State
from gofish_rules._values.arguments import checked_count, checked_index, cores
from gofish_rules.fast._kernel import Kernel, require_room, winners_of


@attrs.frozen(eq=False)
class Simulation:
    """The outcomes of many games.

    Attributes:
        scores: Games by seats.
        asks: Each game's length.
        finished: Whether each game ended before the move cap.
        winners: Games by seats: whether that seat won, alone or in a tie. An unfinished game has
            no winner.
    """

    scores: NDArray[np.int16]
    asks: NDArray[np.int32]
    finished: NDArray[np.bool_]
    winners: NDArray[np.bool_]
    _kernel: Kernel = attrs.field(repr=False)

    def game(self, number: int) -> State:
        """Return the last state of one game, recorded by the kernel and played on the engine.

        Args:
            number: Which game, from 0.

        Raises:
            RulesError: If there is no such game.
        """
        return self._kernel.game(checked_index(number, len(self.asks), "games"))


def simulate(
    bots: Sequence[str],
    rules: Rules | None = None,
    *,
    games: int = 1000,
    seed: int | str | None = None,
    max_moves: int = MAX_MOVES,
    jobs: int | None = None,
) -> Simulation:
    """Play many games, each on a new deal. The bots keep their seats, and seat 0 starts.

    The first call after installing compiles the kernel, and keeps it on disk.

    Args:
        bots: A shipped bot's name for each seat.
        rules: Any of `lucky-fish`, `pairs`, `ask-everyone` and `hand-size`.
        games: How many games.
        seed: One seed gives one result, on any number of cores. The default is random.
        max_moves: Where a game is stopped as unfinished.
        jobs: How many threads; by default, one for each core.

    Raises:
        RulesError: If the kernel doesn't cover the rules or a bot, or the results wouldn't fit in
            memory.

    Examples:
        >>> from gofish_rules.fast import simulate
        >>> played = simulate(["listener", "forgetful"], games=1000, seed=1)
        >>> played.scores.shape
        (1000, 2)
    """
    rules, seated = rules_or_standard(rules), checked_bots(bots, None)
    seed, max_moves = chance.short_seed(seed), checked_count("max_moves", max_moves)
    players, games = len(rules.hand_sizes(len(seated))), checked_count("games", games)
    jobs = checked_count("jobs", cores() if jobs is None else jobs)
    advice = "Simulate fewer at a time, or use match(..., fast=True), which keeps only totals."
    require_room(games, 3 * players + 5, advice)
    scores, asks = np.empty((games, players), np.int16), np.empty(games, np.int32)
    finished, winners = np.empty(games, np.bool_), np.empty((games, players), np.bool_)
    kernel = Kernel(seated, rules, seed, max_moves)

    def fill(start: int) -> None:
        batch = range(start, min(games, start + kernel.games_at_once))
        rows = slice(batch.start, batch.stop)
        scores[rows], asks[rows], _ = kernel.play(batch)
        winners[rows] = won = winners_of(scores[rows], rules)
        finished[rows] = won.any(axis=1)

    threads = ThreadPoolExecutor(jobs)
    try:
        list(threads.map(fill, range(0, games, kernel.games_at_once)))
    finally:
        threads.shutdown(cancel_futures=True)  # Ctrl-C may come while `map` is still submitting
    return Simulation(scores, asks, finished, winners, kernel)
