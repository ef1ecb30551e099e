"""Whole games on the kernel, for `simulate` and the arena."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from gofish_rules import EVERYONE, Ask, Bot, Rules, RulesError, State, apply
from gofish_rules._catalog.bots import BotFactory, checked_bots
from gofish_rules._core import chance
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.chance import deal_key
from gofish_rules._core.deal import numbered_deal
from gofish_rules._core.rules import rules_or_standard
from gofish_rules._values.actions import Target
from gofish_rules._values.arguments import checked_count, checked_index, cores
from gofish_rules.bots._expert import Expert
from gofish_rules.bots._forgetful import Forgetful
from gofish_rules.bots._listener import Listener
from gofish_rules.bots._network import network_name, networks
from gofish_rules.fast import _layout
from gofish_rules.fast._layout import EXPERT, FORGETFUL, GAME, LISTENER, POLICY, Array
from gofish_rules.fast._rules import play_games
from gofish_rules.variants import AskEveryone, HandSize, LuckyFish, Pairs

_MOST_BYTES = 16 * 10**9
_CODES: dict[type, int] = {Forgetful: FORGETFUL, Listener: LISTENER, Expert: EXPERT}


def game_record(bots: Sequence[Bot | None], rules: Rules) -> Array:
    """Return an array of one record, with the nth bot in seat n. `None` stands for a policy."""
    for variant in rules.variants:
        if type(variant) not in (LuckyFish, Pairs, AskEveryone, HandSize):
            raise RulesError(
                f"The fast kernel doesn't cover the house rule {variant.name!r}, only lucky-fish, "
                "pairs, ask-everyone and hand-size. The ordinary arena plays any rules."
            )
    for bot in bots:
        if bot is not None and type(bot) not in _CODES:
            raise RulesError(
                f"The fast kernel doesn't cover the bot {type(bot).__name__}, only forgetful, "
                "listener, expert and, in a match, a policy_bot. "
                "The ordinary arena plays any bot."
            )
    players, book_size = len(bots), rules.book_size("A")
    hand_sizes = rules.hand_sizes(players)
    codes = [POLICY if bot is None else _CODES[type(bot)] for bot in bots]
    spans = [getattr(bot, "memory", None) for bot in bots]
    games = np.zeros(1, GAME)
    games["players"], games["book_size"] = players, book_size
    games["lucky"] = LuckyFish() in rules.variants
    games["everyone"] = AskEveryone() in rules.variants
    games["hand_sizes"][:, :players] = hand_sizes
    games["listening"], games["counting"] = set(codes) != {FORGETFUL}, EXPERT in codes
    if EXPERT in codes:
        name = network_name(players, book_size, AskEveryone() in rules.variants)
        games["network"] = networks()[name].rows()
    games["bots"][:, :players] = codes
    games["spans"][:, :players] = [-1 if span is None else min(span, 2**31 - 1) for span in spans]
    return games


def require_room(games: int, bytes_each: int, advice: str) -> None:
    """Refuse to make arrays that are larger than the limit."""
    if (size := games * bytes_each) > _MOST_BYTES:
        raise RulesError(
            f"{games:,} games need {size / 1e9:,.1f} GB of memory, and the limit is "
            f"{_MOST_BYTES / 1e9:.0f} GB. {advice}"
        )


class Kernel:
    """Plays some bots' games. A game's number seeds the bots, and a deal's number the shuffle.

    Attributes:
        games_at_once: How many games take up to about a tenth of a second. Ctrl-C waits for them.
    """

    def __init__(self, bots: Sequence[BotFactory], rules: Rules, seed: str, max_moves: int) -> None:
        self.players, self._rules, self._seed, self._max_moves = len(bots), rules, seed, max_moves
        self._record = game_record([bot.create() for bot in bots], rules)
        keys = deal_key(seed), *chance.numbers(seed, "kernel bots", 1)
        self._keys = np.array(keys, np.uint64)
        self.games_at_once = 200 if self._record["counting"][0] else 10_000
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
            orders: Games by seats: which of the bots sits there. By default they sit in order.
            moves_kept: How many of each game's asks to return.
        """
        numbers, seats = np.arange(games.start, games.stop), np.arange(self.players, dtype=np.uint8)
        dealt = np.empty(len(games), np.int64)
        seated = np.empty((len(games), self.players), np.uint8)
        dealt[:] = numbers if deals is None else deals
        seated[:] = seats if orders is None else orders
        scores = np.empty((len(games), self.players), np.int16)
        asks = np.empty(len(games), np.int32)
        record = np.empty((len(games), moves_kept), np.uint8)
        tables, cap = self._record.repeat(3), self._max_moves
        for start in range(0, max(1, len(games)), self.games_at_once):
            rows = slice(start, start + self.games_at_once)
            given = games.start + start, dealt[rows], seated[rows], cap
            play_games(tables, self._keys, *given, scores[rows], asks[rows], record[rows])
        return scores, asks, record

    def game(
        self, number: int, dealt: int | None = None, order: Sequence[int] | None = None
    ) -> State:
        """Record one game, as `play` would play it, and play that record on the engine."""
        only = range(number, number + 1)
        if dealt is None:
            dealt = number
        length = int(self.play(only, dealt, order)[1][0])
        record = self.play(only, dealt, order, length)[2][0]
        return replayed(numbered_deal(self._rules, self.players, self._seed, dealt), record)


def winners_of(scores: Array, rules: Rules) -> Array:
    """Return games by seats: whether that seat won, alone or not. An unfinished game has none."""
    by_seat = np.ascontiguousarray(scores.T)  # NumPy adds long rows much faster than short
    finished = by_seat.sum(axis=0) == len(rules.deck) // rules.book_size("A")
    winners: Array = (by_seat == by_seat.max(axis=0)) & finished
    return winners.T


def replayed(state: State, record: Array) -> State:
    """Play packed asks on the engine."""
    for packed in record.tolist():
        target, rank = divmod(packed, 16)
        whom: Target = EVERYONE if target == _layout.EVERYONE else target
        state = apply(state, Ask(state.turn, whom, state.rules.ranks[rank]))
    return state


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
