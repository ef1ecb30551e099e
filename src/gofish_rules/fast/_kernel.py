"""The kernel as Python calls it: its records for some rules and bots, and whole games."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gofish_rules._catalog.bots import BotFactory
from gofish_rules._core import chance
from gofish_rules._core.bot import Bot
from gofish_rules._core.chance import deal_key
from gofish_rules._core.deal import numbered_deal
from gofish_rules._core.move import apply
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import State
from gofish_rules._values.actions import EVERYONE, Ask, Target
from gofish_rules._values.errors import RulesError
from gofish_rules.bots._expert import Expert
from gofish_rules.bots._forgetful import Forgetful
from gofish_rules.bots._listener import Listener
from gofish_rules.bots._network import network_name, networks
from gofish_rules.fast import _game
from gofish_rules.fast._game import EXPERT, FORGETFUL, GAME, LISTENER, POLICY, Array
from gofish_rules.fast._rules import play_games
from gofish_rules.variants import AskEveryone, HandSize, LuckyFish, Pairs

_MOST_BYTES = 16 * 10**9
_CODES: dict[type, int] = {Forgetful: FORGETFUL, Listener: LISTENER, Expert: EXPERT}


def seatings(bots: Sequence[Bot | None], rules: Rules) -> Array:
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
        self._seatings = seatings([bot.create() for bot in bots], rules)
        keys = deal_key(seed), *chance.numbers(seed, "kernel bots", 1)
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
            orders: Games by seats: which of the bots sits there. By default they sit in order.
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
        tables, cap = self._seatings.repeat(3), self._max_moves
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
        whom: Target = EVERYONE if target == _game.EVERYONE else target
        state = apply(state, Ask(state.turn, whom, state.rules.ranks[rank]))
    return state
