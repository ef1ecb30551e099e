"""The door to the compiled code."""

import numpy as np

from gofish_rules._core import chance
from gofish_rules._core.state import State
from gofish_rules._core.turn import apply
from gofish_rules._matches.deals import deal, deal_key
from gofish_rules._matches.plan import Plan
from gofish_rules._values.actions import EVERYONE, Ask, Target
from gofish_rules.fast import _game
from gofish_rules.fast._game import Array
from gofish_rules.fast._rules import play_games
from gofish_rules.fast._setup import seatings


class Kernel:
    """Plays a plan's games: each on its own deal, or with `rotate` as a match does."""

    def __init__(self, plan: Plan, rotate: bool) -> None:
        self.plan, self.rotate, self.players = plan, rotate, len(plan.bots)
        self.books = len(plan.rules.deck) // plan.rules.book_size("A")
        self._seatings = seatings([bot.create() for bot in plan.bots], plan.rules)
        keys = deal_key(plan.seed), *chance.numbers(plan.seed, "kernel bots", 1)
        self._keys = np.array(keys, np.uint64)

    def play(self, games: range, moves_kept: int = 0) -> tuple[Array, Array, Array]:
        """Return the games' scores, their lengths, and their first packed asks."""
        scores = np.empty((len(games), self.players), np.int16)
        asks = np.empty(len(games), np.int32)
        record = np.empty((len(games), moves_kept), np.uint8)
        tables, cap = self._seatings.copy(), self.plan.max_moves
        play_games(tables, self._keys, games.start, self.rotate, cap, scores, asks, record)
        return scores, asks, record

    def game(self, number: int) -> State:
        """Record one game, and play that record on the engine."""
        plan, only = self.plan, range(number, number + 1)
        record = self.play(only, int(self.play(only)[1][0]))[2][0]
        dealt = number // self.players if self.rotate else number
        state = deal(plan.rules, self.players, plan.seed, dealt)
        for packed in record.tolist():
            target, rank = divmod(packed, 16)
            whom: Target = EVERYONE if target == _game.EVERYONE else target
            state = apply(state, Ask(state.turn, whom, plan.rules.ranks[rank]))
        return state
